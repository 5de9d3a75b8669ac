//! A replay as a player: skipping ahead, looking back, and its end.
//!
//! The recording is read once, forwards, and its sinks see each entry once. To look back, the playhead
//! is held, and the game moves through its history until it is where it left off.

use std::time::Duration;

use evenstep_loop::State;

use super::Session;
use crate::game::{Direction, Error, Request};
use crate::history::{Bookmark, PastFrame};
use crate::source::{Replay, Source, sample};

/// A look at the part of a replay that has already run.
pub(super) struct Review {
    /// Where the recording goes on.
    left_at: Bookmark,
    left_tick: u64,
    /// The frame that is playing, how far into it, and the alpha at its start.
    frame: Option<PastFrame>,
    playhead: Duration,
    start_alpha: f32,
}

impl Session {
    pub(crate) fn is_skipping(&self) -> bool {
        self.source.replay().is_some_and(|replay| replay.is_skipping()) && !self.is_over()
    }

    /// Does what the viewer has asked for, before any more of the recording runs.
    pub(super) fn begin_replay_frame(&mut self, now: Duration) {
        let is_standing = self.transport.is_halted() || self.travel.review.is_some();
        if is_standing && !self.frame_time.is_zero() {
            self.unrecorded.frames += 1;
            self.unrecorded.elapsed += self.frame_time;
        }
        let was_reviewing = self.travel.review.is_some();
        if let Some(viewer) = &mut self.viewer {
            let speed = self.transport.game_loop.speed();
            let is_rewinding = viewer.read_keys(&self.keys.replay, speed, self.frame_time);
            if let Err(error) = self.apply_gestures(is_rewinding) {
                self.fail(error);
            }
        }
        if self.transport.is_running() && was_reviewing {
            self.play_review();
        }
        // A handle's single steps.
        while self.travel.review.is_some()
            && self.transport.game_loop.state() == State::Paused
            && self.transport.game_loop.next_tick(now).is_some()
        {
            self.show_in_replay(self.ticks() + 1);
            self.travel.reviewed_ticks += 1;
        }
        if self.is_skipping() {
            self.meter.tracer.abandon_frame();
        }
    }

    pub(super) fn end_replay_frame(&mut self) {
        let Some(replay) = self.source.replay() else { return };
        if replay.is_at_last_tick() && !replay.is_held {
            return self.take_over().unwrap_or_else(|error| self.fail(error));
        }
        let is_at_end = replay.is_finished() && !replay.is_held;
        if let Some(tick) = self.seeking_to.take_if(|_| !replay.is_skipping()) {
            // A seek of the recording's own can jump over it.
            if self.ticks() > tick {
                self.show_in_replay(tick);
            }
        } else if is_at_end && self.transport.is_running() {
            self.stop_or_pause();
        }
    }

    /// The recording has no more.
    pub(super) fn reach_end(&mut self) -> Result<(), Error> {
        let replay = self.source.replay();
        if let Some(error) = replay.and_then(Replay::missed_frame) {
            return Err(error);
        }
        let planned = replay.and_then(Replay::take_over_tick);
        match self.seeking_to.filter(|_| self.must_arrive).or(planned) {
            Some(tick) if tick > self.furthest_tick => {
                return Err(self.past_the_end(tick, self.furthest_tick));
            }
            Some(tick) if tick > self.ticks() => {
                let cause =
                    "a rewind undid it, and the rest of the recording does not reach it again";
                return Err(Error::setting(format!("cannot go to tick {tick}: {cause}")));
            }
            _ => {}
        }
        if self.seeking_to.is_none() {
            self.stop_or_pause();
        }
        Ok(())
    }

    /// Someone who has used the controls is not done with the recording just because it has ended.
    fn stop_or_pause(&mut self) {
        let stays = self.viewer.as_ref().is_some_and(|viewer| viewer.is_engaged);
        self.transport.request(if stays { Request::Pause } else { Request::Stop });
    }

    /// Goes back along the way that the game came, or forward along the recording.
    pub(super) fn show_in_replay(&mut self, tick: u64) {
        let Source::Replay(replay) = &mut self.source else { return };
        let left_tick = self.travel.review.as_ref().map_or(self.sim.ticks(), |it| it.left_tick);
        self.seeking_to = (tick >= left_tick).then_some(tick);
        self.must_arrive = false;
        replay.skip_to(self.seeking_to);
        if self.seeking_to.is_some() {
            return self.end_review();
        }
        let Some(history) = &mut self.history else { return };
        replay.is_held = true;
        let left_at = self.travel.review.as_ref().map_or(history.here(), |it| it.left_at);
        history.go_to(&mut self.sim, history.find(tick).min(left_at));
        let (frame, start_alpha) = (history.frame_ahead(), self.sim.position.moment().alpha());
        self.sim.position.set_direction(Direction::Forward);
        let playhead = Duration::ZERO;
        self.travel.review = Some(Review { left_at, left_tick, frame, playhead, start_alpha });
        self.travel.alpha = None;
    }

    /// Puts the game back where the recording goes on.
    fn end_review(&mut self) {
        if let (Some(review), Some(history)) = (self.travel.review.take(), &mut self.history) {
            history.go_to(&mut self.sim, review.left_at);
        }
        if let Source::Replay(replay) = &mut self.source {
            replay.is_held = false;
        }
        self.travel.alpha = None;
    }

    /// Plays the host's frame from the history, at the pace at which it was recorded.
    fn play_review(&mut self) {
        let by = self.review_length().unwrap_or(self.scaled_frame_time());
        let ticks_before = self.ticks();
        let (Some(review), Some(history)) = (&mut self.travel.review, &mut self.history) else {
            return;
        };
        review.playhead = review.playhead.saturating_add(by);
        let is_back = loop {
            let Some(frame) = review.frame.filter(|frame| frame.end <= review.left_at) else {
                history.play_to(&mut self.sim, review.left_at);
                break true;
            };
            if review.playhead < frame.length {
                let is_fixed = self.source.status().settings.tick_rate.is_some();
                let alphas = is_fixed.then_some((review.start_alpha, frame.alpha));
                let at =
                    sample(frame.ticks, alphas, review.playhead.div_duration_f64(frame.length));
                let alpha = if review.playhead.is_zero() { review.start_alpha } else { at.alpha };
                history.play_to(&mut self.sim, frame.after_ticks(at.ticks));
                self.travel.alpha = Some(alpha);
                break false;
            }
            history.play_to(&mut self.sim, frame.end);
            review.playhead -= frame.length;
            review.start_alpha = frame.alpha;
            review.frame = history.frame_ahead();
        };
        if is_back {
            self.end_review();
        }
        self.travel.reviewed_ticks += self.ticks().saturating_sub(ticks_before);
    }

    /// In a review at normal speed, the rest of the recorded frame.
    pub(super) fn review_length(&self) -> Option<Duration> {
        let review = self.travel.review.as_ref()?;
        let is_as_recorded = self.source.replay()?.is_frame_for_frame(&self.transport.game_loop);
        is_as_recorded.then_some(review.frame?.length.saturating_sub(review.playhead))
    }
}
