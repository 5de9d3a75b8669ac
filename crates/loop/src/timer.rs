//! Timers in game time.

use std::time::Duration;

use evenstep_time::Rate;

use crate::error::convert;
use crate::{Error, Step};

/// A one-shot or repeating timer. It sees only the time that it is fed, so one fed by ticks obeys
/// pauses and speed, and fires in the same tick on every run.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_loop::{Rate, Stepper, Timer};
/// let mut spawn = Timer::repeating(Duration::from_millis(500))?;
/// let mut stepper = Stepper::fixed(Rate::HZ_60);
/// stepper.advance(Duration::from_secs(2));
/// let mut spawned = 0;
/// while let Some(step) = stepper.next_step() {
///     spawned += spawn.tick(step);
/// }
/// assert_eq!(spawned, 4);
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timer {
    mode: TimerMode,
    elapsed: Duration,
    fired: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TimerMode {
    Once(Duration),
    Every(Duration),
    AtRate(Rate),
}

impl Timer {
    /// Fires once, when `delay` has passed.
    pub const fn once(delay: Duration) -> Self {
        Self { mode: TimerMode::Once(delay), elapsed: Duration::ZERO, fired: 0 }
    }

    /// Fires once every `period`, without drift.
    ///
    /// # Errors
    /// If the period is zero.
    pub fn repeating(period: Duration) -> Result<Self, Error> {
        if period.is_zero() {
            return Err(Error::invalid("timer period", period, "above zero"));
        }
        Ok(Self { mode: TimerMode::Every(period), elapsed: Duration::ZERO, fired: 0 })
    }

    /// Fires this many times a second, exactly, even if that period is no whole number of
    /// nanoseconds.
    ///
    /// # Errors
    /// If that is not a valid [`Rate`].
    pub fn at_rate(
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Result<Self, Error> {
        let mode = TimerMode::AtRate(convert("timer rate", rate)?);
        Ok(Self { mode, elapsed: Duration::ZERO, fired: 0 })
    }

    /// Lets one tick pass, and returns how many times the timer fired in it.
    pub fn tick(&mut self, step: Step) -> u64 {
        self.advance(step.span())
    }

    /// Lets `dt` pass, and returns how many times the timer fired in it.
    pub fn advance(&mut self, dt: Duration) -> u64 {
        self.elapsed = self.elapsed.saturating_add(dt);
        let due = match self.mode {
            TimerMode::Once(delay) => u64::from(self.elapsed >= delay),
            TimerMode::Every(period) => {
                u64::try_from(self.elapsed.as_nanos() / period.as_nanos()).unwrap_or(u64::MAX)
            }
            TimerMode::AtRate(rate) => rate.count_in(self.elapsed),
        };
        due - std::mem::replace(&mut self.fired, due)
    }

    /// Whether a one-shot timer has fired. A repeating one never finishes.
    pub fn is_finished(&self) -> bool {
        matches!(self.mode, TimerMode::Once(_)) && self.fired > 0
    }

    /// The time until it next fires; zero once finished.
    pub fn remaining(&self) -> Duration {
        self.interval().1.saturating_sub(self.elapsed)
    }

    /// How much of the current interval has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let (start, end) = self.interval();
        if self.elapsed >= end { 1.0 } else { (self.elapsed - start).div_duration_f32(end - start) }
    }

    /// Starts again from zero.
    pub fn reset(&mut self) {
        self.elapsed = Duration::ZERO;
        self.fired = 0;
    }

    fn interval(&self) -> (Duration, Duration) {
        match self.mode {
            TimerMode::Once(delay) => (Duration::ZERO, delay),
            TimerMode::Every(period) => {
                let passed = Duration::from_nanos_u128(self.elapsed.as_nanos() % period.as_nanos());
                (self.elapsed - passed, (self.elapsed - passed).saturating_add(period))
            }
            TimerMode::AtRate(rate) => (rate.time_of(self.fired), rate.time_of(self.fired + 1)),
        }
    }
}
