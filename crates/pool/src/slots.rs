//! A generational slot map: the two-way table between handles and positions in a pool's slice.

use alloc::vec::Vec;

use crate::error::try_reserve_total;
use crate::{Error, Handle};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Where the slot's object is. It means nothing while the slot is free.
    pub(crate) position: u32,
    /// Goes up by one on each acquire and each release, so it is odd while the slot is in use.
    pub(crate) generation: u32,
}

#[derive(Debug)]
pub(crate) struct SlotMap {
    pub(crate) by_number: Vec<Slot>,
    /// The slot of each live object, then the free list: free slots, in the order of their reuse.
    pub(crate) by_position: Vec<u32>,
}

impl SlotMap {
    pub(crate) const fn new() -> Self {
        Self { by_number: Vec::new(), by_position: Vec::new() }
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.by_number.clone_from(&source.by_number);
        self.by_position.clone_from(&source.by_position);
    }

    pub(crate) fn try_reserve_total(&mut self, count: usize) -> Result<(), Error> {
        try_reserve_total(&mut self.by_number, count)?;
        try_reserve_total(&mut self.by_position, count)
    }

    #[inline]
    pub(crate) fn position<T>(&self, handle: Handle<T>) -> Option<usize> {
        let slot = self.by_number.get(handle.slot())?;
        (slot.generation == handle.generation.get()).then_some(slot.position as usize)
    }

    /// The handle of a slot that is in use.
    #[inline]
    pub(crate) fn handle<T>(&self, number: u32) -> Handle<T> {
        Handle::new(number, self.by_number[number as usize].generation)
    }

    /// Takes the next free slot, for the object at `position`, just past the live ones.
    #[inline]
    pub(crate) fn occupy<T>(&mut self, position: usize) -> Handle<T> {
        let number = self.by_position.get(position).copied().unwrap_or_else(|| self.add_slot());
        let slot = &mut self.by_number[number as usize];
        *slot = Slot { position: position as u32, generation: slot.generation + 1 };
        Handle::new(number, slot.generation)
    }

    /// Frees the slot at `position`, and moves the slot at `last`, the last live one, there.
    #[inline]
    pub(crate) fn vacate(&mut self, number: u32, position: usize, last: usize) {
        let moved = core::mem::replace(&mut self.by_position[last], number);
        self.by_position[position] = moved;
        self.by_number[moved as usize].position = position as u32;

        let generation = &mut self.by_number[number as usize].generation;
        *generation = generation.wrapping_add(1);
        if *generation == 0 {
            self.retire(last);
        }
    }

    /// Exchanges the positions of two live objects.
    #[inline]
    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.by_position.swap(a, b);
        for position in [a, b] {
            self.by_number[self.by_position[position] as usize].position = position as u32;
        }
    }

    #[cold]
    fn add_slot(&mut self) -> u32 {
        let number = self.by_number.len() as u32;
        self.by_number.push(Slot { position: 0, generation: 0 });
        self.by_position.push(number);
        number
    }

    /// Takes a slot out of use forever once its generations run out: starting them again would
    /// revive old handles. This costs 8 bytes for every 2^31 releases.
    #[cold]
    fn retire(&mut self, position: usize) {
        self.by_position.swap_remove(position);
    }
}
