//! The display's rate, which no browser tells, from the times of its animation frames.

use std::time::Duration;

use evenstep_time::Rate;

/// The intervals behind one estimate: enough to see through timestamps rounded to a millisecond.
const SAMPLES: usize = 48;
/// An interval within this fraction of the median is one refresh; 4 and 5 ms both are, at 240 Hz.
const SPREAD: f64 = 0.3;
/// Estimates within this fraction of each other are of one display.
const SAME_RATE: f64 = 0.02;
/// Anything slower is a browser that throttles the page.
const SLOWEST_HZ: f64 = 20.0;

pub(super) struct RateEstimator {
    rate: Rate,
    intervals: Vec<Duration>,
}

impl RateEstimator {
    pub(super) fn new() -> Self {
        Self { rate: Rate::HZ_60, intervals: Vec::with_capacity(SAMPLES) }
    }

    /// Takes the time between two animation frames, and how much of it the game used. Returns the
    /// rate if it is a new one.
    pub(super) fn observe(&mut self, interval: Duration, work: Duration) -> Option<Rate> {
        // A game that misses every other refresh must not be taken for a slow display.
        if work < interval / 2 {
            self.intervals.push(interval);
        }
        if self.intervals.len() < SAMPLES {
            return None;
        }
        let hertz = self.steady_hertz();
        self.intervals.clear();
        let is_new = |hertz: &f64| (hertz / self.rate.as_f64() - 1.0).abs() > SAME_RATE;
        self.rate = Rate::new(hertz.filter(is_new)?.round() as u64, 1).ok()?;
        Some(self.rate)
    }

    /// `None` unless three in four of the intervals agree.
    fn steady_hertz(&mut self) -> Option<f64> {
        let median = *self.intervals.select_nth_unstable(SAMPLES / 2).1;
        self.intervals.retain(|interval| interval.abs_diff(median) <= median.mul_f64(SPREAD));
        let count = self.intervals.len();
        let hertz = count as f64 / self.intervals.iter().sum::<Duration>().as_secs_f64();
        (count >= SAMPLES * 3 / 4 && hertz >= SLOWEST_HZ).then_some(hertz)
    }
}
