//! Glyphs, whose coverage is cached as a byte for each pixel.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::blend::blend_solid;
use super::block::{LANES, Unpacked, Weights, array_at, byte_weight, mask_weights};
use super::destination::Destination;
use super::format::PixelFormat;
use super::q15::mul_q15;
use crate::Blend;
use crate::draw_list::{GLYPH_PADDING, SolidPaint};

const _: () = assert!(GLYPH_PADDING >= LANES);

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    mask: &[u8],
    stride: usize,
    solid: SolidPaint,
    format: PixelFormat,
) {
    let [.., alpha] = solid.color.to_rgba();
    let color = format.opaque(solid);
    match solid.blend {
        Blend::Normal => glyph::<S, false>(simd, dest, mask, stride, color, alpha),
        Blend::Add => glyph::<S, true>(simd, dest, mask, stride, color, alpha),
    }
}

/// Blends a solid colour with `weight = mask / 255 * alpha / 255`.
#[simd]
fn glyph<S: Simd, const ADD: bool>(
    simd: S,
    mut dest: Destination<'_>,
    mask: &[u8],
    stride: usize,
    color: u32,
    alpha: u8,
) {
    let color = Unpacked::splat(simd, color);
    for column in 0..dest.columns() {
        let alpha_weights =
            dest.lane_mask(simd, column).bitcast::<Weights<S>>() & byte_weight(alpha);
        for row in 0..dest.rows() {
            let bytes = *array_at(mask, row * stride + column * LANES);
            let coverage = mul_q15(mask_weights(simd, bytes), alpha_weights);
            blend_solid::<S, ADD>(dest.block(column, row), color, coverage);
        }
    }
}
