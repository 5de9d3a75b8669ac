//! Measuring spans of time.

use std::time::Duration;

use crate::{Clock, RealClock};

/// Adds up the time during which it runs.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::{ManualClock, Stopwatch};
/// let clock = ManualClock::new();
/// let mut watch = Stopwatch::started(clock.clone());
/// clock.advance(Duration::from_secs(2));
/// watch.pause();
/// clock.advance(Duration::from_secs(5));
/// assert_eq!(watch.elapsed(), Duration::from_secs(2));
/// ```
#[derive(Clone, Debug)]
pub struct Stopwatch<C = RealClock> {
    clock: C,
    accumulated: Duration,
    running_since: Option<Duration>,
}

impl<C: Clock> Stopwatch<C> {
    /// A stopwatch that runs from now.
    pub fn started(clock: C) -> Self {
        Self { running_since: Some(clock.now()), clock, accumulated: Duration::ZERO }
    }

    /// Stops counting, if it was.
    pub fn pause(&mut self) {
        self.accumulated = self.elapsed();
        self.running_since = None;
    }

    /// Continues counting, if it was paused.
    pub fn resume(&mut self) {
        self.running_since.get_or_insert_with(|| self.clock.now());
    }

    /// Whether it is counting.
    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// The time counted so far.
    pub fn elapsed(&self) -> Duration {
        self.elapsed_at(self.clock.now())
    }

    /// Returns the time counted so far and goes back to zero, losing nothing in between.
    pub fn lap(&mut self) -> Duration {
        let now = self.clock.now();
        let elapsed = self.elapsed_at(now);
        self.accumulated = Duration::ZERO;
        self.running_since = self.running_since.map(|since| since.max(now));
        elapsed
    }

    fn elapsed_at(&self, now: Duration) -> Duration {
        let running = self.running_since.map(|since| now.saturating_sub(since));
        self.accumulated.saturating_add(running.unwrap_or_default())
    }
}
