//! A run's recording in memory, of which a copy takes microseconds.

use std::io::{self, Write};
use std::mem;
use std::sync::Arc;

use crate::format::recording::BlockWriter;

/// Blocks are joined up to this size. It compresses well, and in under a millisecond.
const CHUNK_BYTES: usize = 16 << 10;

/// The blocks so far, not yet compressed.
pub(super) struct Tape {
    /// The header, and then joined blocks. Empty once the tape has outgrown its limit.
    chunks: Vec<Arc<[u8]>>,
    open_chunk: Vec<u8>,
    bytes: usize,
}

/// A whole recording, for another thread to compress and write.
pub(super) struct TapeFile(Vec<Arc<[u8]>>);

impl Tape {
    pub(super) const MAX_BYTES: usize = 128 << 20;

    pub(super) fn new(header: &[u8]) -> Self {
        Self { chunks: vec![header.into()], open_chunk: Vec::new(), bytes: header.len() }
    }

    pub(super) fn push(&mut self, block: &[u8]) {
        self.bytes = self.bytes.saturating_add(block.len());
        if self.bytes > Self::MAX_BYTES {
            // A recording that stops early leads to no later hitch.
            mem::take(&mut self.chunks);
            return;
        }
        if !self.open_chunk.is_empty() && self.open_chunk.len() + block.len() > CHUNK_BYTES {
            self.chunks.push(self.open_chunk.as_slice().into());
            self.open_chunk.clear();
        }
        self.open_chunk.extend_from_slice(block);
    }

    /// The recording so far and `last_block`, unless it has outgrown its limit.
    pub(super) fn file(&self, last_block: Option<Vec<u8>>) -> Option<TapeFile> {
        let rest = [self.open_chunk.as_slice(), &last_block.unwrap_or_default()].map(Arc::from);
        let chunks = self.chunks.iter().cloned().chain(rest).filter(|chunk| !chunk.is_empty());
        (self.bytes <= Self::MAX_BYTES).then(|| TapeFile(chunks.collect()))
    }
}

impl TapeFile {
    pub(super) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let mut blocks = BlockWriter::new(out, &self.0[0])?;
        self.0[1..].iter().try_for_each(|chunk| {
            blocks.write(chunk)?;
            // It is in a write to the disk that the dump's thread gives way to the game's.
            blocks.destination.flush()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_its_limit_it_gives_up_its_memory_and_has_no_file() {
        let (mut tape, block) = (Tape::new(b"header"), vec![0; 1 << 20]);
        (1..Tape::MAX_BYTES >> 20).for_each(|_| tape.push(&block));
        assert_eq!(tape.file(None).unwrap().0.len(), Tape::MAX_BYTES >> 20);
        tape.push(&block);
        assert!(tape.file(None).is_none() && tape.chunks.is_empty());
    }
}
