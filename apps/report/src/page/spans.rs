//! The table of a frame's slowest spans.

use maud::{Markup, html};

use crate::run::{SlowSpan, Usual};
use crate::text::{figure, ms};

/// A span in fewer of the frames than this is said to be so.
const COMMON_SHARE: f64 = 0.9;

pub(super) fn render(spans: &[SlowSpan]) -> Markup {
    html! {
        .scroll { table.spans {
            tr {
                th { "Span" } th.n { "Self time" } th.n { "Usually" } th.n { "Ratio" } th.n { "Calls" }
                th { "Fields of the slowest call" }
            }
            @for span in spans { (row(span)) }
        } }
    }
}

fn row(span: &SlowSpan) -> Markup {
    let usual_ms = span.usual.map_or(0.0, |usual| usual.self_ms);
    html! {
        tr.unusual[span.is_unusual()] {
            td.name {
                @for parent in &span.parents { small { (parent) " › " } }
                code { (span.name) }
                @if let Some(thread) = &span.thread { small { " on " (thread) } }
                @else if span.name == "frame" { small { " outside its phases" } }
            }
            td.n { (ms(span.self_ms)) }
            td.n { (usual(span.usual)) }
            td.n { @if usual_ms > 0.0 { "×" (ratio(span.self_ms / usual_ms)) } }
            td.n { (span.calls) }
            td.fields { @for (name, value) in &span.fields { span { small { (name) "=" } (value) } " " } }
        }
    }
}

fn usual(usual: Option<Usual>) -> Markup {
    html! {
        @match usual {
            None => small { "not seen" },
            Some(Usual { self_ms, share }) => {
                @if share < COMMON_SHARE { small { "in " ((share * 100.0).ceil()) "% of frames, " } }
                (ms(self_ms))
            }
        }
    }
}

fn ratio(ratio: f64) -> String {
    match ratio {
        ..9.95 => format!("{ratio:.1}"),
        ..999.5 => format!("{ratio:.0}"),
        _ => figure(ratio.max(1e3)),
    }
}
