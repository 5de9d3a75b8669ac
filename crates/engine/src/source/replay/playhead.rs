//! How far a replay has got in time, and what of the recorded frame is due there.

use std::time::Duration;

use evenstep_loop::{Loop, State};
use evenstep_time::Speed;

use super::sampling::{Sample, sample};
use super::{Playback, Replay, ReplayCursor};
use crate::game::Status;
use crate::source::ROUNDING;

/// What to play before asking the loop for more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlayUntil {
    /// Nothing more.
    Here,
    /// All that lies before the playhead.
    Playhead,
    /// The rest of the recorded frame.
    FrameEnd,
    /// All up to the next tick, and that tick: a single step.
    NextTick,
}

/// What is due of the recorded frame.
#[derive(Clone, Copy)]
pub(super) enum Due {
    Tick,
    Seek,
    /// Its update, and then its end.
    End,
}

impl Replay {
    /// Whether each frame of the host's is one frame of the recording.
    pub(crate) fn is_frame_for_frame(&self, game_loop: &Loop) -> bool {
        self.playback == Playback::AsRecorded
            && game_loop.state() == State::Running
            && game_loop.speed() == Speed::NORMAL
    }

    /// The time until the host's next frame, if the recording decides it and not the frame cap.
    pub(crate) fn frame_length(&self, game_loop: &Loop) -> Option<Duration> {
        let rest = self.frame.start.length.saturating_sub(self.playhead);
        let is_playing = !self.is_held && self.skip_to.is_none() && !self.is_finished();
        (is_playing && self.is_frame_for_frame(game_loop)).then_some(rest)
    }

    /// What to play next, as far as the loop's state allows.
    pub(super) fn due(&self, state: State) -> Option<Due> {
        let is_skipping = self.skip_to.is_some() && state.is_active();
        let (ticks, reaches_end) = match self.play_until {
            _ if is_skipping => (self.frame.ticks, true),
            PlayUntil::Here => return None,
            PlayUntil::Playhead => {
                self.sample().map_or((self.frame.ticks, true), |at| (at.ticks, false))
            }
            PlayUntil::FrameEnd | PlayUntil::NextTick => (self.frame.ticks, true),
        };
        let may_play = state == State::Running
            || is_skipping
            || (state.is_active() && self.play_until == PlayUntil::NextTick);
        if self.cursor != ReplayCursor::NotStarted && state.is_active() && self.has_seek() {
            return (may_play || self.play_until == PlayUntil::FrameEnd).then_some(Due::Seek);
        }
        if self.ticks_run < ticks && may_play {
            return Some(Due::Tick);
        }
        // As in a live run, a stop drops the frame's other ticks, and its update still runs.
        let ticks_are_done = self.ticks_run == self.frame.ticks || state == State::Stopped;
        let may_end = may_play || self.cursor == ReplayCursor::Started;
        (reaches_end && ticks_are_done && may_end).then_some(Due::End)
    }

    /// Where the playhead is, unless it is past the frame's end.
    fn sample(&self) -> Option<Sample> {
        let length = self.frame.start.length;
        (self.playhead.saturating_add(ROUNDING) < length).then(|| match self.playhead {
            Duration::ZERO => Sample { ticks: 0, alpha: self.recorded.alpha },
            _ => {
                let Status { alpha, settings, .. } = self.frame.status;
                let alphas = settings.tick_rate.map(|_| (self.recorded.alpha, alpha));
                let lead = if alphas.is_some() { ROUNDING } else { Duration::ZERO };
                sample(self.frame.ticks, alphas, (self.playhead + lead).div_duration_f64(length))
            }
        })
    }

    /// Moves on by the loop's next step. Returns false if it has no more in this frame.
    pub(super) fn take_step(&mut self, game_loop: &mut Loop, now: Duration) -> bool {
        let step = game_loop.next_tick(now);
        let (span, pending) = match (step, game_loop.state()) {
            (Some(_), State::Paused) => {
                self.play_until = PlayUntil::NextTick;
                return true;
            }
            (Some(step), _) => (step.span(), self.pending_played.saturating_sub(step.span())),
            (None, State::Running) => (Duration::ZERO, game_loop.stepper().pending()),
            (None, _) => return false,
        };
        let advance = (span + pending).saturating_sub(self.pending_played);
        self.pending_played = pending;
        if step.is_none() && advance.is_zero() {
            return false;
        }
        self.play_until = PlayUntil::Playhead;
        self.playhead = self.playhead.saturating_add(advance);
        true
    }

    /// Moves the playhead up to the last tick that ran.
    pub(super) fn catch_up(&mut self) {
        let tick_time = (self.frame.start.length * self.ticks_run).checked_div(self.frame.ticks);
        self.playhead = self.playhead.max(tick_time.unwrap_or_default());
    }

    /// Ends the host's frame, and moves the drawing to the playhead.
    pub(super) fn end_host_frame(&mut self, game_loop: &mut Loop) {
        game_loop.end_frame();
        // A run that stops between two recorded frames ends on the first, whatever the playhead.
        let is_left_out =
            game_loop.state() == State::Stopped && self.cursor == ReplayCursor::NotStarted;
        let sample =
            self.sample().filter(|_| self.play_until == PlayUntil::Playhead && !is_left_out);
        // A single step can have run a tick that the playhead has not reached yet.
        if let Some(at) = sample.filter(|at| at.ticks >= self.ticks_run) {
            self.status.alpha = at.alpha;
        }
        self.show_pause(game_loop);
    }
}
