//! Blits: images that are neither scaled nor rotated, so that texels are read a block at a time.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{LANES, Pixels, Unpacked, Weights, array_at, first_lanes, load};
use super::destination::Destination;
use super::format::PixelFormat;
use super::input::RasterInput;
use super::prefetch::{ROWS_AHEAD, prefetch};
use super::texel_blender::TexelBlender;
use crate::draw_list::{Blit, ImagePaint};
use crate::image::Texture;

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    paint: &ImagePaint,
    blit: &Blit,
    is_opaque: bool,
    input: &RasterInput<'_>,
) {
    let texture = &input.list.textures[paint.texture as usize];
    let params = &BlitParams {
        source: BlitSource::new(texture, paint, blit, &dest),
        paint,
        format: input.format,
    };
    // The common case gets loops of its own, with no branches on tint, blend or mirroring.
    let is_plain = paint.is_plain() && !blit.flip.x;
    match (is_plain, blit.fraction, dest.columns()) {
        (true, [0, 0], 2..) if is_opaque => copy_opaque(simd, dest, params),
        (true, [0, 0], 1) => copy_narrow::<S, { LANES }>(simd, dest, params),
        (true, [0, 0], 2) => copy_narrow::<S, { 2 * LANES }>(simd, dest, params),
        (true, [0, 0], 3) => copy_narrow::<S, { 3 * LANES }>(simd, dest, params),
        (true, [0, 0], 4) => copy_narrow::<S, { 4 * LANES }>(simd, dest, params),
        (true, [0, 0], _) => copy::<S, true>(simd, dest, params),
        (false, [0, 0], _) => copy::<S, false>(simd, dest, params),
        (true, fraction, _) => bilinear::<S, true>(simd, dest, params, fraction),
        (false, fraction, _) => bilinear::<S, false>(simd, dest, params, fraction),
    }
}

struct BlitParams<'a> {
    source: BlitSource<'a>,
    paint: &'a ImagePaint,
    format: PixelFormat,
}

impl<'a> BlitParams<'a> {
    /// The source and the blender for a loop. With `PLAIN` their options are constants, so the
    /// branches on them fold away.
    #[inline(always)]
    fn specialize<S: Simd, const PLAIN: bool>(&self, simd: S) -> (BlitSource<'a>, TexelBlender<S>) {
        if PLAIN {
            (BlitSource { mirrored: false, ..self.source }, TexelBlender::plain(simd, self.format))
        } else {
            (self.source, TexelBlender::new(simd, self.paint, self.format))
        }
    }
}

/// A region's texels, addressed by the destination's rows and pixels.
#[derive(Clone, Copy)]
struct BlitSource<'a> {
    texels: &'a [u32],
    /// The index of the texel under the destination's first pixel.
    origin: isize,
    row_step: isize,
    mirrored: bool,
    /// How many of the region's columns and rows come before the destination's first pixel.
    clipped: [i32; 2],
    size: [i32; 2],
}

impl<'a> BlitSource<'a> {
    #[inline(always)]
    fn new(texture: &'a Texture, paint: &ImagePaint, blit: &Blit, dest: &Destination<'_>) -> Self {
        let region = paint.region;
        let Blit { corner, flip, .. } = *blit;
        let clipped = [i32::from(dest.area.left) - corner.x, i32::from(dest.area.top) - corner.y];
        let x = if flip.x {
            i32::from(region.right) - 1 - clipped[0]
        } else {
            i32::from(region.left) + clipped[0]
        };
        let y = if flip.y {
            i32::from(region.bottom) - 1 - clipped[1]
        } else {
            i32::from(region.top) + clipped[1]
        };
        let width = texture.size().x as isize;
        Self {
            texels: texture.padded(),
            origin: texture.index(x, 0) as isize + y as isize * width,
            row_step: if flip.y { -width } else { width },
            mirrored: flip.x,
            clipped,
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
    fn load<S: Simd>(&self, simd: S, texels: &[u32]) -> Pixels<S> {
        let texels = Pixels::from_slice(simd, texels);
        if self.mirrored { texels.reverse() } else { texels }
    }
}

#[simd]
fn copy<S: Simd, const PLAIN: bool>(simd: S, mut dest: Destination<'_>, params: &BlitParams<'_>) {
    let (source, blender) = params.specialize::<S, PLAIN>(simd);
    let last = dest.columns() - 1;
    let width = dest.columns() * LANES;
    let last_mask = dest.lane_mask(simd, last);
    for row in 0..dest.rows() {
        let texels =
            source.texels[source.start(0, row as isize, width)..][..width].as_chunks::<LANES>().0;
        let texels_at =
            |column: usize| &texels[if source.mirrored { last - column } else { column }];
        let blocks = dest.row(row);
        for (column, block) in blocks[..last].iter_mut().enumerate() {
            blender.blend(block, source.load(simd, texels_at(column)));
        }
        blender.blend(&mut blocks[last], source.load(simd, texels_at(last)) & last_mask);
    }
}

/// [`copy`] for plain texels that are all opaque, and at least a block wide. The last block of a row
/// overlaps the one before it.
#[simd]
fn copy_opaque<S: Simd>(simd: S, mut dest: Destination<'_>, params: &BlitParams<'_>) {
    let (source, blender) = params.specialize::<S, true>(simd);
    let width = dest.area.width();
    let (source_ahead, dest_ahead) =
        (ROWS_AHEAD as isize * source.row_step, (ROWS_AHEAD * dest.stride) as isize);
    for row in 0..dest.rows() {
        let texels = &source.texels[source.start(0, row as isize, width)..][..width];
        for (block, texels) in dest.row(row).iter_mut().zip(texels.as_chunks().0) {
            prefetch(simd, &texels[0], source_ahead);
            prefetch(simd, &block[0], dest_ahead);
            blender.prepare(load(simd, texels)).store_array(block);
        }
        let last = blender.prepare(load(simd, array_at(texels, width - LANES)));
        last.store_array(dest.block_at(row * dest.stride + width - LANES));
    }
}

/// [`copy`] for a plain sprite of a few blocks across, where the loop along a row would cost as
/// much as its work.
#[simd]
fn copy_narrow<S: Simd, const WIDTH: usize>(
    simd: S,
    mut dest: Destination<'_>,
    params: &BlitParams<'_>,
) {
    let (source, blender) = params.specialize::<S, true>(simd);
    let last = WIDTH / LANES - 1;
    let last_mask = dest.lane_mask(simd, last);
    for row in 0..dest.rows() {
        let texels = array_at::<u32, WIDTH>(source.texels, source.start(0, row as isize, WIDTH));
        let blocks = dest.array_at::<WIDTH>(row * dest.stride).as_chunks_mut().0;
        for (column, (block, texels)) in blocks.iter_mut().zip(texels.as_chunks().0).enumerate() {
            let texels = load(simd, texels);
            blender.blend(block, if column == last { texels & last_mask } else { texels });
        }
    }
}

/// A blit at a fractional position. Each pixel interpolates between the texel under it and those to
/// its left and above, with `(fx, fy) = fraction / 256`:
///
/// ```text
/// +---+---+
/// | a | b |     above   = lerp(b, a, fx)
/// +---+---+     current = lerp(d, c, fx)
/// | c | d |     source  = lerp(current, above, fy)
/// +---+---+     d is the texel under the pixel
/// ```
///
/// The loop goes down a column, so each row's `current` is the next row's `above`. Texels outside
/// the region count as transparent, which keeps an atlas's neighbours out and anti-aliases the
/// edges.
#[simd]
fn bilinear<S: Simd, const PLAIN: bool>(
    simd: S,
    mut dest: Destination<'_>,
    params: &BlitParams<'_>,
    fraction: [u8; 2],
) {
    let (source, blender) = params.specialize::<S, PLAIN>(simd);
    let left_weight = Weights::splat(simd, i16::from(fraction[0]) << 7);
    let above_weight = Weights::splat(simd, i16::from(fraction[1]) << 7);
    let transparent = Unpacked::splat(simd, 0);
    let rows_with_texels = dest.rows().min((source.size[1] - source.clipped[1]) as usize);
    for column in 0..dest.columns() {
        let x = (column * LANES) as isize;
        let texel_x = source.clipped[0] + x as i32;
        let inside = dest.lane_mask(simd, column);
        let horizontal = HorizontalFilter {
            own_mask: inside & first_lanes(simd, source.size[0] - texel_x),
            left_mask: inside & !first_lanes(simd, 1 - texel_x),
            left_weight,
        };
        let mut above =
            if source.clipped[1] > 0 { horizontal.sample(&source, x, -1) } else { transparent };
        for row in 0..rows_with_texels {
            let current = horizontal.sample(&source, x, row as isize);
            blender.blend(dest.block(column, row), current.lerp(above, above_weight).pack());
            above = current;
        }
        if rows_with_texels < dest.rows() {
            blender.blend(
                dest.block(column, rows_with_texels),
                transparent.lerp(above, above_weight).pack(),
            );
        }
    }
}

/// The horizontal half of [`bilinear`], for one column of blocks.
#[derive(Clone, Copy)]
struct HorizontalFilter<S: Simd> {
    /// All bits set where the pixel's own texel, or the one to its left, is in the region.
    own_mask: Pixels<S>,
    left_mask: Pixels<S>,
    left_weight: Weights<S>,
}

impl<S: Simd> HorizontalFilter<S> {
    #[inline(always)]
    fn sample(self, source: &BlitSource<'_>, x: isize, row: isize) -> Unpacked<S> {
        let simd = self.left_weight.simd;
        let texels =
            array_at::<u32, { LANES + 1 }>(source.texels, source.start(x - 1, row, LANES + 1));
        let (first, second) =
            (source.load(simd, &texels[..LANES]), source.load(simd, &texels[1..]));
        let (own, left) = if source.mirrored { (first, second) } else { (second, first) };
        Unpacked::new(own & self.own_mask)
            .lerp(Unpacked::new(left & self.left_mask), self.left_weight)
    }
}
