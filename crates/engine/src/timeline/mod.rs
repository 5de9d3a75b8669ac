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
//! its `finish`. A frame has no `Update` if one of its ticks panicked. An `Action` can come anywhere
//! in a frame.

use std::time::Duration;

use evenstep_input::{Action, Input};
use evenstep_loop::Step;

use crate::game::{LoopSettings, Setup, Status, UpdateTiming};

/// What is needed to build the same game again.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Header {
    pub(crate) app: String,
    pub(crate) game_version: String,
    pub(crate) engine_version: String,
    pub(crate) setup: Setup,
    pub(crate) settings: LoopSettings,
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
pub(crate) struct ShortChecksum(pub(crate) u32);

impl From<u64> for ShortChecksum {
    fn from(checksum: u64) -> Self {
        Self(checksum as u32)
    }
}
