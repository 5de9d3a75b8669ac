//! Playing at once up to a tick, and stopping just before it.

use std::mem;

use super::playhead::PlayUntil;
use super::{Replay, ReplayCursor};
use crate::game::Error;

/// Where a replay ends, to be taken over: before this tick, once so many more seeks have passed.
#[derive(Clone, Copy)]
pub(crate) struct TakeOverPoint {
    pub(crate) tick: u64,
    pub(crate) seeks: u64,
}

impl Replay {
    /// Plays at once up to where the recording first reaches this tick, or stops doing so.
    pub(crate) fn skip_to(&mut self, tick: Option<u64>) {
        if mem::replace(&mut self.skip_to, tick).is_some() {
            self.play_until = PlayUntil::Here;
            self.catch_up();
        }
    }

    /// Has the next skip end just before the frame of this number.
    pub(crate) fn end_skip_at_frame(&mut self, frame: u64) {
        self.skip_to_frame = Some(frame);
    }

    /// It is true once, when that frame has been read and nothing of it has run.
    pub(super) fn has_read_skips_frame(&mut self) -> bool {
        self.skip_to_frame.take_if(|frame| self.frames_read > *frame).is_some()
    }

    /// At the end of the recording, the error if it lacks that frame.
    pub(crate) fn missed_frame(&self) -> Option<Error> {
        let (path, count) = (self.path.display(), self.frames_read);
        let frame = self.skip_to_frame.filter(|&frame| frame > count)?;
        Some(Error::setting(format!("frame {frame} is past the end of {path}, which has {count}")))
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.skip_to.is_some()
    }

    /// The tick at which it is to be taken over, unless a key or a test does so first.
    pub(crate) fn take_over_tick(&self) -> Option<u64> {
        self.take_over.map(|point| point.tick)
    }

    /// Whether it is time to take over.
    pub(crate) fn is_at_last_tick(&self) -> bool {
        !self.is_on_undone_pass() && self.is_just_before(self.take_over_tick())
    }

    /// Whether a rewind is still to come before the take-over.
    pub(crate) fn is_on_undone_pass(&self) -> bool {
        self.take_over.is_some_and(|point| point.seeks > 0)
    }

    /// Whether this tick has been reached, and all that comes before the next move has run.
    pub(super) fn is_just_before(&self, tick: Option<u64>) -> bool {
        tick.is_some_and(|tick| self.reader.position() >= tick)
            && match self.cursor {
                ReplayCursor::Ended => false,
                ReplayCursor::BeforeEnd | ReplayCursor::Finished => true,
                _ => self.ticks_run < self.frame.ticks || self.has_seek(),
            }
    }
}
