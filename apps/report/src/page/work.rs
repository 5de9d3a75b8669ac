//! The table of work in each phase.

use maud::{Markup, html};

use super::{color, heading};
use crate::run::{Run, Source};
use crate::series::TOTAL;
use crate::text::figure;

pub(super) fn render(run: &Run) -> Markup {
    if run.work.is_empty() {
        return html! {
            @if run.source == Source::Report {
                (heading("Work a frame", "The report has none. On a simulated clock, run with --profile."))
            }
        };
    }
    let largest = run.work.iter().map(|(_, ms)| ms.mean).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        (heading("Work a frame", "In milliseconds."))
        .scroll { table.work {
            tr { th { "Phase" } th.n { "Median" } th.n { "p99" } th.n { "Most" } th.n { "Mean" } th {} }
            @for (name, ms) in &run.work {
                tr.total[name == TOTAL] {
                    td.name { (color::phase_key(name)) }
                    @for value in [ms.p50, ms.p99, ms.max, ms.mean] { td.n { (figure(value)) } }
                    td.wide { .bar { (part(name, ms.mean, largest)) } }
                }
            }
        } }
    }
}

/// A phase's part of a bar whose full width is `whole`.
pub(super) fn part(phase: &str, ms: f64, whole: f64) -> Markup {
    let style =
        format!("{};width:{:.2}%", color::background(color::phase(phase)), ms / whole * 100.0);
    html! { i style=(style) title={ (phase) " " (figure(ms)) " ms" } {} }
}
