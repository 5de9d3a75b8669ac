//! Upright rectangles, with the exact coverage of every pixel.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Scene;
use super::brush::Brush;
use super::lanes::{Block, Floats, Pixels, Weights, centers, lay_through, scale, weights};
use super::patch::Patch;
use crate::list::Ink;

pub(super) fn clear(patch: Patch<'_>, pixel: u32) {
    for row in 0..patch.rows() {
        patch.pixels[row * patch.stride..][..patch.area.width()].fill(pixel);
    }
}

/// `min` and `max` are already clipped, so pixels outside the patch get no coverage.
#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    min: Vec2,
    max: Vec2,
    ink: Ink,
    scene: &Scene<'_>,
) {
    let brush = Brush::new(simd, ink, scene);
    let row_share = |y: f32| ((y + 0.5).min(max.y) - (y - 0.5).max(min.y)).max(0.0);
    if brush.varies_across() {
        for row in 0..patch.rows() {
            let y = patch.middle(row);
            for column in 0..patch.columns() {
                let x = centers(simd, patch.left(column));
                let coverage = weights(overlap(x, min.x, max.x) * row_share(y));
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
        let (colors, share) = (brush.colors(Floats::splat(simd, 0.0), y), row_share(y));
        let first = Wash::new(&brush, colors, first_shares * share);
        let last = Wash::new(&brush, colors, last_shares * share);
        let between = Wash::new(&brush, colors, Floats::splat(simd, share));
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

/// A block of colour that is ready to be laid on many others.
#[derive(Clone, Copy)]
struct Wash<S: Simd> {
    source: Pixels<S>,
    see_through: Weights<S>,
}

impl<S: Simd> Wash<S> {
    #[inline(always)]
    fn new(brush: &Brush<'_, S>, colors: Pixels<S>, shares: Floats<S>) -> Self {
        let source = scale(colors, weights(shares));
        Self { source, see_through: brush.blender.see_through(source) }
    }

    #[inline(always)]
    fn lay(self, block: &mut Block) {
        lay_through(block, self.source, self.see_through);
    }

    /// For a wash whose pixels are all alike.
    #[inline(always)]
    fn lay_on_all(self, blocks: &mut [Block]) {
        if self.see_through[0] == 0 {
            blocks.fill(self.source.to_array());
        } else {
            for block in blocks {
                self.lay(block);
            }
        }
    }
}
