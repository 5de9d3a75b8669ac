use std::time::Duration;

use evenstep_loop::Follower;

use crate::{TestLoop, ms, unsmoothed};

/// The lag and the speed in each of so many frames of 10 ms.
fn follow(frames: u64, outside: impl Fn(Duration) -> Duration) -> Vec<(f64, f64)> {
    let (mut test_loop, mut follower) = (TestLoop::new(unsmoothed()), Follower::new());
    let mut frame = |_| {
        test_loop.frame(ms(10));
        follower.follow(&mut test_loop.game_loop, outside(test_loop.now));
        (follower.lag(), test_loop.game_loop.speed().as_f64())
    };
    (0..frames).map(&mut frame).collect()
}

#[test]
fn a_coarse_clock_at_another_rate_is_followed_at_an_even_speed() {
    for rate in [0.97, 0.9999, 1.02] {
        let in_blocks = |now: Duration| ms(now.mul_f64(rate).as_millis() as u64 / 23 * 23);
        for (lag, speed) in &follow(6000, in_blocks)[3000..] {
            assert!(lag.abs() < 0.003 && (speed - rate).abs() < 0.003, "{rate}: {lag}, {speed}");
        }
    }
}

#[test]
fn a_large_lag_is_made_up_at_the_limit_with_little_overshoot() {
    let frames = follow(6000, |now| now + ms(1000));
    assert!(frames.iter().all(|&(lag, speed)| lag > -0.02 && (0.95..=1.05).contains(&speed)));
    assert!(frames[1000].1 == 1.05 && frames[5999].0.abs() < 1e-4);
}

#[test]
fn aligned_ticks_do_not_make_the_speed_hunt() {
    let builder = unsmoothed().tick_rate(100).aligned_ticks(true);
    let (mut test_loop, mut follower) = (TestLoop::new(builder), Follower::new());
    for frame in 0..12_000 {
        test_loop.frame(ms(10));
        follower.follow(&mut test_loop.game_loop, test_loop.now.mul_f64(1.001) + ms(3));
        let speed = test_loop.game_loop.speed().as_f64();
        assert!(frame < 3000 || (speed - 1.001).abs() < 1e-5, "{frame}: {speed}");
    }
}

#[test]
fn a_paused_loop_is_left_alone() {
    let (mut test_loop, mut follower) = (TestLoop::new(unsmoothed()), Follower::new());
    test_loop.game_loop.pause().unwrap();
    for _ in 0..100 {
        test_loop.frame(ms(10));
        follower.follow(&mut test_loop.game_loop, Duration::MAX);
    }
    assert_eq!((follower.lag(), test_loop.game_loop.speed().as_f64()), (0.0, 1.0));
}

#[test]
fn bad_settings_are_refused() {
    let error = Follower::new().with_max_nudge(f64::NAN).unwrap_err();
    assert_eq!(error.to_string(), "invalid max nudge `NaN`: it must be above 0 and at most 0.5");
    assert!(Follower::new().with_response_time(ms(0)).is_err());
}
