//! The container of a recording: a signature, a version, then checked and compressed blocks.

use std::io::{self, Read, Write};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

const SIGNATURE: &[u8; 8] = b"EVENSTEP";
/// The newest format version, which is the one that is written.
pub(super) const VERSION: u32 = 2;
/// The most bytes in a block, packed or not. It bounds what a damaged file can make us allocate.
pub(super) const MAX_BLOCK: usize = 16 << 20;
const DEFLATE_LEVEL: u8 = 6;
/// Four little-endian `u32`s: index, length, the payload's CRC, and the CRC of those three.
const HEAD: usize = 16;

/// The bytes that every recording starts with.
pub(super) fn preamble(version: u32) -> Vec<u8> {
    [SIGNATURE.as_slice(), &version.to_le_bytes()].concat()
}

/// The block at `index` in its file, as it is stored.
pub(super) fn pack(index: u32, contents: &[u8]) -> Vec<u8> {
    let payload = compress_to_vec(contents, DEFLATE_LEVEL);
    let head = [index, payload.len() as u32, crc32fast::hash(&payload)].map(u32::to_le_bytes);
    let head = head.as_flattened();
    [head, &crc32fast::hash(head).to_le_bytes(), &payload].concat()
}

/// Compresses blocks and writes them in order.
#[derive(Clone)]
pub(crate) struct BlockWriter<W> {
    pub(crate) destination: W,
    index: u32,
}

impl<W: Write> BlockWriter<W> {
    /// Writes the signature, the version and the first block.
    pub(crate) fn new(mut destination: W, first_block: &[u8]) -> io::Result<Self> {
        destination.write_all(&[preamble(VERSION), pack(0, first_block)].concat())?;
        Ok(Self { destination, index: 0 })
    }

    pub(crate) fn write(&mut self, contents: &[u8]) -> io::Result<()> {
        self.index = self.index.wrapping_add(1);
        self.destination.write_all(&pack(self.index, contents))
    }
}

/// Reads blocks in order. Errors are text that names the cause.
pub(super) struct BlockReader<R> {
    source: R,
    pub(super) version: u32,
    index: u32,
    offset: u64,
}

impl<R: Read> BlockReader<R> {
    /// Checks the signature and the version.
    pub(super) fn open(source: R) -> Result<Self, String> {
        let mut blocks = Self { source, version: 0, index: 0, offset: 0 };
        if blocks.read(SIGNATURE.len())?.as_deref() != Some(SIGNATURE) {
            return Err("this is not an evenstep recording".into());
        }
        let version = blocks.read(4)?.ok_or("the recording is cut off inside its header")?;
        match word(&version, 0) {
            0 => Err("the recording is damaged: its format version is 0".into()),
            version @ 1..=VERSION => Ok(Self { version, ..blocks }),
            newer => Err(format!(
                "the recording has format version {newer}, newer than the {VERSION} that this \
                 program reads; use a newer build"
            )),
        }
    }

    /// The next block's contents, or `None` if the file ends before the block does.
    pub(super) fn next(&mut self) -> Result<Option<Vec<u8>>, String> {
        let start = self.offset;
        let damaged = |what| format!("the recording is damaged: the block at byte {start} {what}");
        let Some(head) = self.read(HEAD)? else { return Ok(None) };
        // The length has a CRC of its own, or a damaged one would pass for a file that is cut off.
        if crc32fast::hash(&head[..HEAD - 4]) != word(&head, 3) {
            return Err(damaged("has a head that fails its CRC"));
        }
        if word(&head, 0) != self.index {
            return Err(damaged("is out of order"));
        }
        let length = word(&head, 1) as usize;
        if length > MAX_BLOCK {
            return Err(damaged("is too long"));
        }
        let Some(payload) = self.read(length)? else { return Ok(None) };
        if crc32fast::hash(&payload) != word(&head, 2) {
            return Err(damaged("fails its CRC"));
        }
        self.index = self.index.wrapping_add(1);
        let contents = decompress_to_vec_with_limit(&payload, MAX_BLOCK);
        contents.map(Some).map_err(|_| damaged("cannot be unpacked"))
    }

    /// Whether the file has no more bytes.
    pub(super) fn at_end(&mut self) -> Result<bool, String> {
        Ok(self.read(1)?.is_none())
    }

    fn read(&mut self, count: usize) -> Result<Option<Vec<u8>>, String> {
        let mut bytes = Vec::new();
        let read = self.source.by_ref().take(count as u64).read_to_end(&mut bytes);
        self.offset += read.map_err(|error: io::Error| error.to_string())? as u64;
        Ok((bytes.len() == count).then_some(bytes))
    }
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}
