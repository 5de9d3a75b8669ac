//! Whole nanoseconds to and from `Duration`, saturating at 584 years.

use std::time::Duration;

pub(crate) const PER_SECOND: u128 = 1_000_000_000;

#[inline]
pub(crate) fn from_duration(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

pub(crate) fn to_duration(nanos: u128) -> Duration {
    Duration::from_nanos(u64::try_from(nanos).unwrap_or(u64::MAX))
}
