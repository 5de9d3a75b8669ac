//! Fetching the texels under pixels, for images that are scaled or rotated.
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
use fearless_simd::{i32x8, u32x4, u64x4};

use super::block::{LANES, PixelBlock, Pixels, Unpacked, Weights, array_at, shuffle};
use super::input::RasterInput;
use super::prefetch::{ROWS_AHEAD, prefetch};
use crate::draw_list::ImagePaint;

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
    /// For each half of the block, its least index. The pattern picks its texels from there on.
    pub(super) firsts: [u32; 2],
    pub(super) pattern: PixelBlock,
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

    /// [`gather`](Self::gather) for an enlarged image, in which each half of a block finds its
    /// texels among four that are side by side. It also returns the texels to their right.
    #[inline(always)]
    pub(super) fn pick<S: Simd>(self, simd: S, sample: &BlockSamples) -> [Pixels<S>; 2] {
        let (firsts, pattern) = (sample.firsts, Pixels::load_array_ref(simd, &sample.pattern));
        let low = array_at::<u32, 5>(self.texels, firsts[0] as usize);
        let high = array_at::<u32, 5>(self.texels, firsts[1] as usize);
        prefetch(simd, &high[4], (ROWS_AHEAD * self.stride) as isize);
        let own = u32x4::from_slice(simd, &low[..4]).combine(u32x4::from_slice(simd, &high[..4]));
        let next = u32x4::from_slice(simd, &low[1..]).combine(u32x4::from_slice(simd, &high[1..]));
        [shuffle(own, pattern), shuffle(next, pattern)]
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
    bytemuck::cast(*array_at::<u32, 2>(texels, index as usize))
}

#[inline(always)]
fn lerp_pairs<S: Simd>(pairs: [u64; LANES], weight_x: Weights<S>) -> Unpacked<S> {
    let low: Pixels<S> = u64x4::from_slice(weight_x.simd, &pairs[..4]).bitcast();
    let high: Pixels<S> = u64x4::from_slice(weight_x.simd, &pairs[4..]).bitcast();
    let (left, right) = low.deinterleave(high);
    Unpacked::new(left).lerp(Unpacked::new(right), weight_x)
}
