//! A display's beat, estimated from the times that it reports.
//!
//! An alpha-beta filter fits a line through the times. Unlike a [`Smoother`](crate::Smoother)'s
//! readings they are the display's own, so one that is off the line is not explained away: two in a
//! row move the phase, and many end the beat.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::{Rate, nanos};

/// Real displays lie within this, in nanoseconds: 10 to 1,100 Hz.
const PLAUSIBLE_PERIOD: RangeInclusive<f64> = 0.9e6..=100e6;
/// A time further than this many nanoseconds from the line is an outlier. It allows for browsers
/// and virtual displays, whose times are good to a millisecond.
const GATE: f64 = 1.5e6;
/// This many times in a row must fit before the beat is steady.
const READINGS_TO_LOCK: u32 = 8;
/// A beat that is lost before this many times was chance, so the next needs twice the evidence.
const READINGS_TO_TRUST: u32 = 128;
/// Outliers add one to a score, and other times take this off.
const OUTLIER_DECAY: f64 = 0.5;
/// A jump of the phase adds this, since many jumps are a new period.
const PHASE_JUMP_SCORE: f64 = 3.0;
const OUTLIERS_TO_UNLOCK: f64 = 8.0;
/// This many gaps in a row of several refreshes mean that the rate has fallen.
const SKIPS_TO_UNLOCK: u32 = 32;
/// A period within this fraction of the nominal one confirms it.
const NOMINAL_TOLERANCE: f64 = 0.02;
/// The fraction of an error that is added to the phase.
const PHASE_GAIN: f64 = 0.03;
/// The same for the period. A quarter of the square of the phase gain damps the filter critically.
const PERIOD_GAIN: f64 = PHASE_GAIN * PHASE_GAIN / 4.0;

/// A display's beat: the period and phase of its refreshes.
///
/// Feed it the times of refreshes, or of presentations, on any one clock. It is steady once eight
/// in a row fit one beat, and predicts nothing before that, or if they stop fitting.
///
/// ```
/// # use evenstep_time::{Beat, Rate};
/// let display = Rate::new(75, 1)?;
/// let mut beat = Beat::new();
/// for refresh in (0..20).filter(|&refresh| refresh != 15) {
///     beat.observe(display.time_of(refresh));
/// }
/// let next = beat.next_after(display.time_of(19) + display.period() / 2).unwrap();
/// assert!(next.abs_diff(display.time_of(20)).as_nanos() < 10);
/// assert_eq!(beat.missed(), 1);
/// # Ok::<(), evenstep_time::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    nominal_period: Option<f64>,
    last_reading: Option<Duration>,
    line: Option<BeatLine>,
    /// How many beats in a row were lost soon after they were found.
    false_locks: u32,
    missed: u64,
}

/// Times are nanoseconds from the last reading, so they stay precise.
#[derive(Clone, Copy, Debug, Default)]
struct BeatLine {
    period: f64,
    /// The estimated time of the last refresh.
    offset: f64,
    readings: u32,
    outlier_score: f64,
    last_was_outlier: bool,
    skips_in_a_row: u32,
}

impl Beat {
    /// A beat that has seen no refresh.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the rate that the display claims. It is believed only if the times bear it out. Without
    /// it, pictures presented at every other refresh look like a display of half the rate. A new
    /// rate that differs from the beat has that found anew.
    pub fn set_nominal_rate(&mut self, rate: impl Into<Option<Rate>>) {
        let period = rate.into().map(|rate| 1e9 / rate.as_f64());
        let period = period.filter(|period| PLAUSIBLE_PERIOD.contains(period));
        let is_new = std::mem::replace(&mut self.nominal_period, period) != period;
        if is_new && period.is_some() {
            self.line = self.line.filter(|line| line.confirms(period));
        }
    }

    /// Takes the time of a refresh. One that is no later than the last is ignored.
    pub fn observe(&mut self, time: Duration) {
        let Some(last) = self.last_reading else {
            self.last_reading = Some(time);
            return;
        };
        if time <= last {
            return;
        }
        self.last_reading = Some(time);
        let was_steady = self.is_steady();
        let interval = (time - last).as_nanos() as f64;
        if !self.track(interval) {
            if let Some(lost) = self.steady_line() {
                let was_chance = lost.readings < READINGS_TO_TRUST + self.readings_to_lock();
                self.false_locks = if was_chance { self.false_locks + 1 } else { 0 };
            }
            self.line = self.first_guess(interval);
        }
        if self.is_steady() != was_steady {
            tracing::debug!(target: "evenstep::time", steady = !was_steady, "beat changed");
        }
    }

    /// Whether the times fit a beat.
    pub fn is_steady(&self) -> bool {
        self.steady_line().is_some()
    }

    /// The time between refreshes.
    pub fn period(&self) -> Option<Duration> {
        self.steady_line().map(|line| Duration::from_nanos(line.period.round() as u64))
    }

    /// The phase: the time of the last refresh that was observed, with the noise taken out.
    pub fn last(&self) -> Option<Duration> {
        self.nearest(self.last_reading?)
    }

    /// The refresh nearest to `time`.
    pub fn nearest(&self, time: Duration) -> Option<Duration> {
        self.refresh_at(time, f64::round)
    }

    /// The first refresh after `time`.
    pub fn next_after(&self, time: Duration) -> Option<Duration> {
        // Results are rounded to the nanosecond, and one of them must lead on to the next.
        self.refresh_at(time.saturating_add(Duration::from_nanos(1)), f64::ceil)
    }

    /// How many refreshes passed between the observed ones, while the beat was steady.
    pub fn missed(&self) -> u64 {
        self.missed
    }

    #[inline]
    pub(crate) fn has_reading(&self) -> bool {
        self.last_reading.is_some()
    }

    /// A time that the display reported, without its noise. If it is off the beat, as it can be
    /// with a variable refresh rate, it is true as it is.
    pub(crate) fn denoise(&self, time: Duration) -> Duration {
        let gate = self.steady_line().map_or(0.0, |line| line.gate());
        let is_on_beat = |refresh: &Duration| refresh.abs_diff(time).as_nanos() as f64 <= gate;
        self.nearest(time).filter(is_on_beat).unwrap_or(time)
    }

    fn refresh_at(&self, time: Duration, round: fn(f64) -> f64) -> Option<Duration> {
        let (line, last) = (self.steady_line()?, self.last_reading?.as_nanos() as i128);
        let since_estimate = (time.as_nanos() as i128 - last) as f64 - line.offset;
        let refresh = line.offset + round(since_estimate / line.period) * line.period;
        Some(nanos::to_duration((last + refresh.round() as i128).max(0) as u128))
    }

    fn readings_to_lock(&self) -> u32 {
        (READINGS_TO_LOCK << self.false_locks.min(8)).min(READINGS_TO_TRUST)
    }

    fn steady_line(&self) -> Option<BeatLine> {
        self.line.filter(|line| line.readings >= self.readings_to_lock())
    }

    /// The line through two times `interval` apart.
    fn first_guess(&self, interval: f64) -> Option<BeatLine> {
        let line = |period| BeatLine { period, readings: 2, ..BeatLine::default() };
        let nominal = self.nominal_period.map(line).filter(|line| line.fit(interval).is_some());
        nominal.or(PLAUSIBLE_PERIOD.contains(&interval).then(|| line(interval)))
    }

    /// Adds a time `interval` after the last. False if the times no longer fit the line.
    fn track(&mut self, interval: f64) -> bool {
        let is_steady = self.is_steady();
        let Some(line) = &mut self.line else { return false };
        let since_estimate = interval - line.offset;
        let refreshes = (since_estimate / line.period).round();
        let is_skip = refreshes > 1.0 && !line.confirms(self.nominal_period);
        line.skips_in_a_row = if is_skip { line.skips_in_a_row + 1 } else { 0 };
        if line.skips_in_a_row >= if is_steady { SKIPS_TO_UNLOCK } else { 1 } {
            return false;
        }

        if let Some(error) = line.fit(since_estimate) {
            line.correct(error, refreshes);
        } else if is_steady {
            let phase_has_moved = line.last_was_outlier && line.fit(interval).is_some();
            line.offset =
                if phase_has_moved { 0.0 } else { refreshes * line.period - since_estimate };
            line.last_was_outlier = !phase_has_moved;
            line.outlier_score += if phase_has_moved { PHASE_JUMP_SCORE } else { 1.0 };
        } else {
            return false;
        }
        let holds =
            line.outlier_score < OUTLIERS_TO_UNLOCK && PLAUSIBLE_PERIOD.contains(&line.period);
        if is_steady && holds {
            self.missed = self.missed.saturating_add((refreshes - 1.0) as u64);
        }
        holds
    }
}

impl BeatLine {
    fn confirms(&self, nominal_period: Option<f64>) -> bool {
        nominal_period
            .is_some_and(|nominal| (self.period / nominal - 1.0).abs() < NOMINAL_TOLERANCE)
    }

    fn gate(&self) -> f64 {
        GATE.min(self.period / 4.0)
    }

    /// How far `interval` is from a whole number of periods, if that is within the gate.
    fn fit(&self, interval: f64) -> Option<f64> {
        let error = interval - (interval / self.period).round().max(1.0) * self.period;
        (error.abs() <= self.gate()).then_some(error)
    }

    /// These gains give the least-squares line through all `n` readings. They fall as `n` grows,
    /// down to the fixed gains.
    fn correct(&mut self, error: f64, refreshes: f64) {
        self.readings = self.readings.saturating_add(1);
        let n = f64::from(self.readings);
        self.offset = error * (((4.0 * n - 2.0) / (n * (n + 1.0))).max(PHASE_GAIN) - 1.0);
        self.period += error / refreshes * (6.0 / (n * (n + 1.0))).max(PERIOD_GAIN);
        self.outlier_score = (self.outlier_score - OUTLIER_DECAY).max(0.0);
        self.last_was_outlier = false;
    }
}
