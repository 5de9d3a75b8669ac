//! Images at their own size and upright, so that texels are read a block at a time.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lanes::{LANES, Pixels, Planes, Weights, first_lanes, load, run_at};
use super::patch::Patch;
use super::stamp::Stamp;
use super::{Format, Scene};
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
    let texture = &scene.list.textures[placement.texture as usize];
    let job = &Job {
        source: Source::new(texture, placement, shift, &patch),
        placement,
        format: scene.format,
    };
    // The common case gets loops of its own, with no choices left in them.
    let is_plain = placement.is_plain() && !shift.flip.x;
    match (is_plain, shift.fraction, patch.columns()) {
        (true, [0, 0], 1) => copy_narrow::<S, { LANES }>(simd, patch, job),
        (true, [0, 0], 2) => copy_narrow::<S, { 2 * LANES }>(simd, patch, job),
        (true, [0, 0], 3) => copy_narrow::<S, { 3 * LANES }>(simd, patch, job),
        (true, [0, 0], 4) => copy_narrow::<S, { 4 * LANES }>(simd, patch, job),
        (true, [0, 0], _) => copy::<S, true>(simd, patch, job),
        (false, [0, 0], _) => copy::<S, false>(simd, patch, job),
        (true, fraction, _) => filter::<S, true>(simd, patch, job, fraction),
        (false, fraction, _) => filter::<S, false>(simd, patch, job, fraction),
    }
}

struct Job<'a> {
    source: Source<'a>,
    placement: &'a Placement,
    format: Format,
}

impl<'a> Job<'a> {
    /// What a loop works with. In the plain case its choices are constants.
    #[inline(always)]
    fn tools<S: Simd, const PLAIN: bool>(&self, simd: S) -> (Source<'a>, Stamp<S>) {
        if PLAIN {
            (Source { mirrored: false, ..self.source }, Stamp::plain(simd, self.format))
        } else {
            (self.source, Stamp::new(simd, self.placement, self.format))
        }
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
            size: region.size().to_array(),
        }
    }

    /// The lowest index of the texels under `count` pixels of a row, from pixel `x` on.
    #[inline(always)]
    fn start(&self, x: isize, row: isize, count: usize) -> usize {
        let offset = if self.mirrored { 1 - x - count as isize } else { x };
        (self.origin + row * self.row_step + offset) as usize
    }

    /// A block's texels in the order of its pixels.
    #[inline(always)]
    fn oriented<S: Simd>(&self, simd: S, texels: &[u32]) -> Pixels<S> {
        let texels = Pixels::from_slice(simd, texels);
        if self.mirrored { texels.reverse() } else { texels }
    }
}

#[simd]
fn copy<S: Simd, const PLAIN: bool>(simd: S, mut patch: Patch<'_>, job: &Job<'_>) {
    let (source, stamp) = job.tools::<S, PLAIN>(simd);
    let (last, width) = (patch.columns() - 1, patch.columns() * LANES);
    let last_inside = patch.inside(simd, last);
    for row in 0..patch.rows() {
        let texels =
            source.texels[source.start(0, row as isize, width)..][..width].as_chunks::<LANES>().0;
        for (column, block) in patch.row(row).iter_mut().enumerate() {
            let texels = source
                .oriented(simd, &texels[if source.mirrored { last - column } else { column }]);
            stamp.lay(block, if column == last { texels & last_inside } else { texels });
        }
    }
}

/// [`copy`] for a plain sprite of a few blocks across, where the loop along a row would cost as much as
/// its work.
#[simd]
fn copy_narrow<S: Simd, const WIDTH: usize>(simd: S, mut patch: Patch<'_>, job: &Job<'_>) {
    let (source, stamp) = job.tools::<S, true>(simd);
    let last = WIDTH / LANES - 1;
    let last_inside = patch.inside(simd, last);
    for row in 0..patch.rows() {
        let texels = run_at::<u32, WIDTH>(source.texels, source.start(0, row as isize, WIDTH));
        let blocks = patch.run_at::<WIDTH>(row * patch.stride).as_chunks_mut().0;
        for (column, (block, texels)) in blocks.iter_mut().zip(texels.as_chunks().0).enumerate() {
            let texels = load(simd, texels);
            stamp.lay(block, if column == last { texels & last_inside } else { texels });
        }
    }
}

/// Each pixel mixes the texel under it with those to the left and above. Going down a column, each
/// row's horizontal mix serves twice. Texels outside the region count as transparent, which both
/// keeps an atlas's neighbours out and softens the edges.
#[simd]
fn filter<S: Simd, const PLAIN: bool>(
    simd: S,
    mut patch: Patch<'_>,
    job: &Job<'_>,
    fraction: [u8; 2],
) {
    let (source, stamp) = job.tools::<S, PLAIN>(simd);
    let leftwards = Weights::splat(simd, i16::from(fraction[0]) << 7);
    let upwards = Weights::splat(simd, i16::from(fraction[1]) << 7);
    let nothing = Planes::splat(simd, 0);
    let rows_with_texels = patch.rows().min((source.size[1] - source.skipped[1]) as usize);
    for column in 0..patch.columns() {
        let x = (column * LANES) as isize;
        let before = source.skipped[0] + x as i32;
        let inside = patch.inside(simd, column);
        let across = Across {
            has_own: inside & first_lanes(simd, source.size[0] - before),
            has_left: inside & !first_lanes(simd, 1 - before),
            leftwards,
        };
        let mut above = if source.skipped[1] > 0 { across.mix(&source, x, -1) } else { nothing };
        for row in 0..rows_with_texels {
            let level = across.mix(&source, x, row as isize);
            stamp.lay(patch.block(column, row), level.lerp(above, upwards).pack());
            above = level;
        }
        if rows_with_texels < patch.rows() {
            stamp.lay(patch.block(column, rows_with_texels), nothing.lerp(above, upwards).pack());
        }
    }
}

/// How the pixels of a column mix the texel under them with the one to its left.
#[derive(Clone, Copy)]
struct Across<S: Simd> {
    /// All bits set where that texel is in the region.
    has_own: Pixels<S>,
    has_left: Pixels<S>,
    leftwards: Weights<S>,
}

impl<S: Simd> Across<S> {
    #[inline(always)]
    fn mix(self, source: &Source<'_>, x: isize, row: isize) -> Planes<S> {
        let simd = self.leftwards.simd;
        let texels =
            run_at::<u32, { LANES + 1 }>(source.texels, source.start(x - 1, row, LANES + 1));
        let (early, late) =
            (source.oriented(simd, &texels[..LANES]), source.oriented(simd, &texels[1..]));
        let (own, left) = if source.mirrored { (early, late) } else { (late, early) };
        Planes::of(own & self.has_own).lerp(Planes::of(left & self.has_left), self.leftwards)
    }
}
