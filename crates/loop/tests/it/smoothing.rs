use std::time::Duration;

use evenstep_loop::{Loop, Timestamp};

use crate::{TestLoop, hz, ms};

/// The time of frame `n` at 60 Hz, read up to a millisecond late.
pub(crate) fn jittery(n: u64, seed: u64) -> Duration {
    let hash = (n + (seed << 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    hz(60).time_of(n) + Duration::from_nanos((hash >> 32) % 1_000_000)
}

#[test]
fn jittery_frames_run_one_tick_each_wherever_the_edge_of_a_step_lies() {
    for seed in 0..40 {
        let mut test_loop = TestLoop::new(Loop::builder());
        let shift = hz(60).time_of(1) - Duration::from_micros(25 * seed);
        let mut uneven = |n| test_loop.frame_at(shift + jittery(n, seed)).steps != 1;
        (0..200).for_each(|n| _ = uneven(n));
        let count = (200..2000).filter(|&n| uneven(n)).count();
        assert!(count <= 1, "seed {seed}: {count} uneven frames");
    }
}

#[test]
fn spikes_never_put_the_game_far_from_the_clock() {
    let mut test_loop = TestLoop::new(Loop::builder().variable_step());
    for n in 1..2000 {
        let spike = if n > 100 && n % 4 == 0 { ms(n % 40) } else { ms(0) };
        let frame = test_loop.frame_at(jittery(n, 0) + spike);
        assert!(frame.duration <= frame.length + hz(60).period());
        assert!(test_loop.game_loop.ledger().pending_ns.abs() < 17_000_000);
    }
}

#[test]
fn the_raw_length_stays_beside_the_smoothed_dt() {
    let mut test_loop = TestLoop::new(Loop::builder());
    for n in 1..400 {
        let before = test_loop.now;
        let frame = test_loop.frame_at(jittery(n, 0));
        assert_eq!(frame.length, test_loop.now - before);
        assert!(n < 300 || frame.duration.abs_diff(hz(60).period()) < Duration::from_micros(20));
    }
}

#[test]
fn exact_timestamps_are_not_smoothed() {
    let mut test_loop = TestLoop::new(Loop::builder());
    for n in 1..400 {
        test_loop.game_loop.begin_frame(Timestamp::exact(jittery(n, 0)));
        let frame = test_loop.finish();
        assert_eq!(frame.duration, frame.length);
    }
}
