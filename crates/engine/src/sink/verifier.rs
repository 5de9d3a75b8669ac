//! Checks that a replay goes as it was recorded.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::{Effect, Sink};
use crate::game::{Error, ErrorKind};
use crate::sim::Sim;
use crate::timeline::{Entry, ShortChecksum};

/// Compares the game's checksums with the recorded ones, and fails at the first that differs.
pub(crate) struct Verifier {
    /// The recording's name, for errors.
    path: PathBuf,
    /// How the program that made the recording differs from this one: the likely cause.
    version_changes: Vec<String>,
    /// How many ticks had run when a checksum last agreed.
    verified_ticks: u64,
    frames: u64,
    elapsed: Duration,
}

impl Verifier {
    pub(crate) fn new(path: PathBuf, version_changes: Vec<String>) -> Self {
        Self { path, version_changes, verified_ticks: 0, frames: 0, elapsed: Duration::ZERO }
    }

    /// `place` is where a checksum differed, and `ticks` how many ran before that.
    fn diverged(&self, place: &str, ticks: u64) -> Error {
        let mut message = format!("{}: the replay diverged {place}", self.path.display());
        if self.verified_ticks < ticks {
            let first = self.verified_ticks;
            _ = write!(
                message,
                "; checksums were thinned, so it may have begun from tick {first} on"
            );
        }
        for change in &self.version_changes {
            _ = write!(message, "; it was {change}");
        }
        Error::new(ErrorKind::Diverged, message)
    }
}

impl Sink for Verifier {
    fn after(
        &mut self,
        entry: &Entry<'_>,
        sim: &Sim,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Error> {
        let differs = |expected| sim.checksum().map(ShortChecksum::from) != Some(expected);
        let ticks = sim.ticks();
        match *entry {
            Entry::FrameStart(start) => self.elapsed = self.elapsed.saturating_add(start.length),
            Entry::Tick { step, expected: Some(expected), .. } => {
                if differs(expected) {
                    return Err(self.diverged(&format!("at tick {}", step.number()), step.number()));
                }
                self.verified_ticks = ticks;
            }
            Entry::FrameEnd { expected, .. } => {
                if expected.is_some_and(differs) {
                    let place =
                        format!("in the update of frame {}, before tick {ticks}", self.frames);
                    return Err(self.diverged(&place, ticks));
                }
                self.frames += 1;
            }
            Entry::End(Some(ending))
                if ending.checksum.is_some_and(|it| sim.checksum() != Some(it)) =>
            {
                return Err(self.diverged(&format!("at its end, after {ticks} ticks"), ticks));
            }
            Entry::End(None) => {
                let (path, seconds) = (self.path.display(), self.elapsed.as_secs_f64());
                let warning = format!("{path} was cut off, and plays only up to {seconds:.3} s");
                effects.push(Effect::Warn(warning));
            }
            _ => {}
        }
        Ok(())
    }
}
