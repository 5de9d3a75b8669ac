//! From timestamps to game time: measure, smooth, clamp, scale.

use std::time::Duration;

use evenstep_time::{DeltaTimer, Smoother, Speed};

use crate::ledger::{signed, unsigned};

/// Later timestamps read as this one, 584 years, so that no sum of them overflows.
const LATEST: Duration = Duration::from_nanos(u64::MAX);

/// Several times the noise that is left in smoothed timestamps, and too little to see.
const SMOOTHED_NOISE: Duration = Duration::from_micros(250);
/// The smoother needs up to this many frames to find a beat, and passes on raw noise meanwhile.
const SETTLING_FRAMES: u32 = 120;

#[derive(Clone, Debug, Default)]
pub(crate) struct Intake {
    delta: DeltaTimer,
    smoother: Smoother,
    /// How many timestamps the smoother has seen, and the most that two intervals differed.
    smoothed_frames: u32,
    raw_noise: Duration,
    /// The smoothed clock less the real one, in nanoseconds.
    offset: i128,
    /// How much more real time than has passed went into game time, in nanoseconds.
    lead: i128,
    /// What scaling rounded off, in parts of a nanosecond, and the speed that sets their size.
    remainder: (u128, Speed),
}

/// The time between two timestamps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) length: Duration,
    pub(crate) smoothed: Duration,
}

impl Intake {
    /// The time since the latest timestamp, or `None` if this is the first.
    pub(crate) fn measure(&mut self, now: Duration, smooth: bool) -> Option<Interval> {
        let is_first = self.delta.latest().is_none();
        let length_before = self.delta.raw();
        self.delta.advance_to(now.min(LATEST));
        let (now, length) = (self.delta.latest()?, self.delta.raw());
        let offset_before = self.offset;
        if !smooth {
            self.smoother.reset();
            (self.offset, self.smoothed_frames, self.raw_noise) = (0, 0, Duration::ZERO);
        } else if is_first || !length.is_zero() {
            self.offset = signed(self.smoother.smooth(now)) - signed(now);
            self.smoothed_frames = self.smoothed_frames.saturating_add(1);
            if !length_before.is_zero() {
                self.raw_noise = self.raw_noise.max(length.abs_diff(length_before));
            }
        }
        let smoothed = unsigned(signed(length) + self.offset - offset_before);
        (!is_first).then_some(Interval { length, smoothed })
    }

    /// How far off the last smoothed interval may be.
    pub(crate) fn noise(&self) -> Duration {
        let is_settling = self.smoothed_frames < SETTLING_FRAMES;
        SMOOTHED_NOISE.max(if is_settling { self.raw_noise } else { Duration::ZERO })
    }

    /// The real time to play for a frame of this length: within the clamp, and with as much of the
    /// smoothing as fits. What does not fit is made up by later frames.
    pub(crate) fn admit(&mut self, length: Duration, clamp: Duration) -> Duration {
        if length.is_zero() {
            return length;
        }
        let counted = signed(length.min(clamp));
        let admitted = unsigned(counted + self.offset - self.lead).min(clamp);
        self.lead += signed(admitted) - counted;
        admitted
    }

    /// `real` at `speed`. The rounding is carried from frame to frame, so it never adds up.
    pub(crate) fn scale(&mut self, real: Duration, speed: Speed) -> Duration {
        if speed == Speed::NORMAL {
            return real;
        }
        let carried = if self.remainder.1 == speed { self.remainder.0 } else { 0 };
        let parts = real.as_nanos() * u128::from(speed.numerator()) + carried;
        let per_nanosecond = u128::from(speed.denominator());
        self.remainder = (parts % per_nanosecond, speed);
        unsigned((parts / per_nanosecond) as i128)
    }

    pub(crate) fn lead_ns(&self) -> i128 {
        self.lead
    }
}
