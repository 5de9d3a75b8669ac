//! Blending through a path's coverage.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::coverage::{Coverage, CoverageRun};
use crate::Blend;
use crate::draw_list::ResolvedPaint;
use crate::pixel_rect::PixelRect;
use crate::raster::blend::blend_solid;
use crate::raster::block::{
    FULL_WEIGHT, LANES, STRIP_ROWS, Unpacked, Weights, byte_weight, load, mask_weights,
    pixel_centers,
};
use crate::raster::destination::Destination;
use crate::raster::input::RasterInput;
use crate::raster::q15::mul_q15;
use crate::raster::shader::Shader;

impl CoverageRun {
    /// Each of its rows that is in an area, counted from the area's top, with that row's bytes.
    #[inline(always)]
    fn rows_in(&self, area: PixelRect) -> impl Iterator<Item = (usize, [u8; LANES])> {
        let top = usize::from(self.top);
        area.within_rows(top..top + STRIP_ROWS)
            .rows()
            .map(move |y| (y - usize::from(area.top), self.rows[y % STRIP_ROWS]))
    }

    #[inline(always)]
    fn blocks(&self) -> Range<usize> {
        self.first.into()..usize::from(self.first + self.count)
    }
}

/// Draws path number `index`.
#[inline(never)]
pub(in crate::raster) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    index: u32,
    paint: ResolvedPaint,
    input: &RasterInput<'_>,
    coverage: &mut Coverage,
) {
    coverage.compute(simd, input.path_in(index, dest.area), dest.area);
    match paint {
        ResolvedPaint::Solid(solid) if solid.blend == Blend::Normal => {
            let [.., alpha] = solid.color.to_rgba();
            draw_solid(simd, dest, &coverage.runs, input.format.opaque(solid), alpha);
        }
        _ => draw_shaded(simd, dest, &coverage.runs, paint, input),
    }
}

/// Blends a colour with `weight = coverage / 255 * alpha / 255`.
#[simd]
fn draw_solid<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    runs: &[CoverageRun],
    pixel: u32,
    alpha: u8,
) {
    let color = Unpacked::splat(simd, pixel);
    let alpha_weights = Weights::splat(simd, byte_weight(alpha));
    let area = dest.area;
    for run in runs {
        let (top, first) = (usize::from(run.top), usize::from(run.first));
        let is_whole_tile =
            run.count == 1 && run.top >= area.top && top + STRIP_ROWS <= area.bottom.into();
        if is_whole_tile {
            let mut start = (top - usize::from(area.top)) * dest.stride + first * LANES;
            for &bytes in &run.rows {
                let weights = mul_q15(mask_weights(simd, bytes), alpha_weights);
                blend_solid::<S, false>(dest.block_at(start), color, weights);
                start += dest.stride;
            }
            continue;
        }
        for (row, bytes) in run.rows_in(area) {
            let blocks = &mut dest.row(row)[run.blocks()];
            if bytes == [u8::MAX; LANES] && byte_weight(alpha) == FULL_WEIGHT {
                blocks.fill([pixel; LANES]);
            } else if bytes != [0; LANES] {
                let weights = mul_q15(mask_weights(simd, bytes), alpha_weights);
                for block in blocks {
                    blend_solid::<S, false>(block, color, weights);
                }
            }
        }
    }
}

#[simd]
fn draw_shaded<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    runs: &[CoverageRun],
    paint: ResolvedPaint,
    input: &RasterInput<'_>,
) {
    let shader = Shader::new(simd, paint, input);
    for run in runs {
        for (row, bytes) in run.rows_in(dest.area).filter(|&(_, bytes)| bytes != [0; LANES]) {
            let weights = mask_weights(simd, bytes);
            let (mut x, y) =
                (pixel_centers(simd, dest.column_x(run.first.into())), dest.center_y(row));
            let blocks = &mut dest.row(row)[run.blocks()];
            if shader.varies_in_x() {
                for block in blocks {
                    shader.draw_block(block, x, y, weights);
                    x += LANES as f32;
                }
            } else {
                let source = shader.source_block(shader.shade(x, y), weights);
                for block in blocks {
                    source.blend(block);
                }
            }
        }
    }
}

/// `dest = lerp(dest, source, coverage)`, for two copies of the same area.
#[simd]
pub(in crate::raster) fn lerp_through<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    mut source: Destination<'_>,
    coverage: &Coverage,
) {
    for run in &coverage.runs {
        for (row, bytes) in run.rows_in(dest.area) {
            let weights = mask_weights(simd, bytes);
            for (block, source) in
                dest.row(row)[run.blocks()].iter_mut().zip(&source.row(row)[run.blocks()])
            {
                let source = Unpacked::new(load(simd, source));
                Unpacked::new(load(simd, block)).lerp(source, weights).pack().store_array(block);
            }
        }
    }
}

/// Writes the coverage of an area into a mask of zeros, which has a byte for each of its pixels.
#[cfg(feature = "text")]
pub(in crate::raster) fn write_mask(mask: &mut [u8], coverage: &Coverage, area: PixelRect) {
    for run in &coverage.runs {
        for (row, bytes) in run.rows_in(area) {
            let blocks = mask[row * area.width()..][..area.width()].chunks_mut(LANES);
            for block in blocks.skip(run.first.into()).take(run.count.into()) {
                block.copy_from_slice(&bytes[..block.len()]);
            }
        }
    }
}
