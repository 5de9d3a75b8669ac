//! Measuring frames: phases, spans, statistics and the line in the log.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use evenstep_loop::{Hitch, Phase, Profiler};
use evenstep_time::{Clock, FrameStats};
use tracing::span::EnteredSpan;
use tracing::{Level, Span, trace_span};

use super::Status;
use crate::TARGET;

const LOG_INTERVAL: Duration = Duration::from_secs(1);

/// Keeps the profiler and the open spans in step, and counts finished frames.
pub(super) struct Meter {
    pub(super) clock: Rc<dyn Clock>,
    pub(super) profiler: Profiler,
    pub(super) stats: FrameStats,
    pub(super) steps_per_frame: BTreeMap<u64, u64>,
    pub(super) frames: u64,
    // A phase closes before its frame, so it is declared first.
    phase_span: Option<EnteredSpan>,
    frame_span: Option<EnteredSpan>,
    logged: Totals,
    longest: Duration,
}

/// The running totals at the last line in the log.
#[derive(Default, Clone, Copy)]
struct Totals {
    elapsed: Duration,
    dropped: Duration,
    frames: u64,
    ticks: u64,
    hitches: u64,
}

impl Meter {
    pub(super) fn new(clock: Rc<dyn Clock>) -> Self {
        Self {
            clock,
            profiler: Profiler::new(),
            stats: FrameStats::new(),
            steps_per_frame: BTreeMap::new(),
            frames: 0,
            phase_span: None,
            frame_span: None,
            logged: Totals::default(),
            longest: Duration::ZERO,
        }
    }

    /// Starts the interval before the first frame, so that it too can be found late.
    pub(super) fn start(&mut self) {
        self.profiler.begin_frame(0, self.clock.now());
    }

    /// Begins a frame in its input phase, and returns the hitch if it came late.
    pub(super) fn begin_frame(&mut self, unseen: bool) -> Option<Hitch> {
        self.close_spans();
        if unseen {
            self.profiler.abandon_frame();
        }
        let now = self.clock.now();
        self.frame_span =
            Some(trace_span!(target: TARGET, "frame", number = self.frames).entered());
        let hitch = self.profiler.begin_frame(self.frames, now);
        self.begin_at(Phase::Input, now);
        hitch
    }

    /// Ends the current phase, begins another, and returns the time.
    pub(super) fn begin(&mut self, phase: Phase) -> Duration {
        let now = self.clock.now();
        self.begin_at(phase, now);
        now
    }

    fn begin_at(&mut self, phase: Phase, now: Duration) {
        self.profiler.begin_phase(phase, now);
        self.open_span(phase);
    }

    /// Begins the wait for a frame that is due at `deadline`.
    pub(super) fn begin_wait(&mut self, deadline: Option<Duration>) {
        self.profiler.begin_wait(self.clock.now(), deadline);
        self.open_span(Phase::Wait);
    }

    fn open_span(&mut self, phase: Phase) {
        self.phase_span = None;
        let span = match phase {
            Phase::Input => trace_span!(target: TARGET, "input"),
            Phase::Update => trace_span!(target: TARGET, "update"),
            Phase::Draw => trace_span!(target: TARGET, "draw"),
            Phase::Raster => trace_span!(target: TARGET, "raster"),
            Phase::Present => trace_span!(target: TARGET, "present"),
            Phase::Wait => trace_span!(target: TARGET, "wait"),
            // Each tick has a span of its own.
            _ => Span::none(),
        };
        self.phase_span = Some(span.entered());
    }

    pub(super) fn close_spans(&mut self) {
        self.phase_span = None;
        self.frame_span = None;
    }

    /// Counts a frame whose ticks and update have run.
    pub(super) fn count(&mut self, length: Duration, unseen: bool, steps: u64, status: &Status) {
        self.frames += 1;
        *self.steps_per_frame.entry(steps).or_default() += 1;
        self.profiler.set_steps(steps);
        if !unseen {
            self.stats.record(length);
            self.longest = self.longest.max(length);
        }
        if status.ledger.elapsed.saturating_sub(self.logged.elapsed) >= LOG_INTERVAL {
            self.log(status);
        }
    }

    fn log(&mut self, status: &Status) {
        let now = Totals {
            elapsed: status.ledger.elapsed,
            dropped: status.ledger.dropped,
            frames: self.frames,
            ticks: status.ticks,
            hitches: self.profiler.hitch_count(),
        };
        let (last, longest) = (self.logged, self.longest);
        (self.logged, self.longest) = (now, Duration::ZERO);
        if !tracing::enabled!(target: TARGET, Level::INFO) {
            return;
        }
        let (span, frames) = (now.elapsed - last.elapsed, now.frames - last.frames);
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let ms = |time: Duration| tenths(time.as_secs_f64() * 1e3);
        let recent = self.profiler.history().rev().take(frames as usize);
        let (work, samples) = recent.fold((Duration::ZERO, 0), |(work, samples), times| {
            (
                work + times.length().saturating_sub(times.get(Phase::Wait) + times.outside()),
                samples + 1,
            )
        });
        let hitch = self.profiler.last_hitch().filter(|_| now.hitches > last.hitches);
        tracing::info!(
            target: TARGET,
            parent: None,
            fps = tenths(frames as f64 / span.as_secs_f64()),
            ticks = now.ticks - last.ticks,
            work_ms = ms(work.checked_div(samples).unwrap_or_default()),
            longest_ms = ms(longest),
            dropped_ms = ms(now.dropped.saturating_sub(last.dropped)),
            hitches = now.hitches - last.hitches,
            last_cause = hitch.map(|hitch| tracing::field::display(hitch.cause)),
            "timing"
        );
    }
}
