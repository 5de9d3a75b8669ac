//! Frame rates and frame times, recent and over a whole run.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use crate::histogram::Histogram;
use crate::nanos;

/// The span over which frame rates are taken.
const WINDOW: Duration = Duration::from_secs(1);

/// Statistics of frame lengths, in constant memory and constant time a frame.
///
/// Feed it unclamped lengths. A figure that has no value yet is `None`, never infinite.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::FrameStats;
/// let mut stats = FrameStats::new();
/// for ms in [10, 10, 10, 50] {
///     stats.record(Duration::from_millis(ms));
/// }
/// assert_eq!(stats.fps(), Some(50.0));
/// assert_eq!(stats.overall().unwrap().max, Duration::from_millis(50));
/// ```
#[derive(Clone)]
pub struct FrameStats {
    history: VecDeque<Duration>,
    histogram: Histogram,
    all_frames: FrameSum,
    min: Duration,
    max: Duration,
    this_second: FrameSum,
    last_second: FrameSum,
}

/// Summary statistics of a set of frame lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many frames there are: at least one.
    pub count: u64,
    /// Their sum.
    pub total: Duration,
    /// The shortest.
    pub min: Duration,
    /// The mean.
    pub mean: Duration,
    /// The median.
    pub p50: Duration,
    /// The length that 99% of the frames do not exceed.
    pub p99: Duration,
    /// The mean of the longest 1% of the frames.
    pub worst_percent: Duration,
    /// The longest.
    pub max: Duration,
}

impl Summary {
    /// Frames over time, unless no time passed.
    pub fn fps(&self) -> Option<f64> {
        FrameSum { count: self.count, total: self.total }.fps()
    }

    /// The "1% low": the frame rate during the longest 1% of the frames.
    pub fn low_fps(&self) -> Option<f64> {
        FrameSum { count: 1, total: self.worst_percent }.fps()
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct FrameSum {
    count: u64,
    total: Duration,
}

impl FrameSum {
    fn add(&mut self, length: Duration) {
        self.count += 1;
        self.total = self.total.saturating_add(length);
    }

    fn fps(self) -> Option<f64> {
        (!self.total.is_zero()).then(|| self.count as f64 / self.total.as_secs_f64())
    }

    fn mean(self) -> Duration {
        nanos::to_duration(self.total.as_nanos() / u128::from(self.count.max(1)))
    }
}

impl FromIterator<Duration> for FrameSum {
    fn from_iter<I: IntoIterator<Item = Duration>>(lengths: I) -> Self {
        let mut sum = Self::default();
        lengths.into_iter().for_each(|length| sum.add(length));
        sum
    }
}

impl FrameStats {
    /// How many frames [`history`](Self::history) and [`recent`](Self::recent) cover.
    pub const HISTORY: usize = 300;

    /// Statistics of no frames. This allocates about 64 kB, and nothing later does.
    pub fn new() -> Self {
        Self {
            history: VecDeque::with_capacity(Self::HISTORY),
            histogram: Histogram::new(),
            all_frames: FrameSum::default(),
            min: Duration::MAX,
            max: Duration::ZERO,
            this_second: FrameSum::default(),
            last_second: FrameSum::default(),
        }
    }

    /// Adds a frame.
    pub fn record(&mut self, length: Duration) {
        if self.history.len() == Self::HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(length);
        self.histogram.record(nanos::from_duration(length));
        self.all_frames.add(length);
        self.min = self.min.min(length);
        self.max = self.max.max(length);
        self.this_second.add(length);
        if self.this_second.total >= WINDOW {
            self.last_second = std::mem::take(&mut self.this_second);
        }
    }

    /// Forgets every frame.
    pub fn reset(&mut self) {
        *self = Self::new();
    }

    /// How many frames were recorded.
    pub fn count(&self) -> u64 {
        self.all_frames.count
    }

    /// The length of the last frame.
    pub fn last(&self) -> Option<Duration> {
        self.history.back().copied()
    }

    /// The latest lengths, oldest first, for a graph.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = Duration> + ExactSizeIterator + Clone {
        self.history.iter().copied()
    }

    /// The frame rate averaged over the last second, or over the history if that is shorter.
    pub fn fps(&self) -> Option<f64> {
        let mut window = FrameSum::default();
        for length in self.history().rev() {
            window.add(length);
            if window.total >= WINDOW {
                break;
            }
        }
        window.fps()
    }

    /// The frame rate in the last completed second. It holds still long enough to be read.
    pub fn fps_last_second(&self) -> Option<f64> {
        self.last_second.fps()
    }

    /// An exact summary of the frames in the history. It sorts them, so ask once a frame at most.
    pub fn recent(&self) -> Option<Summary> {
        let mut buffer = [0; Self::HISTORY];
        let sorted = &mut buffer[..self.history.len()];
        sorted
            .iter_mut()
            .zip(self.history())
            .for_each(|(slot, length)| *slot = nanos::from_duration(length));
        sorted.sort_unstable();

        let count = sorted.len();
        let at_rank = |rank: usize| Duration::from_nanos(sorted[rank - 1]);
        let all: FrameSum = self.history().collect();
        let worst: FrameSum = (0..count.div_ceil(100)).map(|i| at_rank(count - i)).collect();
        (count > 0).then(|| Summary {
            count: all.count,
            total: all.total,
            min: at_rank(1),
            mean: all.mean(),
            p50: at_rank(count.div_ceil(2)),
            p99: at_rank((count * 99).div_ceil(100)),
            worst_percent: worst.mean(),
            max: at_rank(count),
        })
    }

    /// A summary of all frames. Percentiles and the worst percent are within 1%, the rest exact.
    pub fn overall(&self) -> Option<Summary> {
        Some(Summary {
            count: self.all_frames.count,
            total: self.all_frames.total,
            min: self.min,
            mean: self.all_frames.mean(),
            p50: self.percentile(50.0)?,
            p99: self.percentile(99.0)?,
            worst_percent: self.worst_percent(),
            max: self.max,
        })
    }

    /// The length that `percent` of all frames do not exceed, within 1%. `None` with no frames, or
    /// if `percent` is not from 0 to 100.
    pub fn percentile(&self, percent: f64) -> Option<Duration> {
        if !(0.0..=100.0).contains(&percent) {
            return None;
        }
        let rank = (percent / 100.0 * self.all_frames.count as f64).ceil() as u64;
        self.histogram.value_at_rank(rank.max(1)).map(|midpoint| self.clamp_to_range(midpoint))
    }

    /// A bucket's midpoint may lie beyond the shortest or the longest frame.
    fn clamp_to_range(&self, nanos: u64) -> Duration {
        Duration::from_nanos(nanos).clamp(self.min, self.max)
    }

    fn worst_percent(&self) -> Duration {
        let count = self.all_frames.count.div_ceil(100);
        let mut remaining = count;
        let mut total = 0;
        for (midpoint, in_bucket) in self.histogram.descending_from(nanos::from_duration(self.max))
        {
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

impl Default for FrameStats {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for FrameStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FrameStats").field("overall", &self.overall()).finish_non_exhaustive()
    }
}
