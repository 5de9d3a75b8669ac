use std::time::Duration;

use evenstep_loop::{Frame, Loop, LoopBuilder, Rate, Timestamp};

use crate::smoothing::jittery;
use crate::{TestLoop, hz, ms};

/// Frames with exact timestamps at `rate`, after a first one of `phase`.
fn frames(builder: LoopBuilder, rate: Rate, phase: Duration, count: u64) -> Vec<Frame> {
    let mut test_loop = TestLoop::new(builder);
    let mut frame = |n| {
        test_loop.game_loop.begin_frame(Timestamp::exact(phase + rate.time_of(n)));
        let frame = test_loop.finish();
        let offset = test_loop.game_loop.game_time().abs_diff(phase + rate.time_of(n));
        assert!(offset <= hz(60).period() * 5 / 8);
        frame
    };
    (0..count).map(&mut frame).collect()
}

fn aligned() -> LoopBuilder {
    Loop::builder().aligned_ticks(true)
}

/// The most by which the motion drawn in a frame differs from its length, as a fraction.
fn worst_motion_error(frames: &[Frame]) -> f64 {
    let error = |pair: &[Frame]| {
        let ticks = pair[1].steps as f64 + f64::from(pair[1].alpha() - pair[0].alpha());
        (ticks / 60.0 / pair[1].length.as_secs_f64() - 1.0).abs()
    };
    frames.windows(2).map(error).fold(0.0, f64::max)
}

#[test]
fn noisy_timestamps_settle_on_the_lower_latency_at_every_launch() {
    for seed in 0..20 {
        let mut game_loop = Loop::builder().build().unwrap();
        game_loop.start().unwrap();
        for n in 0..3000 {
            game_loop.begin_frame(jittery(n, seed));
            while game_loop.next_tick(ms(0)).is_some() {}
            let frame = game_loop.end_frame();
            assert!(n < 150 || (frame.steps == 1 && frame.alpha() > 0.99), "{seed}: {frame:?}");
        }
    }
}

#[test]
fn any_phase_is_aligned_within_a_second_and_smoothly() {
    for rate in [20, 30, 60, 120, 240] {
        for phase in 1..18 {
            let frames = frames(aligned(), hz(rate), ms(phase), 3 * rate);
            assert!(worst_motion_error(&frames) < 0.0201);
            for pair in frames[rate as usize..].windows(2).filter(|pair| pair[1].steps > 0) {
                assert!(pair[0].alpha() > 0.99, "{rate} Hz from {phase} ms: {pair:?}");
            }
        }
    }
}

#[test]
fn rates_that_differ_a_little_stay_aligned_most_of_the_time() {
    for rate in [Rate::new(60_000, 1001).unwrap(), Rate::new(6005, 100).unwrap()] {
        let frames = frames(aligned(), rate, ms(5), 36_000);
        assert!(worst_motion_error(&frames) < 0.0201);
        assert!(frames.iter().filter(|frame| frame.alpha() > 0.99).count() > 34_000);
    }
}

#[test]
fn exact_or_clean_timestamps_and_unrelated_rates_keep_their_alphas() {
    let unaligned = |rate| frames(Loop::builder().aligned_ticks(false), rate, ms(0), 500);
    assert_eq!(frames(Loop::builder(), hz(60), ms(0), 500), unaligned(hz(60)));
    assert_eq!(frames(aligned(), hz(144), ms(0), 500), unaligned(hz(144)));
    let mut test_loop = TestLoop::new(Loop::builder());
    assert!((1..500).all(|n| test_loop.frame_at(hz(60).time_of(n)).alpha() < 0.01));
}

#[test]
fn a_frame_that_is_a_little_late_still_runs_one_tick() {
    let mut test_loop = TestLoop::new(aligned().smoothing(false));
    for n in 1..500 {
        let frame = test_loop.frame_at(hz(60).time_of(n) + ms(if n % 50 == 0 { 3 } else { 0 }));
        assert!(n < 20 || frame.steps == 1, "{frame:?}");
    }
}

#[test]
fn slow_motion_begins_with_no_standstill() {
    let mut test_loop = TestLoop::new(aligned().smoothing(false));
    (1..100).for_each(|n| _ = test_loop.frame_at(hz(60).time_of(n)));
    test_loop.game_loop.set_time_scale(0.1).unwrap();
    for n in 100..120 {
        let before = test_loop.game_loop.game_time();
        test_loop.frame_at(hz(60).time_of(n));
        let moved = test_loop.game_loop.game_time() - before;
        assert!((moved.div_duration_f64(hz(600).period()) - 1.0).abs() < 0.0201, "{moved:?}");
    }
}

#[test]
fn a_time_that_the_display_reports_is_drawn_as_it_is() {
    // A variable refresh rate: one frame in 120 really takes 8 ms longer.
    let mut test_loop = TestLoop::new(Loop::builder());
    let mut frame = |n| {
        test_loop.game_loop.begin_frame(Timestamp::exact(hz(60).time_of(n) + ms(8 * (n / 120))));
        test_loop.finish()
    };
    assert!(worst_motion_error(&Vec::from_iter((1..1200).map(&mut frame))) < 1e-4);
}
