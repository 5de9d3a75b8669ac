//! Axis-aligned rectangles. A pixel's coverage is the exact area of the overlap:
//!
//! ```text
//! +-------+  the pixel
//! |   +---|------        coverage = x_coverage * y_coverage
//! |   |###|
//! +-------+  # is x_coverage wide and y_coverage high
//!     |
//! ```

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::blend::blend_solid;
use super::block::{Floats, Unpacked, pixel_centers, weights};
use super::coverage::interval_coverage;
use super::destination::Destination;
use super::format::PixelFormat;
use super::input::RasterInput;
use super::occlusion::MIN_CUT_WIDTH;
use super::shader::Shader;
use crate::Blend;
use crate::draw_list::{ResolvedPaint, SolidPaint};
use crate::pixel_rect::PixelRect;

/// The most pixels across for [`narrow`]. Such a rectangle is never cut into pieces.
const MAX_NARROW_WIDTH: usize = 32;
const _: () = assert!(MAX_NARROW_WIDTH < MIN_CUT_WIDTH);

pub(super) fn clear(dest: Destination<'_>, pixel: u32) {
    for row in 0..dest.rows() {
        dest.pixels[row * dest.stride..][..dest.area.width()].fill(pixel);
    }
}

/// Draws any part of a rectangle that covers the area `whole`. Its corners are already clipped, so
/// pixels outside that area get no coverage.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    whole: PixelRect,
    [min, max]: [Vec2; 2],
    paint: ResolvedPaint,
    input: &RasterInput<'_>,
) {
    // The routines round differently, so every part of a rectangle must take the same one.
    match paint {
        ResolvedPaint::Solid(solid) if whole.width() <= MAX_NARROW_WIDTH => match solid.blend {
            Blend::Normal => narrow::<S, false>(simd, dest, min, max, solid, input.format),
            Blend::Add => narrow::<S, true>(simd, dest, min, max, solid, input.format),
        },
        _ => {
            let max = max.with_x(max.x.min(dest.area.max().x));
            by_rows(simd, dest, min, max, paint, input);
        }
    }
}

#[simd]
fn by_rows<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    min: Vec2,
    max: Vec2,
    paint: ResolvedPaint,
    input: &RasterInput<'_>,
) {
    let shader = Shader::new(simd, paint, input);

    if shader.varies_in_x() {
        for row in 0..dest.rows() {
            let y = dest.center_y(row);
            for column in 0..dest.columns() {
                let x = pixel_centers(simd, dest.column_x(column));
                let coverage =
                    weights(interval_coverage(x, min.x, max.x) * row_coverage(y, min, max));
                shader.draw_block(dest.block(column, row), x, y, coverage);
            }
        }
        return;
    }

    // A row has three kinds of block: its first, its last and those between.
    let first_coverage = interval_coverage(pixel_centers(simd, dest.column_x(0)), min.x, max.x);
    let last_coverage =
        interval_coverage(pixel_centers(simd, dest.column_x(dest.columns() - 1)), min.x, max.x);
    let mut row = 0;
    while row < dest.rows() {
        let y = dest.center_y(row);
        let colors = shader.shade(Floats::splat(simd, 0.0), y);
        let y_coverage = row_coverage(y, min, max);
        let first = shader.source_block(colors, weights(first_coverage * y_coverage));
        let last = shader.source_block(colors, weights(last_coverage * y_coverage));
        let inner = shader.source_block(colors, weights(Floats::splat(simd, y_coverage)));
        // In one colour, all the rows that are fully covered are identical.
        let identical_rows =
            if shader.is_solid() && y_coverage >= 1.0 { (max.y - (y - 0.5)) as usize } else { 1 };
        let end = dest.rows().min(row + identical_rows.max(1));
        for row in row..end {
            match dest.row(row) {
                [] => {}
                [only] => first.blend(only),
                [left, middle @ .., right] => {
                    first.blend(left);
                    inner.blend_span(middle);
                    last.blend(right);
                }
            }
        }
        row = end;
    }
}

/// A rectangle of one colour and a few blocks across, where preparing source blocks would cost more
/// than they save.
#[simd]
fn narrow<S: Simd, const ADD: bool>(
    simd: S,
    mut dest: Destination<'_>,
    min: Vec2,
    max: Vec2,
    solid: SolidPaint,
    format: PixelFormat,
) {
    let opaque = Unpacked::splat(simd, format.opaque(solid));
    let alpha = solid.color.alpha();
    let last = dest.rows() - 1;
    let top_coverage = row_coverage(dest.center_y(0), min, max);
    let bottom_coverage = row_coverage(dest.center_y(last), min, max);
    for column in 0..dest.columns() {
        let x_coverage =
            interval_coverage(pixel_centers(simd, dest.column_x(column)), min.x, max.x) * alpha;
        blend_solid::<S, ADD>(dest.block(column, 0), opaque, weights(x_coverage * top_coverage));
        let inner = weights(x_coverage);
        for row in 1..last {
            blend_solid::<S, ADD>(dest.block(column, row), opaque, inner);
        }
        if last > 0 {
            blend_solid::<S, ADD>(
                dest.block(column, last),
                opaque,
                weights(x_coverage * bottom_coverage),
            );
        }
    }
}

/// The vertical coverage of the row whose centre is at `y`.
#[inline(always)]
fn row_coverage(y: f32, min: Vec2, max: Vec2) -> f32 {
    ((y + 0.5).min(max.y) - (y - 0.5).max(min.y)).max(0.0)
}
