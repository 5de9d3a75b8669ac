//! Choosing the copy of a routine for the processor.

/// `with_simd!(level, simd => routine(simd))`, as `fearless_simd::dispatch!`. A block fills an AVX2
/// register, so a copy of the routines for AVX-512 would only add to the build.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some($simd) = $level.as_avx2() {
            $body;
        } else if let Some($simd) = $level.as_sse4_2() {
            $body;
        } else if let Some($simd) = $level.as_sse2() {
            $body;
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        fearless_simd::dispatch!($level, $simd => $body);
    }};
}

pub(super) use with_simd;
