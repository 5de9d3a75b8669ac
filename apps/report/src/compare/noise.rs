//! How far apart two runs of the same program may be, by chance alone.
//!
//! A percentile of a sample has a standard error of about `spread / sqrt(k)`, where `k` is the number
//! of frames that decide it: all of them for a p50, and the slowest 1% for a p99. The spread is the
//! one that a report gives, `p99 - p50`. Noise is three standard errors of the difference.

use std::fmt;

use crate::run::Spread;
use crate::series::Sorted;

const STANDARD_ERRORS: f64 = 3.0;
/// A report's percentiles are each exact to 1%.
const ROUNDING: f64 = 0.02;
/// A cold cache or a slow clock reading moves a short phase by this much in every frame.
pub(super) const MIN_NOISE_MS: f64 = 0.005;
/// An interrupt or a page fault moves a single frame by this much.
const MIN_TAIL_NOISE_MS: f64 = 0.1;
/// A few preempted frames make a p99 large, but say nothing of the frames near the median. So for a
/// p50 the spread counts only up to this many times the old p50.
const MAX_RELATIVE_SPREAD: f64 = 2.0;
/// A new run may be as slow as the old ones' median, and somewhat more.
const SCATTER_MARGIN: f64 = 1.5;
/// How many frames beyond the slowest 1% may have been preempted.
const PREEMPTED_FRAMES: f64 = 2.0;

/// A phase's work in one run.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) ms: Spread,
    pub(super) frames: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    P50,
    /// It stands in for a p50 of zero, as that of ticks where most frames have none.
    Mean,
    P99,
}

impl Sample {
    /// The least of each figure. Other programs can only add time, so that is nearest to the truth.
    pub(super) fn least(samples: &[Self]) -> Self {
        let least = |of: fn(&Self) -> f64| samples.iter().map(of).fold(f64::MAX, f64::min);
        let ms = Spread {
            mean: least(|sample| sample.ms.mean),
            p50: least(|sample| sample.ms.p50),
            p99: least(|sample| sample.ms.p99),
            max: least(|sample| sample.ms.max),
        };
        Self { ms, frames: least(|sample| sample.frames) }
    }
}

impl Figure {
    /// The figures by which a phase is judged.
    pub(super) fn for_phase(old: Sample, new: Sample) -> [Self; 2] {
        let is_mostly_skipped = old.ms.p50 == 0.0 && new.ms.p50 == 0.0 && new.ms.mean > 0.0;
        [if is_mostly_skipped { Self::Mean } else { Self::P50 }, Self::P99]
    }

    pub(super) fn of(self, sample: Sample) -> f64 {
        match self {
            Self::P50 => sample.ms.p50,
            Self::Mean => sample.ms.mean,
            Self::P99 => sample.ms.p99,
        }
    }

    /// The noise that shows in how far the median of several runs is above the least. One run cannot
    /// show that a machine was slow from its start to its end.
    pub(super) fn scatter(self, runs: &[Sample]) -> f64 {
        let figures = Sorted::new(runs.iter().map(|&sample| self.of(sample)));
        figures.map_or(0.0, |figures| (figures.percentile(50.0) - figures.min()) * SCATTER_MARGIN)
    }

    /// The growth in milliseconds that chance can explain.
    pub(super) fn noise(self, old: Sample, new: Sample) -> f64 {
        let sampling = |max_spread: f64, share_of_frames: f64| {
            let error = |Sample { ms, frames }| {
                (ms.p99 - ms.p50).clamp(0.0, max_spread) / (frames * share_of_frames).sqrt()
            };
            STANDARD_ERRORS * error(old).hypot(error(new))
        };
        let noise = match self {
            Self::P50 => sampling(old.ms.p50 * MAX_RELATIVE_SPREAD, 1.0).max(MIN_NOISE_MS),
            Self::P99 => sampling(f64::MAX, 0.01).max(MIN_TAIL_NOISE_MS),
            // The most that the slowest frames can have added to the mean.
            Self::Mean => new.ms.max * (0.01 + PREEMPTED_FRAMES / new.frames) + MIN_NOISE_MS,
        };
        noise.max(self.of(old) * ROUNDING)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::P50 => "p50",
            Self::Mean => "mean",
            Self::P99 => "p99",
        })
    }
}
