//! The `pace` suite: how punctually a frame limiter wakes, and for how much CPU.

mod pacers;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use evenstep_time::{Clock, Rate, RealClock};

use crate::harness::{Bench, quantile};
use pacers::Pacer;

/// Each rate, and the milliseconds of one contender's turn at it.
const SCENES: [(u32, u64); 3] = [(60, 550), (240, 300), (1000, 330)];
const ROUNDS: usize = 3;
const LONG_ROUNDS: usize = 15;

pub(crate) fn run(bench: &mut Bench) {
    for busy in [false, true] {
        for (hertz, turn_ms) in SCENES {
            let scene = format!("{hertz}hz{}", if busy { "-busy" } else { "" });
            if bench.wants(&scene) {
                let rate = Rate::try_from(hertz).expect("the scenes' rates are valid");
                under_load(busy, || race(bench, &scene, rate, Duration::from_millis(turn_ms)));
            }
        }
    }
}

/// Runs `work`, with a spinning thread for every core if `busy`.
fn under_load(busy: bool, work: impl FnOnce()) {
    let done = AtomicBool::new(false);
    let spinners = if busy { thread::available_parallelism().map_or(1, usize::from) } else { 0 };
    let spin = || {
        while !done.load(Relaxed) {
            std::hint::spin_loop();
        }
    };
    thread::scope(|scope| {
        for _ in 0..spinners {
            scope.spawn(spin);
        }
        // The scope waits for the spinners, so they must stop after a panic too.
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        done.store(true, Relaxed);
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    });
}

/// One contender's measurements: a wake error for each frame, and the others for each turn.
#[derive(Default)]
struct PacerSamples {
    wake_errors_us: Vec<f64>,
    cpu: Vec<f64>,
    rate_errors: Vec<f64>,
}

fn race(bench: &mut Bench, scene: &str, rate: Rate, turn: Duration) {
    let clock = RealClock::new();
    let mut pacers = pacers::all(clock, rate);
    let mut samples: Vec<_> = pacers.iter().map(|_| PacerSamples::default()).collect();
    for _ in 0..if bench.is_long() { LONG_ROUNDS } else { ROUNDS } {
        for ((_, pacer), samples) in pacers.iter_mut().zip(&mut samples) {
            take_turn(pacer, clock, rate, turn, samples);
        }
    }
    for ((name, _), samples) in pacers.iter().zip(&mut samples) {
        for (metric, fraction) in [("p50_us", 0.5), ("p90_us", 0.9), ("p99_us", 0.99)] {
            bench.record(scene, name, metric, quantile(&mut samples.wake_errors_us, fraction));
        }
        bench.record(scene, name, "cpu", quantile(&mut samples.cpu, 0.5));
        bench.record(scene, name, "rate_error", quantile(&mut samples.rate_errors, 0.5));
    }
}

fn take_turn(
    wait: &mut Pacer,
    clock: RealClock,
    rate: Rate,
    turn: Duration,
    samples: &mut PacerSamples,
) {
    samples.wake_errors_us.reserve(rate.count_in(turn) as usize + 1);
    // The first wait skips the other contenders' turns, and the second ends on a deadline.
    wait();
    wait();
    let (start, cpu_start) = (clock.now(), ThreadTime::now());
    let (mut now, mut frames) = (start, 0.0);
    while now - start < turn {
        let deadline = wait();
        now = clock.now();
        samples.wake_errors_us.push(now.abs_diff(deadline).as_secs_f64() * 1e6);
        frames += 1.0;
    }
    let elapsed = now - start;
    samples.cpu.push(cpu_start.elapsed().div_duration_f64(elapsed));
    samples.rate_errors.push((frames / elapsed.as_secs_f64() / rate.as_f64() - 1.0).abs());
}
