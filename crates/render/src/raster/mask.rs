//! Shapes whose coverage comes as a byte for each pixel: paths and glyphs.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use tiny_skia::{FillRule, IntSize, Mask, Path, Transform};

use super::brush::Brush;
use super::lanes::{LANES, Planes, Weights, byte_weight, centers, mask_weights, run_at, tinge};
use super::multiply::multiply;
use super::patch::Patch;
use super::{Format, Scene};
use crate::Blend;
use crate::area::Area;
use crate::list::{Ink, Solid};

/// Has tiny-skia work out a path's coverage of an area, in rows of whole blocks.
pub(super) fn cover(bytes: &mut Vec<u8>, path: &Path, rule: FillRule, area: Area) {
    let stride = area.width().next_multiple_of(LANES);
    bytes.clear();
    bytes.resize(stride * area.height(), 0);
    let size = IntSize::from_wh(stride as u32, area.height() as u32);
    let mask = size.and_then(|size| Mask::from_vec(std::mem::take(bytes), size));
    let mut mask = mask.expect("a patch is not empty, and the bytes were sized to it");
    mask.fill_path(path, rule, true, Transform::from_translate(-area.min().x, -area.min().y));
    *bytes = mask.take();
}

/// Paints through a mask that [`cover`] made.
#[simd]
pub(super) fn draw_path<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    mask: &[u8],
    ink: Ink,
    scene: &Scene<'_>,
) {
    let brush = Brush::new(simd, ink, scene);
    for (row, mask) in mask.as_chunks().0.chunks_exact(patch.columns()).enumerate() {
        let y = patch.middle(row);
        for (column, &bytes) in mask.iter().enumerate() {
            if bytes != [0; LANES] {
                let inside: Weights<S> = patch.inside(simd, column).bitcast();
                let x = centers(simd, patch.left(column));
                brush.paint(patch.block(column, row), x, y, mask_weights(simd, bytes) & inside);
            }
        }
    }
}

#[inline(always)]
pub(super) fn draw_glyph<S: Simd>(
    simd: S,
    patch: Patch<'_>,
    mask: &[u8],
    stride: usize,
    solid: Solid,
    format: Format,
) {
    let [.., alpha] = solid.color.to_rgba();
    let color = format.opaque(solid.color);
    match solid.blend {
        Blend::Normal => glyph::<S, false>(simd, patch, mask, stride, color, alpha),
        Blend::Add => glyph::<S, true>(simd, patch, mask, stride, color, alpha),
    }
}

#[simd]
fn glyph<S: Simd, const ADD: bool>(
    simd: S,
    mut patch: Patch<'_>,
    mask: &[u8],
    stride: usize,
    color: u32,
    alpha: u8,
) {
    let color = Planes::splat(simd, color);
    for column in 0..patch.columns() {
        let strength = patch.inside(simd, column).bitcast::<Weights<S>>() & byte_weight(alpha);
        for row in 0..patch.rows() {
            let bytes = *run_at(mask, row * stride + column * LANES);
            let coverage = multiply(mask_weights(simd, bytes), strength);
            tinge::<S, ADD>(patch.block(column, row), color, coverage);
        }
    }
}
