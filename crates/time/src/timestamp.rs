//! The time of a frame, and how a limiter arrived at it.

use std::time::Duration;

/// The time of a frame, and whether it is free of noise.
///
/// A plain `Duration` converts to a measured timestamp, and a [`Wake`] to its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timestamp {
    time: Duration,
    exact: bool,
}

impl Timestamp {
    /// A time that needs no smoothing: a deadline, a time that a display reports, or the reading of
    /// a simulated clock.
    pub const fn exact(time: Duration) -> Self {
        Self { time, exact: true }
    }

    /// The time since the clock's origin.
    pub const fn time(self) -> Duration {
        self.time
    }

    /// Whether it needs no smoothing.
    pub const fn is_exact(self) -> bool {
        self.exact
    }
}

impl From<Duration> for Timestamp {
    fn from(time: Duration) -> Self {
        Self { time, exact: false }
    }
}

impl From<Wake> for Timestamp {
    fn from(wake: Wake) -> Self {
        wake.timestamp
    }
}

/// What a [`Limiter`](crate::Limiter) returns when a frame may begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wake {
    pub(crate) now: Duration,
    pub(crate) deadline: Option<Duration>,
    pub(crate) timestamp: Timestamp,
}

impl Wake {
    /// What the clock read.
    pub const fn now(self) -> Duration {
        self.now
    }

    /// When the frame was due. `None` for the first wake, and with no limit.
    #[inline]
    pub const fn deadline(self) -> Option<Duration> {
        self.deadline
    }

    /// How long after its deadline the frame begins, through oversleep or a slow frame before it.
    pub fn lateness(self) -> Duration {
        self.now.saturating_sub(self.deadline.unwrap_or(self.now))
    }

    /// The time to give the frame. After a wait this is exact: the deadline, or the clock's reading
    /// if that is visibly later. After a poll, or with no limit, it is the measured reading.
    ///
    /// Locked to a display it is exact, and a refresh: after a wait, the one that will show the
    /// frame, which is still to come; after a poll, the one that led to the call.
    pub const fn timestamp(self) -> Timestamp {
        self.timestamp
    }
}
