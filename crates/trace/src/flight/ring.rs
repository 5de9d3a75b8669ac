//! The latest entries, in memory of a fixed size.
//!
//! The ring is made of blocks. One is being filled; the others are sealed, and never change until
//! they are reused. A dump shares the sealed ones by reference count, so it copies nothing and
//! reads them with no lock.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use crate::entry::{Entry, Header};
use crate::fields::Fields;

/// More blocks make a dump dearer to ask for, and fewer lose more of the past at each reuse.
const MAX_BLOCKS: usize = 64;
/// Half of this holds a few texts of the greatest length.
const MIN_BLOCK_BYTES: usize = 8 << 10;

pub(super) struct Ring {
    current: Block,
    /// Oldest first.
    sealed: VecDeque<Arc<Block>>,
    block_bytes: usize,
}

impl Ring {
    pub(super) fn new(bytes: usize) -> Self {
        let blocks = (bytes / MIN_BLOCK_BYTES).clamp(2, MAX_BLOCKS);
        let block_bytes = (bytes / blocks).max(MIN_BLOCK_BYTES);
        let sealed = (1..blocks).map(|_| Arc::new(Block::new(block_bytes))).collect();
        Self { current: Block::new(block_bytes), sealed, block_bytes }
    }

    #[inline]
    pub(super) fn push(&mut self, mut entry: Entry<'_>) {
        if !self.current.has_room(entry.fields) {
            self.seal();
            entry.fields = entry.fields.truncated(self.current.fields.capacity());
        }
        self.current.push(entry);
    }

    /// Everything so far, oldest first.
    pub(super) fn share(&mut self) -> Vec<Arc<Block>> {
        self.seal();
        self.sealed.iter().cloned().collect()
    }

    /// Seals the current block, and goes on in the oldest.
    #[cold]
    fn seal(&mut self) {
        if self.current.headers.is_empty() {
            return;
        }
        let Some(mut oldest) = self.sealed.pop_front() else { return };
        if let Some(block) = Arc::get_mut(&mut oldest) {
            mem::swap(block, &mut self.current);
            self.current.clear();
        } else {
            // A dump has yet to read it. That dump keeps it, and the ring gets a new one.
            oldest = Arc::new(mem::replace(&mut self.current, Block::new(self.block_bytes)));
        }
        self.sealed.push_back(oldest);
    }
}

/// Entries, in the order in which they ended.
#[derive(Default)]
pub(super) struct Block {
    /// Each header, with the length of its fields.
    headers: Vec<(Header, usize)>,
    fields: Vec<u8>,
}

impl Block {
    fn new(bytes: usize) -> Self {
        let headers = Vec::with_capacity(bytes / 2 / size_of::<(Header, usize)>());
        Self { headers, fields: Vec::with_capacity(bytes / 2) }
    }

    #[inline]
    pub(super) fn push(&mut self, Entry { header, fields }: Entry<'_>) {
        self.headers.push((header, fields.0.len()));
        if !fields.0.is_empty() {
            self.fields.extend_from_slice(fields.0);
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.headers.iter().scan(self.fields.as_slice(), |rest, &(header, length)| {
            Some(Entry { header, fields: Fields(rest.split_off(..length)?) })
        })
    }

    #[inline]
    fn has_room(&self, fields: Fields<'_>) -> bool {
        self.headers.len() < self.headers.capacity()
            && fields.0.len() <= self.fields.capacity() - self.fields.len()
    }

    fn clear(&mut self) {
        self.headers.clear();
        self.fields.clear();
    }
}
