//! The spread of any durations over a whole run.

use std::fmt;
use std::time::Duration;

use crate::histogram::Histogram;
use crate::{Summary, nanos};

/// The mean and percentiles of any number of durations, in constant memory. Unlike
/// [`FrameStats`](crate::FrameStats) it keeps no recent ones, so recording takes a few nanoseconds.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::Distribution;
/// let mut queries = Distribution::new();
/// (1..=200).for_each(|nanos| queries.record(Duration::from_nanos(nanos)));
/// assert_eq!(queries.summary().unwrap().p99, Duration::from_nanos(198));
/// ```
#[derive(Clone)]
pub struct Distribution {
    histogram: Histogram,
    count: u64,
    // In nanoseconds, which add and compare more quickly than a `Duration`.
    total: u128,
    min: u128,
    max: u128,
}

impl Distribution {
    /// A distribution of nothing. This reserves about 58 kB, and nothing later allocates. It writes
    /// only 1 kB for each power of two that its durations span.
    pub fn new() -> Self {
        Self { histogram: Histogram::new(), count: 0, total: 0, min: u128::MAX, max: 0 }
    }

    /// Adds a duration.
    #[inline]
    pub fn record(&mut self, duration: Duration) {
        self.histogram.record(nanos::from_duration(duration));
        self.count += 1;
        let nanos = duration.as_nanos();
        self.total = self.total.saturating_add(nanos);
        self.min = self.min.min(nanos);
        self.max = self.max.max(nanos);
    }

    /// How many were recorded.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// A summary, unless there are none. Percentiles and the worst percent are within 1%, the rest exact.
    pub fn summary(&self) -> Option<Summary> {
        let (p50, p99) = (self.percentile(50.0)?, self.percentile(99.0)?);
        let total = Duration::from_nanos_u128(self.total.min(Duration::MAX.as_nanos()));
        Some(Summary {
            count: self.count,
            total,
            min: Duration::from_nanos_u128(self.min),
            mean: nanos::to_duration(total.as_nanos() / u128::from(self.count)),
            p50,
            p99,
            worst_percent: self.worst_percent(),
            max: Duration::from_nanos_u128(self.max),
        })
    }

    /// The duration that `percent` of them do not exceed, within 1%. `None` with none, or if
    /// `percent` is not from 0 to 100.
    pub fn percentile(&self, percent: f64) -> Option<Duration> {
        if !(0.0..=100.0).contains(&percent) {
            return None;
        }
        let rank = (percent / 100.0 * self.count as f64).ceil() as u64;
        self.histogram.value_at_rank(rank.max(1)).map(|midpoint| self.clamp_to_range(midpoint))
    }

    /// A bucket's midpoint may lie beyond the shortest or the longest duration.
    fn clamp_to_range(&self, nanos: u64) -> Duration {
        Duration::from_nanos_u128(u128::from(nanos).clamp(self.min, self.max))
    }

    fn worst_percent(&self) -> Duration {
        let count = self.count.div_ceil(100);
        let mut remaining = count;
        let mut total = 0;
        for (midpoint, in_bucket) in self.histogram.descending() {
            let taken = remaining.min(in_bucket);
            total += self.clamp_to_range(midpoint).as_nanos() * u128::from(taken);
            remaining -= taken;
            if remaining == 0 {
                break;
            }
        }
        nanos::to_duration(total / u128::from(count))
    }
}

impl Default for Distribution {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distribution").field(&self.summary()).finish()
    }
}
