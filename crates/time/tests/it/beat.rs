use std::time::Duration;

use evenstep_time::{Beat, Rate};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{hz, ms};

fn fed(mut beat: Beat, times: impl IntoIterator<Item = Duration>) -> Beat {
    times.into_iter().for_each(|time| beat.observe(time));
    beat
}

fn claiming(rate: Rate) -> Beat {
    let mut beat = Beat::new();
    beat.set_nominal_rate(rate);
    beat
}

fn hertz(beat: &Beat) -> Option<f64> {
    beat.period().map(|period| (10.0 / period.as_secs_f64()).round() / 10.0)
}

#[test]
fn noisy_times_give_the_period_the_phase_and_the_missed_refreshes() {
    for rate in [hz(50), Rate::new(60_000, 1001).unwrap(), hz(75), hz(144), hz(240)] {
        let mut rng = Pcg32::seed_from_u64(rate.numerator());
        let shown = (1..=3000).filter(|n| n % 100 != 99);
        let noisy = shown.map(|n| {
            let late = if n % 250 == 120 { rate.period() / 3 } else { ms(0) };
            rate.time_of(n) + late + Duration::from_micros(rng.random_range(0..800)) - ms(1) * 2 / 5
        });
        let beat = fed(claiming(hz(60)), noisy);
        assert!(beat.period().unwrap().abs_diff(rate.period()).as_micros() < 3, "{rate}");
        let next = beat.next_after(beat.last().unwrap()).unwrap();
        assert!(next.abs_diff(rate.time_of(3001)).as_micros() < 150, "{rate}");
        assert_eq!(beat.missed(), 30, "{rate}");
    }
}

#[test]
fn nothing_is_predicted_before_eight_times_fit() {
    let beat = fed(Beat::new(), (0..7).map(|n| ms(10 * n)));
    assert_eq!((beat.period(), beat.last(), beat.next_after(ms(65))), (None, None, None));
    let beat = fed(beat, [ms(70), ms(70), ms(20)]);
    assert_eq!((beat.period(), beat.last()), (Some(ms(10)), Some(ms(70))));
    assert_eq!((beat.nearest(ms(84)), beat.next_after(ms(80))), (Some(ms(80)), Some(ms(90))));
}

#[test]
fn a_nominal_rate_counts_only_if_the_times_bear_it_out() {
    let every = |rate: u64| (0..100).map(move |n| hz(rate).time_of(n));
    assert_eq!(hertz(&fed(claiming(hz(60)), every(30))), Some(60.0));
    assert_eq!(hertz(&fed(Beat::new(), every(30))), Some(30.0));
    assert_eq!(hertz(&fed(claiming(hz(60)), every(75))), Some(75.0));
    assert_eq!(hertz(&fed(claiming(hz(60)), every(120))), Some(120.0));
}

#[test]
fn a_new_rate_or_phase_is_followed() {
    let steady = fed(Beat::new(), (0..=600).map(|n| hz(60).time_of(n)));
    for rate in [30, 50, 61, 75, 120, 144] {
        let beat = fed(steady, (1..=2 * rate).map(|n| ms(10_000) + hz(rate).time_of(n)));
        assert_eq!(hertz(&beat), Some(rate as f64));
    }
    let moved = fed(steady, (1..=2).map(|n| ms(10_006) + hz(60).time_of(n)));
    assert_eq!(moved.last(), Some(ms(10_006) + hz(60).time_of(2)));
}

#[test]
fn times_with_no_beat_are_not_believed() {
    // A wait that returns at once, a compositor that runs on a timer, and a variable refresh rate.
    for micros in [1..300, 24_000..28_000, 7_000..25_000] {
        let (mut rng, mut now) = (Pcg32::seed_from_u64(1), ms(0));
        let mut beat = claiming(hz(60));
        let steady = (0..10_000).filter(|_| {
            now += Duration::from_micros(rng.random_range(micros.clone()));
            beat.observe(now);
            beat.is_steady()
        });
        assert!(steady.count() < 100, "{micros:?}");
    }
}

#[test]
fn extreme_times_do_not_panic() {
    let beat = fed(claiming(hz(60)), (0..10).map(|n| hz(60).time_of(n)).chain([Duration::MAX]));
    assert!(beat.next_after(Duration::MAX) >= beat.nearest(Duration::ZERO));
}
