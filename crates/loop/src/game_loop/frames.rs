//! Running one frame.

use std::time::Duration;

use evenstep_time::{Pacing, Rate, Speed, Timestamp};

use super::{FrameStage, Loop};
use crate::aligner::Alignment;
use crate::nanos::to_nanos;
use crate::{DropCause, Event, Frame, State, Step};

/// Frames and steps are each rounded to the nanosecond, and not always the same way.
const ROUNDING_NOISE: Duration = Duration::from_nanos(4);

/// Frames: [`begin_frame`](Self::begin_frame), [`next_tick`](Self::next_tick) until it gives
/// `None`, then [`end_frame`](Self::end_frame).
impl Loop {
    /// Begins a frame at `now`: a clock's reading, a [`Wake`](evenstep_time::Wake), or a
    /// [`Timestamp::exact`].
    ///
    /// Returns false if this is no frame: the loop is idle or stopped, or this is the first
    /// timestamp, which only starts the clock. Going on regardless is harmless: no tick is due, and
    /// the frame has no length.
    pub fn begin_frame(&mut self, now: impl Into<Timestamp>) -> bool {
        let now = now.into();
        self.end_frame();
        self.apply_commands();
        self.endpoint.flush();
        self.run.frame = Frame { number: self.run.frames, ..Frame::default() };
        if !self.state().is_active() {
            return false;
        }
        let smooth = self.settings.smoothing && !now.is_exact();
        let Some(interval) = self.run.time_filter.measure(now.time(), smooth) else {
            self.run.gap_is_paused = self.state() == State::Paused;
            if self.limiter.deadline().is_none() {
                self.limiter.restart(now.time());
            }
            self.pace_by_ticks();
            return false;
        };

        let run = &mut self.run;
        run.frames += 1;
        run.frame.length = interval.length;
        run.ledger.elapsed += interval.length;
        run.stage = FrameStage::Ticking;
        run.ticks_began = None;
        run.fell_behind = false;
        if std::mem::take(&mut run.gap_is_paused) {
            run.ledger.paused += interval.length;
            run.frame.real_duration = interval.smoothed.min(self.clamp);
        } else {
            self.advance_game_time(interval.length, smooth);
        }
        true
    }

    /// Turns a frame's real time into game time for the stepper.
    fn advance_game_time(&mut self, length: Duration, smoothed: bool) {
        let excess = length.saturating_sub(self.clamp);
        self.drop_time(excess, DropCause::Clamp);

        let (speed, alignment) = (self.scaled_speed(), self.alignment());
        let run = &mut self.run;
        let real_dt = run.time_filter.clamp_and_smooth(length, self.clamp);
        let dt = run.time_filter.scale(real_dt, speed);
        run.ledger.gained_ns += to_nanos(dt) - to_nanos(real_dt);
        run.frame.real_duration = real_dt;
        run.frame.duration = dt;
        if !real_dt.is_zero() {
            run.last_game_time = dt;
            run.last_real_time = real_dt + excess;
        }
        let noise = match (smoothed, run.rounding_differs) {
            (true, _) => run.time_filter.noise(),
            (false, true) => ROUNDING_NOISE,
            (false, false) => Duration::ZERO,
        };
        let step = self.stepper.max_step().filter(|_| self.stepper.rate().is_some());
        let pending = self.stepper.pending_ns();
        match step.and_then(|step| run.aligner.align(alignment, dt, pending, step)) {
            Some(aligned) => self.stepper.advance_evenly(aligned, Duration::ZERO),
            None => self.stepper.advance_evenly(dt, noise),
        }
    }

    fn alignment(&self) -> Alignment {
        match self.settings.align_ticks {
            _ if self.run.is_tick_polled || self.is_paced_by_ticks() => Alignment::Off,
            Some(true) => Alignment::Full,
            None if self.limiter.pacing() == Pacing::Display => Alignment::Full,
            None if self.run.time_filter.has_settled_on_noise() => Alignment::WithinNoise,
            Some(false) | None => Alignment::Off,
        }
    }

    /// The frame's next tick, if one is due. Commands from handles apply first.
    ///
    /// `now` is the clock's reading. It serves only to measure how long this frame's ticks have
    /// taken since the first of them, so it need not agree with the frame's timestamp.
    pub fn next_tick(&mut self, now: Duration) -> Option<Step> {
        if self.run.stage != FrameStage::Ticking {
            return None;
        }
        self.apply_commands();
        let step = self.take_step(now);
        match step {
            Some(step) => {
                self.run.frame.steps += 1;
                self.run.ledger.simulated += step.span();
            }
            None => self.run.stage = FrameStage::TicksDone,
        }
        step
    }

    fn take_step(&mut self, now: Duration) -> Option<Step> {
        if !self.has_step() {
            return None;
        }
        let spent = now.saturating_sub(*self.run.ticks_began.get_or_insert(now));
        let drop_cause = if self.is_at_max_steps() {
            Some(DropCause::MaxSteps)
        } else {
            (spent >= self.settings.tick_budget.unwrap_or(self.clamp))
                .then_some(DropCause::SlowTicks)
        };
        match (self.state(), drop_cause) {
            (State::Running, None) => self.stepper.next_step(),
            (State::Running, Some(cause)) => {
                let lost = self.discard_steps();
                self.drop_time(lost, cause);
                None
            }
            (_, None) => {
                self.run.single_steps -= 1;
                let step =
                    self.stepper.force_step(self.frame_cap().unwrap_or(Rate::HZ_60).period());
                self.run.ledger.gained_ns += to_nanos(step.span());
                Some(step)
            }
            // Single steps are not lost: they wait for the next frame.
            (_, Some(_)) => None,
        }
    }

    /// Whether the open frame has another tick to hand out. [`next_tick`](Self::next_tick) may
    /// still withhold it, if a command arrives or the frame's ticks have taken too long.
    pub fn is_tick_due(&self) -> bool {
        self.run.stage == FrameStage::Ticking && self.has_step() && !self.is_at_max_steps()
    }

    fn has_step(&self) -> bool {
        self.run.single_steps > 0 || (self.state() == State::Running && self.stepper.is_due())
    }

    fn is_at_max_steps(&self) -> bool {
        self.settings.max_steps.is_some_and(|max| self.run.frame.steps >= max.into())
    }

    /// The open frame as it stands, or else the last one.
    pub fn frame(&self) -> Frame {
        let (state, frame) = (self.state(), self.run.frame);
        let duration = if state == State::Paused { Duration::ZERO } else { frame.duration };
        Frame { duration, moment: self.moment(), state, speed: self.speed(), ..frame }
    }

    /// Ends the frame, and returns its result. Ticks that were due and not taken are dropped.
    /// With no frame open, this changes nothing.
    pub fn end_frame(&mut self) -> Frame {
        if self.run.stage == FrameStage::Ticking && self.state() == State::Running {
            let cause =
                if self.is_at_max_steps() { DropCause::MaxSteps } else { DropCause::FrameEnded };
            let lost = self.discard_steps();
            self.drop_time(lost, cause);
        }
        if self.run.stage != FrameStage::BetweenFrames {
            self.run.gap_is_frozen = self.scaled_speed() == Speed::ZERO;
            let run = &mut self.run;
            run.stage = FrameStage::BetweenFrames;
            run.is_tick_polled = false;
            run.gap_is_paused = self.state_machine.state == State::Paused;
            run.pause_is_counted = false;
            if let Some(overloaded) = run.overload.observe(run.frame.length, run.fell_behind) {
                self.endpoint.publish(Event::OverloadChanged(overloaded));
            }
            self.pace_by_ticks();
        }
        self.frame()
    }

    /// While paused, counts the time up to `now` as paused, with no frame. Otherwise does nothing.
    ///
    /// Call it just before a resume or a stop that ends a gap without frames, as when a hidden
    /// window shows again. The next frame is then an ordinary one that starts at `now`, and the
    /// gap does not look like one very long frame.
    pub fn skip_to(&mut self, now: Duration) {
        if self.state() != State::Paused {
            return;
        }
        self.end_frame();
        let length =
            self.run.time_filter.measure(now, false).map_or(Duration::ZERO, |gap| gap.length);
        self.run.ledger.elapsed += length;
        self.run.ledger.paused += length;
        self.run.pause_is_counted = true;
        self.limiter.restart(now);
    }

    /// Removes the due steps from the stepper and the open frame. The caller adds the returned time
    /// to the ledger.
    pub(super) fn discard_steps(&mut self) -> Duration {
        if !self.stepper.is_due() {
            return Duration::ZERO;
        }
        let lost = self.stepper.discard();
        if self.run.stage != FrameStage::BetweenFrames {
            self.run.frame.duration = self.run.frame.duration.saturating_sub(lost);
            self.run.last_game_time = self.run.frame.duration;
        }
        lost
    }

    fn drop_time(&mut self, amount: Duration, cause: DropCause) {
        if amount.is_zero() {
            return;
        }
        self.run.ledger.dropped += amount;
        self.run.frame.dropped += amount;
        self.run.fell_behind = true;
        self.run.rounding_differs = true;
        self.endpoint.publish(Event::TimeDropped { amount, cause });
    }
}
