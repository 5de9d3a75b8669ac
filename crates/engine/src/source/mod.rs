//! Where a run's ticks come from: live input, or a recording.
//!
//! A source yields one entry at a time, because a tick can pause or stop the loop. It borrows the
//! transport's `Loop`, which says how much may run.

mod live;
mod replay;
mod sampling;

use std::time::Duration;

use evenstep_input::{Action, ScriptPlayer};
use evenstep_loop::Loop;
use evenstep_time::Timestamp;

use crate::game::{Error, Status};
use crate::timeline::Entry;

pub(crate) use live::Live;
pub(crate) use replay::{Playback, Replay};

/// Yields a run's timeline.
pub(crate) trait Source {
    /// Begins the host's frame at `at`. Returns false for the first timestamp, which only starts
    /// the clock. `hidden` is whether the window was hidden at any time since the last frame.
    fn begin_frame(&mut self, game_loop: &mut Loop, at: Timestamp, hidden: bool) -> bool;

    /// The next entry that is due in the host's frame. `now` bounds how long its ticks may take.
    fn next(&mut self, game_loop: &mut Loop, now: Duration) -> Result<Option<Entry<'_>>, Error>;

    /// Brings the status up to date at the end of the run, which may be in the middle of a frame.
    fn finish(&mut self, game_loop: &Loop);

    /// The status at the end of the host's last frame.
    fn status(&self) -> &Status;

    /// Whether the timeline is still being decided. If not, it already holds the effects of the
    /// game's requests and of the player's input.
    fn is_live(&self) -> bool;

    /// Takes the input in an action from the host.
    fn input(&mut self, _game_loop: &Loop, _action: Action) {}

    /// The time until the host's next frame, if this source decides it and not the frame cap.
    fn frame_length(&self, _game_loop: &Loop) -> Option<Duration> {
        None
    }

    /// The lines of the input script that have not been played.
    fn script(&self) -> Option<&ScriptPlayer> {
        None
    }
}
