//! Tests of `evenstep-time` through its public API.

mod beat;
mod clocks;
mod display;
mod limiter;
mod rates;
mod smoother;
mod stats;

use std::time::Duration;

use evenstep_time::{Clock, DeltaTimer, FrameStats, Limiter, ManualClock, Rate, Smoother};
use proptest::test_runner::{Config, RngSeed};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn hz(hertz: u64) -> Rate {
    Rate::new(hertz, 1).unwrap()
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}

#[test]
fn frames_allocate_nothing() {
    let clock = ManualClock::new();
    let (mut waited, mut polled) = (Limiter::new(hz(60)), Limiter::new(hz(30)));
    let (mut smoother, mut delta) = (Smoother::new(), DeltaTimer::new());
    let mut stats = FrameStats::new();
    let allocations = allocation_counter::measure(|| {
        for frame in 0..1000 {
            clock.advance(ms(if frame % 100 == 0 { frame * frame } else { frame % 19 }));
            waited.observe_refresh(hz(60).time_of(hz(60).count_in(clock.now())));
            let now = waited.wait(&clock).now();
            waited.finish_picture(now);
            polled.poll(now);
            delta.advance_to(smoother.smooth(now));
            stats.record(delta.raw());
            std::hint::black_box((stats.fps(), stats.recent()));
        }
        std::hint::black_box(stats.overall());
    });
    assert_eq!(allocations.count_total, 0);
}
