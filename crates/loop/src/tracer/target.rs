//! The names and fields of a tracer's spans and events.
//!
//! tracing fixes a target when it compiles a call site, so each target gets its own from a macro.

use tracing::{Id, Span};

use crate::{HitchCause, Phase};

/// The target of a [`Tracer`](crate::Tracer)'s spans. [`trace_target!`](crate::trace_target) makes one.
#[derive(Debug)]
pub struct TraceTarget {
    #[doc(hidden)]
    pub frame: fn(u64, Option<Id>) -> Span,
    #[doc(hidden)]
    pub phase: fn(Phase, Option<u64>) -> Span,
    #[doc(hidden)]
    pub frame_mark: fn(),
    #[doc(hidden)]
    pub timing: fn(&Timing),
}

/// The fields of the line that is logged once a second.
#[derive(Debug)]
#[allow(missing_docs, reason = "only the macro reads it")]
pub struct Timing {
    pub fps: f64,
    pub ticks: u64,
    pub work_ms: f64,
    pub longest_ms: f64,
    pub dropped_ms: f64,
    pub hitches: u64,
    pub last_cause: Option<HitchCause>,
}

/// Makes a [`TraceTarget`] from a constant string.
///
/// ```
/// # use evenstep_loop::{Tracer, trace_target};
/// let tracer = Tracer::new().with_target(trace_target!("mygame::audio"));
/// ```
#[macro_export]
macro_rules! trace_target {
    ($target:expr) => {{
        use $crate::__private::tracing::{self, field};
        static CALL_SITES: $crate::TraceTarget = $crate::TraceTarget {
            frame: |number, parent| {
                tracing::trace_span!(
                    target: $target,
                    parent: parent,
                    "frame",
                    number,
                    counter.frame_ms = field::Empty,
                    counter.ticks = field::Empty,
                )
            },
            phase: |phase, number| match phase {
                $crate::Phase::Input => tracing::trace_span!(target: $target, "input"),
                $crate::Phase::Tick => tracing::trace_span!(target: $target, "tick", number),
                $crate::Phase::Update => tracing::trace_span!(target: $target, "update"),
                $crate::Phase::Draw => tracing::trace_span!(target: $target, "draw"),
                $crate::Phase::Raster => tracing::trace_span!(target: $target, "raster"),
                $crate::Phase::Present => tracing::trace_span!(target: $target, "present"),
                _ => tracing::trace_span!(target: $target, "wait"),
            },
            frame_mark: || {
                tracing::event!(target: $target, tracing::Level::TRACE, tracy.frame_mark = true)
            },
            timing: |timing| {
                tracing::info!(
                    target: $target,
                    fps = timing.fps,
                    ticks = timing.ticks,
                    work_ms = timing.work_ms,
                    longest_ms = timing.longest_ms,
                    dropped_ms = timing.dropped_ms,
                    hitches = timing.hitches,
                    last_cause = timing.last_cause.map(field::display),
                    "timing"
                )
            },
        };
        &CALL_SITES
    }};
}
