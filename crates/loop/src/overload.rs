//! Telling a loop that cannot keep up from one that stalled once.

use std::time::Duration;

/// One frame that drops time is a stall. Another, before the loop has recovered, is overload.
const DROPS_TO_OVERLOAD: u8 = 2;
/// The loop has recovered after this long with nothing dropped.
const RECOVERY: Duration = Duration::from_secs(1);
/// The minimum time between two warnings, for a loop that goes in and out of overload.
const WARNING_INTERVAL: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OverloadDetector {
    drops: u8,
    healthy_for: Duration,
    warning_cooldown: Duration,
}

impl OverloadDetector {
    pub(crate) fn is_overloaded(self) -> bool {
        self.drops >= DROPS_TO_OVERLOAD
    }

    /// Records a frame, and returns the new status if it changed.
    pub(crate) fn observe(&mut self, length: Duration, fell_behind: bool) -> Option<bool> {
        let was_overloaded = self.is_overloaded();
        self.warning_cooldown = self.warning_cooldown.saturating_sub(length);
        if fell_behind {
            self.drops = self.drops.saturating_add(1);
            self.healthy_for = Duration::ZERO;
        } else {
            self.healthy_for = self.healthy_for.saturating_add(length);
            if self.healthy_for >= RECOVERY {
                self.drops = 0;
            }
        }
        if self.is_overloaded() && !was_overloaded && self.warning_cooldown.is_zero() {
            self.warning_cooldown = WARNING_INTERVAL;
            tracing::warn!(target: crate::TARGET, "the loop cannot keep up, and is dropping time");
        }
        (self.is_overloaded() != was_overloaded).then_some(!was_overloaded)
    }
}
