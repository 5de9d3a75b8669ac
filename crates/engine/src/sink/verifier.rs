//! Checks that a replay goes as it was recorded.

use std::fmt::Write;
use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use super::{Effect, Sink, in_parts};
use crate::game::{Error, ErrorKind};
use crate::sim::Sim;
use crate::timeline::{Entry, ShortChecksum};

/// What happens at the first checksum that differs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnDivergence {
    Fail,
    Warn,
    /// Nothing: checksums are not compared.
    Ignore,
}

/// Compares the game's checksums with the recorded ones, up to the first that differs.
pub(crate) struct Verifier {
    /// The recording's name, for errors.
    path: PathBuf,
    /// How the program that made the recording differs from this one: the likely cause.
    version_changes: Vec<String>,
    on_divergence: OnDivergence,
    /// How many ticks have run since a tick's checksum last agreed.
    unverified_ticks: u64,
    frames: u64,
    elapsed: Duration,
}

impl Verifier {
    pub(crate) fn new(
        path: PathBuf,
        version_changes: Vec<String>,
        on_divergence: OnDivergence,
    ) -> Self {
        let elapsed = Duration::ZERO;
        Self { path, version_changes, on_divergence, unverified_ticks: 0, frames: 0, elapsed }
    }

    /// Where the checksum differs after this entry, if it does, and how many ticks ran before that.
    fn compare(&mut self, entry: &Entry<'_>, sim: &Sim) -> Option<(String, u64)> {
        let differing_parts = |expected: ShortChecksum| {
            let differs = sim.checksum().map(|sum| sum as u32) != Some(expected.whole);
            differs.then(|| in_parts(expected.parts_unlike(&sim.checksum_in_parts())))
        };
        let ticks = sim.ticks();
        match *entry {
            Entry::Tick { expected: None, .. } => self.unverified_ticks += 1,
            Entry::Tick { step, expected: Some(expected), .. } => {
                if let Some(parts) = differing_parts(expected) {
                    return Some((format!("at tick {}{parts}", step.number()), step.number()));
                }
                self.unverified_ticks = 0;
            }
            Entry::FrameEnd { expected, .. } => {
                let frame = self.frames;
                self.frames += 1;
                let parts = differing_parts(expected?)?;
                let place = format!("in the update of frame {frame}, before tick {ticks}{parts}");
                return Some((place, ticks));
            }
            Entry::End(Some(ending)) if Some(ending.checksum?) != sim.checksum() => {
                return Some((format!("at its end, after {ticks} ticks"), ticks));
            }
            _ => {}
        }
        None
    }

    /// `place` is where a checksum differed, and `ticks` how many ran before that.
    fn diverged(&self, place: &str, ticks: u64) -> String {
        let mut message = format!("{}: the replay diverged {place}", self.path.display());
        if self.unverified_ticks > 0 {
            let first = ticks.saturating_sub(self.unverified_ticks);
            _ = write!(
                message,
                "; checksums were thinned, so it may have begun from tick {first} on"
            );
        }
        for change in &self.version_changes {
            _ = write!(message, "; it was {change}");
        }
        message
    }
}

impl Sink for Verifier {
    fn after(
        &mut self,
        entry: &Entry<'_>,
        sim: &Sim,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Error> {
        match *entry {
            Entry::FrameStart(start) => self.elapsed = self.elapsed.saturating_add(start.length),
            Entry::End(None) => {
                let (path, seconds) = (self.path.display(), self.elapsed.as_secs_f64());
                let warning = format!("{path} was cut off, and plays only up to {seconds:.3} s");
                effects.push(Effect::Warn(warning));
            }
            _ if self.on_divergence == OnDivergence::Ignore => {}
            _ => {
                let Some((place, ticks)) = self.compare(entry, sim) else { return Ok(()) };
                let message = self.diverged(&place, ticks);
                if mem::replace(&mut self.on_divergence, OnDivergence::Ignore) == OnDivergence::Fail
                {
                    return Err(Error::new(ErrorKind::Diverged, message));
                }
                effects.push(Effect::Warn(format!("{message}; playing on")));
            }
        }
        Ok(())
    }
}
