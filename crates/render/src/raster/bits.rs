//! A row of bits, and the runs in it.

use std::ops::Range;

use crate::pixel_rect::cells;

pub(super) const WORD_BITS: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct Bits {
    pub(super) words: Vec<u64>,
}

impl Bits {
    /// Makes it this many zeros.
    #[inline]
    pub(super) fn reset(&mut self, length: usize) {
        self.words.clear();
        self.words.resize(length.div_ceil(WORD_BITS), 0);
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize) {
        self.words[index / WORD_BITS] |= 1 << (index % WORD_BITS);
    }

    #[inline(always)]
    pub(super) fn fill(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            let (first, last) = (range.start / WORD_BITS, (range.end - 1) / WORD_BITS);
            self.words[first] |= mask(first, &range);
            self.words[last] |= mask(last, &range);
            self.words[last.min(first + 1)..last].fill(u64::MAX);
        }
    }

    /// The index of each one in a range.
    #[inline(always)]
    pub(super) fn ones(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let mut words = cells(range.clone(), WORD_BITS);
        let (mut first, mut bits) = (0, 0);
        std::iter::from_fn(move || {
            while bits == 0 {
                let word = words.next()?;
                first = word * WORD_BITS;
                bits = self.words[word] & mask(word, &range);
            }
            let index = first + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(index)
        })
    }

    /// The index of the first bit in a range that has a value, or else the range's end.
    #[inline(always)]
    pub(super) fn find(&self, value: bool, Range { start, end }: Range<usize>) -> usize {
        let flip = if value { 0 } else { u64::MAX };
        let mut from_start = u64::MAX << (start % WORD_BITS);
        for word in cells(start..end, WORD_BITS) {
            let bits = (self.words[word] ^ flip) & from_start;
            if bits != 0 {
                return end.min(word * WORD_BITS + bits.trailing_zeros() as usize);
            }
            from_start = u64::MAX;
        }
        end
    }

    /// The runs of a value in a range, from left to right.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        value: bool,
        mut range: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.find(value, range.clone());
            range.start = self.find(!value, start..range.end);
            (start < range.end).then_some(start..range.start)
        })
    }
}

/// The bits of a word that are in a range, which must overlap it.
#[inline(always)]
pub(super) fn mask(word: usize, range: &Range<usize>) -> u64 {
    let first = word * WORD_BITS;
    let from_start = u64::MAX << range.start.saturating_sub(first);
    from_start & (u64::MAX >> (first + WORD_BITS).saturating_sub(range.end))
}
