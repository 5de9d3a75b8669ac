//! Arithmetic on blocks of pixels.
//!
//! A channel times a weight fits 16 bits, so a block is split into two planes of 16-bit lanes: its
//! even bytes and its odd bytes. Weights run from 0 to 256, which makes division a shift and leaves
//! both ends exact.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8, u64x4};

use crate::Blend;

/// Pixels in a block. Wider blocks would mostly hang over the edges of small shapes.
pub(crate) const LANES: usize = 8;

/// The weight that keeps all of a channel.
pub(super) const FULL: u16 = 256;

/// Added before a shift by 8, to round.
const HALF: u16 = 128;

pub(super) type Block = [u32; LANES];
pub(super) type Pixels<S> = u32x8<S>;
pub(super) type Floats<S> = f32x8<S>;
/// A weight for each pixel, in both halves of its lane.
pub(super) type Weights<S> = u16x16<S>;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, block: &Block) -> Pixels<S> {
    Pixels::load_array_ref(simd, block)
}

/// The x of each pixel's centre, in a block whose left edge is at `left`.
#[inline(always)]
pub(super) fn centers<S: Simd>(simd: S, left: f32) -> Floats<S> {
    Floats::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + left
}

/// All bits set in the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: i32) -> Pixels<S> {
    let index = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    ((index - count) >> 31).bitcast()
}

/// Rounds numbers from 0 to 65,535 into weights.
#[inline(always)]
pub(super) fn round_weights<S: Simd>(values: Floats<S>) -> Weights<S> {
    let whole: i32x8<S> = (values + 0.5).to_int();
    (whole | (whole << 16)).bitcast()
}

/// Weights from shares, which are clamped to between 0 and 1.
#[inline(always)]
pub(super) fn weights<S: Simd>(shares: Floats<S>) -> Weights<S> {
    round_weights(shares.max(0.0).min(1.0) * f32::from(FULL))
}

/// Stretches 0..=255 to 0..=256.
#[inline(always)]
pub(super) fn byte_weight(byte: u8) -> u16 {
    u16::from(byte) + u16::from(byte >> 7)
}

#[inline(always)]
pub(super) fn byte_weights<S: Simd>(bytes: u16x16<S>) -> Weights<S> {
    bytes + (bytes >> 7)
}

/// Rearranges the bytes within each half of a block.
#[inline(always)]
pub(super) fn shuffle<S: Simd>(pixels: Pixels<S>, pattern: Pixels<S>) -> Pixels<S> {
    let (bytes, pattern): (u8x32<S>, u8x32<S>) = (pixels.bitcast(), pattern.bitcast());
    bytes.swizzle_dyn_within_blocks(pattern).bitcast()
}

/// The pattern for [`shuffle`] that picks these four bytes from every pixel.
#[inline(always)]
pub(super) fn per_pixel<S: Simd>(simd: S, bytes: [u8; 4]) -> Pixels<S> {
    Pixels::load_array(simd, [0, 1, 2, 3, 0, 1, 2, 3]) * 0x0404_0404 + u32::from_le_bytes(bytes)
}

/// Eight bytes of a mask, each in both halves of its lane.
#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, bytes: [u8; LANES]) -> u16x16<S> {
    let pattern = Pixels::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) * 0x0101_0101;
    let repeated = u64x4::splat(simd, u64::from_le_bytes(bytes)).bitcast();
    shuffle(repeated, pattern).bitcast::<u16x16<S>>() >> 8
}

#[inline(always)]
pub(super) fn saturating_add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast()
}

/// A block with room to multiply each channel.
#[derive(Clone, Copy)]
pub(super) struct Planes<S: Simd> {
    pub(super) even: u16x16<S>,
    pub(super) odd: u16x16<S>,
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub(super) fn of(pixels: Pixels<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { even: pairs & 0xff, odd: pairs >> 8 }
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, pixel: u32) -> Self {
        Self::of(Pixels::splat(simd, pixel))
    }

    /// Each channel times its pixel's weight, in 256ths.
    #[inline(always)]
    pub(super) fn times(self, weights: Weights<S>) -> Self {
        Self { even: self.even * weights, odd: self.odd * weights }
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { even: self.even + other.even, odd: self.odd + other.odd }
    }

    /// From 256ths to whole channels.
    #[inline(always)]
    pub(super) fn round(self) -> Self {
        Self { even: (self.even + HALF) >> 8, odd: (self.odd + HALF) >> 8 }
    }

    /// From 256ths to pixels.
    #[inline(always)]
    pub(super) fn pack(self) -> Pixels<S> {
        (((self.even + HALF) >> 8) | ((self.odd + HALF) & 0xff00)).bitcast()
    }
}

#[inline(always)]
pub(super) fn scale<S: Simd>(pixels: Pixels<S>, weights: Weights<S>) -> Pixels<S> {
    Planes::of(pixels).times(weights).pack()
}

/// Goes from `from` towards `to`. The step may be negative and wrap, but the sum is in range, so
/// one multiplication does for each plane.
#[inline(always)]
pub(super) fn lerp<S: Simd>(from: Pixels<S>, to: Planes<S>, weights: Weights<S>) -> Pixels<S> {
    let start = Planes::of(from);
    let step = Planes { even: to.even - start.even, odd: to.odd - start.odd }.times(weights).pack();
    (from.bitcast::<u8x32<S>>() + step.bitcast::<u8x32<S>>()).bitcast()
}

/// Lays an opaque colour on a block, as strongly as the weights say.
#[inline(always)]
pub(super) fn tinge<S: Simd, const ADD: bool>(
    block: &mut Block,
    color: Planes<S>,
    weights: Weights<S>,
) {
    let below = load(weights.simd, block);
    let result = if ADD {
        saturating_add(below, color.times(weights).pack())
    } else {
        lerp(below, color, weights)
    };
    result.store_array(block);
}

/// Lays premultiplied pixels on a block.
#[derive(Clone, Copy)]
pub(super) struct Blender<S: Simd> {
    /// Which bits of a pixel's alpha hide what is below: all, or for added light none.
    hiding: u16x16<S>,
}

impl<S: Simd> Blender<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, blend: Blend) -> Self {
        Self { hiding: u16x16::splat(simd, if blend == Blend::Add { 0 } else { 0xff }) }
    }

    /// How much of what is below shows through these pixels.
    #[inline(always)]
    pub(super) fn see_through(self, source: Pixels<S>) -> Weights<S> {
        let alpha: u16x16<S> = shuffle(source, per_pixel(source.simd, [3; 4])).bitcast();
        byte_weights((alpha & self.hiding) ^ 0xff)
    }

    #[inline(always)]
    pub(super) fn lay(self, block: &mut Block, source: Pixels<S>) {
        lay_through(block, source, self.see_through(source));
    }
}

#[inline(always)]
pub(super) fn lay_through<S: Simd>(block: &mut Block, source: Pixels<S>, see_through: Weights<S>) {
    saturating_add(scale(load(source.simd, block), see_through), source).store_array(block);
}
