//! Another tool's log: frame lengths and nothing else, so its hitches are found here.

use anyhow::{Context, Result};

use crate::run::{LISTED_HITCHES, Run, SlowFrame, Source};
use crate::series::{Frame, Series};

/// A hitch is over this many times the local median, and this many milliseconds over it.
const MEDIAN_FACTOR: f64 = 2.0;
const MIN_EXCESS_MS: f64 = 2.0;
/// The local median is of a frame and this many on each side.
const NEIGHBOURS: usize = 15;

pub(super) fn read(text: &str, stream: Option<&str>) -> Result<Run> {
    let log = evenstep_frame_log::parse(text, stream)?;
    let mut start_s = 0.0;
    let frames = (0..).zip(&log.lengths).map(|(number, length)| {
        let ms = length.as_nanos() as f64 / 1e6;
        let frame = Frame { number, start_s, ms, phases: Default::default() };
        start_s = frame.end_s();
        frame
    });
    let series = Series::new(frames.collect()).context("it holds no frame times")?;
    let frames = series.frames();
    let mut hitches = Vec::from_iter((0..frames.len()).filter(|&index| is_hitch(frames, index)));
    hitches.sort_by(|&a, &b| frames[b].ms.total_cmp(&frames[a].ms));
    let listed = hitches.iter().take(LISTED_HITCHES).map(|&index| SlowFrame {
        number: frames[index].number,
        ms: frames[index].ms,
        at_s: Some(frames[index].start_s),
        index: Some(index),
        ..SlowFrame::default()
    });
    Ok(Run {
        application: log.stream,
        notices: log.notices,
        hitch_count: hitches.len() as u64,
        hitches: listed.collect(),
        ..Run::from_series(Source::Log(log.layout), series)
    })
}

/// The median is below a limit if half of the frames are, so nothing needs sorting.
fn is_hitch(frames: &[Frame], index: usize) -> bool {
    let ms = frames[index].ms;
    let around =
        &frames[index.saturating_sub(NEIGHBOURS)..frames.len().min(index + NEIGHBOURS + 1)];
    let is_far_below =
        |other: &&Frame| ms > other.ms * MEDIAN_FACTOR && ms >= other.ms + MIN_EXCESS_MS;
    around.iter().filter(is_far_below).count() * 2 >= around.len()
}
