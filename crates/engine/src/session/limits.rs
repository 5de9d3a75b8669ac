//! When a run stops by itself.

use std::time::Duration;

/// A run stops at the first of these that it reaches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) elapsed: Option<Duration>,
    pub(crate) frames: Option<u64>,
    pub(crate) ticks: Option<u64>,
}

impl Limits {
    /// `frames` and `elapsed` count whole frames. A limit of no time still allows one frame.
    pub(crate) fn is_reached(&self, ticks: u64, frames: u64, elapsed: Duration) -> bool {
        self.ticks.is_some_and(|limit| ticks >= limit)
            || self.frames.is_some_and(|limit| frames >= limit)
            || self.elapsed.is_some_and(|limit| frames > 0 && elapsed >= limit)
    }
}

/// An amount of a run, as the limits count it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Progress {
    pub(super) frames: u64,
    pub(super) elapsed: Duration,
}
