//! Charts of the whole run, from its start to its end.

use anyhow::Result;
use maud::Markup;

use super::axis::Axis;
use super::columns::{Column, columns};
use super::describe;
use super::plot::{FULL_WIDTH, Plot, inner_width};
use crate::page::color;
use crate::run::SlowFrame;
use crate::series::{Frame, PHASES, Series, Sorted};
use crate::text::ms;

/// One for each pixel.
const COLUMNS: usize = inner_width(FULL_WIDTH) - 1;
/// A few pixels each, so that the pointer can hit them.
const TOOLTIPS: usize = COLUMNS / 4;
/// The axis of phases is at most this many times as high as the median bar.
const HEADROOM: f64 = 6.0;

/// The band from the shortest to the longest frame in each column. `id` gives a hitch's place on
/// the page.
pub(crate) fn frame_times(
    series: &Series,
    hitches: &[SlowFrame],
    id: impl Fn(usize) -> String,
) -> Result<Markup> {
    let (frames, lengths) = (series.frames(), series.lengths());
    let y = Axis::for_lengths(lengths.min(), lengths.percentile(50.0), lengths.max());
    let mut plot = Plot::new((FULL_WIDTH, 250), time_axis(series), y);
    let all = columns(frames, &plot.x, COLUMNS);
    let step = |column: &Column<'_>, sign: f64| {
        Some(column.step(column.most(|frame| frame.ms * sign)?.ms))
    };
    for stretch in
        all.split(|column| step(column, 1.0).is_none()).filter(|stretch| !stretch.is_empty())
    {
        let steps = |sign| stretch.iter().filter_map(move |column| step(column, sign));
        plot.band(steps(-1.0), steps(1.0), color::FRAMES);
    }
    add_tooltips(&mut plot, frames, |frame| frame.ms);
    // The worst is drawn last, on top.
    for (rank, hitch) in hitches.iter().enumerate().rev() {
        if let Some(frame) = hitch.index.map(|index| &frames[index]) {
            plot.link(
                (frame.start_s.midpoint(frame.end_s()), frame.ms),
                &id(rank),
                &describe_hitch(hitch),
            );
        }
    }
    plot.render("Frame times over the run")
}

/// The phases of the busiest frame in each column, without its wait.
pub(crate) fn phases(series: &Series) -> Result<Markup> {
    let stack = |frame: &Frame, phases: usize| {
        frame.phases[..phases].iter().copied().map(f64::from).sum::<f64>()
    };
    let busy_phases = series.busy_phases();
    let busy = |frame: &Frame| stack(frame, busy_phases);
    let x = time_axis(series);
    let all = columns(series.frames(), &x, COLUMNS);
    let busiest = Vec::from_iter(all.iter().map(|column| column.most(busy)));
    // A long frame is in many columns, and counts once.
    let mut distinct = Vec::from_iter(busiest.iter().flatten());
    distinct.dedup_by_key(|frame| frame.start_s);
    let heights = Sorted::new(distinct.iter().map(|frame| busy(frame)));
    let top = heights.map_or(0.0, |heights| heights.max_within(HEADROOM));
    let mut plot = Plot::new((FULL_WIDTH, 210), x, Axis::ms(top));
    let top = plot.y.range.end;
    for phase in (0..busy_phases).rev() {
        let height = |frame: &Frame| stack(frame, phase + 1) * (top / busy(frame)).min(1.0);
        let steps =
            all.iter().zip(&busiest).map(|(column, frame)| column.step(frame.map_or(0.0, height)));
        plot.steps(steps, color::phase(PHASES[phase]));
    }
    for frame in distinct.into_iter().filter(|frame| busy(frame) > top) {
        plot.pointer(frame.start_s.midpoint(frame.end_s()), &describe(frame));
    }
    add_tooltips(&mut plot, series.frames(), busy);
    plot.render("Phases over the run")
}

/// The hitches alone, for a run without a series of frames, if they tell when they came.
pub(crate) fn hitch_times(
    hitches: &[SlowFrame],
    seconds: Option<f64>,
    id: impl Fn(usize) -> String,
) -> Result<Option<Markup>> {
    let last = hitches.iter().filter_map(|hitch| hitch.at_s).reduce(f64::max);
    let (Some(last), Some(worst)) = (last, hitches.first()) else { return Ok(None) };
    let lengths = Sorted::new(hitches.iter().map(|hitch| hitch.ms)).expect("there is a worst");
    let y = Axis::for_lengths(lengths.min(), lengths.percentile(50.0), worst.ms);
    let x = Axis::run_time(0.0..seconds.unwrap_or(0.0).max(last));
    let mut plot = Plot::new((FULL_WIDTH, 190), x, y);
    for (rank, hitch) in hitches.iter().enumerate().rev() {
        let Some(at) = hitch.at_s else { continue };
        let color = color::phase(hitch.cause.as_deref().unwrap_or_default());
        plot.line(vec![(at, 0.0), (at, hitch.ms)], 2, color);
        plot.link((at, hitch.ms), &id(rank), &describe_hitch(hitch));
    }
    plot.render("Hitches over the run").map(Some)
}

fn time_axis(series: &Series) -> Axis {
    Axis::run_time(series.start_s()..series.end_s())
}

/// Each tells of the frame with the most of something.
fn add_tooltips(plot: &mut Plot, frames: &[Frame], amount: impl Fn(&Frame) -> f64) {
    for column in columns(frames, &plot.x, TOOLTIPS) {
        if let Some(frame) = column.most(&amount) {
            plot.tooltip(column.left, column.right, &describe(frame));
        }
    }
}

fn describe_hitch(hitch: &SlowFrame) -> String {
    let cause = hitch.cause.as_ref().map(|cause| format!(", caused by {cause}"));
    format!("Hitch at frame {}: {}{}", hitch.number, ms(hitch.ms), cause.unwrap_or_default())
}
