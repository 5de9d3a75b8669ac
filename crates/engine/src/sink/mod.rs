//! What observes a run. Sinks see every entry, whichever source it came from.

mod recorder;
mod script;
mod self_check;
mod verifier;

use std::path::PathBuf;

use crate::game::{Error, Rumble};
use crate::sim::Sim;
use crate::timeline::{Ending, Entry};

pub(crate) use recorder::Recorder;
pub(crate) use script::ScriptExport;
pub(crate) use self_check::SelfCheck;
pub(crate) use verifier::{OnDivergence, Verifier};

/// Something to be done outside the core. The core only lists these, and the host does them.
#[derive(Debug)]
pub(crate) enum Effect {
    /// Append this block to the recording.
    WriteBlock(Vec<u8>),
    /// Make this the contents of that file.
    WriteText(PathBuf, String),
    /// Tell whoever started the run.
    Warn(String),
    /// Keep this save, or with no bytes remove it.
    Store(String, Option<Vec<u8>>),
    Rumble(Rumble),
    /// Have the flight recorder write what it holds.
    Dump,
}

/// Observes a run. An error ends it.
pub(crate) trait Sink {
    /// Called before the entry runs, and so also for one that makes the game panic.
    fn before(&mut self, _entry: &Entry<'_>, _sim: &Sim) -> Result<(), Error> {
        Ok(())
    }

    /// Called once the entry has run.
    fn after(
        &mut self,
        _entry: &Entry<'_>,
        _sim: &Sim,
        _effects: &mut Vec<Effect>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// The block that would complete the recording if the run ended now, between two frames.
    #[cfg(any(browser, command_line, test))]
    fn last_block(&self, _ending: &Ending) -> Option<Vec<u8>> {
        None
    }

    /// Called at the end of the run, which may be in the middle of a frame.
    fn finish(self: Box<Self>, _ending: &Ending, _effects: &mut Vec<Effect>) {}
}

/// The end of an error's first clause, which names the labelled parts of a checksum that differ.
fn in_parts(labels: impl Iterator<Item = &'static str>) -> String {
    let labels: Vec<_> = labels.map(|label| format!("`{label}`")).collect();
    match labels.as_slice() {
        [] => String::new(),
        [only] => format!(", in {only}"),
        [others @ .., last] => format!(", in {} and {last}", others.join(", ")),
    }
}
