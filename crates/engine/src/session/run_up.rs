//! The start of a run that nobody sees, and what the limits count after it.

use super::Session;
use super::limits::{Limits, Progress};
use crate::game::{Error, Request};
use crate::source::{ROUNDING, Source};

/// Where a run-up ends.
#[derive(Clone, Copy)]
pub(crate) enum RunUp {
    /// A live run completes the frame that reaches the tick, unless it must stop exactly there.
    Tick {
        tick: u64,
        is_exact: bool,
    },
    /// In a replay, the start of the recorded frame of this number.
    Frame(u64),
    TakeOver,
}

impl Session {
    /// A replay then skips, and a live run takes frames from any clock. The limits on frames and time
    /// count the run-up only if `is_counted`.
    pub(crate) fn begin_run_up(&mut self, goal: RunUp, is_counted: bool) -> Result<(), Error> {
        self.shown_from.take_if(|_| !is_counted);
        match (&mut self.source, goal) {
            (Source::Live(live), RunUp::Tick { tick, is_exact }) => {
                live.barrier = is_exact.then_some(tick);
                self.run_up_to = Some(tick);
            }
            (Source::Replay(_), RunUp::Tick { tick, .. }) => self.seek(tick)?,
            (Source::Replay(replay), RunUp::Frame(frame)) => {
                replay.end_skip_at_frame(frame);
                self.show_in_replay(u64::MAX);
            }
            (_, RunUp::Frame(_) | RunUp::TakeOver) => self.show_in_replay(u64::MAX),
        }
        Ok(())
    }

    /// From here, frames come from the host's own clock.
    pub(crate) fn end_run_up(&mut self) {
        let elapsed = self.status().ledger.elapsed;
        self.shown_from.get_or_insert(Progress { frames: self.meter.frames, elapsed });
        self.unrecorded.elapsed += ROUNDING;
        self.run_up_to = None;
        self.meter.tracer.reset();
        if let Source::Live(live) = &mut self.source {
            live.barrier = None;
            if self.timestamp.take().is_some() {
                live.change_clock(&mut self.transport.game_loop);
            }
        }
    }

    /// Pauses for the user, who then has the controls.
    pub(crate) fn pause(&mut self) {
        self.transport.request(Request::Pause);
        self.viewer.iter_mut().for_each(|viewer| viewer.is_engaged = true);
    }

    /// Frames and time count the timeline since `--from`, and the time that a replay stood still.
    pub(super) fn is_limit_reached(&self) -> bool {
        let is_undone = self.source.replay().is_some_and(|replay| replay.is_on_undone_pass());
        let limits = Limits { ticks: self.limits.ticks.filter(|_| !is_undone), ..self.limits };
        let Some(start) = self.shown_from else {
            return limits.ticks.is_some_and(|limit| self.ticks() >= limit);
        };
        let frames = self.meter.frames - start.frames + self.unrecorded.frames;
        let elapsed = self.status().ledger.elapsed.saturating_sub(start.elapsed);
        limits.is_reached(self.ticks(), frames, elapsed + self.unrecorded.elapsed)
    }
}
