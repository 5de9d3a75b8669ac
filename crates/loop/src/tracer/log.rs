//! What a tracer logs: a line once a second, and warnings.

use std::time::Duration;

use super::TraceTarget;
use super::target::Timing;
use crate::hitch::log_hitch;
use crate::{Hitch, HitchCause, PhaseTimes};

const LOG_INTERVAL: Duration = Duration::from_secs(1);
/// By default a loop catches up this much after a stall, and drops the rest.
const BIG_HITCH: Duration = Duration::from_millis(250);
const WARNING_INTERVAL: Duration = Duration::from_secs(30);

/// What has happened since the last line.
#[derive(Debug, Default)]
pub(super) struct TimingLog {
    elapsed: Duration,
    work: Duration,
    longest: Duration,
    frames: u64,
    ticks: u64,
    hitches: u64,
    last_cause: Option<HitchCause>,
    /// The run's total at the last line.
    dropped_before: Duration,
}

impl TimingLog {
    pub(super) fn add_tick(&mut self) {
        self.ticks += 1;
    }

    pub(super) fn add_hitch(&mut self, cause: HitchCause) {
        self.hitches += 1;
        self.last_cause = Some(cause);
    }

    /// A frame that was abandoned has none.
    pub(super) fn add_times(&mut self, times: &PhaseTimes) {
        self.work += times.work();
        self.longest = self.longest.max(times.length());
    }

    /// `dropped` is the run's total.
    pub(super) fn add_frame(&mut self, length: Duration, dropped: Duration, to: &TraceTarget) {
        self.elapsed = self.elapsed.saturating_add(length);
        self.frames += 1;
        if self.elapsed >= LOG_INTERVAL {
            (to.timing)(&self.timing(dropped.saturating_sub(self.dropped_before)));
            *self = Self { dropped_before: dropped, ..Self::default() };
        }
    }

    pub(super) fn reset(&mut self) {
        *self = Self { dropped_before: self.dropped_before, ..Self::default() };
    }

    fn timing(&self, dropped: Duration) -> Timing {
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let ms = |time: Duration| time.as_secs_f64() * 1e3;
        Timing {
            fps: tenths(self.frames as f64 / self.elapsed.as_secs_f64()),
            ticks: self.ticks,
            work_ms: tenths(ms(self.work) / self.frames as f64),
            longest_ms: tenths(ms(self.longest)),
            dropped_ms: tenths(ms(dropped)),
            hitches: self.hitches,
            last_cause: self.last_cause,
        }
    }
}

/// Warns of big hitches, but not too often.
#[derive(Debug)]
pub(super) struct Warnings {
    pub(super) min_length: Option<Duration>,
    last_at: Option<Duration>,
    suppressed: u64,
}

impl Warnings {
    pub(super) fn observe(&mut self, hitch: Hitch) {
        if self.min_length.is_none_or(|min| hitch.length < min) {
            return;
        }
        if self.last_at.is_some_and(|last| hitch.at.saturating_sub(last) < WARNING_INTERVAL) {
            self.suppressed += 1;
            return;
        }
        let suppressed = Some(self.suppressed).filter(|&count| count > 0);
        log_hitch!(tracing::Level::WARN, hitch, suppressed, "a frame came very late");
        self.last_at = Some(hitch.at);
        self.suppressed = 0;
    }

    pub(super) fn reset(&mut self) {
        *self = Self { min_length: self.min_length, ..Self::default() };
    }
}

impl Default for Warnings {
    fn default() -> Self {
        Self { min_length: Some(BIG_HITCH), last_at: None, suppressed: 0 }
    }
}
