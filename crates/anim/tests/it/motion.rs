//! Clips, following and shake.

use std::time::Duration;

use evenstep_anim::glam::Vec2;
use evenstep_anim::{Clip, ClipPlayer, Repeat, Shake, Spring};

const ONCE: Repeat = Repeat::Times(1);

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[test]
fn a_clip_changes_cell_on_the_nanosecond_and_never_drifts() {
    let run = Clip::new(4..7, ms(100));
    let year = Duration::from_secs(3 * 10_512_000);
    let times =
        [ms(0), ms(100) - Duration::from_nanos(1), ms(100), ms(299), ms(300), year + ms(200)];
    assert_eq!(times.map(|time| run.cell_at(time)), [4, 4, 5, 6, 4, 6]);
    assert_eq!(times.map(|time| run.with_repeat(ONCE).cell_at(time)), [4, 4, 5, 6, 6, 6]);
    let twice = run.with_repeat(Repeat::Times(2));
    assert_eq!([300, 599, 600].map(|time| twice.cell_at(ms(time))), [4, 6, 6]);
}

#[test]
fn a_clip_with_no_cells_or_no_time_stays_on_its_first() {
    let (high, low) = (9, 2);
    for clip in [Clip::still(9), Clip::new(high..low, ms(10)), Clip::new(9..12, Duration::ZERO)] {
        assert_eq!([clip.cell_at(ms(15)), clip.with_repeat(ONCE).cell_at(Duration::MAX)], [9, 9]);
    }
}

#[test]
fn a_player_restarts_only_for_another_clip() {
    let (run, land) = (Clip::new(0..4, ms(10)), Clip::new(8..10, ms(10)).with_repeat(ONCE));
    let mut player = ClipPlayer::new(run);
    player.advance(ms(65));
    player.play(run);
    assert_eq!((player.cell(), player.is_finished()), (2, false));
    player.play(land);
    assert_eq!(player.cell(), 8);
    player.advance(ms(19));
    assert_eq!((player.cell(), player.is_finished()), (9, false));
    player.advance(ms(1));
    assert_eq!((player.cell(), player.is_finished()), (9, true));
}

#[test]
fn following_is_the_critically_damped_spring_at_every_rate() {
    for rate in [2, 30, 60, 144, 1000] {
        let mut x = Spring::new(0.0_f32, ms(250));
        for step in 1..=2 * rate {
            let s = 8.0 * f64::from(step) / f64::from(rate);
            let exact = 100.0 * (1.0 - (1.0 + s) * (-s).exp());
            let value = x.advance(100.0, Duration::from_secs(1) / rate);
            assert!((f64::from(value) - exact).abs() < 0.01, "{rate} Hz, step {step}: {value}");
            assert!(value <= 100.0);
        }
    }
}

#[test]
fn a_follower_trails_a_steady_target_by_its_lag() {
    let mut x = Spring::new(0.0_f32, ms(250));
    let last = (1..=3000).map(|step| x.advance(step as f32 * 0.1, ms(1))).fold(0.0, f32::max);
    assert!((300.0 - last - 25.0).abs() < 0.1, "{last}");
}

#[test]
fn following_survives_no_time_no_lag_and_all_time() {
    assert_eq!(Spring::new(1.0_f32, ms(100)).advance(5.0, Duration::ZERO), 1.0);
    assert_eq!(Spring::new(1.0_f32, Duration::ZERO).advance(5.0, Duration::ZERO), 5.0);
    assert_eq!(Spring::new(1.0_f32, Duration::from_nanos(1)).advance(5.0, Duration::MAX), 5.0);
}

/// The furthest that it goes along an axis, and the last millisecond in which it is off centre.
fn shaken_by(blows: &[f32]) -> (f32, Option<usize>) {
    let mut shake = Shake::new(10.0, ms(1000));
    blows.iter().for_each(|&blow| shake.add_trauma(blow));
    let path: Vec<_> = (0..2000).map(|_| shake.advance(ms(1))).collect();
    let reach = path.iter().map(|offset| offset.abs().max_element()).fold(0.0, f32::max);
    (reach, path.iter().rposition(|&offset| offset != Vec2::ZERO).map(|index| index + 2))
}

#[test]
fn shake_goes_with_the_square_of_the_trauma_and_ends() {
    let (full, half) = (shaken_by(&[1.0]), shaken_by(&[0.5]));
    assert!((8.0..=10.0).contains(&full.0) && (2.0..=2.5).contains(&half.0), "{full:?} {half:?}");
    assert_eq!((full.1, half.1), (Some(1000), Some(500)));
    assert_eq!(shaken_by(&[0.25, 0.25]), half);
    assert_eq!(shaken_by(&[0.9, f32::INFINITY]), full);
    assert_eq!(shaken_by(&[-1.0, f32::NAN]), (0.0, None));
}
