//! Upright rectangles, with the exact coverage of every pixel.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::brush::Brush;
use super::lanes::{Floats, Planes, centers, tinge, weights};
use super::patch::Patch;
use super::{Format, Scene};
use crate::list::Ink;
use crate::{Blend, Color};

/// The most blocks across for [`narrow`].
const NARROW: usize = 4;

pub(super) fn clear(patch: Patch<'_>, pixel: u32) {
    for row in 0..patch.rows() {
        patch.pixels[row * patch.stride..][..patch.area.width()].fill(pixel);
    }
}

/// `min` and `max` are already clipped, so pixels outside the patch get no coverage.
#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    patch: Patch<'_>,
    min: Vec2,
    max: Vec2,
    ink: Ink,
    scene: &Scene<'_>,
) {
    match ink {
        Ink::Solid(solid) if patch.columns() <= NARROW => match solid.blend {
            Blend::Normal => narrow::<S, false>(simd, patch, min, max, solid.color, scene.format),
            Blend::Add => narrow::<S, true>(simd, patch, min, max, solid.color, scene.format),
        },
        _ => by_rows(simd, patch, min, max, ink, scene),
    }
}

#[simd]
fn by_rows<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    min: Vec2,
    max: Vec2,
    ink: Ink,
    scene: &Scene<'_>,
) {
    let brush = Brush::new(simd, ink, scene);

    if brush.varies_across() {
        for row in 0..patch.rows() {
            let y = patch.middle(row);
            for column in 0..patch.columns() {
                let x = centers(simd, patch.left(column));
                let coverage = weights(overlap(x, min.x, max.x) * row_share(y, min, max));
                brush.paint(patch.block(column, row), x, y, coverage);
            }
        }
        return;
    }

    // A row has three kinds of block: its first, its last and those between.
    let first_shares = overlap(centers(simd, patch.left(0)), min.x, max.x);
    let last_shares = overlap(centers(simd, patch.left(patch.columns() - 1)), min.x, max.x);
    let mut row = 0;
    while row < patch.rows() {
        let y = patch.middle(row);
        let (colors, share) = (brush.colors(Floats::splat(simd, 0.0), y), row_share(y, min, max));
        let first = brush.wash(colors, weights(first_shares * share));
        let last = brush.wash(colors, weights(last_shares * share));
        let between = brush.wash(colors, weights(Floats::splat(simd, share)));
        // In one colour, all the rows that are wholly covered are alike.
        let rows_alike =
            if brush.is_solid() && share >= 1.0 { (max.y - (y - 0.5)) as usize } else { 1 };
        let end = patch.rows().min(row + rows_alike.max(1));
        for row in row..end {
            match patch.row(row) {
                [] => {}
                [only] => first.lay(only),
                [left, middle @ .., right] => {
                    first.lay(left);
                    between.lay_on_all(middle);
                    last.lay(right);
                }
            }
        }
        row = end;
    }
}

/// How much of each pixel's width lies between `from` and `to`; negative if none does.
#[inline(always)]
fn overlap<S: Simd>(centers: Floats<S>, from: f32, to: f32) -> Floats<S> {
    (centers + 0.5).min(to) - (centers - 0.5).max(from)
}

/// A rectangle of one colour and a few blocks across, where preparing washes would cost more than
/// they save.
#[simd]
fn narrow<S: Simd, const ADD: bool>(
    simd: S,
    mut patch: Patch<'_>,
    min: Vec2,
    max: Vec2,
    color: Color,
    format: Format,
) {
    let (opaque, alpha) = (Planes::splat(simd, format.opaque(color)), color.alpha());
    let last = patch.rows() - 1;
    let top_share = row_share(patch.middle(0), min, max);
    let bottom_share = row_share(patch.middle(last), min, max);
    for column in 0..patch.columns() {
        let shares = overlap(centers(simd, patch.left(column)), min.x, max.x) * alpha;
        tinge::<S, ADD>(patch.block(column, 0), opaque, weights(shares * top_share));
        let between = weights(shares);
        for row in 1..last {
            tinge::<S, ADD>(patch.block(column, row), opaque, between);
        }
        if last > 0 {
            tinge::<S, ADD>(patch.block(column, last), opaque, weights(shares * bottom_share));
        }
    }
}

/// How much of the height of the row around `y` is covered.
#[inline(always)]
fn row_share(y: f32, min: Vec2, max: Vec2) -> f32 {
    ((y + 0.5).min(max.y) - (y - 0.5).max(min.y)).max(0.0)
}
