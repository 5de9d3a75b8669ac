//! A map from span ids to values, for spans that mostly close in the reverse of their order.

use std::collections::HashMap;

/// Deeper than most call trees, and still quick to search in full.
const MAX_RECENT: usize = 32;

/// The newest spans are on a stack, where the one that is wanted is nearly always on top. Older
/// ones move to a hash map, so that thousands of waiting tasks do not make a search long.
pub(crate) struct SpanMap<T> {
    recent: Vec<(u64, T)>,
    older: HashMap<u64, T>,
}

impl<T> Default for SpanMap<T> {
    fn default() -> Self {
        Self { recent: Vec::with_capacity(MAX_RECENT), older: HashMap::new() }
    }
}

impl<T> SpanMap<T> {
    #[inline]
    pub(crate) fn insert(&mut self, id: u64, value: T) {
        if self.recent.len() == MAX_RECENT {
            self.move_older_half();
        }
        self.recent.push((id, value));
    }

    pub(crate) fn get(&self, id: u64) -> Option<&T> {
        self.position(id).map(|index| &self.recent[index].1).or_else(|| self.older.get(&id))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: u64) -> Option<&mut T> {
        match self.position(id) {
            Some(index) => Some(&mut self.recent[index].1),
            None => self.older.get_mut(&id),
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: u64) -> Option<T> {
        match self.recent.pop_if(|(top, _)| *top == id) {
            Some((_, value)) => Some(value),
            None => self.remove_below_top(id),
        }
    }

    #[cold]
    fn remove_below_top(&mut self, id: u64) -> Option<T> {
        self.position(id)
            .map(|index| self.recent.remove(index).1)
            .or_else(|| self.older.remove(&id))
    }

    #[cold]
    fn move_older_half(&mut self) {
        self.older.extend(self.recent.drain(..MAX_RECENT / 2));
    }

    #[inline]
    fn position(&self, id: u64) -> Option<usize> {
        self.recent.iter().rposition(|(other, _)| *other == id)
    }
}
