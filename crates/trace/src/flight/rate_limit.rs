//! How often dumps that are not urgent are accepted.

use std::time::Duration;

pub(super) struct RateLimit {
    interval: Duration,
    /// The time and severity of the last one.
    last: Option<(Duration, u32)>,
}

impl RateLimit {
    pub(super) fn new(interval: Duration) -> Self {
        Self { interval, last: None }
    }

    pub(super) fn allows(&self, severity: u32, at: Duration) -> bool {
        self.last.is_none_or(|(last_at, last_severity)| {
            // Either way round, or a simulated clock that starts again would block dumps for long.
            let is_due = at.abs_diff(last_at) >= self.interval;
            let is_much_worse = severity > 0 && severity / 2 >= last_severity;
            is_due || is_much_worse
        })
    }

    /// Starts a new interval, if the dump is allowed.
    pub(super) fn try_accept(&mut self, severity: u32, at: Duration) -> bool {
        let allowed = self.allows(severity, at);
        if allowed {
            self.last = Some((at, severity));
        }
        allowed
    }
}
