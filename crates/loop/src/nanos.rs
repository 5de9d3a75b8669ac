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

/// Times over 584 years saturate.
pub(crate) fn to_u64_nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

/// To the microsecond, for the log.
pub(crate) fn to_millis(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1e3
}
