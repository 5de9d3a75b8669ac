//! Cuts a run into columns of equal time.

use super::axis::Axis;
use crate::series::Frame;

/// A stretch of the run, with every frame that overlaps it. A long frame is in several.
pub(super) struct Column<'a> {
    pub(super) left: f64,
    pub(super) right: f64,
    frames: &'a [Frame],
}

pub(super) fn columns<'a>(frames: &'a [Frame], time: &Axis, count: usize) -> Vec<Column<'a>> {
    let column = |index: usize| {
        let [left, right] =
            [index, index + 1].map(|edge| time.value_at(edge as f64 / count as f64));
        // The outer columns take whatever rounding has left beyond them.
        let starts_before = |edge: usize, at: f64| match edge {
            0 => 0,
            _ if edge == count => frames.len(),
            _ => frames.partition_point(|frame| frame.start_s < at),
        };
        let (first, end) = (starts_before(index, left), starts_before(index + 1, right));
        let reaches_in = first > 0 && frames[first - 1].end_s() > left;
        Column { left, right, frames: &frames[first - usize::from(reaches_in)..end] }
    };
    (0..count).map(column).collect()
}

impl<'a> Column<'a> {
    /// The frame with the most of something, unless frames are missing here.
    pub(super) fn most(&self, amount: impl Fn(&Frame) -> f64) -> Option<&'a Frame> {
        self.frames.iter().max_by(|a, b| amount(a).total_cmp(&amount(b)))
    }

    /// A step of this height across the column.
    pub(super) fn step(&self, height: f64) -> (f64, f64, f64) {
        (self.left, self.right, height)
    }
}
