//! The displays of the `latency` suite, and the work in each frame.

use std::ops::Range;
use std::time::Duration;

use evenstep_time::Rate;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const LENGTH: Duration = Duration::from_secs(600);
/// In milliseconds.
const LIGHT_WORK: Range<f64> = 1.5..2.5;
const HEAVY_WORK: Range<f64> = 9.0..11.0;

pub(super) struct LatencyScene {
    pub(super) name: &'static str,
    /// The display's true rate, and the one that it claims.
    rate: (u64, u64),
    nominal_hertz: u64,
    /// The milliseconds of work in a frame that begins at this time.
    work: fn(&mut Pcg64Mcg, Duration) -> f64,
}

const LIGHT: LatencyScene = LatencyScene {
    name: "light",
    rate: (60, 1),
    nominal_hertz: 60,
    work: |rng, _| rng.random_range(LIGHT_WORK),
};

pub(super) const ALL: [LatencyScene; 6] = [
    LIGHT,
    LatencyScene { name: "heavy", work: |rng, _| rng.random_range(HEAVY_WORK), ..LIGHT },
    LatencyScene {
        name: "spiky",
        work: |rng, _| if rng.random_bool(0.02) { 8.0 } else { rng.random_range(LIGHT_WORK) },
        ..LIGHT
    },
    LatencyScene {
        name: "shift",
        work: |rng, now| {
            let is_heavy = (30..35).contains(&(now.as_secs() % 60));
            rng.random_range(if is_heavy { HEAVY_WORK } else { LIGHT_WORK })
        },
        ..LIGHT
    },
    LatencyScene { name: "ntsc", rate: (60_000, 1001), ..LIGHT },
    LatencyScene { name: "fast", rate: (144, 1), nominal_hertz: 144, ..LIGHT },
];

/// One run of a scene. The display refreshes at `display.time_of(n)`.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) display: Rate,
    pub(super) nominal: Rate,
    /// When the program is launched, and when it ends.
    pub(super) span: Range<Duration>,
    work: fn(&mut Pcg64Mcg, Duration) -> f64,
    rng: Pcg64Mcg,
}

impl Trial {
    /// A launch at `phase / phases` of the way between two refreshes.
    pub(super) fn new(scene: &LatencyScene, phase: u32, phases: u32) -> Self {
        let rate = |(num, den)| Rate::new(num, den).expect("the scenes' rates are valid");
        let launch = rate(scene.rate).period() * phase / phases;
        Self {
            display: rate(scene.rate),
            nominal: rate((scene.nominal_hertz, 1)),
            span: launch..launch + LENGTH,
            work: scene.work,
            rng: Pcg64Mcg::seed_from_u64(phase.into()),
        }
    }

    /// How long a frame that begins now takes.
    pub(super) fn work(&mut self, now: Duration) -> Duration {
        Duration::from_secs_f64((self.work)(&mut self.rng, now) / 1e3)
    }
}
