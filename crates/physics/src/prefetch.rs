//! Software prefetching, for worlds too large for the cache.

use fearless_simd::Simd;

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

/// Starts to load the first cache `lines` of the item that lies some way after this one, for a loop
/// that goes through an array mostly in order. The processor's own prefetcher stops at the end
/// of each page, which holds only a few dozen bodies.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has a stable way to ask")]
pub(crate) fn prefetch_ahead<S: Simd, T>(simd: S, item: &T, lines: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const AHEAD: usize = 24;
        fearless_simd::kernel!(
            #[inline(always)]
            fn ask(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        let ahead = std::ptr::from_ref(item).wrapping_add(AHEAD).cast::<i8>();
        (0..lines).for_each(|line| ask(sse2, ahead.wrapping_add(64 * line)));
    }
}
