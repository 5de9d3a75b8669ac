//! Arithmetic on blocks of pixels.
//!
//! To be multiplied, a block is unpacked into two vectors of 16-bit lanes: its even bytes and its
//! odd bytes. A weight is a fraction in Q15 fixed point, so one [`mul_q15`] scales and rounds a
//! whole vector. Weights of 0 and [`FULL_WEIGHT`] give exact results.
//!
//! ```text
//! packed    | R  G  B  A | R  G  B  A | ...    8 pixels of 32 bits
//! even      |  R     B   |  R     B   | ...   16 lanes of 16 bits
//! odd       |  G     A   |  G     A   | ...
//! weights   |  w0    w0  |  w1    w1  | ...
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, i32x8, u8x32, u16x16, u32x8, u64x4};

use super::q15::mul_q15;

/// Pixels in a block. Wider blocks would mostly hang over the edges of small shapes.
pub(super) const LANES: usize = 8;

/// The height of a strip, in which a vector has a lane for each row.
pub(super) const STRIP_ROWS: usize = LANES;

/// The weight that stands for 1.
pub(super) const FULL_WEIGHT: i16 = i16::MAX;

pub(super) type PixelBlock = [u32; LANES];
pub(super) type Pixels<S> = u32x8<S>;
pub(super) type Floats<S> = f32x8<S>;
/// A weight for each pixel, repeated in both 16-bit halves of the pixel.
pub(super) type Weights<S> = i16x16<S>;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, block: &PixelBlock) -> Pixels<S> {
    Pixels::load_array_ref(simd, block)
}

/// The `N` items from `start` on. In a loop this costs one comparison, where slicing costs two.
#[inline(always)]
pub(super) fn array_at<T, const N: usize>(items: &[T], start: usize) -> &[T; N] {
    assert!(items.len() >= N && start <= items.len() - N);
    &items[start..][..N].as_chunks().0[0]
}

/// The x of each pixel's centre, in a block whose left edge is at `left`.
#[inline(always)]
pub(super) fn pixel_centers<S: Simd>(simd: S, left: f32) -> Floats<S> {
    Floats::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + left
}

/// All bits set in the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: i32) -> Pixels<S> {
    let index = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    ((index - count) >> 31).bitcast()
}

/// Copies the low 16 bits of each lane into its high 16 bits.
#[inline(always)]
pub(super) fn duplicate_low_half<S: Simd>(values: i32x8<S>) -> Weights<S> {
    shuffle(values.bitcast(), pixel_shuffle(values.simd, [0, 1, 0, 1])).bitcast()
}

/// `clamp(fraction, 0, 1) * 32767`, rounded down.
#[inline(always)]
pub(super) fn weights<S: Simd>(fractions: Floats<S>) -> Weights<S> {
    duplicate_low_half((fractions.max(0.0).min(1.0) * f32::from(FULL_WEIGHT)).to_int())
}

/// The weight for `byte / 255`. This is how blending divides by 255 with no division. Repeating a
/// byte multiplies it by 257, and 255 * 257 is 65535, so:
///
/// ```text
/// weight             = (byte * 257) >> 1  ≈  byte / 255 * 32768
/// mul_q15(c, weight) ≈ c * byte / 255,  to within 0.51
/// ```
#[inline(always)]
pub(super) fn byte_weight(byte: u8) -> i16 {
    (u16::from_le_bytes([byte; 2]) >> 1) as i16
}

/// [`byte_weight`] for a block. Each 16-bit lane must hold its byte twice.
#[inline(always)]
pub(super) fn byte_weights<S: Simd>(bytes: Pixels<S>) -> Weights<S> {
    (bytes.bitcast::<u16x16<S>>() >> 1).bitcast()
}

/// The weights for eight bytes of a mask.
#[inline(always)]
pub(super) fn mask_weights<S: Simd>(simd: S, bytes: [u8; LANES]) -> Weights<S> {
    let pattern = Pixels::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) * 0x0101_0101;
    byte_weights(shuffle(u64x4::splat(simd, u64::from_le_bytes(bytes)).bitcast(), pattern))
}

/// Rearranges the bytes within each 128-bit half of a block.
#[inline(always)]
pub(super) fn shuffle<S: Simd>(pixels: Pixels<S>, pattern: Pixels<S>) -> Pixels<S> {
    let (bytes, pattern): (u8x32<S>, u8x32<S>) = (pixels.bitcast(), pattern.bitcast());
    bytes.swizzle_dyn_within_blocks(pattern).bitcast()
}

/// The pattern for [`shuffle`] that picks these four bytes from every pixel.
#[inline(always)]
pub(super) fn pixel_shuffle<S: Simd>(simd: S, bytes: [u8; 4]) -> Pixels<S> {
    Pixels::load_array(simd, [0, 1, 2, 3, 0, 1, 2, 3]) * 0x0404_0404 + u32::from_le_bytes(bytes)
}

/// A block with 16 bits for each channel, which leaves room to multiply.
#[derive(Clone, Copy)]
pub(super) struct Unpacked<S: Simd> {
    pub(super) even: i16x16<S>,
    pub(super) odd: i16x16<S>,
}

impl<S: Simd> Unpacked<S> {
    #[inline(always)]
    pub(super) fn new(pixels: Pixels<S>) -> Self {
        let pairs: u16x16<S> = pixels.bitcast();
        Self { even: (pairs & 0xff).bitcast(), odd: (pairs >> 8).bitcast() }
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, pixel: u32) -> Self {
        Self::new(Pixels::splat(simd, pixel))
    }

    /// `channel * weight`.
    #[inline(always)]
    pub(super) fn scale(self, weights: Weights<S>) -> Self {
        Self { even: mul_q15(self.even, weights), odd: mul_q15(self.odd, weights) }
    }

    /// `(to - self) * weight`, which may be negative.
    #[inline(always)]
    pub(super) fn delta(self, to: Self, weights: Weights<S>) -> Self {
        Self { even: to.even - self.even, odd: to.odd - self.odd }.scale(weights)
    }

    /// `self + (to - self) * weight`.
    #[inline(always)]
    pub(super) fn lerp(self, to: Self, weights: Weights<S>) -> Self {
        let delta = self.delta(to, weights);
        Self { even: self.even + delta.even, odd: self.odd + delta.odd }
    }

    #[inline(always)]
    pub(super) fn pack(self) -> Pixels<S> {
        (self.even + (self.odd << 8)).bitcast()
    }
}

#[inline(always)]
pub(super) fn scale<S: Simd>(pixels: Pixels<S>, weights: Weights<S>) -> Pixels<S> {
    Unpacked::new(pixels).scale(weights).pack()
}
