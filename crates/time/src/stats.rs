//! Frame rates and frame times, recent and over a whole run.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use crate::{Distribution, nanos};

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
    all_frames: Distribution,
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
            all_frames: Distribution::new(),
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
        self.all_frames.record(length);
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
        self.all_frames.count()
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
        self.all_frames.summary()
    }

    /// The length that `percent` of all frames do not exceed, within 1%. `None` with no frames, or
    /// if `percent` is not from 0 to 100.
    pub fn percentile(&self, percent: f64) -> Option<Duration> {
        self.all_frames.percentile(percent)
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
