//! The pairs of bodies that are touching.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::clone_from::clone_by_field;
use crate::event::Event;

/// Ends a linked list.
const NONE: u32 = u32::MAX;

/// Orders pairs of slots by the lower, then the higher.
#[inline(always)]
pub(crate) fn pair_key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

/// A touch's place in the order. It is small, because the order is rewritten in most steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub(crate) lower: u32,
    pub(crate) higher: u32,
    /// Where its `Begin` event is kept.
    begin: u32,
}

impl Touch {
    #[inline(always)]
    pub(crate) fn key(self) -> u64 {
        u64::from(self.lower) << 32 | u64::from(self.higher)
    }
}

/// The `Begin` event of each touch that has not ended.
#[derive(Debug, Default)]
pub(crate) struct BeginEvents {
    events: Vec<Event>,
    free: Vec<u32>,
}

clone_by_field!(BeginEvents { events, free });

impl BeginEvents {
    pub(crate) fn insert(&mut self, event: Event) -> Touch {
        let begin = self.free.pop().unwrap_or_else(|| {
            self.events.push(event);
            self.events.len() as u32 - 1
        });
        self.events[begin as usize] = event;
        Touch { lower: event.a.id.slot, higher: event.b.id.slot, begin }
    }

    /// Makes room for `total` events in all.
    pub(crate) fn reserve(&mut self, total: usize) {
        self.events.reserve(total.saturating_sub(self.events.len()));
        self.free.reserve(self.events.capacity() - self.free.len());
    }

    pub(crate) fn remove(&mut self, touch: Touch) {
        self.free.push(touch.begin);
    }

    pub(crate) fn get(&self, touch: Touch) -> &Event {
        &self.events[touch.begin as usize]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Touches {
    /// Sorted by their keys.
    list: Vec<Touch>,
    begins: BeginEvents,
    /// A hash table of the touches by their higher slot: each touch's next, then each bucket's
    /// first. It is built when first needed, as most games never ask.
    links: OnceLock<Vec<u32>>,
    /// The buffer of `links` while that is not built.
    spare: Mutex<Vec<u32>>,
}

impl Touches {
    pub(crate) fn list(&self) -> &[Touch] {
        &self.list
    }

    /// The `Begin` of each touch, in order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Event> {
        self.list.iter().map(|&touch| self.begins.get(touch))
    }

    pub(crate) fn edit(&mut self) -> (&mut Vec<Touch>, &mut BeginEvents) {
        if let Some(links) = self.links.take() {
            self.spare = Mutex::new(links);
        }
        (&mut self.list, &mut self.begins)
    }

    /// The `Begin` of each touch of a slot, in the order of the other slots.
    pub(crate) fn of(&self, slot: u32) -> impl Iterator<Item = &Event> {
        let (next, first) = self.links.get_or_init(|| self.link()).split_at(self.list.len());
        let some = |index: u32| (index != NONE).then_some(index as usize);
        let bucket = some(first[slot as usize % first.len()]);
        let bucket = std::iter::successors(bucket, move |&index| some(next[index]));
        let as_higher = bucket.map(|index| &self.list[index]).filter(move |it| it.higher == slot);
        let start = self.list.partition_point(|touch| touch.lower < slot);
        let as_lower = self.list[start..].iter().take_while(move |touch| touch.lower == slot);
        as_higher.chain(as_lower).map(|&touch| self.begins.get(touch))
    }

    fn link(&self) -> Vec<u32> {
        let mut links =
            std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
        links.clear();
        links.resize(2 * self.list.len() + 1, NONE);
        let (next, first) = links.split_at_mut(self.list.len());
        for (index, touch) in self.list.iter().enumerate().rev() {
            let bucket = touch.higher as usize % first.len();
            next[index] = std::mem::replace(&mut first[bucket], index as u32);
        }
        links
    }
}

/// From `Begin` events that are in order.
impl FromIterator<Event> for Touches {
    fn from_iter<I: IntoIterator<Item = Event>>(events: I) -> Self {
        let mut begins = BeginEvents::default();
        let list = events.into_iter().map(|event| begins.insert(event)).collect();
        Self { list, begins, ..Self::default() }
    }
}

impl Clone for Touches {
    fn clone(&self) -> Self {
        Self { list: self.list.clone(), begins: self.begins.clone(), ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        let (list, begins) = self.edit();
        list.clone_from(&source.list);
        begins.clone_from(&source.begins);
    }
}
