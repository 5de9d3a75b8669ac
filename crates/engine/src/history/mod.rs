//! The way that the game came, so that it can go back.
//!
//! ```text
//! keyframes   K               K        K     K   K K K
//! log         ├──────────────────────────────────────┼╌╌╌╌╌╌┤
//!             first tick                        cursor      last tick
//! ```
//!
//! The log holds what every tick and update saw. Any place in it is reached by restoring the keyframe
//! before it and running on. What lies after the cursor is kept until something new runs.

mod keyframes;
mod log;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use evenstep_input::Input;
use tracing::trace_span;

use crate::TARGET;
use crate::game::{Amendment, LoopSettings};
use crate::sim::{Cloner, Sim};
use crate::timeline::Entry;

use keyframes::Keyframes;
use log::{Cursor, Log, Outline};

/// The records between keyframes as the game runs: a quarter of a second at 60 FPS.
const KEYFRAME_INTERVAL: u64 = 48;
/// The fewest records between the keyframes that a seek leaves on its way.
const MIN_INTERVAL: u64 = 12;
/// The log is forgotten from its start, a section at a time. It keeps this many: 32 MiB.
const SECTIONS: u64 = 4;
const CHUNKS_PER_SECTION: u64 = 128;
const CHUNK_BYTES: usize = 64 << 10;

/// A place in the history. A later one is greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bookmark(u64);

/// The rest of a frame that has run before.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PastFrame {
    start: Bookmark,
    pub(crate) end: Bookmark,
    pub(crate) ticks: u32,
    pub(crate) length: Duration,
    pub(crate) alpha: f32,
}

impl PastFrame {
    pub(crate) fn after_ticks(&self, ticks: u32) -> Bookmark {
        Bookmark(self.start.0 + u64::from(ticks.min(self.ticks)))
    }
}

pub(crate) struct History {
    log: Log,
    keyframes: Keyframes,
    /// Where the game is.
    cursor: Cursor,
    last_tick: u64,
    frame_length: Duration,
    /// Whether the game was changed from outside, in a way that the log does not hold.
    is_edited: bool,
}

impl History {
    pub(crate) fn new(cloner: Cloner, keyframes: usize, sim: &Sim, settings: LoopSettings) -> Self {
        let cursor = Cursor::start(settings);
        Self {
            log: Log::new(CHUNK_BYTES),
            keyframes: Keyframes::new(cloner, keyframes, cursor.clone(), sim),
            cursor,
            last_tick: 0,
            frame_length: Duration::ZERO,
            is_edited: false,
        }
    }

    /// The earliest and the latest tick that can be reached.
    pub(crate) fn first_tick(&self) -> u64 {
        self.keyframes.first().ticks()
    }

    pub(crate) fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Whether a future lies ahead of the game.
    pub(crate) fn is_in_past(&self) -> bool {
        self.cursor.index < self.log.end
    }

    /// What the last tick before the game's place saw.
    pub(crate) fn last_input(&self) -> &Input {
        &self.cursor.tick_input.input
    }

    pub(crate) fn here(&self) -> Bookmark {
        Bookmark(self.cursor.index)
    }

    /// The game is about to be changed from outside.
    pub(crate) fn mark_edited(&mut self) {
        self.is_edited = true;
    }

    /// Takes each entry before it runs.
    pub(crate) fn observe(&mut self, entry: &Entry<'_>, sim: &Sim) {
        match entry {
            Entry::FrameStart(start) => return self.frame_length = start.length,
            Entry::Tick { .. } | Entry::Update { .. } => self.drop_future(sim),
            Entry::FrameEnd { .. } if !self.is_in_past() => {}
            _ => return,
        }
        let starts_section = self.log.make_room(&mut self.cursor)
            && self.cursor.chunk().is_multiple_of(CHUNKS_PER_SECTION);
        let must_keep = mem::take(&mut self.is_edited) || starts_section;
        if must_keep || self.cursor.index - self.keyframes.last().cursor.index >= KEYFRAME_INTERVAL
        {
            self.add_keyframe(sim, must_keep);
        }
        if starts_section {
            // This depends on the entries alone, so a replay can reach all that its run could.
            let first = self.cursor.chunk().saturating_sub((SECTIONS - 1) * CHUNKS_PER_SECTION);
            self.keyframes.retain(|cursor| cursor.chunk() >= first);
            self.log.drop_before(first, &self.keyframes.first().cursor);
        }
        self.log.push(&mut self.cursor, entry, self.frame_length);
        self.last_tick += u64::from(matches!(entry, Entry::Tick { .. }));
    }

    pub(crate) fn drop_future(&mut self, sim: &Sim) {
        if self.is_in_past() {
            self.log.truncate(&self.cursor);
            self.keyframes.retain(|cursor| cursor.index <= self.cursor.index);
            self.last_tick = sim.ticks();
        }
    }

    /// Changes the game where it is, now and whenever it comes here again. That starts a new future.
    pub(crate) fn amend(&mut self, sim: &mut Sim, amendment: Amendment) {
        self.drop_future(sim);
        amendment.apply(sim.game_mut());
        self.log.amend(amendment);
        if self.keyframes.last().cursor.index == self.cursor.index {
            self.add_keyframe(sim, false);
        }
    }

    fn add_keyframe(&mut self, sim: &Sim, is_pinned: bool) {
        let _span = trace_span!(target: TARGET, "keyframe").entered();
        self.keyframes.add(&self.cursor, self.log.end, sim, is_pinned);
    }

    /// The place just before the tick of this number, and so after every update that came first.
    pub(crate) fn find(&self, tick: u64) -> Bookmark {
        let from = self.keyframes.last_where(|keyframe| keyframe.ticks() <= tick);
        let ticks = self.log.outline(&from.cursor);
        let mut ticks = ticks.filter(|(_, record)| matches!(record, Outline::Tick { .. }));
        let to_skip = usize::try_from(tick.saturating_sub(from.ticks())).unwrap_or(usize::MAX);
        Bookmark(ticks.nth(to_skip).map_or(self.log.end, |(index, _)| index))
    }

    /// The ticks that must have run to draw this game time, and the alpha to draw it with.
    pub(crate) fn find_time(&self, time: Duration) -> (u64, f32) {
        let from = self.keyframes.last_where(|it| it.snapshot.position().tick_end() < time);
        let (mut ticks, mut start) = (from.ticks(), from.snapshot.position().tick_end());
        for (_, record) in self.log.outline(&from.cursor) {
            let Outline::Tick { span } = record else { continue };
            if time <= start {
                break;
            }
            ticks += 1;
            if time - start < span {
                return (ticks, (time - start).div_duration_f32(span));
            }
            start += span;
        }
        (ticks, 1.0)
    }

    /// What lies between the game and the end of its frame, if that frame has ended.
    pub(crate) fn frame_ahead(&self) -> Option<PastFrame> {
        let mut ticks = 0;
        self.log.outline(&self.cursor).find_map(|(index, record)| {
            ticks += u32::from(matches!(record, Outline::Tick { .. }));
            let Outline::FrameEnd { length, alpha } = record else { return None };
            Some(PastFrame { start: self.here(), end: Bookmark(index + 1), ticks, length, alpha })
        })
    }

    /// Makes the game as it was at that place. What it asks for on the way has no effect.
    pub(crate) fn go_to(&mut self, sim: &mut Sim, Bookmark(goal): Bookmark) {
        if mem::take(&mut self.is_edited) {
            self.add_keyframe(sim, true);
        }
        let _span = trace_span!(target: TARGET, "seek").entered();
        let goal = goal.min(self.log.end);
        let (fullscreen, failure) = (sim.control.window.fullscreen, sim.control.failure.take());
        let from = self.keyframes.last_where(|keyframe| keyframe.cursor.index <= goal);
        let mut last_kept = from.cursor.index;
        if !(from.cursor.index..=goal).contains(&self.cursor.index) {
            sim.restore(&self.keyframes.cloner, &from.snapshot);
            self.cursor.clone_from(&from.cursor);
        }
        sim.set_rerun(true);
        while self.cursor.index < goal {
            // One at each halving of the way that is left makes the next steps back cheap.
            let left = goal - self.cursor.index;
            if self.cursor.index - last_kept >= left.max(MIN_INTERVAL) {
                self.add_keyframe(sim, false);
                last_kept = self.cursor.index;
            }
            self.log.run_next(&mut self.cursor, sim);
        }
        sim.position.release_time();
        sim.control.window.fullscreen = fullscreen;
        sim.control.failure = failure;
    }

    /// The same for a place just ahead, with the sounds on the way there.
    pub(crate) fn play_to(&mut self, sim: &mut Sim, goal: Bookmark) {
        let (fullscreen, failure) = (sim.control.window.fullscreen, sim.control.failure.take());
        sim.set_rerun(false);
        while !self.is_edited && self.cursor.index < goal.0.min(self.log.end) {
            self.log.run_next(&mut self.cursor, sim);
        }
        sim.control.window.fullscreen = fullscreen;
        sim.control.failure = failure;
        self.go_to(sim, goal);
    }
}
