//! Where every nanosecond went.

use std::time::Duration;

use crate::nanos::to_nanos;

/// Where every nanosecond went:
///
/// ```text
/// elapsed + gained = simulated + pending + paused + dropped
/// ```
///
/// Each term is counted on its own, so [`is_balanced`](Self::is_balanced) is a real check. It is
/// plain data: to make one, change the fields of the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ledger {
    /// Real time while running or paused.
    pub elapsed: Duration,
    /// What speed and single steps added, in nanoseconds. Slow motion makes it negative.
    pub gained_ns: i128,
    /// Game time that ticks have covered.
    pub simulated: Duration,
    /// Time that no tick has covered yet, in nanoseconds. It is negative when the loop has run a
    /// little ahead of the clock, to keep frames even.
    pub pending_ns: i128,
    /// Time spent paused, and the steps that a pause cut off.
    pub paused: Duration,
    /// Time lost to stalls and overload, and the steps that a stop cut off.
    pub dropped: Duration,
}

impl Ledger {
    /// Whether the two sides are equal, to the nanosecond.
    pub fn is_balanced(&self) -> bool {
        let spent = to_nanos(self.simulated) + to_nanos(self.paused) + to_nanos(self.dropped);
        let unspent = to_nanos(self.elapsed) - spent;
        self.pending_ns.checked_sub(self.gained_ns) == Some(unspent)
    }
}
