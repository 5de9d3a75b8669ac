//! Records a run.

use std::path::PathBuf;

use super::{Effect, Sink};
use crate::format::recording::Encoder;
use crate::game::Error;
use crate::sim::Sim;
use crate::timeline::{Ending, Entry, FrameStart, ShortChecksum};

/// Encodes the entries and the game's checksums, and gives the blocks to the host to write.
pub(crate) struct Recorder {
    /// The recording's name, for errors.
    path: PathBuf,
    encoder: Encoder,
    checksum_every: u64,
    frames: u64,
    open_frame: Option<FrameStart>,
}

impl Recorder {
    pub(crate) fn new(path: PathBuf, encoder: Encoder, checksum_every: u64) -> Self {
        Self { path, encoder, checksum_every, frames: 0, open_frame: None }
    }

    /// The checksum to store once `count` ticks, or `count` frames, have run.
    fn checksum(&self, sim: &Sim, count: u64) -> Option<ShortChecksum> {
        let is_due = count.is_multiple_of(self.checksum_every);
        is_due.then(|| ShortChecksum::of(&sim.checksum_in_parts()))?
    }
}

impl Sink for Recorder {
    fn before(&mut self, entry: &Entry<'_>, _: &Sim) -> Result<(), Error> {
        match *entry {
            Entry::FrameStart(start) => self.open_frame = Some(start),
            Entry::Tick { step, input, .. } => {
                let encoded = self.encoder.begin_tick(step, input);
                encoded.map_err(|cause| Error::output(&self.path, cause))?;
            }
            Entry::Update { timing, input } => self.encoder.update(timing, input),
            Entry::Seek(tick) => self.encoder.seek(tick),
            _ => {}
        }
        Ok(())
    }

    fn after(
        &mut self,
        entry: &Entry<'_>,
        sim: &Sim,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Error> {
        match *entry {
            Entry::Tick { .. } => self.encoder.end_tick(self.checksum(sim, sim.ticks())),
            Entry::FrameEnd { status, .. } => {
                self.frames += 1;
                let checksum = self.checksum(sim, self.frames);
                let start = self.open_frame.take();
                let block = start.and_then(|start| self.encoder.end_frame(start, status, checksum));
                effects.extend(block.map(Effect::WriteBlock));
            }
            _ => {}
        }
        Ok(())
    }

    #[cfg(any(browser, command_line, test))]
    fn last_block(&self, ending: &Ending) -> Option<Vec<u8>> {
        Some(self.encoder.clone().finish(ending))
    }

    fn finish(mut self: Box<Self>, ending: &Ending, effects: &mut Vec<Effect>) {
        // A frame that is still open is the one in which the game panicked.
        let block = self.open_frame.and_then(|it| self.encoder.end_frame(it, &ending.status, None));
        effects.extend(block.map(Effect::WriteBlock));
        effects.push(Effect::WriteBlock(self.encoder.finish(ending)));
    }
}
