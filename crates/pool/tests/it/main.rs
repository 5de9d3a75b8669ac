//! The pools, through their public API.

mod behaviour;
#[cfg(feature = "tracing")]
mod growth_event;
mod model;
#[cfg(feature = "serde")]
mod saves;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
