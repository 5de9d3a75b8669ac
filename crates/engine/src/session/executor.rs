//! The one way that a frame runs, live or replayed.
//!
//! ```text
//! let mut more = session.begin_frame(timestamp, clock.now());
//! while more {
//!     more = session.continue_frame(clock.now());
//! }
//! ```
//!
//! Each call runs at most one tick or update. The host reads its clock between them, which times
//! each phase and lets the loop drop ticks that take too long.
//!
//! A frame of the host's is one frame of the timeline, except in a replay that is paused, exported,
//! or at another speed. There it can hold any number of them, or a part of one.

use std::time::Duration;

use evenstep_input::Action;
use evenstep_loop::Phase;
use evenstep_time::Timestamp;

use super::Session;
use super::keys::Gesture;
use super::window::Caller;
use crate::game::{Direction, Error};
use crate::timeline::Entry;

/// While the viewer waits for a far tick, a picture is drawn after this much work.
const SKIP_BUDGET: Duration = Duration::from_millis(30);

/// What is left to do of an entry, once the source has it back.
#[derive(Clone, Copy, PartialEq)]
enum Ran {
    FrameStart,
    Tick,
    Update { is_rewinding: bool },
    Action(Action),
    Seek(u64),
    FrameEnd,
    End,
}

impl Session {
    /// Begins the host's frame for the timestamp `at`, and returns whether it has more to run. The
    /// first timestamp only starts the clock, though the game can be drawn after it.
    pub(crate) fn begin_frame(&mut self, at: Timestamp, now: Duration) -> bool {
        if self.is_over() {
            return false;
        }
        let last = self.timestamp.replace(at);
        self.frame_time = last.map_or(Duration::ZERO, |last| at.time().saturating_sub(last.time()));
        self.frame_began = now;
        let hidden = self.transport.was_hidden();
        let is_frame = self.source.begin_frame(&mut self.transport.game_loop, at, hidden);
        self.trace_frame(now, hidden);
        if is_frame {
            self.transport.begin_frame();
            self.meter.tracer.begin_phase(Phase::Input, now);
        }
        if !self.source.is_live() {
            self.begin_replay_frame(now);
        }
        self.continue_frame(now)
    }

    /// A frame that follows hidden time is never late.
    fn trace_frame(&mut self, now: Duration, hidden: bool) {
        let (tracer, game_loop) = (&mut self.meter.tracer, &self.transport.game_loop);
        if hidden {
            tracer.abandon_frame();
        }
        let hitch = match self.source.replay() {
            None => tracer.begin_frame(game_loop, now),
            Some(replay) => tracer.begin_replayed_frame(game_loop, replay.dropped(), now),
        };
        if hitch.is_some() {
            self.meter.new_hitch = hitch;
            self.mark_hitch();
        }
    }

    /// Runs the next part of the host's frame, and returns whether there may be more.
    pub(crate) fn continue_frame(&mut self, now: Duration) -> bool {
        let has_more = self.run_entries(now).unwrap_or_else(|error| {
            // The game's own failure comes first, since a checksum that differs is then only a result.
            self.take_game_failure();
            self.fail(error);
            false
        });
        let must_draw = self.viewer.is_some()
            && self.is_skipping()
            && now.saturating_sub(self.frame_began) >= SKIP_BUDGET;
        if !has_more || must_draw {
            self.end_host_frame();
        }
        has_more && !must_draw
    }

    pub(super) fn end_host_frame(&mut self) {
        if !self.source.is_live() {
            self.end_replay_frame();
        }
        let alpha = self.travel.alpha.inspect(|_| self.sim.position.release_time());
        self.sim.position.set_alpha(alpha.unwrap_or(self.source.status().alpha));
        self.stop_if_due();
    }

    /// Runs entries up to the end of the input phase or of a tick. Returns false if the source has no
    /// more that are due.
    fn run_entries(&mut self, now: Duration) -> Result<bool, Error> {
        while let Some(ran) = self.run_entry(now)? {
            match ran {
                Ran::FrameStart => self.stop_if_due(),
                Ran::Tick => {
                    self.apply_requests();
                    // Before the rewind, since a replay meets the limit before it meets the seek.
                    self.stop_if_due();
                    self.apply_rewind(Direction::Reverse)?;
                }
                Ran::Update { is_rewinding } => {
                    if self.source.is_live() {
                        self.apply_gestures(is_rewinding)?;
                    } else {
                        self.apply_recorded_gestures();
                    }
                    self.apply_requests();
                    self.apply_rewind(Direction::Back)?;
                }
                Ran::Action(action) => self.apply_action(action)?,
                Ran::Seek(tick) => self.replay_seek(tick)?,
                Ran::FrameEnd => {
                    self.mark_pause();
                    self.stop_if_due();
                }
                Ran::End => self.reach_end()?,
            }
            if matches!(ran, Ran::FrameStart | Ran::Tick) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the source's next entry to the game, and to all that observes it.
    fn run_entry(&mut self, now: Duration) -> Result<Option<Ran>, Error> {
        let (is_live, was_paused) = (self.source.is_live(), self.source.status().settings.paused);
        // An entry is large, so it is used in place.
        let next = self.source.next(&mut self.transport.game_loop, now);
        let Some(entry) = next.as_ref().map_err(Error::clone)? else { return Ok(None) };
        let ran = match *entry {
            Entry::FrameStart(_) => Ran::FrameStart,
            Entry::Tick { step, .. } => {
                self.meter.count_tick();
                self.meter.tracer.begin_tick(step, now);
                self.run_up_to.take_if(|tick| step.number() >= *tick);
                self.travel.stay_in_present();
                Ran::Tick
            }
            Entry::Update { timing, input } => {
                self.meter.tracer.begin_phase(Phase::Update, now);
                let is_studying = is_live && timing.settings.paused && self.travel.is_studying;
                let keys = if is_studying { &self.keys.past } else { &self.keys.live };
                // An update would change the past that is being shown, and so start a new future. In the
                // present, a key that was only borrowed from the game must not do two jobs.
                let is_withheld = is_studying
                    && (self.travel.is_reviewing() || keys.presses_beyond(&self.keys.live, input));
                let is_rewinding = keys.read(input, timing.settings.speed, &mut self.gestures);
                if is_withheld {
                    return Ok(Some(Ran::Update { is_rewinding }));
                }
                self.travel.stay_in_present();
                self.controls.observe(input);
                Ran::Update { is_rewinding }
            }
            Entry::Action(action) => Ran::Action(action),
            Entry::Seek(tick) => return Ok(Some(Ran::Seek(tick))),
            Entry::FrameEnd { .. } => Ran::FrameEnd,
            Entry::End(_) => Ran::End,
        };

        if let Some(history) = &mut self.history {
            let was_in_past = history.is_in_past();
            history.observe(entry, &self.sim);
            if let Some(viewer) = &mut self.viewer
                && is_live
                && was_in_past
                && !history.is_in_past()
            {
                viewer.marks.drop_after(self.sim.ticks());
            }
        }
        self.sinks.iter_mut().try_for_each(|sink| sink.before(entry, &self.sim))?;
        self.sim.set_rerun(self.seeking_to.is_some() || self.run_up_to.is_some());
        match *entry {
            Entry::FrameStart(start) => {
                self.open_frame = Some(start);
                self.travel.is_studying &= was_paused;
                if was_paused {
                    self.sim.position.set_direction(Direction::Forward);
                }
            }
            Entry::Tick { step, input, .. } => {
                self.sim.tick(step, input);
                self.window.apply_requests(&mut self.sim, Caller::Tick);
                self.furthest_tick = self.furthest_tick.max(self.sim.ticks());
            }
            Entry::Update { timing, input } => {
                self.sim.update(timing, input);
                self.window.apply_requests(&mut self.sim, Caller::Update);
            }
            Entry::FrameEnd { .. } => {
                if let Some(start) = self.open_frame.take() {
                    self.meter.count_frame(start);
                }
            }
            Entry::Action(_) | Entry::Seek(_) | Entry::End(_) => {}
        }
        for sink in &mut self.sinks {
            sink.after(entry, &self.sim, &mut self.effects)?;
        }
        Ok(Some(ran))
    }

    /// Shows the sinks an entry that the session made itself, and that has had its effect.
    pub(super) fn announce(&mut self, entry: &Entry<'_>) -> Result<(), Error> {
        self.meter.has_gone_back |= matches!(entry, Entry::Seek(_));
        self.sinks.iter_mut().try_for_each(|sink| {
            sink.before(entry, &self.sim)?;
            sink.after(entry, &self.sim, &mut self.effects)
        })
    }

    /// Does what the game asked for in a tick or an update.
    fn apply_requests(&mut self) {
        if !self.sim.control.side_effects.is_empty() {
            self.apply_side_effects();
        }
        if !self.source.is_live() {
            // Their effects are in the recording.
            self.sim.drop_requests();
        }
        for request in self.sim.control.requests.drain(..) {
            self.transport.request(request);
        }
    }

    fn apply_rewind(&mut self, direction: Direction) -> Result<(), Error> {
        match self.sim.control.rewind.take() {
            Some(ticks) => self.rewind_live(ticks, direction, "`Control::rewind`"),
            None => Ok(()),
        }
    }

    /// Does what a script's line asks of the run.
    pub(super) fn apply_action(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Rewind(ticks) if self.source.is_live() => {
                return self.rewind_live(ticks, Direction::Back, "a script's `rewind`");
            }
            _ => self.transport.act(action),
        }
        Ok(())
    }

    /// Of the keys in a recording, only those for the picture have effects that it does not hold.
    fn apply_recorded_gestures(&mut self) {
        for gesture in self.gestures.drain(..) {
            self.painter.shows_panel ^= gesture == Gesture::TogglePanel;
            self.sim.control.window.fullscreen ^= gesture == Gesture::ToggleFullscreen;
        }
    }

    /// Ends the run if the game has failed, or a limit is reached.
    pub(super) fn stop_if_due(&mut self) {
        self.take_game_failure();
        if self.is_limit_reached() {
            self.stop();
        }
    }
}
