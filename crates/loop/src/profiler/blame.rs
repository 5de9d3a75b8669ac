//! Deciding which frames are hitches, and why.

use std::time::Duration;

use super::FrameProfile;
use crate::{HitchCause, Phase};

/// A frame this many times its budget is nearer to the next refresh than to its own.
const BUDGET_FACTOR: f64 = 1.5;
/// Where frame lengths vary, a hitch is this many times the average length.
const AVERAGE_FACTOR: f64 = 2.0;
/// A frame that is late by fewer seconds than this is not noticed, at any frame rate.
const MIN_EXCESS_SECONDS: f64 = 0.002;
/// With no budget, hitches are found only once the average covers this many frames. As many in a
/// row are a new frame rate.
const WARM_UP_FRAMES: u32 = 8;
/// The moving averages cover about this many frames.
const AVERAGE_WINDOW: u32 = 16;
/// Frames whose lengths differ by less than this fraction keep a beat, which serves as a budget.
const STEADY_JITTER: f64 = 0.05;
/// Growth of fewer seconds than this explains nothing.
const MIN_GROWTH_SECONDS: f64 = 0.0005;
/// A display reports a missed refresh within this many frames of its cause.
const SUSPECTS: usize = 4;

/// In a tie the last wins, so that a phase is blamed only if it stands out.
const CAUSES: [HitchCause; 6] = [
    HitchCause::Tick,
    HitchCause::Update,
    HitchCause::Draw,
    HitchCause::Present,
    HitchCause::Oversleep,
    HitchCause::Outside,
];
/// The first so many are the game's own work. A wait for the display shows in one of the rest.
const WORK_CAUSES: usize = 3;

/// Seconds for each of `CAUSES`.
type ByCause = [f64; CAUSES.len()];

/// What is usual for a frame, and how the latest ones differed from it.
#[derive(Clone, Debug, Default)]
pub(super) struct HitchFinder {
    average_length: MovingAverage,
    /// Of the frames that were no hitches.
    healthy_length: MovingAverage,
    healthy_jitter: MovingAverage,
    average_by_cause: [MovingAverage; CAUSES.len()],
    hitches_in_a_row: u32,
    /// The growth in each of the latest frames. `None` for a hitch.
    suspects: [Option<ByCause>; SUSPECTS],
}

/// The plain mean of the first `AVERAGE_WINDOW` samples, and then an exponential moving average.
#[derive(Clone, Copy, Debug, Default)]
struct MovingAverage {
    seconds: f64,
    samples: u32,
}

impl MovingAverage {
    fn add(&mut self, seconds: f64) {
        self.samples = (self.samples + 1).min(AVERAGE_WINDOW);
        self.seconds += (seconds - self.seconds) / f64::from(self.samples);
    }

    fn get(self) -> Option<f64> {
        (self.samples >= WARM_UP_FRAMES).then_some(self.seconds)
    }
}

impl HitchFinder {
    /// The mean length of recent frames, once that is known.
    pub(super) fn average_length(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.average_length.get()?).ok()
    }

    /// Adds a frame to the averages, and returns the cause if it is a hitch.
    pub(super) fn judge(
        &mut self,
        frame: &FrameProfile,
        budget: Option<Duration>,
    ) -> Option<HitchCause> {
        let length = seconds(frame.times.length);
        let budget = budget.map(|budget| budget.as_secs_f64()).or_else(|| self.steady_length());
        let threshold = self.threshold(frame, budget);
        // One stall must not raise the average much, but a lasting slowdown must in the end.
        self.average_length.add(length.min(threshold));

        let times = time_by_cause(frame);
        let growth: ByCause = std::array::from_fn(|i| times[i] - self.average_by_cause[i].seconds);
        self.suspects.copy_within(..SUSPECTS - 1, 1);
        self.suspects[0] = Some(growth).filter(|_| length <= threshold);
        if length > threshold {
            self.hitches_in_a_row = self.hitches_in_a_row.saturating_add(1);
            return Some(largest(&without_refresh_wait(growth, &times, budget)).0);
        }
        self.hitches_in_a_row = 0;
        self.average_by_cause.iter_mut().zip(times).for_each(|(average, time)| average.add(time));
        self.healthy_length.add(length);
        self.healthy_jitter.add((length - self.healthy_length.seconds).abs());
        None
    }

    /// Why a refresh was missed, and how many frames before the last that was. `None` if a recent
    /// hitch already accounts for it.
    pub(super) fn blame_missed_refresh(&self) -> Option<(HitchCause, usize)> {
        // If nothing of ours grew, the picture was held up after it was handed over.
        let (mut blame, mut most) = ((HitchCause::Present, 0), MIN_GROWTH_SECONDS);
        for (frames_ago, growth) in self.suspects.iter().enumerate() {
            let (cause, growth) = largest(growth.as_ref()?);
            if growth >= most {
                blame = (cause, frames_ago);
                most = growth;
            }
        }
        Some(blame)
    }

    /// The length of frames that keep a beat, as under vsync.
    fn steady_length(&self) -> Option<f64> {
        let is_steady = |length: &f64| self.healthy_jitter.seconds <= length * STEADY_JITTER;
        self.healthy_length
            .get()
            .filter(is_steady)
            .filter(|_| self.hitches_in_a_row < WARM_UP_FRAMES)
    }

    /// The most seconds that `frame` may take without being a hitch.
    fn threshold(&self, frame: &FrameProfile, budget: Option<f64>) -> f64 {
        let (expected, factor) = match (budget, self.average_length.get()) {
            (Some(budget), _) => (budget, BUDGET_FACTOR),
            (None, Some(average)) => (average, AVERAGE_FACTOR),
            (None, None) => return f64::INFINITY,
        };
        let planned = seconds(frame.deadline.unwrap_or_default().saturating_sub(frame.began));
        let busy = seconds(frame.times.length - frame.times.phases[Phase::Wait as usize]);
        // A deadline that is only the next refresh after an overrun was not the plan.
        let is_overrun = busy > expected && planned - busy <= expected;
        let expected = if is_overrun { expected } else { expected.max(planned) };
        (expected * factor).max(expected + MIN_EXCESS_SECONDS)
    }
}

/// The seconds attributed to each of `CAUSES`. Waiting up to a deadline counts for none.
fn time_by_cause(frame: &FrameProfile) -> ByCause {
    let [_, tick, update, draw, raster, present, wait] = frame.times.phases;
    let planned_wait = if frame.deadline.is_some() { wait } else { 0 };
    let outside = frame.times.length - (tick + update + draw + raster + present + planned_wait);
    [tick, update, draw + raster, present, frame.times.oversleep, outside].map(seconds)
}

fn seconds(nanos: u64) -> f64 {
    nanos as f64 / 1e9
}

/// Work that outgrows its budget makes the frame wait for the next refresh. That wait, of up to a
/// budget, is a result and not a cause.
fn without_refresh_wait(mut growth: ByCause, times: &ByCause, budget: Option<f64>) -> ByCause {
    let work = |by_cause: &ByCause| by_cause[..WORK_CAUSES].iter().sum::<f64>();
    let has_grown = work(&growth) >= MIN_GROWTH_SECONDS;
    if let Some(budget) = budget.filter(|it| has_grown && work(times) + MIN_EXCESS_SECONDS > *it) {
        for (growth, cause) in growth.iter_mut().zip(CAUSES) {
            if matches!(cause, HitchCause::Present | HitchCause::Outside) {
                *growth -= budget;
            }
        }
    }
    growth
}

fn largest(growth: &ByCause) -> (HitchCause, f64) {
    let causes = CAUSES.into_iter().zip(*growth);
    causes.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((HitchCause::Outside, 0.0))
}
