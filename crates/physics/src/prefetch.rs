//! Reading ahead, for worlds too large for the cache.

/// Few enough bodies that they are all still in the nearest cache when their turn comes.
pub(crate) const PREFETCH_CHUNK: usize = 64;

/// Reads a word of each of the things that a loop is about to work on. Here the cache misses
/// overlap; in a loop with a long body, each would be waited for in turn.
#[inline(always)]
pub(crate) fn prefetch(words: impl Iterator<Item = u32>) {
    std::hint::black_box(words.fold(0, |all, word| all ^ word));
}
