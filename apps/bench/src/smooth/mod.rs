//! The `smooth` suite: how evenly a 60 Hz simulation moves on screen, given noisy timestamps.

mod scenes;

use std::time::Duration;

use evenstep_loop::Loop;

use crate::harness::{Bench, quantile};
use scenes::FrameSample;

const TICK_MS: f64 = 1000.0 / 60.0;
/// Each round has its own seed, and so its own phase between frames and ticks.
const ROUNDS: u64 = 5;
const LONG_ROUNDS: u64 = 40;
const METRICS: [&str; 3] = ["motion_error_ms", "uneven", "drift_ms"];

/// What a contender made of one frame.
struct FrameResult {
    steps: u64,
    /// The game time on screen, plus any that was dropped.
    time_ms: f64,
}

type LoopUnderTest = fn(&[FrameSample]) -> Vec<FrameResult>;

pub(crate) fn run(bench: &mut Bench) {
    let rounds = if bench.is_long() { LONG_ROUNDS } else { ROUNDS };
    for scene in scenes::ALL {
        if !bench.wants(scene.name) {
            continue;
        }
        for (name, play) in [("evenstep", evenstep as LoopUnderTest), ("accumulator", accumulator)]
        {
            // Nothing here is timed, so there is no noise to discount: the worst round is kept.
            let mut worst = [0.0_f64; METRICS.len()];
            for seed in 0..rounds {
                let samples = scene.samples(seed);
                let scores = score(&samples, &play(&samples));
                worst = std::array::from_fn(|i| worst[i].max(scores[i]));
            }
            for (metric, value) in METRICS.into_iter().zip(worst) {
                bench.record(scene.name, name, metric, value);
            }
        }
    }
}

fn evenstep(samples: &[FrameSample]) -> Vec<FrameResult> {
    let mut game_loop = Loop::builder().tick_rate(60).build().expect("the settings are valid");
    game_loop.start().expect("a new loop is idle");
    let draw = |sample: &FrameSample| {
        let now = Duration::from_secs_f64(sample.read / 1e3);
        game_loop.begin_frame(now);
        while game_loop.next_tick(now).is_some() {}
        let frame = game_loop.end_frame();
        let ticks = game_loop.ticks() as f64 + f64::from(frame.alpha());
        let dropped_ms = game_loop.ledger().dropped.as_secs_f64() * 1e3;
        FrameResult { steps: frame.steps, time_ms: ticks * TICK_MS + dropped_ms }
    };
    samples.iter().map(draw).collect()
}

/// The textbook loop: add the frame's time, take whole steps, and interpolate by the rest.
fn accumulator(samples: &[FrameSample]) -> Vec<FrameResult> {
    let (mut before, mut pending, mut ticks) = (samples[0].read, 0.0, 0.0);
    let draw = |sample: &FrameSample| {
        pending += sample.read - std::mem::replace(&mut before, sample.read);
        let steps = (pending / TICK_MS).floor();
        pending -= steps * TICK_MS;
        ticks += steps;
        FrameResult { steps: steps as u64, time_ms: ticks * TICK_MS + pending }
    };
    samples.iter().map(draw).collect()
}

/// The figures named in `METRICS`.
fn score(samples: &[FrameSample], drawn: &[FrameResult]) -> [f64; 3] {
    let (mut motion_errors, mut uneven, mut drift) = (Vec::new(), 0.0, 0.0_f64);
    for (real, game) in samples.windows(2).zip(drawn.windows(2)) {
        let interval = real[1].shown - real[0].shown;
        motion_errors.push((game[1].time_ms - game[0].time_ms - interval).abs());
        // A frame 0.4 ticks long may run 0 or 1, but one within 1% of a tick should run just 1.
        uneven += f64::from((game[1].steps as f64 - interval / TICK_MS).abs() > 0.99);
        drift = drift.max((game[1].time_ms - (real[1].read - samples[0].read)).abs());
    }
    [quantile(&mut motion_errors, 0.99), uneven / motion_errors.len() as f64, drift]
}
