//! Shapes whose coverage comes as a byte for each pixel: paths and glyphs.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use tiny_skia::{FillRule, IntSize, Mask, Path, Transform};

use super::blend::blend_solid;
use super::block::{LANES, Unpacked, Weights, array_at, byte_weight, mask_weights, pixel_centers};
use super::destination::Destination;
use super::format::PixelFormat;
use super::input::RasterInput;
use super::q15::mul_q15;
use super::shader::Shader;
use crate::Blend;
use crate::draw_list::{GLYPH_PADDING, ResolvedPaint, SolidPaint};
use crate::pixel_rect::PixelRect;

const _: () = assert!(GLYPH_PADDING >= LANES);

/// Has tiny-skia rasterize a path into a coverage mask of an area. Rows are padded to whole blocks.
pub(super) fn rasterize_path(bytes: &mut Vec<u8>, path: &Path, rule: FillRule, area: PixelRect) {
    let stride = area.width().next_multiple_of(LANES);
    bytes.clear();
    bytes.resize(stride * area.height(), 0);
    let size = IntSize::from_wh(stride as u32, area.height() as u32);
    let mask = size.and_then(|size| Mask::from_vec(std::mem::take(bytes), size));
    let mut mask = mask.expect("the area is not empty, and the bytes were sized to it");
    mask.fill_path(path, rule, true, Transform::from_translate(-area.min().x, -area.min().y));
    *bytes = mask.take();
}

/// Paints through a mask from [`rasterize_path`], with `coverage = mask / 255`.
#[simd]
pub(super) fn draw_path<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    mask: &[u8],
    paint: ResolvedPaint,
    input: &RasterInput<'_>,
) {
    let shader = Shader::new(simd, paint, input);
    for (row, mask) in mask.as_chunks().0.chunks_exact(dest.columns()).enumerate() {
        let y = dest.center_y(row);
        for (column, &bytes) in mask.iter().enumerate() {
            if bytes != [0; LANES] {
                let inside: Weights<S> = dest.lane_mask(simd, column).bitcast();
                let x = pixel_centers(simd, dest.column_x(column));
                shader.draw_block(
                    dest.block(column, row),
                    x,
                    y,
                    mask_weights(simd, bytes) & inside,
                );
            }
        }
    }
}

#[inline(always)]
pub(super) fn draw_glyph<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    mask: &[u8],
    stride: usize,
    solid: SolidPaint,
    format: PixelFormat,
) {
    let [.., alpha] = solid.color.to_rgba();
    let color = format.opaque(solid.color);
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
