//! Driving a loop on the current thread, for programs with no window.

use std::fmt;
use std::time::Duration;

use evenstep_time::{Clock, FrameStats, Rate, RealClock, Wake};

use crate::{Error, Frame, Loop, Phase, Profiler, RunSummary, Step, Tracer};

type OnTick<'a, G> = Box<dyn FnMut(&mut G, Step, &mut Context) + 'a>;
type OnUpdate<'a, G> = Box<dyn FnMut(&mut G, &Frame, &mut Context) + 'a>;
type OnRender<'a, G> = Box<dyn FnMut(&G, &Frame) + 'a>;

/// Runs a [`Loop`] on the current thread until it stops, calling back into a game of type `G`.
///
/// Frames come at the frame cap. With none they come as fixed ticks fall due, at about the tick rate
/// whatever the speed, or else at 60 Hz. Each kind of callback
/// may be added any number of times; they are called in the order added. A [`Tracer`] times them.
///
/// ```
/// # use evenstep_loop::{Loop, ManualClock, Runner};
/// let mut distance = 0.0;
/// Runner::new(Loop::builder().tick_rate(128).build()?)
///     .on_tick(|distance: &mut f32, step, _| *distance += 10.0 * step.dt())
///     .on_tick(|_, step, context| if step.number() == 127 { context.stop() })
///     .run_on(&ManualClock::new(), &mut distance)?; // or `run`, in real time
/// assert_eq!(distance, 10.0);
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[must_use]
pub struct Runner<'a, G> {
    context: Context,
    on_tick: Vec<OnTick<'a, G>>,
    on_update: Vec<OnUpdate<'a, G>>,
    on_render: Vec<OnRender<'a, G>>,
}

/// A [`Runner`]'s loop and measurements. Callbacks borrow it, and the run returns it.
#[derive(Debug)]
pub struct Context {
    game_loop: Loop,
    stats: FrameStats,
    tracer: Tracer,
    lateness: Duration,
}

impl Context {
    /// The loop.
    pub fn game_loop(&self) -> &Loop {
        &self.game_loop
    }

    /// The loop, to pause or reconfigure it.
    pub fn game_loop_mut(&mut self) -> &mut Loop {
        &mut self.game_loop
    }

    /// Ends the run after this frame, with no further tick. A second call does nothing.
    pub fn stop(&mut self) {
        // It is refused only if the run is ending anyway.
        let _ = self.game_loop.stop();
    }

    /// The frames' lengths.
    pub fn stats(&self) -> &FrameStats {
        &self.stats
    }

    /// The frames' phases and hitches.
    pub fn profiler(&self) -> &Profiler {
        self.tracer.profiler()
    }

    /// The timing of the run so far, with the percentiles of each phase's work.
    pub fn summary(&self) -> RunSummary {
        self.tracer.summary()
    }

    /// How long after its deadline this frame began.
    pub fn lateness(&self) -> Duration {
        self.lateness
    }

    /// Waits for the next frame. `None` once the loop has stopped.
    fn wait(&mut self, clock: &(impl Clock + ?Sized)) -> Option<Wake> {
        while self.game_loop.state().is_active() {
            let limiter = self.game_loop.limiter();
            // If a command raises the rate during the wait, this frame keeps the longer budget.
            self.tracer.stretch_budget(limiter.rate().map(Rate::period));
            self.tracer.begin_wait(clock.now(), limiter.deadline());
            if let Some(wake) = self.game_loop.wait(clock) {
                return Some(wake);
            }
        }
        None
    }
}

impl<'a, G> Runner<'a, G> {
    /// A runner with no callbacks.
    pub fn new(mut game_loop: Loop) -> Self {
        game_loop.set_always_paced();
        let (stats, tracer) = (FrameStats::new(), Tracer::new());
        let context = Context { game_loop, stats, tracer, lateness: Duration::ZERO };
        Self { context, on_tick: Vec::new(), on_update: Vec::new(), on_render: Vec::new() }
    }

    /// Uses a tracer with other settings than the default.
    pub fn with_tracer(mut self, tracer: Tracer) -> Self {
        self.context.tracer = tracer;
        self
    }

    /// Adds a listener for each tick: the fixed update.
    pub fn on_tick(mut self, tick: impl FnMut(&mut G, Step, &mut Context) + 'a) -> Self {
        self.on_tick.push(Box::new(tick));
        self
    }

    /// Adds a callback for each frame, after its ticks. It also runs while paused.
    pub fn on_update(mut self, update: impl FnMut(&mut G, &Frame, &mut Context) + 'a) -> Self {
        self.on_update.push(Box::new(update));
        self
    }

    /// Adds a callback for the end of each frame. It is given the frame, with its alpha and moment.
    pub fn on_render(mut self, render: impl FnMut(&G, &Frame) + 'a) -> Self {
        self.on_render.push(Box::new(render));
        self
    }

    /// Starts the loop if it is idle, and runs it in real time until it stops. A loop that has
    /// already been given timestamps needs their clock: use [`run_on`](Self::run_on).
    ///
    /// # Errors
    /// If the loop has stopped already.
    pub fn run(self, game: &mut G) -> Result<Context, Error> {
        self.run_on(&RealClock::new(), game)
    }

    /// As [`run`](Self::run), on any clock. On a manual one it takes no longer than the work does.
    pub fn run_on(mut self, clock: &(impl Clock + ?Sized), game: &mut G) -> Result<Context, Error> {
        if !self.context.game_loop.state().is_active() {
            self.context.game_loop.start()?;
        }
        if clock.is_simulated() {
            self.context.tracer.set_wall_time(false);
        }
        while let Some(wake) = self.context.wait(clock) {
            let Context { game_loop, tracer, lateness, .. } = &mut self.context;
            tracer.finish(wake.now());
            let is_frame = game_loop.begin_frame(wake);
            tracer.begin_frame(game_loop, wake.now());
            *lateness = wake.lateness();
            if is_frame {
                self.frame(clock, game);
            }
        }
        self.context.tracer.finish(clock.now());
        Ok(self.context)
    }

    /// Callbacks borrow the tracer with their context, so here a phase ends as the next begins.
    fn frame(&mut self, clock: &(impl Clock + ?Sized), game: &mut G) {
        let context = &mut self.context;
        context.stats.record(context.game_loop.frame().length);

        let mut now = clock.now();
        while let Some(step) = context.game_loop.next_tick(now) {
            context.tracer.begin_tick(step, now);
            self.on_tick.iter_mut().for_each(|tick| tick(game, step, context));
            now = clock.now();
        }

        context.tracer.begin_phase(Phase::Update, now);
        let frame = context.game_loop.frame();
        self.on_update.iter_mut().for_each(|update| update(game, &frame, context));

        context.tracer.begin_phase(Phase::Draw, clock.now());
        let frame = context.game_loop.end_frame();
        self.on_render.iter_mut().for_each(|render| render(game, &frame));
    }
}

impl<G> fmt::Debug for Runner<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("context", &self.context).finish_non_exhaustive()
    }
}
