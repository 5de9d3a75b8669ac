//! Which live object is the oldest, in constant time.

use alloc::vec::Vec;

use crate::Error;
use crate::error::make_room;

/// Stands for "no slot" at either end of the list. No pool has this many slots.
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Link {
    older: u32,
    newer: u32,
}

/// The slots in use, as a doubly linked list from the oldest to the newest.
#[derive(Clone, Debug)]
pub(crate) struct Ages {
    links: Vec<Link>,
    oldest: u32,
    newest: u32,
}

impl Ages {
    pub(crate) const fn new() -> Self {
        Self { links: Vec::new(), oldest: END, newest: END }
    }

    pub(crate) fn make_room(&mut self, count: usize) -> Result<(), Error> {
        make_room(&mut self.links, count)
    }

    pub(crate) fn oldest_first(&self) -> impl Iterator<Item = u32> {
        let real = |slot| (slot != END).then_some(slot);
        core::iter::successors(real(self.oldest), move |&slot| {
            real(self.links[slot as usize].newer)
        })
    }

    pub(crate) fn push(&mut self, slot: u32) {
        let link = Link { older: self.newest, newer: END };
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, link);
        }
        self.links[slot as usize] = link;
        *self.newer_than(link.older) = slot;
        self.newest = slot;
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        let Link { older, newer } = self.links[slot as usize];
        *self.newer_than(older) = newer;
        *self.older_than(newer) = older;
    }

    fn newer_than(&mut self, slot: u32) -> &mut u32 {
        self.links.get_mut(slot as usize).map_or(&mut self.oldest, |link| &mut link.newer)
    }

    fn older_than(&mut self, slot: u32) -> &mut u32 {
        self.links.get_mut(slot as usize).map_or(&mut self.newest, |link| &mut link.older)
    }
}
