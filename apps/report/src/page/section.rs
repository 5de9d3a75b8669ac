//! One run's part of the page.

use anyhow::Result;
use maud::{Markup, html};

use super::chart::{self, Width};
use super::{color, heading, hitch_id, run_id, slow_frames, summary, work};
use crate::run::Run;
use crate::series::{PHASES, Series};

pub(super) fn render(run: &Run, index: usize) -> Result<Markup> {
    Ok(html! {
        section id=(run_id(index)) {
            (summary::render(run))
            @if let Some(series) = &run.series {
                (over_time(run, series, index)?)
            } @else if let Some(chart) = chart::hitch_times(&run.hitches, run.seconds, |rank| hitch_id(index, rank))? {
                (heading("Hitches over the run", "A report has no other frames. Click a ring for its hitch."))
                (chart)
            }
            (slow_frames::hitches(run, index)?)
            @if let Some(series) = &run.series { (distribution(run, series)?) }
            (work::render(run))
            (slow_frames::busiest(run)?)
            @if !run.facts.is_empty() {
                (heading("Also in the report", ""))
                dl.facts { @for (name, value) in &run.facts { div { dt { (name) } dd { (value) } } } }
            }
        }
    })
}

fn over_time(run: &Run, series: &Series, index: usize) -> Result<Markup> {
    let occurs = |&phase: &usize| series.frames().iter().any(|frame| frame.phases[phase] > 0.0);
    let rings = if run.hitches.is_empty() { "" } else { " Click a ring for its hitch." };
    Ok(html! {
        (heading("Frame times", &format!("From the shortest to the longest frame at each moment.{rings}")))
        (chart::frame_times(series, &run.hitches, |rank| hitch_id(index, rank))?)
        @if !run.work.is_empty() {
            (heading("Phases", "The busiest frame at each moment, less its wait. A bar under ▼ is scaled down to fit."))
            (chart::phases(series)?)
            p.legend { @for phase in (0..series.busy_phases()).filter(occurs) { (color::phase_key(PHASES[phase])) } }
        }
    })
}

fn distribution(run: &Run, series: &Series) -> Result<Markup> {
    Ok(html! {
        .halves {
            div {
                (heading("Histogram", "Frames of each length, on a log scale."))
                (chart::histogram(series.lengths())?)
            }
            @if let Some(chart) = chart::percentiles(&[(run, color::FRAMES)], Width::Half)? {
                div { (heading("Percentiles", "Up to the longest frame.")) (chart) }
            }
        }
    })
}
