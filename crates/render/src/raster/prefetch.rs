//! Asking for memory ahead of its use. The pieces of an image have short rows that are far apart,
//! which the processor's own prefetcher does not follow.

use fearless_simd::Simd;

/// How many rows ahead to ask. A row of a piece takes about half as long as a cache miss.
pub(super) const ROWS_AHEAD: usize = 2;

/// Starts to load the cache line that is `offset` pixels past a pixel. That may be anywhere.
#[inline(always)]
#[allow(unused_variables, reason = "only x86 has a stable way to ask")]
pub(super) fn prefetch<S: Simd>(simd: S, pixel: &u32, offset: isize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn ask(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        ask(sse2, std::ptr::from_ref(pixel).wrapping_offset(offset).cast());
    }
}
