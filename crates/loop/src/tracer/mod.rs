//! Timing frames and tracing them, in one step.

mod guard;
mod log;
mod spans;
mod summary;
pub(crate) mod target;
mod work;

use std::mem;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use evenstep_time::{Clock, Distribution, Rate, RealClock};

use crate::{Hitch, Loop, Phase, Profiler, Step};
pub use guard::PhaseGuard;
use log::{TimingLog, Warnings};
use spans::Spans;
pub use summary::{RunSummary, WorkSummary};
pub use target::TraceTarget;
use work::WorkStats;

/// Times a loop's frames by phase, and traces them: a span for each frame and phase, a line at INFO
/// once a second, each hitch at DEBUG, a warning for a big one, and a [summary](Self::summary).
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_loop::{Clock, HitchCause, Loop, ManualClock, Phase, Tracer};
/// let clock = ManualClock::new(); // or RealClock::new()
/// let mut game_loop = Loop::builder().frame_cap(60).build()?;
/// let mut tracer = Tracer::new();
/// game_loop.start()?;
/// while game_loop.ticks() < 60 {
///     tracer.begin_wait(clock.now(), game_loop.limiter().deadline());
///     let Some(wake) = game_loop.wait(&clock) else { continue };
///     game_loop.begin_frame(wake);
///     tracer.begin_frame(&game_loop, wake.now());
///     while let Some(step) = game_loop.next_tick(clock.now()) {
///         let _tick = tracer.tick(step, &clock);
///         clock.advance(Duration::from_millis(if step.number() == 30 { 40 } else { 1 }));
///     }
///     game_loop.end_frame();
///     let _draw = tracer.phase(Phase::Draw, &clock);
/// }
/// assert_eq!(tracer.summary().hitches[0].cause, HitchCause::Tick);
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
///
/// A frame's span stays entered on its thread until the next frame begins, so an async task calls
/// [`leave_frame`](Self::leave_frame) before it awaits. Only then is the next frame a child of the
/// current span.
#[derive(Debug)]
pub struct Tracer {
    profiler: Profiler,
    spans: Spans,
    log: TimingLog,
    warnings: Warnings,
    work: WorkStats,
    frame_times: Distribution,
    has_wall_time: bool,
    has_own_budget: bool,
    next_number: u64,
    frames: u64,
    ticks: u64,
    /// When the open frame began, how many ticks it has run, and whether its work is still to be counted.
    frame_began: Option<Duration>,
    frame_ticks: u64,
    has_work: bool,
    /// Whether the program has ended that frame itself.
    is_left: bool,
}

// A panic can leave it in the middle of a phase, which is a state like any other.
impl UnwindSafe for Tracer {}
impl RefUnwindSafe for Tracer {}

/// Settings.
impl Tracer {
    /// A tracer under the target `evenstep::loop`. Nothing allocates after this but a subscriber.
    pub fn new() -> Self {
        let target = crate::trace_target!(crate::TARGET);
        Self {
            profiler: Profiler::new(),
            spans: Spans::new(target),
            log: TimingLog::default(),
            warnings: Warnings::default(),
            work: WorkStats::new(),
            frame_times: Distribution::new(),
            has_wall_time: true,
            has_own_budget: false,
            next_number: 0,
            frames: 0,
            ticks: 0,
            frame_began: None,
            frame_ticks: 0,
            has_work: false,
            is_left: false,
        }
    }

    /// Puts the spans and the line once a second under a [`trace_target!`](crate::trace_target) of
    /// your own, to tell one loop from another.
    #[must_use]
    pub fn with_target(self, target: &'static TraceTarget) -> Self {
        Self { spans: Spans::new(target), ..self }
    }

    /// Warns of hitches that are at least this long, at most once in 30 s. The default is 250 ms, and
    /// `None` is never.
    #[must_use]
    pub fn with_warning_from(mut self, length: impl Into<Option<Duration>>) -> Self {
        self.warnings.min_length = length.into();
        self
    }

    /// Times the summary's work on this clock, whichever the frames follow. With a real one, a run on a
    /// simulated clock is a speed test that does not wait.
    #[must_use]
    pub fn with_work_clock(mut self, clock: impl Clock + Send + Sync + 'static) -> Self {
        self.work.set_clock(Box::new(clock));
        self
    }

    /// Whether hitches get the date and time. Turn it off where the clock is simulated.
    pub fn set_wall_time(&mut self, on: bool) {
        self.has_wall_time = on;
    }

    /// As [`Profiler::set_budget`]. Until this is called, the budget is the period of the loop's limiter.
    pub fn set_budget(&mut self, budget: impl Into<Option<Duration>>) {
        self.has_own_budget = true;
        self.profiler.set_budget(budget);
    }

    /// Makes the budget at least this, unless the program has set its own.
    pub(crate) fn stretch_budget(&mut self, period: Option<Duration>) {
        if !self.has_own_budget {
            self.profiler.set_budget(period.max(self.profiler.budget()));
        }
    }
}

/// Frames and phases.
impl Tracer {
    /// Ends a frame and begins the next, in no phase. Call it just after [`Loop::begin_frame`], even if
    /// that was no frame. If this one comes late, the loop's subscribers get the hitch too.
    pub fn begin_frame(&mut self, game_loop: &Loop, now: Duration) -> Option<Hitch> {
        self.begin_replayed_frame(game_loop, game_loop.dropped(), now)
    }

    /// The same where the loop only paces a recording, and `dropped` is the time that the recorded
    /// run had dropped so far.
    pub fn begin_replayed_frame(
        &mut self,
        game_loop: &Loop,
        dropped: Duration,
        now: Duration,
    ) -> Option<Hitch> {
        let open_frame = game_loop.open_frame_number();
        let number = self.next_number.max(open_frame.unwrap_or(0));
        let was_left = mem::take(&mut self.is_left);
        self.end_frame(now);
        let is_whole = self.profiler.open_frame().is_some();
        let hitch =
            self.profiler.next_frame(number, now).map(|hitch| self.report(hitch, game_loop));
        if let Some(times) = self.profiler.history().next_back().filter(|_| is_whole) {
            self.frame_times.record(times.length());
            self.log.add_times(times);
        }
        if let Some(began) = self.frame_began.replace(now) {
            self.log.add_frame(now.saturating_sub(began), dropped, self.spans.target);
        }
        if !self.has_own_budget {
            self.profiler.set_budget(game_loop.limiter().rate().map(Rate::period));
        }

        self.frame_ticks = 0;
        if open_frame.is_some() {
            self.next_number = number + 1;
            self.frames += 1;
            self.has_work = true;
            self.work.begin_frame();
            self.spans.enter_frame(number, was_left);
        }
        hitch
    }

    #[cold]
    fn report(&mut self, hitch: Hitch, game_loop: &Loop) -> Hitch {
        let hitch = Hitch { wall_time: self.has_wall_time.then(RealClock::wall_time), ..hitch };
        self.profiler.record_hitch(hitch);
        game_loop.report_hitch(hitch);
        self.log.add_hitch(hitch.cause);
        self.warnings.observe(hitch);
        hitch
    }

    /// Begins a phase, which lasts until the guard is dropped.
    pub fn phase<'a, C: Clock + ?Sized>(
        &'a mut self,
        phase: Phase,
        clock: &'a C,
    ) -> PhaseGuard<'a, C> {
        self.begin_phase(phase, clock.now());
        PhaseGuard::new(self, clock)
    }

    /// The same for one tick, which is counted and whose span has its number.
    pub fn tick<'a, C: Clock + ?Sized>(
        &'a mut self,
        step: Step,
        clock: &'a C,
    ) -> PhaseGuard<'a, C> {
        self.begin_tick(step, clock.now());
        PhaseGuard::new(self, clock)
    }

    /// Begins a phase that lasts until the next begins, where a guard would have to outlive a callback.
    pub fn begin_phase(&mut self, phase: Phase, now: Duration) {
        self.profiler.begin_phase(phase, now);
        self.work.switch_phase(Some(phase));
        self.spans.enter_phase(phase, None);
    }

    /// The same for one tick.
    pub fn begin_tick(&mut self, step: Step, now: Duration) {
        self.ticks += 1;
        self.frame_ticks += 1;
        self.log.add_tick();
        self.profiler.set_steps(self.frame_ticks);
        self.profiler.begin_phase(Phase::Tick, now);
        self.work.switch_phase(Some(Phase::Tick));
        self.spans.enter_phase(Phase::Tick, Some(step.number()));
    }

    /// The same for the wait, as [`Profiler::begin_wait`].
    pub fn begin_wait(&mut self, now: Duration, deadline: Option<Duration>) {
        self.profiler.begin_wait(now, deadline);
        self.work.switch_phase(None);
        self.spans.enter_phase(Phase::Wait, None);
    }

    /// Ends the current phase.
    pub fn end_phase(&mut self, now: Duration) {
        self.profiler.end_phase(now);
        self.work.switch_phase(None);
        self.spans.exit_phase();
    }

    /// As [`begin_wait`](Self::begin_wait), for a task that gives its thread to others: the frame's span
    /// ends here. With no deadline, as in a pause, the next frame is never late.
    pub fn leave_frame(&mut self, now: Duration, deadline: Option<Duration>) {
        self.finish(now);
        match deadline {
            Some(_) => self.profiler.begin_wait(now, deadline),
            None => self.abandon_frame(),
        }
    }

    /// As [`Profiler::miss_refresh`].
    pub fn miss_refresh(&mut self, shown_for: Duration) {
        self.profiler.miss_refresh(shown_for);
    }

    /// Leaves the open frame out of the statistics, because the next will be late on purpose.
    pub fn abandon_frame(&mut self) {
        self.profiler.abandon_frame();
    }

    /// Ends the last frame's work, which the summary then includes, and its span.
    pub fn finish(&mut self, now: Duration) {
        self.end_frame(now);
        self.is_left = true;
    }

    fn end_frame(&mut self, now: Duration) {
        self.end_phase(now);
        if let Some(frame) = self.profiler.open_frame().filter(|_| self.has_work) {
            self.work.add_frame(&frame.times);
        }
        self.has_work = false;
        let length = || now.saturating_sub(self.frame_began.unwrap_or(now));
        self.spans.exit_frame(length, self.frame_ticks);
    }

    /// Forgets every figure, as after a loading screen. The settings and the frames' numbers stay.
    pub fn reset(&mut self) {
        self.spans.exit_frame(|| Duration::ZERO, self.frame_ticks);
        self.profiler.reset();
        self.work.reset();
        self.frame_times = Distribution::new();
        self.log.reset();
        self.warnings.reset();
        self.frame_began = None;
        self.frames = 0;
        self.ticks = 0;
    }
}

/// Results.
impl Tracer {
    /// The latest frames' phases, and the hitches.
    pub fn profiler(&self) -> &Profiler {
        &self.profiler
    }

    /// The run so far.
    pub fn summary(&self) -> RunSummary {
        RunSummary {
            frames: self.frames,
            ticks: self.ticks,
            frame_times: self.frame_times.summary(),
            work: self.work.summary(),
            hitch_count: self.profiler.hitch_count(),
            hitches: self.profiler.worst_hitches().to_vec(),
        }
    }
}

impl Default for Tracer {
    fn default() -> Self {
        Self::new()
    }
}
