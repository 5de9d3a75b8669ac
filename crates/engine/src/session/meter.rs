//! Measuring frames: phases, spans, statistics and the line in the log.

use std::collections::BTreeMap;
use std::mem;
use std::time::Duration;

use evenstep_loop::{Hitch, Ledger, Phase, PhaseTimes, Profiler};
use evenstep_time::{DisplayStats, FrameStats, Pacing};
use tracing::span::EnteredSpan;
use tracing::{Level, Span, trace_span};

use crate::TARGET;
use crate::timeline::FrameStart;

const LOG_INTERVAL: Duration = Duration::from_secs(1);

/// Times the host's frames by phase, in the profiler and as spans, and counts the timeline's frames.
/// So a replay reports the recorded frames, and its own hitches.
pub(crate) struct Meter {
    pub(crate) profiler: Profiler,
    /// What paces the frames, if they go to a display, and what that has told of them.
    pub(crate) pacing: Option<Pacing>,
    pub(crate) display_stats: Option<DisplayStats>,
    host_frames: u64,
    host_frame_ticks: u64,
    // A phase's span must close before its frame's, so it is declared first.
    phase_span: Option<EnteredSpan>,
    frame_span: Option<EnteredSpan>,

    pub(super) frames: u64,
    /// Every tick of the timeline, also those that a rewind has undone, and those of the open frame.
    pub(super) ticks: u64,
    frame_ticks: u64,
    pub(super) stats: FrameStats,
    pub(super) steps_per_frame: BTreeMap<u64, u64>,
    /// The totals at the last line in the log, and the longest frame since.
    logged: Totals,
    longest: Duration,
}

#[derive(Default, Clone, Copy)]
struct Totals {
    elapsed: Duration,
    dropped: Duration,
    frames: u64,
    ticks: u64,
    hitches: u64,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self {
            profiler: Profiler::new(),
            pacing: None,
            display_stats: None,
            host_frames: 0,
            host_frame_ticks: 0,
            phase_span: None,
            frame_span: None,
            frames: 0,
            ticks: 0,
            frame_ticks: 0,
            stats: FrameStats::new(),
            steps_per_frame: BTreeMap::new(),
            logged: Totals::default(),
            longest: Duration::ZERO,
        }
    }

    /// Starts timing before the first frame, so that it too can be a hitch.
    pub(super) fn start(&mut self, now: Duration) {
        self.profiler.begin_frame(0, now);
    }

    /// Begins the host's frame in its input phase, and returns the hitch if it came late. A frame
    /// that follows hidden time is never late.
    pub(super) fn begin_frame(&mut self, now: Duration, hidden: bool) -> Option<Hitch> {
        self.close_spans();
        if hidden {
            self.profiler.abandon_frame();
        }
        let number = self.host_frames;
        self.host_frames += 1;
        self.host_frame_ticks = 0;
        self.frame_span = Some(trace_span!(target: TARGET, "frame", number).entered());
        let hitch = self.profiler.begin_frame(number, now);
        self.begin_phase(Phase::Input, now);
        hitch
    }

    pub(super) fn begin_tick(&mut self, now: Duration) {
        self.ticks += 1;
        self.frame_ticks += 1;
        self.host_frame_ticks += 1;
        self.profiler.set_steps(self.host_frame_ticks);
        self.begin_phase(Phase::Tick, now);
    }

    /// Ends the current phase, and begins another.
    pub(crate) fn begin_phase(&mut self, phase: Phase, now: Duration) {
        self.profiler.begin_phase(phase, now);
        self.open_span(phase);
    }

    /// Begins the wait for the next frame. Time past `deadline` is oversleep; with no deadline, a
    /// late frame is blamed on `outside`.
    pub(crate) fn begin_wait(&mut self, now: Duration, deadline: Option<Duration>) {
        self.profiler.begin_wait(now, deadline);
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

    /// Counts a frame of the timeline.
    pub(super) fn count_frame(&mut self, start: FrameStart, ledger: &Ledger) {
        self.frames += 1;
        *self.steps_per_frame.entry(mem::take(&mut self.frame_ticks)).or_default() += 1;
        if !start.hidden {
            self.stats.record(start.length);
            self.longest = self.longest.max(start.length);
        }
        if ledger.elapsed.saturating_sub(self.logged.elapsed) >= LOG_INTERVAL {
            self.log(ledger);
        }
    }

    fn log(&mut self, ledger: &Ledger) {
        let now = Totals {
            elapsed: ledger.elapsed,
            dropped: ledger.dropped,
            frames: self.frames,
            ticks: self.ticks,
            hitches: self.profiler.hitch_count(),
        };
        let last = mem::replace(&mut self.logged, now);
        let longest = mem::take(&mut self.longest);
        if !tracing::enabled!(target: TARGET, Level::INFO) {
            return;
        }
        let (interval, frames) = (now.elapsed - last.elapsed, now.frames - last.frames);
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let ms = |time: Duration| tenths(time.as_secs_f64() * 1e3);
        let work = |times: &PhaseTimes| {
            times.length().saturating_sub(times.get(Phase::Wait) + times.outside())
        };
        let recent = self.profiler.history().rev().take(frames as usize);
        let samples = recent.len() as u32;
        let mean_work = recent.map(work).sum::<Duration>().checked_div(samples);
        let hitch = self.profiler.last_hitch().filter(|_| now.hitches > last.hitches);
        tracing::info!(
            target: TARGET,
            parent: None,
            fps = tenths(frames as f64 / interval.as_secs_f64()),
            ticks = now.ticks - last.ticks,
            work_ms = ms(mean_work.unwrap_or_default()),
            longest_ms = ms(longest),
            dropped_ms = ms(now.dropped.saturating_sub(last.dropped)),
            hitches = now.hitches - last.hitches,
            last_cause = hitch.map(|hitch| tracing::field::display(hitch.cause)),
            "timing"
        );
    }
}
