//! Interpolation, easing and tweens, through their public API.

mod easing;
mod interpolation;
mod motion;
mod tween;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
