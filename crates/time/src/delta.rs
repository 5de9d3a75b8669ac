//! From timestamps to the time between them.

use std::time::Duration;

/// Turns timestamps into a dt that is safe to simulate with: zero at first, never negative, and
/// clamped after a stall.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::DeltaTimer;
/// let mut timer = DeltaTimer::new();
/// assert_eq!(timer.advance_to(Duration::from_secs(500)), Duration::ZERO);
/// assert_eq!(timer.advance_to(Duration::from_secs(503)), DeltaTimer::DEFAULT_CLAMP);
/// assert_eq!(timer.raw(), Duration::from_secs(3));
/// ```
#[derive(Clone, Debug)]
pub struct DeltaTimer {
    clamp: Duration,
    latest: Option<Duration>,
    raw: Duration,
}

impl DeltaTimer {
    /// Below 10 FPS it is better for a game to slow down than to move in jumps.
    pub const DEFAULT_CLAMP: Duration = Duration::from_millis(100);

    /// A timer that has seen no timestamp.
    pub const fn new() -> Self {
        Self { clamp: Self::DEFAULT_CLAMP, latest: None, raw: Duration::ZERO }
    }

    /// Sets the longest dt. `Duration::MAX` lifts the clamp.
    #[must_use]
    pub const fn with_clamp(mut self, clamp: Duration) -> Self {
        self.clamp = clamp;
        self
    }

    /// The clamped time from the latest timestamp to `now`. If a clock runs backwards this is zero
    /// until it has caught up, so no span counts twice.
    pub fn advance_to(&mut self, now: Duration) -> Duration {
        let before = self.latest.unwrap_or(now);
        self.raw = now.saturating_sub(before);
        self.latest = Some(before.max(now));
        self.raw.min(self.clamp)
    }

    /// The last dt before it was clamped.
    pub const fn raw(&self) -> Duration {
        self.raw
    }

    /// The latest timestamp seen, if any.
    pub const fn latest(&self) -> Option<Duration> {
        self.latest
    }

    /// Makes the next timestamp a first one, as after a loading screen.
    pub fn reset(&mut self) {
        self.latest = None;
        self.raw = Duration::ZERO;
    }
}

impl Default for DeltaTimer {
    fn default() -> Self {
        Self::new()
    }
}
