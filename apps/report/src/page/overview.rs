//! Several runs, side by side.

use anyhow::Result;
use maud::{Markup, html};

use super::chart::{self, Width};
use super::{color, heading, run_id, summary};
use crate::run::{Run, Spread};
use crate::series::phase_order;
use crate::text::{change, count, figure, run_time};

/// A smaller change is not shown.
const MIN_CHANGE: f64 = 0.02;

type Figure = fn(&Run) -> Option<f64>;

const COLUMNS: [(&str, Figure); 5] = [
    ("FPS", |run| run.fps),
    ("Median ms", |run| Some(run.frame_ms?.p50)),
    ("p99 ms", |run| Some(run.frame_ms?.p99)),
    ("p99.9 ms", summary::p99_9),
    ("Longest ms", |run| Some(run.frame_ms?.max)),
];

pub(super) fn render(runs: &[Run]) -> Result<Markup> {
    let colored = Vec::from_iter(runs.iter().enumerate().map(|(i, run)| (run, color::run(i))));
    Ok(html! {
        section {
            h1 { (runs.len()) " runs, side by side" }
            (heading("Frame times", "Changes are from the first run."))
            .scroll { table {
                tr {
                    th { "Run" } th.n { "Frames" } th.n { "Length" }
                    @for (name, _) in COLUMNS { th.n { (name) } }
                    th.n { "Hitches" }
                }
                @for (index, run) in runs.iter().enumerate() {
                    tr {
                        (name(run, index))
                        td.n { (count(run.frames)) }
                        td.n { (run.seconds.map_or("–".into(), run_time)) }
                        @for (_, of) in COLUMNS { (cell(of(run), of(&runs[0]))) }
                        td.n { (count(run.hitch_count)) }
                    }
                }
            } }
            @if let Some(chart) = chart::percentiles(&colored, Width::Full)? {
                (heading("Percentiles", "Each run ends at its longest frame. A report has only dots."))
                (chart)
            }
            @if runs.iter().filter(|run| !run.work.is_empty()).count() > 1 {
                (heading("Median work a frame", "In milliseconds."))
                (work(runs, |spread| spread.p50))
                (heading("p99 of work a frame", "In milliseconds."))
                (work(runs, |spread| spread.p99))
            }
        }
    })
}

fn work(runs: &[Run], of: fn(Spread) -> f64) -> Markup {
    let timed = || runs.iter().enumerate().filter(|(_, run)| !run.work.is_empty());
    let mut phases = Vec::from_iter(runs.iter().flat_map(|run| &run.work).map(|(name, _)| name));
    phases.sort_by_key(|&name| (phase_order(name), name));
    phases.dedup();
    html! {
        .scroll { table {
            tr { th { "Run" } @for phase in &phases { th.n { (phase) } } }
            @for (index, run) in timed() {
                tr {
                    (name(run, index))
                    @for phase in &phases {
                        @let first = timed().next().and_then(|(_, first)| first.work_in(phase));
                        (cell(run.work_in(phase).map(of), first.map(of)))
                    }
                }
            }
        } }
    }
}

fn name(run: &Run, index: usize) -> Markup {
    html! { td.name { a href={ "#" (run_id(index)) } { (color::key(color::run(index), &run.name)) } } }
}

fn cell(value: Option<f64>, first: Option<f64>) -> Markup {
    let pair =
        first.zip(value).filter(|(first, value)| (value - first).abs() >= first * MIN_CHANGE);
    html! {
        td.n {
            (value.map_or("–".into(), figure))
            @if let Some(change) = pair.and_then(|(first, value)| change(first, value)) {
                small.change { (change) }
            }
        }
    }
}
