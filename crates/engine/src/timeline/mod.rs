//! What a run consists of, as plain data.
//!
//! A source yields entries, the session runs them, and sinks observe them. Live or replayed, the
//! order is:
//!
//! ```text
//! ( FrameStart  Tick*  Update  FrameEnd )*  End?
//! ```
//!
//! Only a recording that is played to its end has an `End`, so a sink learns of the end of a run from
//! its `finish`. A frame has no `Update` if one of its ticks panicked, or if the game was
//! being looked at in its past. An `Action` can come anywhere in a frame, and a `Seek` anywhere at all.

mod marks;

use std::time::Duration;

use evenstep_input::{Action, Input};
use evenstep_loop::Step;

use crate::game::{Checksum, LoopSettings, Setup, Status, UpdateTiming};

pub(crate) use marks::Marks;

/// What is needed to build the same game again.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Header {
    pub(crate) app: String,
    pub(crate) game_version: String,
    pub(crate) engine_version: String,
    pub(crate) setup: Setup,
    pub(crate) settings: LoopSettings,
    /// Whether its input holds actions. It does not if the game had no bindings then.
    pub(crate) has_actions: bool,
}

/// One thing that happens in a run. `expected` is the checksum that the game should have after it,
/// if the source knows one.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Entry<'a> {
    FrameStart(FrameStart),
    Tick {
        step: Step,
        input: &'a Input,
        expected: Option<ShortChecksum>,
    },
    Update {
        timing: UpdateTiming,
        input: &'a Input,
    },
    /// A script's line that is meant for the transport, such as `hide`. Only its effects are
    /// recorded.
    Action(Action),
    /// The game goes to where it was, or would be, just before this tick. The future beyond that is
    /// kept until a tick or an update starts another.
    Seek(u64),
    FrameEnd {
        status: &'a Status,
        expected: Option<ShortChecksum>,
    },
    /// The source has no more frames. If it was cut off, it does not know how the run ended.
    End(Option<&'a Ending>),
}

/// What is known of a frame before it runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct FrameStart {
    /// The real time since the frame before, not clamped.
    pub(crate) length: Duration,
    /// Whether the window was hidden for some of that time. The length then says nothing about
    /// performance.
    pub(crate) hidden: bool,
}

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ending {
    /// `None` if the game has no checksum, or panicked.
    pub(crate) checksum: Option<u64>,
    pub(crate) status: Status,
}

/// The low half of a checksum, which is what each tick and frame store. It misses a difference once
/// in four billion ticks, and the next tick then catches it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ShortChecksum {
    pub(crate) whole: u32,
    /// The low bits of each labelled part's digest, and then zeros. They only explain a difference.
    pub(crate) parts: [u16; Self::MAX_PARTS],
}

impl ShortChecksum {
    pub(crate) const MAX_PARTS: usize = 16;

    /// `None` if nothing was added to `sum`.
    pub(crate) fn of(sum: &Checksum) -> Option<Self> {
        let mut parts = [0; Self::MAX_PARTS];
        for (short, (_, digest)) in parts.iter_mut().zip(sum.parts()) {
            *short = Self::part(digest);
        }
        Some(Self { whole: sum.finish_if_used()? as u32, parts })
    }

    /// The labels of the parts of `sum` that are not among these. A digest covers its label, so the
    /// order of the parts does not matter.
    pub(crate) fn parts_unlike(&self, sum: &Checksum) -> impl Iterator<Item = &'static str> {
        let compared = sum.parts().take(if self.parts[0] == 0 { 0 } else { Self::MAX_PARTS });
        let unlike = compared.filter(|&(_, digest)| !self.parts.contains(&Self::part(digest)));
        unlike.map(|(label, _)| label)
    }

    fn part(digest: u64) -> u16 {
        (digest as u16).max(1)
    }
}
