//! Which live object is the oldest, in constant time.

use alloc::vec::Vec;

use crate::Error;
use crate::error::try_reserve_total;

/// Stands for "no slot" at either end of the list. No pool has this many slots.
const NIL: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct AgeNode {
    older: u32,
    newer: u32,
}

/// The slots in use, as a doubly linked list from the oldest to the newest.
#[derive(Debug)]
pub(crate) struct AgeList {
    nodes: Vec<AgeNode>,
    oldest: u32,
    newest: u32,
}

impl AgeList {
    pub(crate) const fn new() -> Self {
        Self { nodes: Vec::new(), oldest: NIL, newest: NIL }
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.oldest = source.oldest;
        self.newest = source.newest;
    }

    pub(crate) fn try_reserve_total(&mut self, count: usize) -> Result<(), Error> {
        try_reserve_total(&mut self.nodes, count)
    }

    pub(crate) fn oldest_first(&self) -> impl Iterator<Item = u32> {
        let non_nil = |slot| (slot != NIL).then_some(slot);
        core::iter::successors(non_nil(self.oldest), move |&slot| {
            non_nil(self.nodes[slot as usize].newer)
        })
    }

    pub(crate) fn push(&mut self, slot: u32) {
        let node = AgeNode { older: self.newest, newer: NIL };
        if self.nodes.len() <= slot as usize {
            self.nodes.resize(slot as usize + 1, node);
        }
        self.nodes[slot as usize] = node;
        *self.newer_than(node.older) = slot;
        self.newest = slot;
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        let AgeNode { older, newer } = self.nodes[slot as usize];
        *self.newer_than(older) = newer;
        *self.older_than(newer) = older;
    }

    fn newer_than(&mut self, slot: u32) -> &mut u32 {
        self.nodes.get_mut(slot as usize).map_or(&mut self.oldest, |node| &mut node.newer)
    }

    fn older_than(&mut self, slot: u32) -> &mut u32 {
        self.nodes.get_mut(slot as usize).map_or(&mut self.newest, |node| &mut node.older)
    }
}
