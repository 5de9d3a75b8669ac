//! From a display server's timestamps to ours.

use std::time::Duration;

use evenstep_time::{Clock, RealClock};
use rustix::time::{ClockId, clock_gettime};

/// A report that seems older than this is of no use, or from another machine's clock.
const MAX_AGE: Duration = Duration::from_secs(1);
/// Drivers stamp a refresh with the end of its blanking, which can be a little after they report it.
const MAX_ADVANCE: Duration = Duration::from_millis(5);

/// What `clock` read when the system's clock `id` read `time`, if that was recent.
pub(super) fn convert(time: Duration, id: ClockId, clock: RealClock) -> Option<Duration> {
    translate(time, clock_gettime(id).try_into().ok()?, clock.now())
}

fn translate(time: Duration, their_now: Duration, our_now: Duration) -> Option<Duration> {
    let recent = their_now.saturating_sub(MAX_AGE)..=their_now + MAX_ADVANCE;
    recent.contains(&time).then(|| (our_now + time).checked_sub(their_now))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_recent_time_is_translated() {
        let ms = Duration::from_millis;
        let ours = |time| translate(ms(time), ms(50_000), ms(300));
        assert_eq!([49_990, 50_001].map(ours), [Some(ms(290)), Some(ms(301))]);
        assert_eq!([0, 49_600, 51_000, u64::MAX].map(ours), [None; 4]);
    }
}
