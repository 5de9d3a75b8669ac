//! The loop itself: its parts, and what can be read from it. `control` has the commands, `frames`
//! the steps of a frame, `pacing` the waits between frames, and `schedule` the times of ticks.

mod control;
mod frames;
mod pacing;
mod schedule;

use std::time::Duration;

use evenstep_time::{Limiter, Moment, Rate, Speed};

use crate::aligner::TickAligner;
use crate::handle::Endpoint;
use crate::nanos::{to_duration, to_nanos};
use crate::overload::OverloadDetector;
use crate::settings::LoopConfig;
use crate::state::StateMachine;
use crate::time_filter::TimeFilter;
use crate::{Frame, Ledger, PauseReason, State, Stepper};

/// After a stall, at most this much time is caught up in steps. More would look like fast-forward.
const STEPPED_CLAMP: Duration = Duration::from_millis(250);
/// A variable step covers a stall in one jump, so it is clamped sooner.
const VARIABLE_CLAMP: Duration = evenstep_time::DeltaTimer::DEFAULT_CLAMP;

/// A game loop that you drive: pass the time in, and pull the ticks out.
///
/// It reads no clock, so it fits any window library, and a test can feed it any timestamps. For a
/// program with no window, a [`Runner`](crate::Runner) does the driving.
///
/// ```
/// # use evenstep_loop::{Clock, Loop, ManualClock};
/// let clock = ManualClock::new(); // or RealClock::new()
/// let mut game_loop = Loop::builder().tick_rate(60).frame_cap(144).build()?;
/// game_loop.start()?;
/// while game_loop.ticks() < 60 {
///     let Some(wake) = game_loop.wait(&clock) else { continue };
///     game_loop.begin_frame(wake);
///     while let Some(step) = game_loop.next_tick(clock.now()) {
///         // Simulate step.dt() seconds.
///     }
///     let frame = game_loop.end_frame();
///     // Draw, blending the last two ticks by frame.alpha().
/// }
/// assert_eq!((clock.now().as_secs_f64(), game_loop.frames()), (1.0, 144));
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[derive(Debug)]
pub struct Loop {
    settings: LoopConfig,
    state_machine: StateMachine,
    stepper: Stepper,
    limiter: Limiter,
    endpoint: Endpoint,
    /// The clamp in force, which follows the tick rate and the cap.
    clamp: Duration,
    run: RunState,
}

/// A clone goes on as the original would, but the original's handles, subscriptions and waker do not
/// reach it.
impl Clone for Loop {
    fn clone(&self) -> Self {
        Self {
            stepper: self.stepper.clone(),
            limiter: self.limiter.clone(),
            endpoint: Endpoint::detached(self.state()),
            run: self.run.clone(),
            ..*self
        }
    }
}

/// Everything that a reset clears, except the stepper's count.
#[derive(Clone, Debug, Default)]
struct RunState {
    time_filter: TimeFilter,
    aligner: TickAligner,
    /// Its `pending_ns` is not kept here: the stepper, the time filter and the aligner hold that time.
    ledger: Ledger,
    overload: OverloadDetector,
    frames: u64,
    /// The open frame, or else the last.
    frame: Frame,
    stage: FrameStage,
    /// When the open frame's first tick was handed out.
    ticks_began: Option<Duration>,
    /// Whether the open frame dropped time because the loop was too slow.
    fell_behind: bool,
    /// Whether the time since the last timestamp counts as paused.
    gap_is_paused: bool,
    /// Whether the speed has been 0 since the last frame ended.
    gap_is_frozen: bool,
    /// Whether `poll_tick` has given the next frame's timestamp.
    is_tick_polled: bool,
    /// Whether `skip_to` has counted the pause up to the present.
    pause_is_counted: bool,
    /// Whether game time has ever diverged from real time. Frames and steps then round differently.
    rounding_differs: bool,
    single_steps: u32,
    /// The last frame's game time, and the real time that it covered. Their ratio is the effective
    /// speed.
    last_game_time: Duration,
    last_real_time: Duration,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum FrameStage {
    #[default]
    BetweenFrames,
    Ticking,
    TicksDone,
}

impl Loop {
    pub(crate) fn new(settings: LoopConfig, stepper: Stepper, endpoint: Endpoint) -> Self {
        let mut game_loop = Self {
            settings,
            state_machine: StateMachine::default(),
            stepper,
            limiter: Limiter::new(None),
            endpoint,
            clamp: Duration::ZERO,
            run: RunState::default(),
        };
        game_loop.update_clamp_and_limiter();
        game_loop
    }

    /// Call this after any change to the settings or the state.
    fn update_clamp_and_limiter(&mut self) {
        let LoopConfig { frame_cap, clamp, eco, always_paced, .. } = self.settings;
        let max_step = self.stepper.max_step();
        let default_clamp = if max_step.is_some() { STEPPED_CLAMP } else { VARIABLE_CLAMP };
        let longest_period = max_step.max(frame_cap.map(Rate::period)).unwrap_or_default();
        self.clamp = clamp.unwrap_or(default_clamp.max(longest_period * 2));

        // A paused loop need not be punctual, and must not busy-loop if it has no cap.
        let paused = self.state() == State::Paused;
        let tick_rate = self.stepper.rate().filter(|_| always_paced);
        let fallback = (paused || always_paced).then_some(Rate::HZ_60);
        self.limiter.set_rate(frame_cap.or(tick_rate).or(fallback));
        self.limiter.set_eco(eco || paused);
        self.pace_by_ticks();
    }

    /// The state.
    pub fn state(&self) -> State {
        self.state_machine.state
    }

    /// Whether this reason for a pause is set.
    pub fn is_paused_for(&self, reason: PauseReason) -> bool {
        self.state_machine.has_reason(reason)
    }

    /// How many ticks have been handed out, or the tick of a [`seek`](Self::seek) and those since.
    pub fn ticks(&self) -> u64 {
        self.stepper.ticks()
    }

    /// How many frames have begun.
    pub fn frames(&self) -> u64 {
        self.run.frames
    }

    /// The number of the frame that has begun and not ended, if there is one.
    pub(crate) fn open_frame_number(&self) -> Option<u64> {
        (self.run.stage != FrameStage::BetweenFrames).then_some(self.run.frame.number)
    }

    /// As in the ledger, which takes longer to read.
    pub(crate) fn dropped(&self) -> Duration {
        self.run.ledger.dropped
    }

    /// The point in game time to draw.
    pub fn moment(&self) -> Moment {
        self.stepper.moment()
    }

    /// Where the time has gone so far. It balances at every point, also in mid-frame.
    pub fn ledger(&self) -> Ledger {
        let ahead = self.run.time_filter.lead_ns() + self.run.aligner.shift_ns();
        Ledger { pending_ns: self.stepper.pending_ns() - ahead, ..self.run.ledger }
    }

    /// The game time at the latest frame: that of the ticks so far, and what is pending. Unlike the
    /// ledger, it moves with a [`seek`](Self::seek).
    pub fn game_time(&self) -> Duration {
        to_duration(to_nanos(self.stepper.time()) + self.stepper.pending_ns())
    }

    /// The game time as it would be without alignment, which takes up any small change of speed.
    pub(crate) fn unaligned_game_time(&self) -> Duration {
        to_duration(to_nanos(self.game_time()) - self.run.aligner.shift_ns())
    }

    /// The stepper, to read its kind and its pending time.
    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// The tick rate, if the steps are fixed.
    pub fn tick_rate(&self) -> Option<Rate> {
        self.stepper.rate()
    }

    /// The frame cap, if any.
    pub fn frame_cap(&self) -> Option<Rate> {
        self.settings.frame_cap
    }

    /// The most real time that a frame counts.
    pub fn clamp(&self) -> Duration {
        self.clamp
    }

    /// The speed that was asked for.
    pub fn speed(&self) -> Speed {
        self.settings.speed
    }

    /// The game's own time scale, by which the speed is multiplied.
    pub fn time_scale(&self) -> Speed {
        self.settings.time_scale
    }

    /// Game seconds per real second.
    fn scaled_speed(&self) -> Speed {
        let LoopConfig { speed, time_scale, .. } = self.settings;
        if time_scale == Speed::NORMAL { speed } else { speed.times(time_scale) }
    }

    /// The speed that the last frame achieved, with the time scale: lower if it dropped time, and 0 if
    /// paused.
    pub fn effective_speed(&self) -> f64 {
        match self.run.last_real_time {
            _ if self.state() != State::Running => 0.0,
            Duration::ZERO => self.scaled_speed().as_f64(),
            real_time => self.run.last_game_time.div_duration_f64(real_time),
        }
    }

    /// Whether the loop cannot keep up. That begins when two frames drop time within a second of
    /// each other, and ends after a second in which none does.
    pub fn is_overloaded(&self) -> bool {
        self.run.overload.is_overloaded()
    }
}
