//! The spans of the open frame and its phase.

use std::time::Duration;

use tracing::Span;
use tracing::level_filters::{LevelFilter, STATIC_MAX_LEVEL};

use super::TraceTarget;
use crate::Phase;
use crate::nanos::to_millis;

#[derive(Debug)]
pub(super) struct Spans {
    pub(super) target: &'static TraceTarget,
    // A phase must be exited before its frame, so it is declared first.
    phase: Option<Entered>,
    frame: Option<Entered>,
}

impl Spans {
    pub(super) fn new(target: &'static TraceTarget) -> Self {
        Self { target, phase: None, frame: None }
    }

    /// A span that was opened during the last frame is its child. As the next one's parent it would
    /// chain every frame to the first, and none would ever close. So a frame has a parent only if
    /// the program had left the last one.
    pub(super) fn enter_frame(&mut self, number: u64, has_parent: bool) {
        if is_anyone_listening() {
            let parent = has_parent.then(|| Span::current().id()).flatten();
            self.frame = Some(Entered::new((self.target.frame)(number, parent)));
        }
    }

    pub(super) fn enter_phase(&mut self, phase: Phase, number: Option<u64>) {
        self.exit_phase();
        if is_anyone_listening() {
            self.phase = Some(Entered::new((self.target.phase)(phase, number)));
        }
    }

    pub(super) fn exit_phase(&mut self) {
        if self.phase.is_some() {
            self.phase = None;
        }
    }

    pub(super) fn exit_frame(&mut self, length: impl FnOnce() -> Duration, ticks: u64) {
        let Some(Entered(frame)) = &self.frame else { return };
        self.phase = None;
        tracing::record_all!(frame, counter.frame_ms = to_millis(length()), counter.ticks = ticks);
        self.frame = None;
        (self.target.frame_mark)();
    }
}

fn is_anyone_listening() -> bool {
    STATIC_MAX_LEVEL == LevelFilter::TRACE && LevelFilter::current() == LevelFilter::TRACE
}

/// Like tracing's `EnteredSpan`, but `Send`, as a tracer must be between its frames.
#[derive(Debug)]
struct Entered(Span);

impl Entered {
    fn new(span: Span) -> Self {
        span.with_subscriber(|(id, subscriber)| subscriber.enter(id));
        Self(span)
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        self.0.with_subscriber(|(id, subscriber)| subscriber.exit(id));
    }
}
