//! Finding and fetching the texels under pixels, for images that are scaled or rotated.
//!
//! The bilinear filter interpolates between the four texel centres around a pixel's centre `p`:
//!
//! ```text
//! a ------------ b
//! |       |      |     upper  = lerp(a, b, weight_x)
//! |    weight_y  |     lower  = lerp(c, d, weight_x)
//! |------ p      |     source = lerp(upper, lower, weight_y) * coverage
//! | weight_x     |
//! c ------------ d
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u64x4};
use glam::Vec2;

use super::block::{
    FULL_WEIGHT, Floats, LANES, PixelBlock, Pixels, Unpacked, Weights, duplicate_low_half,
};
use super::input::RasterInput;
use crate::draw_list::{ImagePaint, ImageTransform};

/// Where and how one block of pixels samples an image.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct BlockSamples {
    /// The index of each pixel's texel. For the bilinear filter it is the top left of the four.
    pub(super) indices: PixelBlock,
    /// The weights of the texels to the right and below.
    pub(super) weight_x: [i16; 2 * LANES],
    pub(super) weight_y: [i16; 2 * LANES],
    /// Weights for the bilinear filter, and a bit mask for the nearest.
    pub(super) coverage: PixelBlock,
    /// The index of the block's first pixel in the destination.
    pub(super) dest_start: usize,
}

/// Reads a texture. Indices count from the top left corner of a region.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    texels: &'a [u32],
    stride: usize,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub(super) fn new(paint: &ImagePaint, input: &RasterInput<'a>) -> Self {
        let texture = &input.list.textures[paint.texture as usize];
        let corner = texture.index(paint.region.left.into(), paint.region.top.into());
        Self { texels: &texture.padded()[corner..], stride: texture.size().x as usize }
    }

    #[inline(always)]
    pub(super) fn skip_rows(self, rows: usize) -> Self {
        Self { texels: &self.texels[rows * self.stride..], ..self }
    }

    #[inline(always)]
    pub(super) fn indices<S: Simd>(self, x: i32x8<S>, y: i32x8<S>) -> PixelBlock {
        (y * self.stride as i32 + x).cast_unsigned().to_array()
    }

    #[inline(always)]
    pub(super) fn gather<S: Simd>(self, simd: S, indices: &PixelBlock) -> Pixels<S> {
        let mut gathered = [0; LANES];
        for (texel, &index) in gathered.iter_mut().zip(indices) {
            *texel = self.texels[index as usize];
        }
        Pixels::load_array(simd, gathered)
    }

    /// `lerp(texels[index], texels[index + 1], weight_x)` for each index.
    #[inline(always)]
    pub(super) fn sample_row<S: Simd>(
        self,
        indices: &PixelBlock,
        weight_x: Weights<S>,
    ) -> Unpacked<S> {
        let mut pairs = [0; LANES];
        for (pair, &index) in pairs.iter_mut().zip(indices) {
            *pair = pair_at(self.texels, index);
        }
        lerp_pairs(pairs, weight_x)
    }

    /// [`sample_row`](Self::sample_row) for these texels and for the ones below them.
    #[inline(always)]
    pub(super) fn sample_two_rows<S: Simd>(
        self,
        indices: &PixelBlock,
        weight_x: Weights<S>,
    ) -> [Unpacked<S>; 2] {
        // The two slices have the same length, so they share their bounds checks.
        let lower = self.skip_rows(1).texels;
        let upper = &self.texels[..lower.len()];
        let (mut upper_pairs, mut lower_pairs) = ([0; LANES], [0; LANES]);
        for (lane, &index) in indices.iter().enumerate() {
            upper_pairs[lane] = pair_at(upper, index);
            lower_pairs[lane] = pair_at(lower, index);
        }
        [lerp_pairs(upper_pairs, weight_x), lerp_pairs(lower_pairs, weight_x)]
    }
}

/// A texel and the next, in one read.
#[inline(always)]
fn pair_at(texels: &[u32], index: u32) -> u64 {
    bytemuck::cast(*super::block::array_at::<u32, 2>(texels, index as usize))
}

#[inline(always)]
fn lerp_pairs<S: Simd>(pairs: [u64; LANES], weight_x: Weights<S>) -> Unpacked<S> {
    let low: Pixels<S> = u64x4::from_slice(weight_x.simd, &pairs[..4]).bitcast();
    let high: Pixels<S> = u64x4::from_slice(weight_x.simd, &pairs[4..]).bitcast();
    let (left, right) = low.deinterleave(high);
    Unpacked::new(left).lerp(Unpacked::new(right), weight_x)
}

/// One texel, in the fixed-point positions of a [`TextureAxis`]. With 15 fractional bits, a
/// position's low bits are a weight, and the longest side still fits in 31 bits.
const FIXED_ONE: f32 = 32_768.0;

/// The u or the v axis of a region. Positions along it start at the centre of its first texel.
///
/// ```text
/// |  texel 0  |  texel 1  |  texel 2  |
///       0       FIXED_ONE      last
/// ```
///
/// Samples are clamped to the region, so an atlas's neighbours never show, and the edge is
/// anti-aliased over one pixel however large the texels are.
#[derive(Clone, Copy)]
pub(super) struct TextureAxis {
    /// How the position changes from one pixel to the next, in x and in y.
    pub(super) step: Vec2,
    origin: f32,
    /// The position of the last texel's centre.
    last: f32,
    /// The size in pixels of one fixed-point unit.
    pixels_per_unit: f32,
    /// Half the region's length in pixels.
    half_size: f32,
}

impl TextureAxis {
    #[inline(always)]
    pub(super) fn both(paint: &ImagePaint, transform: &ImageTransform) -> [Self; 2] {
        let size = paint.region.size().as_vec2();
        let axis = |index: usize| {
            let step = transform.to_texel.matrix2.row(index);
            let texel_size = step.length_squared().sqrt().recip();
            Self {
                step: step * FIXED_ONE,
                origin: (transform.to_texel.translation[index] - 0.5) * FIXED_ONE,
                last: (size[index] - 1.0) * FIXED_ONE,
                pixels_per_unit: texel_size / FIXED_ONE,
                half_size: texel_size * size[index] / 2.0,
            }
        };
        [axis(0), axis(1)]
    }

    /// The position at x = 0 in a row.
    #[inline(always)]
    pub(super) fn row_start(self, y: f32) -> f32 {
        y * self.step.y + self.origin
    }

    /// For each of eight rows, the least and the greatest x that may be covered.
    #[inline(always)]
    pub(super) fn span<S: Simd>(self, y: Floats<S>) -> (Floats<S>, Floats<S>) {
        // A position that changes more slowly than this is the same all along any row.
        const MIN_STEP: f32 = 1e-9;
        if self.step.x.abs() * self.pixels_per_unit < MIN_STEP {
            return (Floats::splat(y.simd, f32::MIN), Floats::splat(y.simd, f32::MAX));
        }
        let middle = (y * self.step.y + (self.origin - self.last / 2.0)) * -self.step.x.recip();
        let half_span = (self.half_size + 0.5) / (self.pixels_per_unit * self.step.x.abs());
        (middle - half_span, middle + half_span)
    }

    /// All bits set where the position is in the region.
    #[inline(always)]
    pub(super) fn contains<S: Simd>(self, position: Floats<S>) -> Pixels<S> {
        (position.simd_ge(-FIXED_ONE / 2.0) & position.simd_lt(self.last + FIXED_ONE / 2.0))
            .to_vector()
            .bitcast()
    }

    #[inline(always)]
    pub(super) fn nearest<S: Simd>(self, position: Floats<S>) -> i32x8<S> {
        self.texel_and_weight(position + FIXED_ONE / 2.0).0
    }

    /// The texel whose centre is at or before the position, and the weight of the next.
    #[inline(always)]
    pub(super) fn texel_and_weight<S: Simd>(self, position: Floats<S>) -> (i32x8<S>, Weights<S>) {
        let fixed: i32x8<S> = position.max(0.0).min(self.last).to_int();
        (fixed >> 15, duplicate_low_half(fixed) & FULL_WEIGHT)
    }

    /// How much of a pixel that is centred on the position lies in the region. With lengths in
    /// pixels, and `distance` measured inwards from the region's nearer edge:
    ///
    /// ```text
    /// coverage = clamp(distance + 1/2, 0, min(region's length, 1))
    /// ```
    #[inline(always)]
    pub(super) fn coverage<S: Simd>(self, position: Floats<S>) -> Floats<S> {
        let inset = position.min(-position + self.last) * self.pixels_per_unit;
        let half_texel = self.pixels_per_unit * FIXED_ONE / 2.0;
        (inset + (half_texel + 0.5)).max(0.0).min((2.0 * self.half_size).min(1.0))
    }
}
