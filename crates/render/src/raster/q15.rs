//! Rounding multiplication in Q15 fixed point, which all blending uses. Most processors have an
//! instruction for it, but fearless_simd does not expose one.

use fearless_simd::i16x16;
use fearless_simd::prelude::*;

/// `(a * b + 2^14) >> 15` in each lane, which is `a * b / 32768` rounded to the nearest. Processors
/// differ if both are `i16::MIN`, but no caller passes that.
#[inline(always)]
pub(super) fn mul_q15<S: Simd>(a: i16x16<S>, b: i16x16<S>) -> i16x16<S> {
    match native(a.simd.level(), a.to_array(), b.to_array()) {
        Some(product) => i16x16::load_array(a.simd, product),
        None => {
            let (low, high) = a.widening_mul(b);
            ((low + (1 << 14)) >> 15).saturating_narrow((high + (1 << 14)) >> 15)
        }
    }
}

type I16Lanes = [i16; 16];

/// Uses the level's own instruction, if it has one. The level is a constant, so this folds away.
#[inline(always)]
#[allow(unused_variables, reason = "some targets have no such instruction")]
fn native(level: fearless_simd::Level, a: I16Lanes, b: I16Lanes) -> Option<I16Lanes> {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{__m128i, _mm_mulhrs_epi16, _mm256_mulhrs_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn whole(_avx2: Avx2, a: I16Lanes, b: I16Lanes) -> I16Lanes {
                bytemuck::cast(_mm256_mulhrs_epi16(bytemuck::cast(a), bytemuck::cast(b)))
            }
        );
        fearless_simd::kernel!(
            #[inline(always)]
            fn halves(_sse: Sse4_2, a: [__m128i; 2], b: [__m128i; 2]) -> I16Lanes {
                bytemuck::cast([_mm_mulhrs_epi16(a[0], b[0]), _mm_mulhrs_epi16(a[1], b[1])])
            }
        );
        if let Some(avx2) = level.as_avx2() {
            return Some(whole(avx2, a, b));
        } else if let Some(sse) = level.as_sse4_2() {
            return Some(halves(sse, bytemuck::cast(a), bytemuck::cast(b)));
        }
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(neon) = level.as_neon() {
        use std::arch::aarch64::{int16x8_t, vqrdmulhq_s16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn halves(_neon: Neon, a: [int16x8_t; 2], b: [int16x8_t; 2]) -> I16Lanes {
                bytemuck::cast([vqrdmulhq_s16(a[0], b[0]), vqrdmulhq_s16(a[1], b[1])])
            }
        );
        return Some(halves(neon, bytemuck::cast(a), bytemuck::cast(b)));
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if level.as_wasm_simd128().is_some() {
        use std::arch::wasm32::{i16x8_q15mulr_sat, v128};
        let [a, b]: [[v128; 2]; 2] = bytemuck::cast([a, b]);
        return Some(bytemuck::cast([
            i16x8_q15mulr_sat(a[0], b[0]),
            i16x8_q15mulr_sat(a[1], b[1]),
        ]));
    }
    None
}
