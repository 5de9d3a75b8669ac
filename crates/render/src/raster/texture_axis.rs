//! Finding where in an image a pixel lies.

use std::ops::Range;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::block::{FULL_WEIGHT, Floats, Pixels, Weights, duplicate_low_half};
use crate::Filter;
use crate::draw_list::{ImagePaint, ImageTransform};

/// One texel, in the fixed-point positions of a [`TextureAxis`]. With 15 fractional bits, a
/// position's low bits are a weight, and the longest side still fits in 31 bits.
pub(super) const FIXED_ONE: f32 = 32_768.0;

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
    /// [`coverage`](Self::coverage) is `clamp(inset * edge_slope + edge_offset, 0, max_coverage)`.
    edge_slope: f32,
    edge_offset: f32,
    max_coverage: f32,
}

/// How many times as steep as a smooth edge a hard one is.
const HARD_EDGE_SLOPE: f32 = 1e5;

impl TextureAxis {
    #[inline(always)]
    pub(super) fn both(paint: &ImagePaint, transform: &ImageTransform) -> [Self; 2] {
        let size = paint.region.size().as_vec2();
        let axis = |index: usize| {
            let step = transform.to_texel.matrix2.row(index);
            let texel_size = step.length_squared().sqrt().recip();
            let pixels_per_unit = texel_size / FIXED_ONE;
            let half_size = texel_size * size[index] / 2.0;
            let (sharpness, edge_offset, max_coverage) = if !transform.hard_edges {
                (1.0, texel_size / 2.0 + 0.5, (2.0 * half_size).min(1.0))
            } else if transform.is_axis_aligned() {
                // The command's area is then just the pixels that it covers.
                (0.0, 1.0, 1.0)
            } else {
                (HARD_EDGE_SLOPE, HARD_EDGE_SLOPE * texel_size / 2.0, 1.0)
            };
            Self {
                step: step * FIXED_ONE,
                origin: (transform.to_texel.translation[index] - 0.5) * FIXED_ONE,
                last: (size[index] - 1.0) * FIXED_ONE,
                pixels_per_unit,
                half_size,
                edge_slope: pixels_per_unit * sharpness,
                edge_offset,
                max_coverage,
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
        let inset = position.min(-position + self.last);
        (inset * self.edge_slope + self.edge_offset).max(0.0).min(self.max_coverage)
    }

    /// Whether [`coverage`](Self::coverage) is so near 1 that it changes no channel.
    #[inline(always)]
    pub(super) fn is_fully_covered(self, position: f32) -> bool {
        let inset = position.min(-position + self.last);
        (inset * self.edge_slope + self.edge_offset).min(self.max_coverage) >= 0.999
    }

    /// The texels that have any weight at a position.
    #[inline(always)]
    pub(super) fn texels_at(self, position: f32, filter: Filter) -> Range<usize> {
        let fixed = |position: f32| position.clamp(0.0, self.last) as i32 as usize;
        if filter == Filter::Nearest {
            let texel = fixed(position + FIXED_ONE / 2.0) >> 15;
            texel..texel + 1
        } else {
            fixed(position) >> 15..fixed(position).div_ceil(1 << 15) + 1
        }
    }
}
