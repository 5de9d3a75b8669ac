//! How many frames had each length.

use anyhow::Result;
use maud::Markup;

use super::axis::Axis;
use super::plot::{HALF_WIDTH, Plot};
use crate::page::color;
use crate::series::Sorted;
use crate::text::{count, counted, figure, ms};

const BINS: u32 = 85;
/// The counts are on a logarithmic axis that starts here, so that one frame has a bar.
const FOOT: f64 = 0.4;

pub(crate) fn histogram(lengths: &Sorted) -> Result<Markup> {
    let x = Axis::for_lengths(lengths.min(), lengths.percentile(50.0), lengths.max());
    let edge = |index: u32| x.value_at(f64::from(index) / f64::from(BINS));
    // The first bin also takes what is too short for the axis.
    let below = |index: u32| match index {
        0 => 0,
        _ => lengths.values().partition_point(|&length| length < edge(index)),
    };
    let bins =
        Vec::from_iter((0..BINS).map(|i| (edge(i), edge(i + 1), (below(i + 1) - below(i)) as f64)));
    let fullest = bins.iter().map(|&(.., frames)| frames).fold(1.0, f64::max);
    let ticks = (0..8).map(|power| 10_u64.pow(power)).map(|frames| (frames as f64, count(frames)));
    let mut plot = Plot::new((HALF_WIDTH, 220), x, Axis::new(FOOT..fullest * 1.5, true, ticks));
    plot.steps(bins.iter().copied(), color::FRAMES);
    for &(left, right, frames) in bins.iter().filter(|&&(.., frames)| frames > 0.0) {
        let frames = counted(frames as u64, "frame", "frames");
        plot.tooltip(left, right, &format!("{frames} of {} to {}", figure(left), ms(right)));
    }
    plot.render("Histogram of frame times")
}
