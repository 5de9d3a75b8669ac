//! Taking the noise out of timestamps.
//!
//! A display shows frames on a steady beat, but the program reads the clock a varying time after
//! each. A phase-locked loop estimates the beat's phase and period. Its estimate replaces the
//! readings for as long as they scatter around it. For each reading it runs an alpha-beta filter:
//!
//! ```text
//! predicted = estimate + periods * period     periods is 1, or more after a missed refresh
//! error     = reading - predicted
//! estimate  = predicted + phase_gain * error
//! period    = period + period_gain * error
//! ```

use std::time::Duration;

/// This many readings must fit one beat before the loop locks. Irregular frames can fit 20 by
/// chance.
const READINGS_TO_LOCK: u32 = 32;
/// Until then, a reading this many periods off the prediction restarts the loop.
const ACQUISITION_GATE: f64 = 0.3;
/// The fraction of an error that is added to the phase. The same fraction of the noise remains.
const PHASE_GAIN: f64 = 0.02;
/// The same for the period. A quarter of the square of the phase gain damps the loop critically.
const PERIOD_GAIN: f64 = PHASE_GAIN * PHASE_GAIN / 4.0;
/// Readings come late far more often than early, so one belongs to the next beat only if it is
/// within this many periods of it.
const EARLY_ALLOWANCE: f64 = 0.2;
/// A reading this many periods early is no noise: the frames have sped up.
const MAX_EARLINESS: f64 = 0.5;
/// An error of this many times the mean is an outlier. The prediction is then used uncorrected.
const OUTLIER_FACTOR: f64 = 5.0;
/// Errors below this many nanoseconds are never outliers, however clean the clock.
const MIN_OUTLIER_NS: f64 = 20_000.0;
/// Outliers add one to a score and good readings subtract a half. At this score the loop unlocks.
const OUTLIERS_TO_UNLOCK: f64 = 6.0;
/// This many frames in a row that each span several beats mean that the rate has fallen.
const SKIPS_TO_UNLOCK: u32 = 8;
/// The weight of a new error in the exponential moving averages.
const AVERAGE_WEIGHT: f64 = 1.0 / 32.0;
/// Scatter is `mean(|error - last_error|) / mean(|error|)`. It is 1.4 for white noise, about 1 for
/// a real compositor's noise, and far less when the frame rate is changing.
const SCATTER_TO_LOCK: f64 = 0.9;
const SCATTER_TO_UNLOCK: f64 = 0.6;
/// Noise falls on both sides of the prediction. If `|mean(error)| / mean(|error|)` is above this,
/// the frame rate is changing.
const MAX_BIAS: f64 = 0.6;
/// Over hours, noise reaches that bias by chance. So the limit rises after this many readings.
const READINGS_TO_TRUST: u32 = 128;
const MAX_BIAS_TRUSTED: f64 = 0.8;
/// A mean error above this many periods is too much to be noise on a beat.
const MAX_NOISE: f64 = 0.1;
/// An interval longer than this is a stall, not a frame on a beat.
const MAX_INTERVAL: Duration = Duration::from_millis(250);

/// Removes the noise from the timestamps of frames that follow a steady beat, such as a display's.
///
/// It needs no refresh rate, follows missed refreshes, and stays within a frame of the readings, so
/// it never drifts. Frames that have no steady beat pass through unchanged.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::Smoother;
/// let mut smoother = Smoother::new();
/// let mut frame = |n: u64| smoother.smooth(Duration::from_micros(n * 10_000 + n % 2 * 800));
/// let times: Vec<_> = (0..200).map(&mut frame).collect();
/// let dt = times[199] - times[198]; // read as 10.8 ms
/// assert!(dt.abs_diff(Duration::from_millis(10)) < Duration::from_micros(20));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Smoother {
    last_reading: Option<Duration>,
    smoothed: Duration,
    pll: Option<PhaseLockedLoop>,
}

impl Smoother {
    /// A smoother that has seen no timestamp.
    pub fn new() -> Self {
        Self::default()
    }

    /// The smoothed time of the frame read at `now`. It never goes backwards.
    pub fn smooth(&mut self, now: Duration) -> Duration {
        let before = self.last_reading.unwrap_or(now);
        let now = now.max(before);
        self.last_reading = Some(now);

        let was_locked = self.is_locked();
        let interval = now - before;
        if interval.is_zero() || interval > MAX_INTERVAL {
            self.pll = None;
        } else {
            let interval = f64::from(interval.subsec_nanos());
            self.pll = self
                .pll
                .and_then(|pll| pll.track(interval))
                .or(Some(PhaseLockedLoop::new(interval)));
        }
        if self.is_locked() != was_locked {
            tracing::trace!(target: "evenstep::time", locked = !was_locked, "smoothing changed");
        }

        let offset = self.pll.filter(|pll| pll.locked).map_or(0.0, |pll| pll.offset);
        let shift = Duration::from_nanos(offset.abs() as u64);
        let smoothed =
            if offset < 0.0 { now.saturating_sub(shift) } else { now.saturating_add(shift) };
        self.smoothed = self.smoothed.max(smoothed);
        self.smoothed
    }

    /// Whether it has found a beat and is smoothing.
    pub fn is_locked(&self) -> bool {
        self.pll.is_some_and(|pll| pll.locked)
    }

    /// Forgets everything.
    pub fn reset(&mut self) {
        *self = Self::new();
    }
}

/// The estimated beat. Times are nanoseconds from the last reading, so they stay precise.
#[derive(Clone, Copy, Debug, Default)]
struct PhaseLockedLoop {
    period: f64,
    /// `estimate - reading`, for the last frame.
    offset: f64,
    /// How many readings have been fitted. Outliers do not count.
    readings: u32,
    last_error: f64,
    mean_abs_error: f64,
    /// The mean error, with its sign.
    bias: f64,
    /// The mean difference between one error and the next.
    mean_abs_change: f64,
    outlier_score: f64,
    skips_in_a_row: u32,
    locked: bool,
}

impl PhaseLockedLoop {
    /// The first estimate, from two readings `interval` apart.
    fn new(interval: f64) -> Self {
        Self { period: interval, readings: 2, ..Self::default() }
    }

    /// Adds a reading `interval` after the last. `None` if the readings no longer fit this beat.
    fn track(mut self, interval: f64) -> Option<Self> {
        let since_estimate = interval - self.offset;
        let periods = (since_estimate / self.period + EARLY_ALLOWANCE).floor().max(1.0);
        let error = since_estimate - periods * self.period;
        self.offset = -error;
        self.skips_in_a_row = if periods > 1.0 { self.skips_in_a_row + 1 } else { 0 };

        if self.readings < READINGS_TO_LOCK {
            if periods > 1.0 || error.abs() > ACQUISITION_GATE * self.period {
                return None;
            }
        } else if self.skips_in_a_row >= SKIPS_TO_UNLOCK || error < -MAX_EARLINESS * self.period {
            return None;
        } else if error.abs() > (OUTLIER_FACTOR * self.mean_abs_error).max(MIN_OUTLIER_NS) {
            self.outlier_score += 1.0;
            return (self.outlier_score < OUTLIERS_TO_UNLOCK).then_some(self);
        }
        self.outlier_score = (self.outlier_score - 0.5).max(0.0);
        self.correct(error);
        self.update_lock(error)
    }

    /// These gains give the least-squares line through all `n` readings. They fall as `n` grows,
    /// down to the fixed gains.
    fn correct(&mut self, error: f64) {
        self.readings = self.readings.saturating_add(1);
        let n = f64::from(self.readings);
        self.offset += error * ((4.0 * n - 2.0) / (n * (n + 1.0))).max(PHASE_GAIN);
        self.period += error * (6.0 / (n * (n + 1.0))).max(PERIOD_GAIN);
    }

    /// Locks if the errors scatter, as noise does. `None` if they drift, as when the rate changes.
    fn update_lock(mut self, error: f64) -> Option<Self> {
        let weight = (1.0 / f64::from(self.readings - 2)).max(AVERAGE_WEIGHT);
        self.mean_abs_error += weight * (error.abs() - self.mean_abs_error);
        self.mean_abs_change += weight * ((error - self.last_error).abs() - self.mean_abs_change);
        self.bias += weight * (error - self.bias);
        self.last_error = error;

        if self.readings >= READINGS_TO_LOCK {
            let is_trusted = self.readings >= READINGS_TO_TRUST;
            let max_bias = if is_trusted { MAX_BIAS_TRUSTED } else { MAX_BIAS };
            if self.mean_abs_change < SCATTER_TO_UNLOCK * self.mean_abs_error
                || self.bias.abs() > max_bias * self.mean_abs_error
            {
                return None;
            }
            self.locked |= self.mean_abs_change > SCATTER_TO_LOCK * self.mean_abs_error
                && self.mean_abs_error < MAX_NOISE * self.period;
        }
        Some(self)
    }
}
