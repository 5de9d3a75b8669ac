//! Turning rows of bodies into columns of numbers, for SIMD.

use fearless_simd::{f32x4, f32x8, prelude::*};

/// Transposes the low and the high halves of four vectors, each as a 4 by 4 matrix. That turns
/// gathered bodies into one vector for each of their numbers, and back. With `v` for velocity and
/// `p` for travel:
///
/// ```text
/// vx0 vy0 px0 py0 | vx4 vy4 px4 py4         vx0 vx1 vx2 vx3 | vx4 vx5 vx6 vx7
/// vx1 vy1 px1 py1 | vx5 vy5 px5 py5   <=>   vy0 vy1 vy2 vy3 | vy4 vy5 vy6 vy7
/// vx2 vy2 px2 py2 | vx6 vy6 px6 py6         px0 px1 px2 px3 | px4 px5 px6 px7
/// vx3 vy3 px3 py3 | vx7 vy7 px7 py7         py0 py1 py2 py3 | py4 py5 py6 py7
/// ```
#[inline(always)]
pub(super) fn transpose<S: Simd>(rows: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    // AVX2 shuffles both halves at once, which fearless_simd has no operation for.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = rows[0].simd.level().as_avx2() {
        use std::arch::x86_64::{_mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};

        use fearless_simd::Avx2;
        fearless_simd::kernel!(
            #[inline(always)]
            fn both_halves(avx2: Avx2, rows: [f32x8<Avx2>; 4]) -> [f32x8<Avx2>; 4] {
                let [a, b, c, d] = [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
                let (ab_low, cd_low) = (_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                let (ab_high, cd_high) = (_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
                [
                    _mm256_shuffle_ps::<0b01_00_01_00>(ab_low, cd_low).simd_into(avx2),
                    _mm256_shuffle_ps::<0b11_10_11_10>(ab_low, cd_low).simd_into(avx2),
                    _mm256_shuffle_ps::<0b01_00_01_00>(ab_high, cd_high).simd_into(avx2),
                    _mm256_shuffle_ps::<0b11_10_11_10>(ab_high, cd_high).simd_into(avx2),
                ]
            }
        );
        return retype(rows[0].simd, both_halves(avx2, retype(avx2, rows)));
    }
    let [a, b, c, d] = [rows[0].split(), rows[1].split(), rows[2].split(), rows[3].split()];
    let (low, high) = (transpose_half([a.0, b.0, c.0, d.0]), transpose_half([a.1, b.1, c.1, d.1]));
    [
        low[0].combine(high[0]),
        low[1].combine(high[1]),
        low[2].combine(high[2]),
        low[3].combine(high[3]),
    ]
}

#[inline(always)]
fn transpose_half<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (ac_low, bd_low) = (a.zip_low(c), b.zip_low(d));
    let (ac_high, bd_high) = (a.zip_high(c), b.zip_high(d));
    [
        ac_low.zip_low(bd_low),
        ac_low.zip_high(bd_low),
        ac_high.zip_low(bd_high),
        ac_high.zip_high(bd_high),
    ]
}

/// The same vectors, for another SIMD level. It compiles to nothing.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn retype<S: Simd, T: Simd>(simd: T, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<T>; 4] {
    [
        f32x8::load_array(simd, *a),
        f32x8::load_array(simd, *b),
        f32x8::load_array(simd, *c),
        f32x8::load_array(simd, *d),
    ]
}
