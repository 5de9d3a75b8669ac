//! Choosing and checking a loop's settings.

use std::time::Duration;

use evenstep_time::{Rate, Speed};

use crate::error::convert;
use crate::handle::Endpoint;
use crate::settings::LoopConfig;
use crate::{Error, Handle, Loop, Stepper};

/// No stall that is worth catching up with lasts longer.
const MAX_CLAMP: Duration = Duration::from_secs(3600);
const MIN_CLAMP: Duration = Duration::from_micros(1);

/// The settings of a [`Loop`]. A later call replaces an earlier one, and a bad value is reported by
/// [`build`](Self::build).
///
/// ```
/// # use evenstep_loop::Loop;
/// let game_boy = Loop::builder().tick_rate((4_194_304, 70_224)).frame_cap(144).build()?;
///
/// let error = Loop::builder().tick_rate(0).build().unwrap_err();
/// assert_eq!(error.to_string(), "invalid tick rate `0`: it must be from 1/3600 to 1000000 Hz");
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LoopBuilder {
    stepper: Result<Stepper, Error>,
    speed: Result<Speed, Error>,
    frame_cap: Result<Option<Rate>, Error>,
    max_steps: Option<u32>,
    clamp: Option<Duration>,
    tick_budget: Option<Duration>,
    first_tick: u64,
    smoothing: bool,
    align_ticks: Option<bool>,
    eco: bool,
}

impl Loop {
    /// The default settings: fixed steps at 60 Hz, smoothed, with no frame cap.
    pub fn builder() -> LoopBuilder {
        LoopBuilder::default()
    }
}

impl Default for LoopBuilder {
    fn default() -> Self {
        Self {
            stepper: Ok(Stepper::fixed(Rate::HZ_60)),
            speed: Ok(Speed::NORMAL),
            frame_cap: Ok(None),
            max_steps: None,
            clamp: None,
            tick_budget: None,
            first_tick: 0,
            smoothing: true,
            align_ticks: None,
            eco: false,
        }
    }
}

impl LoopBuilder {
    /// Fixed steps at this rate: `60`, `59.94`, `(60000, 1001)`, a period or a [`Rate`]. The
    /// default is 60 Hz.
    pub fn tick_rate(self, rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>) -> Self {
        Self { stepper: convert("tick rate", rate).map(Stepper::fixed), ..self }
    }

    /// One step a frame, as [`Stepper::variable`].
    pub fn variable_step(self) -> Self {
        Self { stepper: Ok(Stepper::variable()), ..self }
    }

    /// Each frame in steps of at most `max_step`, as [`Stepper::capped`].
    pub fn capped_step(self, max_step: Duration) -> Self {
        Self { stepper: Stepper::capped(max_step), ..self }
    }

    /// The most ticks in one frame, at least 1. Further whole steps are dropped, which also puts a
    /// ceiling on fast-forward. By default there is no such limit.
    pub fn max_steps(self, max_steps: impl Into<Option<u32>>) -> Self {
        Self { max_steps: max_steps.into(), ..self }
    }

    /// The most real time that one frame counts: from 1 µs to an hour.
    ///
    /// The default is 250 ms, or 100 ms with a variable step, but never under two steps or two
    /// periods of the frame cap.
    pub fn clamp(self, clamp: Duration) -> Self {
        Self { clamp: Some(clamp), ..self }
    }

    /// The real time after which a frame runs no more ticks, and drops the rest: from 1 µs to an hour.
    /// The default is the clamp. A little under a frame keeps fast-forward fluid.
    pub fn tick_budget(self, budget: Duration) -> Self {
        Self { tick_budget: Some(budget), ..self }
    }

    /// The number of the first tick, as by [`Loop::seek`]. The default is 0, to which a reset goes back.
    pub fn first_tick(self, first_tick: u64) -> Self {
        Self { first_tick, ..self }
    }

    /// Whether to run each tick in the frame that shows it, where frames and ticks keep step.
    ///
    /// Alpha is then just under 1, which saves up to a tick of latency. To get there, game time runs
    /// up to 2% fast or slow for a moment, and stays within ⅝ of a step of the clock.
    ///
    /// By default this is done while the loop is [locked to a display](Loop::observe_refresh), and
    /// for noisy timestamps that start within a sixteenth of a step of it.
    pub fn aligned_ticks(self, align: bool) -> Self {
        Self { align_ticks: Some(align), ..self }
    }

    /// Game seconds per real second: `2`, `0.25`, `(1, 3)` or a [`Speed`]. The default is 1.
    pub fn speed(self, speed: impl TryInto<Speed, Error: Into<evenstep_time::Error>>) -> Self {
        Self { speed: convert("speed", speed), ..self }
    }

    /// Whether measured timestamps go through a [`Smoother`](evenstep_time::Smoother). On by
    /// default. Exact timestamps never do.
    pub fn smoothing(self, smoothing: bool) -> Self {
        Self { smoothing, ..self }
    }

    /// The rate at which [`Loop::wait`] and [`Loop::poll`] let frames begin.
    pub fn frame_cap(self, cap: impl TryInto<Rate, Error: Into<evenstep_time::Error>>) -> Self {
        Self { frame_cap: convert("frame cap", cap).map(Some), ..self }
    }

    /// No frame cap, which is the default.
    pub fn uncapped(self) -> Self {
        Self { frame_cap: Ok(None), ..self }
    }

    /// Whether [`Loop::wait`] only sleeps and never spins, which is less punctual. Off by default.
    pub fn eco(self, eco: bool) -> Self {
        Self { eco, ..self }
    }

    /// An idle loop with these settings.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn build(self) -> Result<Loop, Error> {
        self.build_with(&Handle::new())
    }

    /// As [`build`](Self::build), controlled by a handle that was made beforehand.
    ///
    /// # Errors
    /// Also if another loop was built with that handle.
    pub fn build_with(self, handle: &Handle) -> Result<Loop, Error> {
        let (settings, stepper) = self.check()?;
        Ok(Loop::new(settings, stepper, Endpoint::claim(handle)?))
    }

    pub(crate) fn check(self) -> Result<(LoopConfig, Stepper), Error> {
        let Self { max_steps, clamp, tick_budget, smoothing, align_ticks, eco, .. } = self;
        if max_steps == Some(0) {
            return Err(Error::invalid("max steps", 0, "at least 1"));
        }
        for (field, time) in [("clamp", clamp), ("tick budget", tick_budget)] {
            if let Some(time) = time.filter(|time| !(MIN_CLAMP..=MAX_CLAMP).contains(time)) {
                return Err(Error::invalid(field, time, "from 1 µs to 1 hour"));
            }
        }
        let settings = LoopConfig {
            speed: self.speed?,
            time_scale: Speed::NORMAL,
            frame_cap: self.frame_cap?,
            max_steps,
            clamp,
            tick_budget,
            smoothing,
            align_ticks,
            eco,
            always_paced: false,
        };
        let mut stepper = self.stepper?;
        stepper.seek(self.first_tick);
        Ok((settings, stepper))
    }
}
