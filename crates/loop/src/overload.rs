//! Telling a loop that cannot keep up from one that stalled once.

use std::time::Duration;

/// One frame that drops time is a stall. A second before the loop has recovered is overload.
const DROPS_TO_OVERLOAD: u8 = 2;
/// This long with nothing dropped is recovery.
const RECOVERY: Duration = Duration::from_secs(1);
/// The least time between two warnings, for a loop that goes in and out of overload.
const WARNING_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overload {
    drops: u8,
    healthy_for: Duration,
    quiet_for: Duration,
}

impl Overload {
    pub(crate) fn is_on(self) -> bool {
        self.drops >= DROPS_TO_OVERLOAD
    }

    /// Takes in a frame, and returns the new status if it changed.
    pub(crate) fn observe(&mut self, length: Duration, fell_behind: bool) -> Option<bool> {
        let was_on = self.is_on();
        self.quiet_for = self.quiet_for.saturating_sub(length);
        if fell_behind {
            (self.drops, self.healthy_for) = (self.drops.saturating_add(1), Duration::ZERO);
        } else {
            self.healthy_for = self.healthy_for.saturating_add(length);
            if self.healthy_for >= RECOVERY {
                self.drops = 0;
            }
        }
        if self.is_on() && !was_on && self.quiet_for.is_zero() {
            self.quiet_for = WARNING_INTERVAL;
            tracing::warn!(target: crate::TARGET, "the loop cannot keep up, and is dropping time");
        }
        (self.is_on() != was_on).then_some(!was_on)
    }
}
