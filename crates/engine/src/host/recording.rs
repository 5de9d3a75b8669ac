//! Where a recording's blocks go.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::Background;
use crate::format::recording::BlockWriter;
use crate::game::Error;

/// Blocks of a recording that may wait for the disk: half a minute of play.
const QUEUED_BLOCKS: usize = 75;
/// The most that a recording in memory holds: about a day of play.
#[cfg(any(browser, test))]
const MAX_MEMORY_BYTES: usize = 64 << 20;

pub(crate) enum Recording {
    /// It is compressed and written on another thread.
    File { path: PathBuf, writer: Background<Vec<u8>> },
    /// A page can ask for it.
    #[cfg(any(browser, test))]
    Memory(BlockWriter<Vec<u8>>),
}

impl Recording {
    pub(crate) fn create(path: &Path, first_block: &[u8]) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::file(path, error))?;
        let writer = BlockWriter::new(file, first_block).and_then(|mut blocks| {
            let write = move |block: Vec<u8>| blocks.write(&block);
            Background::spawn("recorder", QUEUED_BLOCKS, [write])
        });
        let writer = writer.map_err(|error| Error::output(path, error))?;
        Ok(Self::File { path: path.to_owned(), writer })
    }

    pub(super) fn write(&mut self, block: Vec<u8>) -> Result<(), Error> {
        match self {
            Self::File { path, writer } => writer.send(block).map_err(output_error(path)),
            #[cfg(any(browser, test))]
            Self::Memory(blocks) => {
                append(blocks, &block);
                Ok(())
            }
        }
    }

    /// Waits until all is written.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        match self {
            Self::File { path, writer } => writer.finish().map_err(output_error(path)),
            #[cfg(any(browser, test))]
            Self::Memory(_) => Ok(()),
        }
    }
}

#[cfg(any(browser, test))]
impl Recording {
    pub(crate) fn in_memory(first_block: &[u8]) -> Self {
        Self::Memory(BlockWriter::new(Vec::new(), first_block).expect("memory takes any bytes"))
    }

    /// The file so far, and `last_block` after it.
    pub(super) fn to_bytes(&self, last_block: Option<Vec<u8>>) -> Option<Vec<u8>> {
        let Self::Memory(blocks) = self else { return None };
        let mut blocks = blocks.clone();
        last_block.iter().for_each(|block| append(&mut blocks, block));
        Some(blocks.destination)
    }
}

/// Past the limit the game plays on, and its recording is one that was cut off.
#[cfg(any(browser, test))]
fn append(blocks: &mut BlockWriter<Vec<u8>>, block: &[u8]) {
    if blocks.destination.len() < MAX_MEMORY_BYTES {
        blocks.write(block).expect("memory takes any bytes");
    }
}

fn output_error(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::output(path, cause)
}
