//! Finds a game that would not replay or rewind exactly.

use super::{Effect, Sink, in_parts};
use crate::game::{Checksum, Error, ErrorKind};
use crate::sim::{Cloner, Sim, Snapshot};
use crate::timeline::Entry;

/// Runs every tick and update a second time, from a snapshot, and compares the checksums.
pub(crate) struct SelfCheck {
    cloner: Cloner,
    twin: Sim,
    /// The game before the entry that is running, and its checksum then.
    before: Option<(Snapshot, Checksum)>,
}

impl SelfCheck {
    pub(crate) fn new(cloner: Cloner, sim: &Sim) -> Self {
        Self { cloner, twin: sim.fork(&cloner), before: None }
    }

    /// Fails unless the twin's checksum is `expected`.
    fn compare(&self, expected: &Checksum, entry: &Entry<'_>, cause: &str) -> Result<(), Error> {
        let actual = self.twin.checksum_in_parts();
        if actual.finish() == expected.finish() {
            return Ok(());
        }
        let place = match entry {
            Entry::Tick { step, .. } => format!("at tick {}", step.number()),
            _ => format!("in an update before tick {}", self.twin.ticks()),
        };
        let unlike = actual.parts().filter(|part| expected.parts().all(|other| other != *part));
        let parts = in_parts(unlike.map(|(label, _)| label));
        let message = format!("the self-check failed {place}{parts}: {cause}");
        Err(Error::new(ErrorKind::Diverged, message))
    }
}

impl Sink for SelfCheck {
    fn before(&mut self, entry: &Entry<'_>, sim: &Sim) -> Result<(), Error> {
        if matches!(entry, Entry::Tick { .. } | Entry::Update { .. }) {
            self.before = Some((sim.snapshot(&self.cloner, None), sim.checksum_in_parts()));
        }
        Ok(())
    }

    fn after(&mut self, entry: &Entry<'_>, sim: &Sim, _: &mut Vec<Effect>) -> Result<(), Error> {
        let Some((snapshot, before)) = self.before.take() else { return Ok(()) };
        // Taken first, since the twin changes the game too if they share state.
        let after = sim.checksum_in_parts();
        self.twin.restore(&self.cloner, &snapshot);
        let cause = "a snapshot from before it has changed; the game shares state with its clones, as \
            behind an `Rc` or in a global, or its `Clone` leaves something out";
        self.compare(&before, entry, cause)?;
        match *entry {
            Entry::Tick { step, input, .. } => self.twin.tick(step, input),
            Entry::Update { timing, input } => self.twin.update(timing, input),
            _ => {}
        }
        self.twin.drop_requests();
        let cause = "run again from a snapshot, it gave another checksum; the game may read a clock, \
            depend on the order of a `HashMap`, or share state with its clones";
        self.compare(&after, entry, cause)
    }
}
