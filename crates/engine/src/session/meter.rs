//! Measuring frames.

use std::collections::BTreeMap;
use std::mem;

use evenstep_loop::{Hitch, Tracer};
use evenstep_time::{DisplayStats, FrameStats, Pacing};

use crate::timeline::FrameStart;

/// Traces the host's frames, and counts the timeline's. So a replay reports the recorded frames, and
/// its own hitches and work.
pub(crate) struct Meter {
    pub(crate) tracer: Tracer,
    /// Whether work is timed on a real clock, and so is worth reporting.
    pub(super) has_real_work: bool,
    /// The latest hitch, until the host takes it.
    pub(crate) new_hitch: Option<Hitch>,
    /// What paces the frames, if they go to a display, and what that has told of them.
    pub(crate) pacing: Option<Pacing>,
    pub(crate) display_stats: Option<DisplayStats>,

    pub(super) frames: u64,
    /// Every tick of the timeline, also those that a rewind has undone, and those of the open frame.
    pub(super) ticks: u64,
    frame_ticks: u64,
    last_frame_ticks: u64,
    pub(super) has_gone_back: bool,
    pub(super) stats: FrameStats,
    pub(super) steps_per_frame: BTreeMap<u64, u64>,
}

/// A place between two frames of the timeline. Its counts only grow, whatever rewinds do.
#[cfg(command_line)]
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Place {
    pub(crate) frames: u64,
    pub(crate) ticks: u64,
    /// Whether there has been a seek, after which a tick's number can mean several places.
    pub(crate) has_gone_back: bool,
}

impl Meter {
    pub(crate) fn new(tracer: Tracer, has_real_work: bool) -> Self {
        Self {
            tracer,
            has_real_work,
            new_hitch: None,
            pacing: None,
            display_stats: None,
            frames: 0,
            ticks: 0,
            frame_ticks: 0,
            last_frame_ticks: 0,
            has_gone_back: false,
            stats: FrameStats::new(),
            steps_per_frame: BTreeMap::new(),
        }
    }

    /// How much of the timeline has run.
    #[cfg(command_line)]
    pub(crate) fn place(&self) -> Place {
        Place { frames: self.frames, ticks: self.ticks, has_gone_back: self.has_gone_back }
    }

    /// Where the last frame that was counted began.
    #[cfg(command_line)]
    pub(crate) fn place_before_last_frame(&self) -> Place {
        let Place { frames, ticks, has_gone_back } = self.place();
        let (frames, ticks) = (frames.saturating_sub(1), ticks - self.last_frame_ticks);
        Place { frames, ticks, has_gone_back }
    }

    pub(super) fn count_tick(&mut self) {
        self.ticks += 1;
        self.frame_ticks += 1;
    }

    pub(super) fn count_frame(&mut self, start: FrameStart) {
        self.frames += 1;
        self.last_frame_ticks = mem::take(&mut self.frame_ticks);
        *self.steps_per_frame.entry(self.last_frame_ticks).or_default() += 1;
        if !start.hidden {
            self.stats.record(start.length);
        }
    }
}
