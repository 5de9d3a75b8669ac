//! The displays of the `smooth` suite, and the noisy clock readings that a program gets on each.

use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const HOUR_MS: f64 = 3_600_000.0;
const SIXTY_HZ_MS: f64 = 1000.0 / 60.0;
/// How long the `sweep` scene takes to go down and back up.
const SWEEP_MS: f64 = 10_000.0;

/// A frame's times, in milliseconds.
pub(super) struct FrameSample {
    /// When it was really displayed.
    pub(super) shown: f64,
    /// What the program's clock read.
    pub(super) read: f64,
}

pub(super) struct DisplayScene {
    pub(super) name: &'static str,
    /// The true time to the next frame, given the time of this one.
    interval: fn(&mut Pcg64Mcg, f64) -> f64,
    /// Readings are off by up to this, either way.
    noise: f64,
    /// The fraction of readings that are also up to 12 ms late.
    late_fraction: f64,
}

const JITTER: DisplayScene =
    DisplayScene { name: "jitter", interval: |_, _| SIXTY_HZ_MS, noise: 0.5, late_fraction: 0.0 };
const VARIABLE: DisplayScene = DisplayScene {
    name: "variable",
    interval: |rng, _| rng.random_range(8.0..25.0),
    noise: 0.05,
    ..JITTER
};

pub(super) const ALL: [DisplayScene; 7] = [
    JITTER,
    DisplayScene { name: "ntsc", interval: |_, _| SIXTY_HZ_MS * 1.001, ..JITTER },
    DisplayScene { name: "fast", interval: |_, _| 1000.0 / 144.0, ..JITTER },
    DisplayScene {
        name: "missed",
        interval: |rng, _| SIXTY_HZ_MS * if rng.random_bool(0.01) { 2.0 } else { 1.0 },
        ..JITTER
    },
    DisplayScene { name: "late", late_fraction: 0.01, ..JITTER },
    VARIABLE,
    DisplayScene {
        name: "sweep",
        interval: |_, now| 14.0 + 3.0 * (TAU * now / SWEEP_MS).sin(),
        ..VARIABLE
    },
];

impl DisplayScene {
    /// An hour of frames.
    pub(super) fn samples(&self, seed: u64) -> Vec<FrameSample> {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut samples = Vec::new();
        // Not from zero, so that no reading is negative.
        let mut shown = 1.0;
        while shown < HOUR_MS {
            let mut read = shown + rng.random_range(-self.noise..self.noise);
            if rng.random_bool(self.late_fraction) {
                read += rng.random_range(0.0..12.0);
            }
            samples.push(FrameSample { shown, read });
            shown += (self.interval)(&mut rng, shown);
        }
        samples
    }
}
