//! Moving the game to another tick.
//!
//! In a live run a move is an entry of the timeline, and so is recorded. In a replay the recording's
//! own moves are entries too. Those of whoever watches it are not: see `player`.

use std::mem;
use std::time::Duration;

use super::Session;
use super::keys::Gesture;
use super::player::Review;
use crate::game::{Direction, Error, ErrorKind, Request};
use crate::sink::Effect;
use crate::source::{MAX_FRAME_TIME, Source};
use crate::timeline::Entry;

/// What the person at the controls is doing with time.
#[derive(Default)]
pub(super) struct Travel {
    /// Whether a live game is paused in its past, with its future kept.
    is_in_past: bool,
    /// Whether it has been there during this pause.
    pub(super) is_studying: bool,
    /// For a replay that shows its past, in which it can also play.
    pub(super) review: Option<Review>,
    /// While the rewind key is down, the game time that it has reached.
    rewound_to: Option<Duration>,
    /// While that key or the bar is held, whether to resume afterwards.
    resumes: Option<bool>,
    /// The alpha to draw with, if it is not the source's.
    pub(super) alpha: Option<f32>,
    /// The ticks that a review has played.
    pub(super) reviewed_ticks: u64,
}

impl Travel {
    pub(super) fn is_reviewing(&self) -> bool {
        self.is_in_past || self.review.is_some()
    }

    fn is_held(&self) -> bool {
        self.resumes.is_some()
    }

    /// Something new runs, so the game's place is the present.
    pub(super) fn stay_in_present(&mut self) {
        self.is_in_past = false;
        self.alpha = None;
    }
}

impl Session {
    /// Goes back as a game or a script asks, which `who` names. A run that has stopped stays as it is.
    pub(super) fn rewind_live(
        &mut self,
        ticks: u64,
        direction: Direction,
        who: &str,
    ) -> Result<(), Error> {
        if self.history.is_none() {
            return Err(Error::needs_rewind(ErrorKind::Game, who));
        }
        if ticks == 0 || self.is_over() {
            return Ok(());
        }
        self.seek_live(self.ticks().saturating_sub(ticks), direction)
    }

    /// Goes to the tick of the history that is nearest to `tick`.
    pub(super) fn seek_live(&mut self, tick: u64, direction: Direction) -> Result<(), Error> {
        let settings = self.sim.settings;
        if self.move_game(tick, direction) {
            self.transport.seek(self.sim.ticks(), settings, self.sim.settings);
            if let Some((live, history)) = self.source.live_mut().zip(self.history.as_ref()) {
                live.seek(history.last_input());
            }
            self.announce(&Entry::Seek(self.sim.ticks()))?;
        }
        Ok(())
    }

    /// Makes a move that the recording holds.
    pub(super) fn replay_seek(&mut self, tick: u64) -> Result<(), Error> {
        let replay = self.source.replay().expect("only a replay yields seeks");
        let Some(history) = &self.history else {
            let what = format!("{} holds a rewind, which", replay.path().display());
            return Err(Error::needs_rewind(ErrorKind::File, what));
        };
        if !(history.first_tick()..=history.last_tick()).contains(&tick) {
            let cause =
                format!("the recording is damaged: it rewinds to tick {tick}, which it lacks");
            return Err(Error::file(replay.path(), cause));
        }
        let direction = if replay.is_among_ticks() { Direction::Reverse } else { Direction::Back };
        self.move_game(tick, direction);
        self.announce(&Entry::Seek(tick))
    }

    /// Returns whether the game was elsewhere.
    fn move_game(&mut self, tick: u64, direction: Direction) -> bool {
        let Some(history) = &mut self.history else { return false };
        let (goal, from) = (history.find(tick), self.sim.ticks());
        let is_move = goal != history.here();
        let amendment = self.sim.amendment.take().filter(|_| direction == Direction::Reverse);
        if is_move {
            if direction == Direction::Reverse {
                self.sim.soundtrack.silence_last_tick();
            }
            history.go_to(&mut self.sim, goal);
            if let Some(amendment) = amendment {
                history.amend(&mut self.sim, amendment);
            }
            let went_back = self.sim.ticks() < from;
            self.sim.position.set_direction(if went_back { direction } else { Direction::Forward });
        }
        is_move
    }

    /// Does what the keys and the timeline bar ask for.
    pub(super) fn apply_gestures(&mut self, is_rewinding: bool) -> Result<(), Error> {
        let mut is_held = is_rewinding;
        if let Some(viewer) = &mut self.viewer {
            is_held |= viewer.take_gestures(&mut self.gestures);
        }
        if self.gestures.is_empty() && !is_held && !self.travel.is_held() {
            return Ok(());
        }
        if is_held && !self.travel.is_held() {
            self.travel.resumes = Some(!self.transport.is_paused_by_user());
            self.transport.request(Request::Pause);
        }
        for gesture in mem::take(&mut self.gestures) {
            self.apply_gesture(gesture)?;
        }
        if is_rewinding {
            self.run_backwards()?;
        } else {
            self.travel.rewound_to = None;
        }
        if !is_held && self.travel.resumes.take() == Some(true) {
            self.transport.request(Request::Resume);
        }
        // Back in the present, the game's own buttons work again.
        self.travel.is_in_past &= self.history.as_ref().is_some_and(|it| it.is_in_past());
        Ok(())
    }

    fn apply_gesture(&mut self, gesture: Gesture) -> Result<(), Error> {
        match gesture {
            Gesture::Loop(Request::Step) if self.travel.is_reviewing() => {
                if !self.transport.is_running() {
                    self.show(self.ticks() + 1)?;
                }
            }
            Gesture::Loop(request) => self.transport.request(request),
            Gesture::TogglePanel => self.painter.shows_panel ^= true,
            Gesture::ToggleFullscreen => self.sim.control.window.fullscreen ^= true,
            Gesture::Dump => self.effects.push(Effect::Dump),
            Gesture::StepBack => {
                self.transport.request(Request::Pause);
                self.show(self.ticks().saturating_sub(1))?;
            }
            Gesture::TakeOver => self.take_over()?,
            Gesture::Scrub(tick) => self.show(tick)?,
        }
        Ok(())
    }

    /// How far the host's frame moves through the history, at the user's speed.
    pub(super) fn scaled_frame_time(&self) -> Duration {
        self.transport.game_loop.speed().scale(self.frame_time.min(MAX_FRAME_TIME))
    }

    /// One frame of the rewind key: game time goes back as fast as it would go forward.
    fn run_backwards(&mut self) -> Result<(), Error> {
        let Some(history) = &self.history else { return Ok(()) };
        let by = self.scaled_frame_time();
        let drawn = self.sim.position.time().min(self.sim.position.tick_end());
        let time = self.travel.rewound_to.unwrap_or(drawn).saturating_sub(by);
        let (tick, alpha) = history.find_time(time);
        self.show(tick.min(self.ticks()))?;
        self.travel.rewound_to = Some(time);
        self.travel.alpha = Some(alpha);
        Ok(())
    }

    /// Shows the game just before this tick, or as near as can be, and keeps its future.
    pub(super) fn show(&mut self, tick: u64) -> Result<(), Error> {
        if self.is_over() {
            return Ok(());
        }
        // The wait was asked for, so it is no hitch.
        self.meter.tracer.abandon_frame();
        match self.source {
            Source::Live(_) => {
                self.travel.is_in_past = true;
                self.travel.is_studying = true;
                self.seek_live(tick, Direction::Back)
            }
            Source::Replay(_) => {
                self.show_in_replay(tick);
                Ok(())
            }
        }
    }

    /// Moves to exactly this tick, for a test or a flag. In a replay, the session is then skipping if
    /// the tick has not run before.
    pub(crate) fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let here = self.ticks();
        let (first, last) = match &self.history {
            None if tick < here => {
                return Err(Error::needs_rewind(ErrorKind::Setting, "going back"));
            }
            None => (here, here),
            Some(history) => (history.first_tick(), history.last_tick()),
        };
        let last = self.source.replay().map_or(Some(last), |_| self.recording_end);
        let cause = match last {
            _ if self.is_over() => "the run has ended".to_owned(),
            _ if tick < first => format!("the history goes back only to tick {first}"),
            Some(last) if tick > last => return Err(self.past_the_end(tick, last)),
            _ if self.source.is_live() => return self.seek_live(tick, Direction::Back),
            _ => {
                self.show_in_replay(tick);
                self.must_arrive = true;
                return Ok(());
            }
        };
        Err(Error::setting(format!("cannot go to tick {tick}: {cause}")))
    }

    pub(super) fn past_the_end(&self, tick: u64, last: u64) -> Error {
        match self.source.replay() {
            Some(replay) => Error::past_the_end(replay.path(), tick, last),
            None => {
                Error::setting(format!("cannot go to tick {tick}: the run has reached only {last}"))
            }
        }
    }

    /// The earliest tick that the game can go back to.
    pub(crate) fn first_tick(&self) -> u64 {
        self.history.as_ref().map_or(0, |history| history.first_tick())
    }
}
