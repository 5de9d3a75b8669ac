//! What observes a run. Sinks see every entry, whichever source it came from.

mod recorder;
mod verifier;

use crate::game::Error;
use crate::sim::Sim;
use crate::timeline::{Ending, Entry};

pub(crate) use recorder::Recorder;
pub(crate) use verifier::Verifier;

/// Something to be done outside the core. The core only lists these, and the host does them.
#[derive(Debug)]
pub(crate) enum Effect {
    /// Append this block to the recording.
    WriteBlock(Vec<u8>),
    /// Tell whoever started the run.
    Warn(String),
}

/// Observes a run. An error ends it.
pub(crate) trait Sink {
    /// Called before the entry runs, and so also for one that makes the game panic.
    fn before(&mut self, _entry: &Entry<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Called once the entry has run.
    fn after(
        &mut self,
        entry: &Entry<'_>,
        sim: &Sim,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Error>;

    /// Called at the end of the run, which may be in the middle of a frame.
    fn finish(self: Box<Self>, _ending: &Ending, _effects: &mut Vec<Effect>) {}
}
