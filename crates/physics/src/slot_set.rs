//! A bit set of slots. It is always read in the same order, however it was filled.

use crate::clone_from::clone_by_field;

#[derive(Debug, Default)]
pub(crate) struct SlotSet {
    words: Vec<u64>,
    len: usize,
}

clone_by_field!(SlotSet { words, len });

impl SlotSet {
    /// Adds a slot that is not in the set.
    pub(crate) fn insert(&mut self, slot: u32) {
        self.make_room_for(slot);
        self.words[slot as usize / 64] |= 1 << (slot % 64);
        self.len += 1;
    }

    /// Takes out a slot that is in the set.
    pub(crate) fn remove(&mut self, slot: u32) {
        self.words[slot as usize / 64] &= !(1 << (slot % 64));
        self.len -= 1;
    }

    /// Makes sure that inserting the slot does not allocate.
    pub(crate) fn make_room_for(&mut self, slot: u32) {
        self.words.resize((slot as usize / 64 + 1).max(self.words.len()), 0);
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Replaces the contents of `list` with the slots, in rising order.
    pub(crate) fn list_into(&self, list: &mut Vec<u32>) {
        list.clear();
        if self.len == 0 {
            return;
        }
        for (first, &word) in (0..).step_by(64).zip(&self.words) {
            list.extend(set_bits(word).map(|bit| first + bit));
        }
    }
}

/// The positions of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
