//! Recordings: the loop's decisions, frame by frame. `docs/formats.md` describes the bytes.

mod block;
mod reader;
#[cfg(test)]
mod tests;
mod wire;
mod writer;

use std::time::Duration;

use evenstep_input::Input;
use evenstep_loop::Step;

use crate::Setup;
use crate::session::{Settings, Status};

pub(crate) use reader::Reader;
pub(crate) use writer::Writer;

/// What a replay needs to build the same game.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Header {
    pub(crate) app: String,
    pub(crate) game_version: String,
    pub(crate) engine_version: String,
    pub(crate) setup: Setup,
    pub(crate) settings: Settings,
}

/// One frame, but for its ticks.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FrameRecord {
    /// Unclamped.
    pub(crate) length: Duration,
    /// The window was hidden for some of it, so its length says nothing about performance.
    pub(crate) unseen: bool,
    /// `None` if a tick panicked before the update.
    pub(crate) update: Option<UpdateRecord>,
    /// The short checksum after the update.
    pub(crate) check: Option<u32>,
    /// How things stood at the end of the frame.
    pub(crate) status: Status,
}

/// All that `update` sees, but for its input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct UpdateRecord {
    pub(crate) dt: Duration,
    pub(crate) real_dt: Duration,
    pub(crate) settings: Settings,
}

/// One tick, as the reader gives it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TickRecord<'a> {
    pub(crate) step: Step,
    pub(crate) input: &'a Input,
    /// The short checksum after the tick.
    pub(crate) check: Option<u32>,
}

/// How a run ended. A recording that was cut off has none.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ending {
    /// `None` if the game has no checksum, or panicked.
    pub(crate) checksum: Option<u64>,
    pub(crate) status: Status,
}

/// The half of a checksum that is stored for each tick. A difference slips past it once in four
/// billion ticks, and is then caught by the next.
pub(crate) fn short(checksum: u64) -> u32 {
    checksum as u32
}
