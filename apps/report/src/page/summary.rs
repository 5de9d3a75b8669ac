//! The top of a run's section: what the file is, the finding in a sentence, and the main figures.

use maud::{Markup, html};

use crate::run::{Run, SlowFrame, Source};
use crate::text::{count, counted, figure, ms, run_time};

pub(super) fn render(run: &Run) -> Markup {
    let figures = [
        ("Mean rate", run.fps, "FPS"),
        ("Median frame", run.frame_ms.map(|ms| ms.p50), "ms"),
        ("p99", run.frame_ms.map(|ms| ms.p99), "ms"),
        ("p99.9", p99_9(run), "ms"),
        ("Longest frame", run.frame_ms.map(|ms| ms.max), "ms"),
    ];
    html! {
        h1 { (run.name) }
        p.about { (about(run)) }
        p.finding.bad[run.hitch_count > 0] { (finding(run)) }
        dl.tiles {
            @for (name, value, unit) in figures {
                @if let Some(value) = value {
                    div { dt { (name) } dd { (figure(value)) " " small { (unit) } } }
                }
            }
            div { dt { "Hitches" } dd { (count(run.hitch_count)) } }
        }
        @for notice in &run.notices { p.notice { "Note: " (notice) "." } }
    }
}

/// If the run has enough frames to have one.
pub(super) fn p99_9(run: &Run) -> Option<f64> {
    run.series
        .as_ref()
        .filter(|_| run.frames >= 1000)
        .map(|series| series.lengths().percentile(99.9))
}

fn about(run: &Run) -> String {
    let source = match run.source {
        Source::Log(layout) => layout.to_string(),
        Source::Report => "report".to_owned(),
        Source::Timeline => "timeline".to_owned(),
    };
    let of = run.application.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
    let length =
        run.seconds.map(|seconds| format!(" in {}", run_time(seconds))).unwrap_or_default();
    format!("A {source}{of}: {}{length}", counted(run.frames, "frame", "frames"))
}

fn finding(run: &Run) -> Markup {
    html! {
        @if run.hitch_count == 0 { b { "No hitches." } }
        @else { b { (counted(run.hitch_count, "hitch", "hitches")) "." } }
        @if let Some(worst) = run.hitches.first() {
            @if run.hitch_count == 1 { " It took " } @else { " The worst took " }
            b { (ms(worst.ms)) }
            @if let Some(at) = worst.at_s { ", at " (run_time(at)) }
            @if let Some(cause) = &worst.cause { ", and its cause is " b { (cause) } }
            (slowest_span(worst)) "."
        } @else if let Some(busiest) = run.busiest.first() {
            " The most work is " b { (ms(busiest.ms)) } ", in frame " (busiest.number)
            (slowest_span(busiest)) "."
        }
    }
}

fn slowest_span(frame: &SlowFrame) -> Markup {
    html! {
        @if let Some(span) = frame.main_span() {
            ": " (ms(span.self_ms)) " in " code { (span.name) }
        }
    }
}
