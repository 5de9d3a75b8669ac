//! Taking the noise out of timestamps.
//!
//! A display shows frames on a steady beat, but the program reads the clock a varying time after
//! each. A predicted clock is locked to the readings in phase and period, and stands in for them
//! for as long as they scatter around it.

use std::time::Duration;

/// Readings that must fit one beat before it is believed. Irregular frames can fit 20 by chance.
const READINGS_TO_LOCK: u32 = 32;
/// Until then, a reading this many periods off the beat disproves it.
const ACQUIRING_GATE: f64 = 0.3;
/// The share of an error that the phase takes up. It is also the share of the noise that remains.
const PHASE_GAIN: f64 = 0.02;
/// The same for the period. A quarter of the square of the phase gain damps the loop critically.
const PERIOD_GAIN: f64 = PHASE_GAIN * PHASE_GAIN / 4.0;
/// Readings come late far more often than early, so one belongs to the next beat only if it is
/// within this many periods of it.
const EARLY_ALLOWANCE: f64 = 0.2;
/// A reading this many periods early is no noise: the frames have sped up.
const EARLIEST: f64 = 0.5;
/// An error of this many times the mean is an outlier, which is ridden out and not learned from.
const OUTLIER_FACTOR: f64 = 5.0;
/// Errors below this many nanoseconds are never outliers, however clean the clock.
const LEAST_OUTLIER: f64 = 20_000.0;
/// Outliers add one to a score and good readings take off a half. At this score the beat is lost.
const OUTLIERS_TO_UNLOCK: f64 = 6.0;
/// This many frames in a row that each span several beats mean that the rate has fallen.
const SKIPS_TO_UNLOCK: u32 = 8;
/// The weight of a new error in the running means.
const MEAN_WEIGHT: f64 = 1.0 / 32.0;
/// From one reading to the next, pure noise changes by 1.4 times its own size, a real compositor's
/// by about 1, and a change of pace by far less. Smoothing starts above the first of these ratios,
/// and stops below the second.
const SCATTER_TO_START: f64 = 0.9;
const SCATTER_TO_STOP: f64 = 0.6;
/// Noise falls on both sides of the beat. If more than this share of the mean error is to one side,
/// the pace is changing.
const MOST_BIAS: f64 = 0.6;
/// Over hours, noise leans that far by chance. So a beat that this many readings have fitted is
/// allowed more.
const READINGS_TO_TRUST: u32 = 128;
const MOST_BIAS_TRUSTED: f64 = 0.8;
/// A mean error above this many periods is too much to be noise on a beat.
const MOST_NOISE: f64 = 0.1;
/// A gap longer than this is a stall, not a frame on a beat.
const LONGEST_GAP: Duration = Duration::from_millis(250);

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
    reading: Option<Duration>,
    smoothed: Duration,
    beat: Option<Beat>,
}

impl Smoother {
    /// A smoother that has seen no timestamp.
    pub fn new() -> Self {
        Self::default()
    }

    /// The smoothed time of the frame read at `now`. It never goes backwards.
    pub fn smooth(&mut self, now: Duration) -> Duration {
        let before = self.reading.unwrap_or(now);
        let now = now.max(before);
        self.reading = Some(now);

        let was_locked = self.is_locked();
        let gap = now - before;
        if gap.is_zero() || gap > LONGEST_GAP {
            self.beat = None;
        } else {
            let gap = f64::from(gap.subsec_nanos());
            self.beat = self.beat.and_then(|beat| beat.follow(gap)).or(Some(Beat::new(gap)));
        }
        if self.is_locked() != was_locked {
            tracing::trace!(target: "evenstep::time", locked = !was_locked, "smoothing changed");
        }

        let lead = self.beat.filter(|beat| beat.locked).map_or(0.0, |beat| beat.lead);
        let shift = Duration::from_nanos(lead.abs() as u64);
        let smoothed =
            if lead < 0.0 { now.saturating_sub(shift) } else { now.saturating_add(shift) };
        self.smoothed = self.smoothed.max(smoothed);
        self.smoothed
    }

    /// Whether it has found a beat and is smoothing.
    pub fn is_locked(&self) -> bool {
        self.beat.is_some_and(|beat| beat.locked)
    }

    /// Forgets everything.
    pub fn reset(&mut self) {
        *self = Self::new();
    }
}

/// The predicted clock. Times are nanoseconds from the last reading, so they stay precise.
#[derive(Clone, Copy, Debug, Default)]
struct Beat {
    period: f64,
    /// The beat's time for the last frame, less that frame's reading.
    lead: f64,
    fitted: u32,
    last_error: f64,
    /// The mean size of the errors, and their mean with signs.
    mean_error: f64,
    bias: f64,
    /// The mean difference between one error and the next.
    mean_change: f64,
    outlier_score: f64,
    skips_in_a_row: u32,
    locked: bool,
}

impl Beat {
    /// The beat through two readings.
    fn new(gap: f64) -> Self {
        Self { period: gap, fitted: 2, ..Self::default() }
    }

    /// Takes in a reading `gap` after the last. `None` if the readings have left this beat.
    fn follow(mut self, gap: f64) -> Option<Self> {
        let since_beat = gap - self.lead;
        let beats = (since_beat / self.period + EARLY_ALLOWANCE).floor().max(1.0);
        let error = since_beat - beats * self.period;
        self.lead = -error;
        self.skips_in_a_row = if beats > 1.0 { self.skips_in_a_row + 1 } else { 0 };

        if self.fitted < READINGS_TO_LOCK {
            if beats > 1.0 || error.abs() > ACQUIRING_GATE * self.period {
                return None;
            }
        } else if self.skips_in_a_row >= SKIPS_TO_UNLOCK || error < -EARLIEST * self.period {
            return None;
        } else if error.abs() > (OUTLIER_FACTOR * self.mean_error).max(LEAST_OUTLIER) {
            self.outlier_score += 1.0;
            return (self.outlier_score < OUTLIERS_TO_UNLOCK).then_some(self);
        }
        self.outlier_score = (self.outlier_score - 0.5).max(0.0);
        self.correct(error);
        self.judge(error)
    }

    /// The gains are those of a least-squares line through all readings, until they reach a floor.
    fn correct(&mut self, error: f64) {
        self.fitted = self.fitted.saturating_add(1);
        let n = f64::from(self.fitted);
        self.lead += error * ((4.0 * n - 2.0) / (n * (n + 1.0))).max(PHASE_GAIN);
        self.period += error * (6.0 / (n * (n + 1.0))).max(PERIOD_GAIN);
    }

    /// Decides whether the errors are noise, which scatters, or a real change, which wanders.
    fn judge(mut self, error: f64) -> Option<Self> {
        let weight = (1.0 / f64::from(self.fitted - 2)).max(MEAN_WEIGHT);
        self.mean_error += weight * (error.abs() - self.mean_error);
        self.mean_change += weight * ((error - self.last_error).abs() - self.mean_change);
        self.bias += weight * (error - self.bias);
        self.last_error = error;

        if self.fitted >= READINGS_TO_LOCK {
            let is_trusted = self.fitted >= READINGS_TO_TRUST;
            let most_bias = if is_trusted { MOST_BIAS_TRUSTED } else { MOST_BIAS };
            if self.mean_change < SCATTER_TO_STOP * self.mean_error
                || self.bias.abs() > most_bias * self.mean_error
            {
                return None;
            }
            self.locked |= self.mean_change > SCATTER_TO_START * self.mean_error
                && self.mean_error < MOST_NOISE * self.period;
        }
        Some(self)
    }
}
