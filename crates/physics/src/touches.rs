//! The pairs of bodies that are touching.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::event::Event;

/// Ends a linked list.
const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Touches {
    /// The `Begin` of each touch that has not ended, sorted by the slots of `a` and then `b`.
    list: Vec<Event>,
    /// A hash table of the touches by the slot of `b`: each touch's next, then each bucket's first.
    /// It is built when first needed, as most games never ask.
    links: OnceLock<Vec<u32>>,
    /// The buffer of `links` while that is not built.
    spare: Mutex<Vec<u32>>,
}

impl Touches {
    pub(crate) fn list(&self) -> &[Event] {
        &self.list
    }

    pub(crate) fn list_mut(&mut self) -> &mut Vec<Event> {
        if let Some(links) = self.links.take() {
            self.spare = Mutex::new(links);
        }
        &mut self.list
    }

    /// The touches of a slot, in the order of the other slots.
    pub(crate) fn of(&self, slot: u32) -> impl Iterator<Item = &Event> {
        let (next, first) = self.links.get_or_init(|| self.link()).split_at(self.list.len());
        let some = |index: u32| (index != NONE).then_some(index as usize);
        let bucket = some(first[slot as usize % first.len()]);
        let as_b = std::iter::successors(bucket, move |&index| some(next[index]));
        let as_b = as_b.map(|index| &self.list[index]).filter(move |it| it.b.id.slot == slot);
        let start = self.list.partition_point(|touch| touch.a.id.slot < slot);
        as_b.chain(self.list[start..].iter().take_while(move |touch| touch.a.id.slot == slot))
    }

    fn link(&self) -> Vec<u32> {
        let mut links =
            std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
        links.clear();
        links.resize(2 * self.list.len() + 1, NONE);
        let (next, first) = links.split_at_mut(self.list.len());
        for (index, touch) in self.list.iter().enumerate().rev() {
            let bucket = touch.b.id.slot as usize % first.len();
            next[index] = std::mem::replace(&mut first[bucket], index as u32);
        }
        links
    }
}

impl From<Vec<Event>> for Touches {
    fn from(list: Vec<Event>) -> Self {
        Self { list, ..Self::default() }
    }
}

impl Clone for Touches {
    fn clone(&self) -> Self {
        self.list.clone().into()
    }

    fn clone_from(&mut self, source: &Self) {
        self.list_mut().clone_from(&source.list);
    }
}
