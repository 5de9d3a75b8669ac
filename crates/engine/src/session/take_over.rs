//! Handing a replay over to live input.

use evenstep_input::{Input, ScriptPlayer};
use evenstep_loop::LoopBuilder;

use super::Session;
use crate::game::{Error, GameSettings, Request};
use crate::sink::Effect;
use crate::source::{Live, ROUNDING, Replay, Source};
use crate::timeline::Entry;

/// What a replay goes on with, if it is taken over.
pub(crate) struct TakeOverPlan {
    pub(crate) game_loop: LoopBuilder,
    pub(crate) script: ScriptPlayer,
}

impl Session {
    /// From here on the run is live. One that already is, or that has ended, stays as it is.
    pub(crate) fn take_over(&mut self) -> Result<(), Error> {
        let is_active = !self.is_over();
        let Some(plan) = self.take_over_plan.take_if(|_| is_active) else { return Ok(()) };
        let was_reviewing = self.travel.review.is_some();
        self.keep_review()?;
        let Source::Replay(replay) = &mut self.source else { return Ok(()) };
        let is_paused = replay.is_in_recorded_pause() && !was_reviewing;
        replay.finish(&self.transport.game_loop);
        let (status, last_input) = (*replay.recorded_status(), replay.last_input().clone());
        if let Some(start) = self.open_frame.take() {
            let end = Entry::FrameEnd { status: &status, expected: None };
            self.history.iter_mut().for_each(|history| history.observe(&end, &self.sim));
            self.meter.count_frame(start);
            self.announce(&end)?;
        }

        let tick = self.ticks();
        self.transport.rebuild(plan.game_loop, status.settings.speed);
        self.transport.seek(tick, GameSettings::default(), self.sim.settings);
        if is_paused {
            // It may be the game's own, with a menu open.
            self.transport.request(Request::Pause);
        }
        let held = self.viewer.as_mut().map_or_else(Input::default, |it| it.hand_over(tick));
        let last_input = self.history.as_ref().map_or(last_input, |it| it.last_input().clone());
        let game_loop = &mut self.transport.game_loop;
        let input = self.controls.live_input(plan.script);
        let live = Live::take_over(input, game_loop, status.ledger, [&last_input, &held]);
        self.source = Source::Live(Box::new(live));
        self.seeking_to = None;
        self.unrecorded.elapsed += ROUNDING;
        self.travel.alpha = None;
        if let Some(at) = self.timestamp {
            self.source.begin_frame(game_loop, at, false);
        }
        Ok(())
    }

    pub(super) fn warn_of_missed_take_over(&mut self) {
        let planned = self.source.replay().and_then(Replay::take_over_tick);
        if let Some(tick) = planned.filter(|&tick| tick != self.ticks() && self.failure.is_none()) {
            let warning = format!("the run ended before it could be taken over at tick {tick}");
            self.effects.push(Effect::Warn(warning));
        }
    }

    /// Makes the place that a review shows the game's own, as a rewind to it would.
    pub(super) fn keep_review(&mut self) -> Result<(), Error> {
        let (Some(_), Some(history)) = (self.travel.review.take(), &mut self.history) else {
            return Ok(());
        };
        let (goal, last_tick) = (history.find(self.sim.ticks()), history.last_tick());
        history.go_to(&mut self.sim, goal);
        if self.source.replay().is_some_and(Replay::is_among_ticks) {
            // A replay takes the first seek after a tick for that tick's own rewind. This one goes nowhere.
            self.announce(&Entry::Seek(last_tick))?;
        }
        self.announce(&Entry::Seek(self.ticks()))
    }
}
