use std::time::Duration;

use evenstep_time::FrameStats;
use hdrhistogram::Histogram;
use proptest::prelude::*;

use crate::{hz, ms, seeded};

fn stats_of(runs: &[(usize, Duration)]) -> FrameStats {
    let mut stats = FrameStats::new();
    for &(count, length) in runs {
        (0..count).for_each(|_| stats.record(length));
    }
    stats
}

fn is_near(value: Duration, exact: Duration) -> bool {
    value.abs_diff(exact) <= exact / 100
}

#[test]
fn slow_frames_give_a_fractional_rate() {
    let stats = stats_of(&[(10, ms(400))]);
    assert_eq!((stats.fps(), stats.fps_last_second()), (Some(2.5), Some(2.5)));
    assert_eq!(stats.overall(), stats.recent());
}

#[test]
fn no_frames_give_no_values() {
    let mut stats = stats_of(&[(3, ms(400))]);
    stats.reset();
    assert_eq!((stats.fps(), stats.fps_last_second(), stats.last()), (None, None, None));
    assert_eq!((stats.recent(), stats.overall(), stats.percentile(50.0)), (None, None, None));
}

#[test]
fn extreme_lengths_give_nothing_infinite() {
    let stats = stats_of(&[(1, ms(0))]);
    let overall = stats.overall().unwrap();
    assert_eq!((stats.fps(), overall.fps(), overall.low_fps()), (None, None, None));
    assert_eq!(stats.percentile(f64::NAN), None);
    let stats = stats_of(&[(1, ms(1)), (2, Duration::MAX)]);
    assert_eq!(stats.overall().unwrap().max, Duration::MAX);
    assert!(stats.recent().unwrap().low_fps().unwrap().is_finite());
}

#[test]
fn the_rate_recovers_from_a_stall_within_two_seconds() {
    let frame = hz(60).period();
    let stats = stats_of(&[(30, frame), (1, ms(10_000)), (120, frame)]);
    for fps in [stats.fps(), stats.fps_last_second()] {
        assert!((fps.unwrap() - 60.0).abs() < 1e-3, "{fps:?}");
    }
}

#[test]
fn the_worst_percent_is_not_p99() {
    let overall = stats_of(&[(990, ms(10)), (9, ms(20)), (1, ms(100))]).overall().unwrap();
    assert!(is_near(overall.worst_percent, ms(28)) && is_near(overall.p99, ms(10)), "{overall:?}");
    assert_eq!((overall.min, overall.max), (ms(10), ms(100)));
    assert_eq!(overall.mean, Duration::from_micros(10_180));
}

#[test]
fn recent_figures_forget_old_frames() {
    let stats =
        stats_of(&[(1, ms(900)), (FrameStats::HISTORY - 3, ms(10)), (2, ms(20)), (1, ms(50))]);
    let recent = stats.recent().unwrap();
    assert_eq!((recent.p99, recent.worst_percent, recent.max), (ms(10), ms(30), ms(50)));
    assert_eq!(stats.history().len(), FrameStats::HISTORY);
    assert_eq!(stats.history().next_back(), stats.last());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn the_histogram_is_within_a_percent_of_sorting(
        lengths in prop::collection::vec((0..1000u64, 0..30u32), 1..=FrameStats::HISTORY),
    ) {
        let runs: Vec<_> =
            lengths.iter().map(|(n, shift)| (1, Duration::from_nanos(n << shift))).collect();
        let stats = stats_of(&runs);
        let (binned, exact) = (stats.overall().unwrap(), stats.recent().unwrap());
        prop_assert!(is_near(binned.p50, exact.p50), "{binned:?} {exact:?}");
        prop_assert!(is_near(binned.p99, exact.p99), "{binned:?} {exact:?}");
        prop_assert!(is_near(binned.worst_percent, exact.worst_percent));
        prop_assert_eq!((binned.min, binned.mean, binned.max), (exact.min, exact.mean, exact.max));
    }

    #[test]
    fn the_figures_are_exactly_those_of_hdrhistogram(
        values in prop::collection::vec(
            (prop_oneof![9 => any::<u64>(), 1 => Just(u64::MAX)], 0..64u32, 1..50usize),
            1..200,
        ),
        percents in prop::collection::vec(0.0..100.0f64, 50),
    ) {
        let mut stats = FrameStats::new();
        let mut reference = Histogram::<u64>::new_with_max(u64::MAX, 2).unwrap();
        let mut sorted = Vec::new();
        for (bits, shift, count) in values {
            for nanos in std::iter::repeat_n(bits >> shift, count) {
                stats.record(Duration::from_nanos(nanos));
                reference.saturating_record(nanos);
                sorted.push(nanos);
            }
        }
        sorted.sort_unstable();
        let (min, max) = (sorted[0], sorted[sorted.len() - 1]);
        let binned = |nanos| u128::from(reference.median_equivalent(nanos).clamp(min, max));

        for percent in percents.into_iter().chain([0.0, 50.0, 99.0, 100.0]) {
            let expected = binned(reference.value_at_percentile(percent));
            prop_assert_eq!(stats.percentile(percent).unwrap().as_nanos(), expected);
        }
        let worst = &sorted[sorted.len() - sorted.len().div_ceil(100)..];
        let expected = worst.iter().map(|&nanos| binned(nanos)).sum::<u128>() / worst.len() as u128;
        prop_assert_eq!(stats.overall().unwrap().worst_percent.as_nanos(), expected);
    }
}
