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

use evenstep_loop::Phase;
use evenstep_time::Timestamp;

use super::Session;
use super::meter::Meter;
use crate::game::{Error, Request, Status};
use crate::sim::Sim;
use crate::timeline::{Entry, FrameStart};

/// A frame of the timeline that has started and not ended.
pub(super) struct OpenFrame {
    start: FrameStart,
    ticks_before: u64,
}

impl OpenFrame {
    pub(super) fn count(self, meter: &mut Meter, sim: &Sim, status: &Status) {
        meter.count_frame(self.start, sim.ticks() - self.ticks_before, sim.ticks(), &status.ledger);
    }
}

impl Session {
    /// Begins the host's frame for the timestamp `at`, and returns whether it has more to run. The
    /// first timestamp only starts the clock, though the game can be drawn after it.
    pub(crate) fn begin_frame(&mut self, at: Timestamp, now: Duration) -> bool {
        if self.is_over() {
            return false;
        }
        let hidden = self.transport.was_hidden();
        if self.source.begin_frame(&mut self.transport.game_loop, at, hidden) {
            self.transport.begin_frame();
            if let Some(hitch) = self.meter.begin_frame(now, hidden) {
                self.transport.game_loop.report_hitch(hitch);
            }
        } else {
            self.meter.start(now);
        }
        self.continue_frame(now)
    }

    /// Runs the next part of the host's frame, and returns whether there may be more.
    pub(crate) fn continue_frame(&mut self, now: Duration) -> bool {
        let has_more = self.run_entries(now).unwrap_or_else(|error| {
            // The game's own failure comes first, since a checksum that differs is then only a result.
            self.take_game_failure();
            self.fail(error);
            false
        });
        if !has_more {
            self.sim.set_alpha(self.source.status().alpha);
            self.stop_if_due();
        }
        has_more
    }

    /// Runs entries up to the end of the input phase or of a tick. Returns false if the source has no
    /// more that are due.
    fn run_entries(&mut self, now: Duration) -> Result<bool, Error> {
        let is_live = self.source.is_live();
        loop {
            // An entry is large, so it is used in place.
            let next = self.source.next(&mut self.transport.game_loop, now);
            let Some(entry) = next.as_ref().map_err(Error::clone)? else { return Ok(false) };
            self.sinks.iter_mut().try_for_each(|sink| sink.before(entry))?;
            match *entry {
                Entry::FrameStart(start) => {
                    self.open_frame = Some(OpenFrame { start, ticks_before: self.sim.ticks() });
                }
                Entry::Tick { step, input, .. } => {
                    self.meter.begin_tick(now);
                    self.sim.tick(step, input);
                }
                Entry::Update { timing, input } => {
                    self.meter.begin_phase(Phase::Update, now);
                    if let Some(keys) = &mut self.keys {
                        keys.apply(input, timing.settings.speed, &mut self.sim.control);
                    }
                    self.sim.update(timing, input);
                }
                Entry::Action(action) => self.transport.act(action),
                Entry::FrameEnd { status, .. } => {
                    if let Some(frame) = self.open_frame.take() {
                        frame.count(&mut self.meter, &self.sim, status);
                    }
                }
                Entry::End(_) => self.transport.request(Request::Stop),
            }
            for sink in &mut self.sinks {
                sink.after(entry, &self.sim, &mut self.effects)?;
            }
            // A replay drops the game's requests, because their effects are in the recording.
            for request in self.sim.control.requests.drain(..).filter(|_| is_live) {
                self.transport.request(request);
            }
            match entry {
                Entry::FrameStart(_) | Entry::Tick { .. } => {
                    self.stop_if_due();
                    return Ok(true);
                }
                Entry::FrameEnd { .. } => self.stop_if_due(),
                _ => {}
            }
        }
    }

    /// Ends the run if the game has failed, or a limit is reached.
    fn stop_if_due(&mut self) {
        self.take_game_failure();
        let elapsed = self.source.status().ledger.elapsed;
        if self.limits.is_reached(self.sim.ticks(), self.meter.frames, elapsed) {
            self.stop();
        }
    }
}
