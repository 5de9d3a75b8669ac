//! The frames around a slow one, a bar each.

use anyhow::Result;
use maud::Markup;

use super::axis::Axis;
use super::describe;
use super::plot::{FULL_WIDTH, Plot};
use crate::page::color;
use crate::series::{Frame, PHASES, Series, Sorted};
use crate::text::ms;

/// How many frames are shown on each side.
const NEIGHBOURS: usize = 30;
/// The share of a frame's place that is left empty on each side of its bar.
const GAP: f64 = 0.08;
/// A bar of over this many times the median is scaled down to fit.
const HEADROOM: f64 = 10.0;

pub(crate) fn close_up(series: &Series, index: usize) -> Result<Markup> {
    let all = series.frames();
    let count = 2 * NEIGHBOURS + 1;
    let first = index.saturating_sub(NEIGHBOURS).min(all.len().saturating_sub(count));
    let frames = &all[first..all.len().min(first + count)];
    let places = || (0..).map(f64::from).zip(frames);

    let labelled = places().filter(|(_, frame)| frame.number % 10 == 0).take(8);
    let ticks = labelled.map(|(place, frame)| (place + 0.5, frame.number.to_string()));
    let x = Axis::new(0.0..count as f64, false, ticks);
    let lengths = Sorted::new(frames.iter().map(|frame| frame.ms)).expect("a series has frames");
    let mut plot = Plot::new((FULL_WIDTH, 160), x, Axis::ms(lengths.max_within(HEADROOM)));
    let top = plot.y.range.end;

    let mut bars = |height: &dyn Fn(&Frame) -> f64, color| {
        let steps = places().flat_map(|(place, frame)| {
            let (left, right) = (place + GAP, place + 1.0 - GAP);
            [
                (left, right, height(frame) * (top / frame.ms).min(1.0)),
                (right, right + 2.0 * GAP, 0.0),
            ]
        });
        plot.steps(steps, color);
    };
    let occurs = |phase: &usize| frames.iter().any(|frame| frame.phases[*phase] > 0.0);
    let phases = Vec::from_iter((0..PHASES.len()).filter(occurs));
    if phases.is_empty() {
        bars(&|frame| frame.ms, color::FRAMES);
    }
    for &phase in phases.iter().rev() {
        bars(
            &|frame| frame.phases[..=phase].iter().sum::<f32>().into(),
            color::phase(PHASES[phase]),
        );
    }
    for (place, frame) in places() {
        plot.tooltip(place, place + 1.0, &describe(frame));
    }
    let (middle, frame) = ((index - first) as f64 + 0.5, &all[index]);
    plot.pointer(middle, &describe(frame));
    if frame.ms > top {
        plot.caption(middle, &format!("{}, scaled down", ms(frame.ms)));
    }
    plot.render("The frames around this one")
}
