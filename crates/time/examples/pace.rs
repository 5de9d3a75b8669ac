//! Holds a loop to a rate for three seconds, and prints how punctual it was.
//!
//!     cargo run --release -p evenstep-time --example pace -- 60000/1001

use std::process::ExitCode;
use std::time::Duration;

use evenstep_time::{DeltaTimer, FrameStats, Limiter, Rate, RealClock};

const RUN: Duration = Duration::from_secs(3);

fn main() -> ExitCode {
    let rate = match std::env::args().nth(1).map_or(Ok(Rate::HZ_60), |text| text.parse()) {
        Ok(rate) => rate,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::from(2);
        }
    };
    let clock = RealClock::new();
    let mut limiter = Limiter::new(rate);
    let mut delta = DeltaTimer::new();
    let (mut lengths, mut lateness) = (FrameStats::new(), FrameStats::new());

    delta.advance_to(limiter.wait(&clock).now());
    for _ in 0..rate.count_in(RUN) {
        let wake = limiter.wait(&clock);
        delta.advance_to(wake.now());
        lengths.record(delta.raw());
        lateness.record(wake.lateness());
    }

    let (Some(frames), Some(late)) = (lengths.overall(), lateness.overall()) else {
        println!("no frame is due within {RUN:?} at {rate} Hz");
        return ExitCode::SUCCESS;
    };
    let (fps, low) = (frames.fps().unwrap_or(0.0), frames.low_fps().unwrap_or(0.0));
    println!("{} frames at {fps:.3} FPS; the slowest 1% ran at {low:.1}", frames.count);
    println!("late by {:.1?} (median), {:.1?} (p99), {:.1?} (most)", late.p50, late.p99, late.max);
    ExitCode::SUCCESS
}
