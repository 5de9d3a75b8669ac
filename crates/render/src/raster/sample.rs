//! Finding and fetching the texels under pixels, for images that are scaled or turned.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u64x4};
use glam::Vec2;

use super::Scene;
use super::lanes::{Block, FULL, Floats, LANES, Pixels, Planes, Weights, doubled};
use crate::list::{Placement, Warp};

/// What one block of pixels takes from an image.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Sample {
    /// Each pixel's texel; with a filter, the top left of its four.
    pub(super) indices: Block,
    /// The weights of the texels to the right and below.
    pub(super) rightwards: [i16; 2 * LANES],
    pub(super) downwards: [i16; 2 * LANES],
    /// With a filter a weight, and without one a bit mask.
    pub(super) coverage: Block,
    /// The block's first pixel in its patch.
    pub(super) target: usize,
}

/// A texture, from the corner of a region on.
#[derive(Clone, Copy)]
pub(super) struct Texels<'a> {
    texels: &'a [u32],
    stride: usize,
}

impl<'a> Texels<'a> {
    #[inline(always)]
    pub(super) fn of(placement: &Placement, scene: &Scene<'a>) -> Self {
        let texture = &scene.list.textures[placement.texture as usize];
        let corner = texture.index(placement.region.left.into(), placement.region.top.into());
        Self { texels: &texture.padded()[corner..], stride: texture.size().x as usize }
    }

    #[inline(always)]
    pub(super) fn below(self, rows: usize) -> Self {
        Self { texels: &self.texels[rows * self.stride..], ..self }
    }

    #[inline(always)]
    pub(super) fn indices<S: Simd>(self, x: i32x8<S>, y: i32x8<S>) -> Block {
        (y * self.stride as i32 + x).cast_unsigned().to_array()
    }

    #[inline(always)]
    pub(super) fn pick<S: Simd>(self, simd: S, indices: &Block) -> Pixels<S> {
        let mut picked = [0; LANES];
        for (texel, &index) in picked.iter_mut().zip(indices) {
            *texel = self.texels[index as usize];
        }
        Pixels::load_array(simd, picked)
    }

    /// Mixes the texel at each index with the next.
    #[inline(always)]
    pub(super) fn mix<S: Simd>(self, indices: &Block, rightwards: Weights<S>) -> Planes<S> {
        let mut pairs = [0; LANES];
        for (pair, &index) in pairs.iter_mut().zip(indices) {
            *pair = pair_at(self.texels, index);
        }
        mix_pairs(pairs, rightwards)
    }

    /// The same for those texels and for the ones below them.
    #[inline(always)]
    pub(super) fn mix_two_rows<S: Simd>(
        self,
        indices: &Block,
        rightwards: Weights<S>,
    ) -> [Planes<S>; 2] {
        // Being of one length, the two slices share their bounds checks.
        let lower = self.below(1).texels;
        let upper = &self.texels[..lower.len()];
        let (mut upper_pairs, mut lower_pairs) = ([0; LANES], [0; LANES]);
        for (lane, &index) in indices.iter().enumerate() {
            (upper_pairs[lane], lower_pairs[lane]) = (pair_at(upper, index), pair_at(lower, index));
        }
        [mix_pairs(upper_pairs, rightwards), mix_pairs(lower_pairs, rightwards)]
    }
}

/// A texel and the next, in one read.
#[inline(always)]
fn pair_at(texels: &[u32], index: u32) -> u64 {
    bytemuck::cast(*super::lanes::run_at::<u32, 2>(texels, index as usize))
}

#[inline(always)]
fn mix_pairs<S: Simd>(pairs: [u64; LANES], rightwards: Weights<S>) -> Planes<S> {
    let early: Pixels<S> = u64x4::from_slice(rightwards.simd, &pairs[..4]).bitcast();
    let late: Pixels<S> = u64x4::from_slice(rightwards.simd, &pairs[4..]).bitcast();
    let (own, next) = early.deinterleave(late);
    Planes::of(own).lerp(Planes::of(next), rightwards)
}

/// Positions along an [`Axis`] count in this many parts of a texel, so that the low bits of one are
/// a weight. The longest side still fits 31 bits.
const PARTS: f32 = 32_768.0;

/// One direction of a region. Positions along it start at the centre of its first texel.
///
/// Samples are clamped to the region, so an atlas's neighbours never show, and the edge is softened
/// over one pixel however large the texels are.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// How the position changes from one pixel to the next, across and down.
    pub(super) step: Vec2,
    origin: f32,
    /// The position of the last texel's centre.
    last: f32,
    /// The pixels that one part spans.
    part_size: f32,
    /// Half the region's length in pixels.
    half_size: f32,
}

impl Axis {
    #[inline(always)]
    pub(super) fn both(placement: &Placement, warp: &Warp) -> [Self; 2] {
        let size = placement.region.size().as_vec2();
        let axis = |index: usize| {
            let step = warp.to_texel.matrix2.row(index);
            let texel_size = step.length_squared().sqrt().recip();
            Self {
                step: step * PARTS,
                origin: (warp.to_texel.translation[index] - 0.5) * PARTS,
                last: (size[index] - 1.0) * PARTS,
                part_size: texel_size / PARTS,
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
        const STILL: f32 = 1e-9;
        if self.step.x.abs() * self.part_size < STILL {
            return (Floats::splat(y.simd, f32::MIN), Floats::splat(y.simd, f32::MAX));
        }
        let middle = (y * self.step.y + (self.origin - self.last / 2.0)) * -self.step.x.recip();
        let reach = (self.half_size + 0.5) / (self.part_size * self.step.x.abs());
        (middle - reach, middle + reach)
    }

    /// All bits set where the position is in the region.
    #[inline(always)]
    pub(super) fn holds<S: Simd>(self, at: Floats<S>) -> Pixels<S> {
        (at.simd_ge(-PARTS / 2.0) & at.simd_lt(self.last + PARTS / 2.0)).to_vector().bitcast()
    }

    #[inline(always)]
    pub(super) fn nearest<S: Simd>(self, at: Floats<S>) -> i32x8<S> {
        self.between(at + PARTS / 2.0).0
    }

    /// The texel whose centre is at or before the position, and the weight of the next.
    #[inline(always)]
    pub(super) fn between<S: Simd>(self, at: Floats<S>) -> (i32x8<S>, Weights<S>) {
        let parts: i32x8<S> = at.max(0.0).min(self.last).to_int();
        (parts >> 15, doubled(parts) & FULL)
    }

    /// The share of a pixel, centred on the position, that is in the region.
    #[inline(always)]
    pub(super) fn coverage<S: Simd>(self, at: Floats<S>) -> Floats<S> {
        let depth = at.min(-at + self.last) * self.part_size;
        let half_texel = self.part_size * PARTS / 2.0;
        (depth + (half_texel + 0.5)).max(0.0).min((2.0 * self.half_size).min(1.0))
    }
}
