//! Signed nanoseconds to and from `Duration`.

use std::time::Duration;

/// Any `Duration` fits in 94 bits.
pub(crate) fn to_nanos(duration: Duration) -> i128 {
    duration.as_nanos() as i128
}

/// Negative times become zero, and those over 584 years saturate.
pub(crate) fn to_duration(nanos: i128) -> Duration {
    Duration::from_nanos(nanos.clamp(0, u64::MAX.into()) as u64)
}
