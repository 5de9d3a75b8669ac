//! From timestamps to game time: measure, smooth, clamp, scale.

use std::time::Duration;

use evenstep_time::{DeltaTimer, Smoother, Speed};

use crate::nanos::{to_duration, to_nanos};

/// Later timestamps read as this one, 584 years, so that no sum of them overflows.
const MAX_TIMESTAMP: Duration = Duration::from_nanos(u64::MAX);

/// Several times the noise that is left in smoothed timestamps, and too little to see.
const SMOOTHED_NOISE: Duration = Duration::from_micros(250);
/// The smoother needs up to this many frames to find a beat, and passes on raw noise meanwhile.
const SETTLING_FRAMES: u32 = 120;
/// Intervals that differ by no more than this were rounded, and come from a simulated clock.
const MAX_ROUNDING: Duration = Duration::from_micros(1);

#[derive(Clone, Debug, Default)]
pub(crate) struct TimeFilter {
    delta: DeltaTimer,
    smoother: Smoother,
    /// How many timestamps the smoother has seen.
    smoothed_frames: u32,
    /// The largest difference between two consecutive intervals among them.
    raw_noise: Duration,
    /// The smoothed time minus the real time, in nanoseconds.
    offset: i128,
    /// How much of `offset` has been passed on to game time so far, in nanoseconds.
    lead: i128,
    /// What scaling rounded off, in units of `1 / remainder_speed.denominator()` nanoseconds.
    remainder: u128,
    remainder_speed: Speed,
}

/// The time between two timestamps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameInterval {
    pub(crate) length: Duration,
    pub(crate) smoothed: Duration,
}

impl TimeFilter {
    /// The time since the latest timestamp, or `None` if this is the first.
    pub(crate) fn measure(&mut self, now: Duration, smooth: bool) -> Option<FrameInterval> {
        let is_first = self.delta.latest().is_none();
        let length_before = self.delta.raw();
        self.delta.advance_to(now.min(MAX_TIMESTAMP));
        let (now, length) = (self.delta.latest()?, self.delta.raw());
        let offset_before = self.offset;
        if !smooth {
            self.smoother.reset();
            self.offset = 0;
            self.smoothed_frames = 0;
            self.raw_noise = Duration::ZERO;
        } else if is_first || !length.is_zero() {
            self.offset = to_nanos(self.smoother.smooth(now)) - to_nanos(now);
            self.smoothed_frames = self.smoothed_frames.saturating_add(1);
            if !length_before.is_zero() {
                self.raw_noise = self.raw_noise.max(length.abs_diff(length_before));
            }
        }
        let smoothed = to_duration(to_nanos(length) + self.offset - offset_before);
        (!is_first).then_some(FrameInterval { length, smoothed })
    }

    /// How far off the last smoothed interval may be.
    pub(crate) fn noise(&self) -> Duration {
        let is_settling = self.smoothed_frames < SETTLING_FRAMES;
        SMOOTHED_NOISE.max(if is_settling { self.raw_noise } else { Duration::ZERO })
    }

    /// Whether the timestamps are noisy, and the smoother has had time to take that out.
    pub(crate) fn has_settled_on_noise(&self) -> bool {
        let is_noisy = self.raw_noise > MAX_ROUNDING;
        is_noisy && self.smoothed_frames >= SETTLING_FRAMES && self.smoother.is_locked()
    }

    pub(crate) fn latest(&self) -> Option<Duration> {
        self.delta.latest()
    }

    /// The shortest frame with an exact timestamp that gives `game_time` at `speed`, which is not 0.
    pub(crate) fn real_time_for(&self, game_time: Duration, speed: Speed) -> Duration {
        let wanted = game_time.as_nanos() * u128::from(speed.denominator());
        let real = wanted.saturating_sub(self.carried(speed)).div_ceil(speed.numerator().into());
        to_duration(real as i128 + self.lead)
    }

    fn carried(&self, speed: Speed) -> u128 {
        if self.remainder_speed == speed { self.remainder } else { 0 }
    }

    /// The real time to simulate for a frame: its length plus the smoothing, kept from zero to the
    /// clamp. Smoothing that does not fit is carried over to later frames.
    pub(crate) fn clamp_and_smooth(&mut self, length: Duration, clamp: Duration) -> Duration {
        if length.is_zero() {
            return length;
        }
        let clamped = to_nanos(length.min(clamp));
        let filtered = to_duration(clamped + self.offset - self.lead).min(clamp);
        self.lead += to_nanos(filtered) - clamped;
        filtered
    }

    /// `real` at `speed`. The rounding is carried from frame to frame, so it never adds up.
    pub(crate) fn scale(&mut self, real: Duration, speed: Speed) -> Duration {
        if speed == Speed::NORMAL {
            return real;
        }
        let scaled = real.as_nanos() * u128::from(speed.numerator()) + self.carried(speed);
        let denominator = u128::from(speed.denominator());
        self.remainder = scaled % denominator;
        self.remainder_speed = speed;
        to_duration((scaled / denominator) as i128)
    }

    pub(crate) fn lead_ns(&self) -> i128 {
        self.lead
    }
}
