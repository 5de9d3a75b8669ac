//! Commands, from the loop's owner and from its handles.

use std::sync::Arc;

use crossbeam_channel::Receiver;
use evenstep_time::{Rate, Speed};

use super::{FrameStage, Loop, RunState};
use crate::error::convert;
use crate::settings::LoopConfig;
use crate::{Command, Error, Event, Handle, Hitch, LoopBuilder, PauseReason, State, Stepper};

/// Commands. One that the state does not allow fails with [`Error::Refused`] and changes nothing.
impl Loop {
    /// From idle to running. The next timestamp starts the clock.
    pub fn start(&mut self) -> Result<(), Error> {
        self.apply(Command::Start)
    }

    /// Pauses for the user.
    pub fn pause(&mut self) -> Result<(), Error> {
        self.pause_for(PauseReason::User)
    }

    /// Pauses for a reason that is not yet set. In mid-frame, no further tick runs.
    pub fn pause_for(&mut self, reason: PauseReason) -> Result<(), Error> {
        self.apply(Command::Pause(reason))
    }

    /// Ends the user's pause.
    pub fn resume(&mut self) -> Result<(), Error> {
        self.resume_from(PauseReason::User)
    }

    /// Clears a pause reason that is set, and runs again if it was the last.
    ///
    /// Commands carry no time. So after a resume between frames, all the time up to the next frame
    /// counts as paused, and the game cannot jump. See also [`skip_to`](Self::skip_to).
    pub fn resume_from(&mut self, reason: PauseReason) -> Result<(), Error> {
        self.apply(Command::Resume(reason))
    }

    /// While paused, makes one more tick due. Without fixed steps it is one period of the frame cap
    /// long, or 1/60 s.
    pub fn step(&mut self) -> Result<(), Error> {
        self.apply(Command::Step)
    }

    /// From running or paused to stopped. In mid-frame, no further tick runs.
    pub fn stop(&mut self) -> Result<(), Error> {
        self.apply(Command::Stop)
    }

    /// From stopped to idle, clearing the ticks, the ledger and the pause reasons. Settings,
    /// handles and subscriptions stay.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.apply(Command::Reset)
    }

    /// Sets the speed from the next frame on. It fails only if the speed is invalid.
    pub fn set_speed(
        &mut self,
        speed: impl TryInto<Speed, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.apply(Command::SetSpeed(convert("speed", speed)?))
    }

    /// Sets the game's own time scale from the next frame on, as for slow motion. It multiplies the
    /// speed, which stays the user's to set. It fails only if the scale is invalid.
    pub fn set_time_scale(
        &mut self,
        scale: impl TryInto<Speed, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.apply(Command::SetTimeScale(convert("time scale", scale)?))
    }

    /// Makes `tick` the number of the next tick, in any state, as when joining a game or loading one.
    ///
    /// No tick runs or is undone, and the ledger stays as it is. With fixed steps, the
    /// [`game_time`](Self::game_time) becomes that of a run from 0 at the present rate. A handle
    /// cannot do this, since the game's state must move at the same time.
    pub fn seek(&mut self, tick: u64) {
        self.stepper.seek(tick);
        self.run.rounding_differs = true;
        self.pace_by_ticks();
    }

    /// Switches to fixed steps at this rate. It fails only if the rate is invalid.
    pub fn set_tick_rate(
        &mut self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.apply(Command::SetTickRate(convert("tick rate", rate)?))
    }

    /// Switches to steps of the same kind and rate as `like`'s: fixed, variable or capped. The count
    /// of ticks and the pending time stay.
    pub fn set_steps_like(&mut self, like: &Stepper) {
        if let Some(rate) = like.rate() {
            return self.apply_effects(Command::SetTickRate(rate));
        }
        self.stepper.set_kind(like);
        self.update_clamp_and_limiter();
    }

    /// Takes on all of a builder's settings, and counts ticks and time anew, as a loop that it built
    /// would. The state, the pause reasons, the handles and the subscriptions stay.
    ///
    /// # Errors
    /// If a setting is out of range. The loop is then as it was.
    pub fn rebuild(&mut self, builder: LoopBuilder) -> Result<(), Error> {
        let (settings, stepper) = builder.check()?;
        self.settings = LoopConfig { always_paced: self.settings.always_paced, ..settings };
        self.stepper = stepper;
        self.run = RunState::default();
        self.limiter.reset();
        self.update_clamp_and_limiter();
        Ok(())
    }

    /// Caps the frames a second. It fails only if the rate is invalid.
    pub fn set_frame_cap(
        &mut self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Result<(), Error> {
        self.apply(Command::SetFrameCap(Some(convert("frame cap", rate)?)))
    }

    /// Turns [tick alignment](crate::LoopBuilder::aligned_ticks) on or off.
    pub fn set_aligned_ticks(&mut self, align: bool) {
        self.settings.align_ticks = Some(align);
    }

    /// Lets frames begin as soon as they can.
    pub fn lift_frame_cap(&mut self) {
        self.apply_effects(Command::SetFrameCap(None));
    }

    /// Applies any command.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        let state = self.state();
        self.state_machine =
            self.state_machine.transition(command).ok_or(Error::Refused { state, command })?;
        if self.state() != state {
            self.enter_state();
            self.endpoint.publish(Event::StateChanged { from: state, to: self.state() });
        }
        self.apply_effects(command);
        Ok(())
    }

    /// Does what a command does besides changing the state.
    fn apply_effects(&mut self, command: Command) {
        match command {
            Command::Step => self.run.single_steps = self.run.single_steps.saturating_add(1),
            Command::SetSpeed(speed) if speed != self.speed() => {
                self.settings.speed = speed;
                self.run.rounding_differs = true;
                self.endpoint.publish(Event::SpeedChanged(speed));
            }
            Command::SetTimeScale(scale) if scale != self.time_scale() => {
                self.settings.time_scale = scale;
                self.run.rounding_differs = true;
                self.endpoint.publish(Event::TimeScaleChanged(scale));
            }
            Command::SetTickRate(rate) if Some(rate) != self.tick_rate() => {
                self.stepper.set_rate(rate);
                self.run.rounding_differs = true;
                self.endpoint.publish(Event::TickRateChanged(rate));
            }
            Command::SetFrameCap(cap) if cap != self.frame_cap() => {
                self.settings.frame_cap = cap;
                self.run.rounding_differs |= self.frames() > 0;
                self.endpoint.publish(Event::FrameCapChanged(cap));
            }
            _ => {}
        }
        self.run.gap_is_frozen |= self.scaled_speed() == Speed::ZERO;
        self.update_clamp_and_limiter();
    }

    fn enter_state(&mut self) {
        self.run.single_steps = 0;
        match self.state() {
            State::Idle => {
                self.run = RunState::default();
                self.stepper.reset();
                self.limiter.reset();
            }
            State::Running if self.run.pause_is_counted => self.run.gap_is_paused = false,
            State::Running => {}
            State::Paused => {
                let discarded = self.discard_steps();
                self.run.ledger.paused += discarded;
                self.run.gap_is_paused |= self.run.stage == FrameStage::BetweenFrames;
                self.run.pause_is_counted = false;
                self.run.rounding_differs = true;
            }
            State::Stopped => {
                let discarded = self.discard_steps();
                self.run.ledger.dropped += discarded;
                self.run.frame.dropped += discarded;
            }
        }
    }
}

/// Other threads.
impl Loop {
    /// A handle that controls this loop from any thread.
    pub fn handle(&self) -> Handle {
        self.endpoint.handle.clone()
    }

    /// A channel of this loop's events, as [`Handle::subscribe`].
    pub fn subscribe(&self) -> Receiver<Event> {
        self.endpoint.handle.subscribe()
    }

    /// Sets a callback that runs on the sender's thread after each command from a handle. A host
    /// that sleeps in an event loop uses it to wake that loop, and then calls
    /// [`apply_commands`](Self::apply_commands).
    pub fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.endpoint.set_waker(Arc::new(wake));
    }

    /// Applies the commands that handles have sent, and returns whether there were any. Frames,
    /// ticks and waits do this themselves. An idle loop leaves them until it has started.
    pub fn apply_commands(&mut self) -> bool {
        if self.endpoint.inbox.is_empty() || self.state() == State::Idle {
            return false;
        }
        // Only those that are here now, so that a flood of them cannot hold up the frame.
        for _ in 0..self.endpoint.inbox.len() {
            if let Ok(command) = self.endpoint.inbox.try_recv() {
                self.apply_from_handle(command);
            }
        }
        true
    }

    pub(super) fn apply_from_handle(&mut self, command: Command) {
        if self.apply(command).is_err() {
            self.endpoint.publish(Event::Refused { state: self.state(), command });
        }
    }

    /// Tells the log and the subscribers of a hitch that a [`Profiler`](crate::Profiler) found.
    pub fn report_hitch(&self, hitch: Hitch) {
        self.endpoint.publish(Event::Hitch(hitch));
    }
}
