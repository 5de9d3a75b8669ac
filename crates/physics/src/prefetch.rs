//! Software prefetching, for worlds too large for the cache.

/// How many items to prefetch at a time: few enough that all are still in the L1 cache when the
/// loop reaches them.
pub(crate) const PREFETCH_CHUNK: usize = 64;

/// Brings items into the cache before a loop works on them, by reading a word from each.
///
/// In this short loop the processor overlaps the cache misses. In a loop with a long body it would
/// wait for each in turn.
#[inline(always)]
pub(crate) fn prefetch(words: impl Iterator<Item = u32>) {
    std::hint::black_box(words.fold(0, |all, word| all ^ word));
}
