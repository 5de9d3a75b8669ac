//! Seeded random scenes, in which the crate's promises are checked after every step.

mod checks;
mod scenes;

use std::ops::Range;

/// Runs the scenes, and lists every one that breaks a promise.
fn assert_clean(seeds: Range<u64>) {
    let failures: Vec<_> = seeds
        .filter_map(|seed| {
            let fault = checks::play(scenes::generate(seed)).err()?;
            Some(format!("seed {seed}: {fault}"))
        })
        .collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn some_random_scenes_keep_every_promise() {
    assert_clean(0..120);
}

#[test]
#[ignore = "takes minutes: .ci/run scenes"]
fn ten_thousand_random_scenes_keep_every_promise() {
    assert_clean(0..10_000);
}
