//! The lists of hitches and of the frames with the most work. Each line opens for more.

use std::cmp::Reverse;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use maud::{Markup, html};

use super::{chart, color, heading, hitch_id, spans, work};
use crate::run::{Run, SlowFrame};
use crate::series::Sorted;
use crate::text::{count, figure, ms, run_time};

/// How many of a list have a close-up, and how many show before the rest are asked for.
const CLOSE_UPS: usize = 20;
const SHOWN: usize = 10;
/// A bar of over this many times the median is shrunk to fit.
const HEADROOM: f64 = 3.0;
/// The start of the year 10000, which a date cannot be written from.
const MAX_UNIX_MS: u64 = 253_402_300_800_000;

pub(super) fn hitches(run: &Run, index: usize) -> Result<Markup> {
    let mut hint = String::new();
    if run.hitch_count > run.hitches.len() as u64 {
        hint = format!("The worst {} of {}. ", run.hitches.len(), count(run.hitch_count));
    }
    hint += if run.source.is_log() {
        "Frames over twice the median of the 31 around them, and at least 2 ms over. A log tells no cause."
    } else {
        "Each names the frame that came late; the slow work came before it."
    };
    Ok(html! {
        @if !run.hitches.is_empty() || run.source.is_log() {
            (heading("Hitches", &hint))
            @if run.hitches.is_empty() { p { "None." } }
            (causes(run))
            (list(run, &run.hitches, true, |rank| Some(hitch_id(index, rank)))?)
        }
    })
}

pub(super) fn busiest(run: &Run) -> Result<Markup> {
    Ok(html! {
        @if !run.busiest.is_empty() {
            (heading("Frames with the most work", "Their time less the wait, apart from hitches. On a simulated clock, slow work makes no hitch."))
            (list(run, &run.busiest, run.hitches.is_empty(), |_| None)?)
        }
    })
}

fn causes(run: &Run) -> Markup {
    let mut counts = Vec::from_iter(&run.causes);
    counts.sort_by_key(|&(_, hitches)| Reverse(hitches));
    let known: u64 = run.causes.values().sum();
    html! {
        @if known > 1 {
            p.causes {
                @if known < run.hitch_count { "The worst " (known) " by cause:" } @else { "By cause:" }
                @for (cause, &hitches) in counts.into_iter().take(SHOWN) {
                    span { (color::phase_key(cause)) " " b { (count(hitches)) } }
                }
            }
        }
    }
}

fn list(
    run: &Run,
    frames: &[SlowFrame],
    opens_first: bool,
    id: impl Fn(usize) -> Option<String>,
) -> Result<Markup> {
    let lengths = Sorted::new(frames.iter().map(bar_ms));
    let full_ms =
        lengths.map_or(0.0, |lengths| lengths.max_within(HEADROOM)).max(f64::MIN_POSITIVE);
    let mut items = Vec::new();
    for (rank, frame) in frames.iter().enumerate() {
        let more = more(run, frame, rank < CLOSE_UPS)?;
        items.push(html! {
            @if more.0.is_empty() {
                .slow.plain id=[id(rank)] { .line { (line(frame, full_ms)) } }
            } @else {
                // A link to what is inside opens it.
                details.slow open[opens_first && rank == 0] {
                    summary.line { (line(frame, full_ms)) }
                    .more id=[id(rank)] { (more) }
                }
            }
        });
    }
    let (shown, rest) = items.split_at(items.len().min(SHOWN));
    Ok(html! {
        @for item in shown { (item) }
        @if !rest.is_empty() {
            details.rest { summary { (rest.len()) " more" } @for item in rest { (item) } }
        }
    })
}

fn bar_ms(frame: &SlowFrame) -> f64 {
    if frame.phases.is_empty() { frame.ms } else { frame.phases.iter().map(|(_, ms)| ms).sum() }
}

fn line(frame: &SlowFrame, full_ms: f64) -> Markup {
    html! {
        b.n { (ms(frame.ms)) }
        span { "frame " (frame.number) }
        span { @if let Some(at) = frame.at_s { "at " (run_time(at)) } }
        span.what {
            @if let Some(cause) = &frame.cause { (color::phase_key(cause)) " " }
            @if let Some(span) = frame.main_span() { code { (span.name) } }
        }
        span.bar {
            @if frame.phases.is_empty() { (work::part(frame.cause.as_deref().unwrap_or("frame"), frame.ms, full_ms)) }
            @for (phase, ms) in &frame.phases { (work::part(phase, *ms, full_ms)) }
        }
    }
}

fn more(run: &Run, frame: &SlowFrame, has_close_up: bool) -> Result<Markup> {
    let date = frame
        .unix_ms
        .filter(|&ms| ms < MAX_UNIX_MS)
        .map(|ms| UNIX_EPOCH + Duration::from_millis(ms));
    Ok(html! {
        @if !frame.phases.is_empty() || date.is_some() {
            p.split {
                @for (phase, ms) in &frame.phases { span { (color::phase_key(phase)) " " b { (figure(*ms)) } } }
                @if let Some(date) = date { time { (humantime::format_rfc3339_millis(date)) } }
            }
        }
        @if !frame.spans.is_empty() { (spans::render(&frame.spans)) }
        @if let (Some(series), Some(index), true) = (&run.series, frame.index, has_close_up) {
            (chart::close_up(series, index)?)
        }
    })
}
