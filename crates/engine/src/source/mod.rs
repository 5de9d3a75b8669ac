//! Where a run's ticks come from: live input, or a recording.
//!
//! A source yields one entry at a time, because a tick can pause or stop the loop. It borrows the
//! transport's `Loop`, which says how much may run.

mod latch;
mod live;
mod replay;

use std::time::Duration;

use evenstep_loop::Loop;
use evenstep_time::Timestamp;

use crate::game::{Error, Status};
use crate::timeline::Entry;

pub(crate) use latch::{event_in, without_dead_zone};
pub(crate) use live::{Live, LiveInput};
pub(crate) use replay::{MAX_FRAME_TIME, Playback, Replay, TakeOverPoint, sample};

/// Frames of one rate differ by a nanosecond, in a pattern that starts with their clock. An instant of
/// one clock that is this near to another's counts as reached.
pub(crate) const ROUNDING: Duration = Duration::from_nanos(16);

/// Yields a run's timeline.
pub(crate) enum Source {
    /// The timeline is still being decided.
    Live(Box<Live>),
    /// It already holds the effects of the game's requests and of the player's input.
    Replay(Box<Replay>),
}

impl Source {
    /// Begins the host's frame at `at`. Returns false for the first timestamp, which only starts
    /// the clock. `hidden` is whether the window was hidden at any time since the last frame.
    pub(crate) fn begin_frame(
        &mut self,
        game_loop: &mut Loop,
        at: Timestamp,
        hidden: bool,
    ) -> bool {
        match self {
            Self::Live(live) => live.begin_frame(game_loop, at, hidden),
            Self::Replay(replay) => replay.begin_frame(game_loop, at),
        }
    }

    /// The next entry that is due in the host's frame. `now` bounds how long its ticks may take.
    pub(crate) fn next(
        &mut self,
        game_loop: &mut Loop,
        now: Duration,
    ) -> Result<Option<Entry<'_>>, Error> {
        match self {
            Self::Live(live) => Ok(live.next(game_loop, now)),
            Self::Replay(replay) => replay.next(game_loop, now),
        }
    }

    /// Brings the status up to date at the end of the run, which may be in the middle of a frame.
    pub(crate) fn finish(&mut self, game_loop: &Loop) {
        match self {
            Self::Live(live) => live.update_status(game_loop),
            Self::Replay(replay) => replay.finish(game_loop),
        }
    }

    /// The status at the end of the host's last frame.
    pub(crate) fn status(&self) -> &Status {
        match self {
            Self::Live(live) => live.status(),
            Self::Replay(replay) => replay.status(),
        }
    }

    pub(crate) fn is_live(&self) -> bool {
        matches!(self, Self::Live(_))
    }

    pub(crate) fn live_mut(&mut self) -> Option<&mut Live> {
        match self {
            Self::Live(live) => Some(live),
            Self::Replay(_) => None,
        }
    }

    pub(crate) fn replay(&self) -> Option<&Replay> {
        match self {
            Self::Live(_) => None,
            Self::Replay(replay) => Some(replay),
        }
    }
}
