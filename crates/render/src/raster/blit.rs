//! Images at their own size and upright, so that texels are read a block at a time.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Scene;
use super::lanes::{FULL, LANES, Pixels, Planes, Weights, first_lanes, load};
use super::patch::Patch;
use super::texels::Stamp;
use crate::image::Texture;
use crate::list::{Placement, Shift};

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    patch: Patch<'_>,
    placement: &Placement,
    shift: &Shift,
    scene: &Scene<'_>,
) {
    let source =
        Source::new(&scene.list.textures[placement.texture as usize], placement, shift, &patch);
    // The common case gets loops of its own, with no choices left in them.
    if placement.is_plain() && !source.mirrored {
        let (source, stamp) =
            (Source { mirrored: false, ..source }, Stamp::plain(simd, scene.format));
        copy_or_filter(simd, patch, source, shift.fraction, stamp);
    } else {
        copy_or_filter(
            simd,
            patch,
            source,
            shift.fraction,
            Stamp::new(simd, placement, scene.format),
        );
    }
}

#[inline(always)]
fn copy_or_filter<S: Simd>(
    simd: S,
    patch: Patch<'_>,
    source: Source<'_>,
    fraction: [u16; 2],
    stamp: Stamp<S>,
) {
    if fraction == [0, 0] {
        copy(simd, patch, source, stamp);
    } else {
        filter(simd, patch, source, fraction, stamp);
    }
}

/// A region's texels, addressed by the patch's own rows and pixels.
#[derive(Clone, Copy)]
struct Source<'a> {
    texels: &'a [u32],
    /// The index of the texel under the patch's first pixel.
    origin: isize,
    row_step: isize,
    mirrored: bool,
    /// How many of the region's columns and rows come before the patch's first pixel.
    skipped: [i32; 2],
    size: [i32; 2],
}

impl<'a> Source<'a> {
    #[inline(always)]
    fn new(texture: &'a Texture, placement: &Placement, shift: &Shift, patch: &Patch<'_>) -> Self {
        let (region, Shift { corner, flip, .. }) = (placement.region, *shift);
        let skipped = [i32::from(patch.area.left) - corner.x, i32::from(patch.area.top) - corner.y];
        let x = if flip.x {
            i32::from(region.right) - 1 - skipped[0]
        } else {
            i32::from(region.left) + skipped[0]
        };
        let y = if flip.y {
            i32::from(region.bottom) - 1 - skipped[1]
        } else {
            i32::from(region.top) + skipped[1]
        };
        let width = texture.size().x as isize;
        Self {
            texels: texture.padded(),
            origin: texture.index(x, 0) as isize + y as isize * width,
            row_step: if flip.y { -width } else { width },
            mirrored: flip.x,
            skipped,
            size: [region.width() as i32, region.height() as i32],
        }
    }

    /// The texels under `count` pixels of a row, from pixel `x` on, in the order of memory.
    #[inline(always)]
    fn run(&self, x: isize, row: isize, count: usize) -> &'a [[u32; LANES]] {
        let offset = if self.mirrored { 1 - x - count as isize } else { x };
        let start = (self.origin + row * self.row_step + offset) as usize;
        self.texels[start..start + count].as_chunks().0
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, x: isize, row: isize) -> Pixels<S> {
        let texels = load(simd, &self.run(x, row, LANES)[0]);
        if self.mirrored { texels.reverse() } else { texels }
    }
}

#[inline(always)]
fn copy<S: Simd>(simd: S, mut patch: Patch<'_>, source: Source<'_>, stamp: Stamp<S>) {
    let last = patch.columns() - 1;
    let last_inside = patch.inside(simd, last);
    for row in 0..patch.rows() {
        let blocks = patch.row(row);
        let texels = source.run(0, row as isize, blocks.len() * LANES);
        let under = |column: usize| {
            if source.mirrored {
                load(simd, &texels[last - column]).reverse()
            } else {
                load(simd, &texels[column])
            }
        };
        for (column, block) in blocks[..last].iter_mut().enumerate() {
            stamp.lay(block, under(column));
        }
        stamp.lay(&mut blocks[last], under(last) & last_inside);
    }
}

/// Each pixel mixes the texel under it with those to the left and above. Going down a column, each
/// row's horizontal mix serves twice. Texels outside the region get no weight, which both keeps an
/// atlas's neighbours out and softens the edges.
#[inline(always)]
fn filter<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    source: Source<'_>,
    fraction: [u16; 2],
    stamp: Stamp<S>,
) {
    let (from_above, from_level) =
        (Weights::splat(simd, fraction[1]), Weights::splat(simd, FULL - fraction[1]));
    let rows_with_texels = patch.rows().min((source.size[1] - source.skipped[1]) as usize);
    for column in 0..patch.columns() {
        let x = (column * LANES) as isize;
        let before = source.skipped[0] + x as i32;
        let inside = patch.inside(simd, column);
        let has_own = inside & first_lanes(simd, source.size[0] - before);
        let has_left = inside & !first_lanes(simd, 1 - before);
        let across = Across {
            own: has_own.bitcast::<Weights<S>>() & (FULL - fraction[0]),
            left: has_left.bitcast::<Weights<S>>() & fraction[0],
        };
        let mut above =
            if source.skipped[1] > 0 { across.mix(&source, x, -1) } else { Planes::splat(simd, 0) };
        for row in 0..rows_with_texels {
            let level = across.mix(&source, x, row as isize);
            stamp.lay(
                patch.block(column, row),
                above.times(from_above).plus(level.times(from_level)).pack(),
            );
            above = level;
        }
        if rows_with_texels < patch.rows() {
            stamp.lay(patch.block(column, rows_with_texels), above.times(from_above).pack());
        }
    }
}

/// The weights of the texel under each pixel of a column, and of the one to its left.
#[derive(Clone, Copy)]
struct Across<S: Simd> {
    own: Weights<S>,
    left: Weights<S>,
}

impl<S: Simd> Across<S> {
    #[inline(always)]
    fn mix(self, source: &Source<'_>, x: isize, row: isize) -> Planes<S> {
        let own = Planes::of(source.block(self.own.simd, x, row));
        let left = Planes::of(source.block(self.own.simd, x - 1, row));
        own.times(self.own).plus(left.times(self.left)).round()
    }
}
