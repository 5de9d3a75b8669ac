//! The contenders of the `pace` suite.

use std::time::{Duration, Instant};

use evenstep_loop::Loop;
use evenstep_time::{Clock, Limiter, Rate, RealClock};

/// Waits for the next frame, and returns the deadline that it aimed at.
pub(super) type Pacer = Box<dyn FnMut() -> Duration>;

pub(super) fn all(clock: RealClock, rate: Rate) -> Vec<(&'static str, Pacer)> {
    vec![
        ("evenstep", limiter(clock, Limiter::new(rate))),
        ("evenstep-loop", in_loop(clock, rate)),
        ("evenstep-eco", limiter(clock, Limiter::new(rate).with_eco(true))),
        (
            "sleep",
            with_deadlines(clock, rate, |deadline| {
                std::thread::sleep(deadline.saturating_duration_since(Instant::now()));
            }),
        ),
        #[cfg(feature = "time-peers")]
        ("spin_sleep", with_deadlines(clock, rate, spin_sleep::sleep_until)),
        #[cfg(feature = "time-peers")]
        (
            "spin_sleep-hint",
            with_deadlines(clock, rate, |deadline| {
                spin_sleep::SpinSleeper::default()
                    .with_spin_strategy(spin_sleep::SpinStrategy::SpinLoopHint)
                    .sleep_until(deadline);
            }),
        ),
    ]
}

fn limiter(clock: RealClock, mut limiter: Limiter) -> Pacer {
    limiter.restart(clock.now());
    Box::new(move || limiter.wait(&clock).deadline().expect("the limiter has started"))
}

/// The same limiter inside a loop, where it also listens for commands.
fn in_loop(clock: RealClock, rate: Rate) -> Pacer {
    let mut game_loop = Loop::builder().frame_cap(rate).build().expect("the settings are valid");
    game_loop.start().expect("a new loop is idle");
    game_loop.begin_frame(clock.now());
    Box::new(move || {
        let wake = game_loop.wait(&clock).expect("nothing sends commands");
        wake.deadline().expect("the loop has started")
    })
}

/// Gives a plain sleep what our limiter has: absolute deadlines, and no burst after a stall.
fn with_deadlines(clock: RealClock, rate: Rate, sleep_until: fn(Instant)) -> Pacer {
    let mut last_frame = rate.count_in(clock.now());
    Box::new(move || {
        let deadline = rate.time_of(last_frame + 1);
        sleep_until(clock.origin() + deadline);
        last_frame = rate.count_in(clock.now()).max(last_frame + 1);
        deadline
    })
}
