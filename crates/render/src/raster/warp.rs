//! Images under any transform, sampled pixel by pixel.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u64x4};
use fearless_simd_macros::simd;
use glam::{Vec2, vec2};

use super::Scene;
use super::lanes::{
    Block, FULL, Floats, Pixels, Planes, Weights, centers, lerp, round_weights, scale,
};
use super::patch::Patch;
use super::rounded::slab;
use super::texels::Stamp;
use crate::Filter;
use crate::list::{Placement, Warp};

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    placement: &Placement,
    warp: &Warp,
    scene: &Scene<'_>,
) {
    let (texels, stride) = region_texels(placement, scene);
    let stamp = Stamp::new(simd, placement, scene.format);
    let [across, down] = Axis::both(placement, warp);
    let step = warp.to_texel.matrix2.x_axis;
    for row in 0..patch.rows() {
        let start = warp.to_texel.transform_point2(vec2(0.0, patch.middle(row)));
        let (wide, tall) = (across.span(step.x, start.x), down.span(step.y, start.y));
        for column in patch.columns_between(wide.0.max(tall.0), wide.1.min(tall.1)) {
            let x = centers(simd, patch.left(column));
            let (u, v) = (x * step.x + start.x, x * step.y + start.y);
            let inside = patch.inside(simd, column);
            let source = if warp.filter == Filter::Nearest {
                let indices = down.nearest(v) * stride as i32 + across.nearest(u);
                gather(simd, texels, &indices.cast_unsigned().to_array())
                    & inside
                    & across.holds(u)
                    & down.holds(v)
            } else {
                let ((left, rightwards), (top, downwards)) = (across.between(u), down.between(v));
                let indices = (top * stride as i32 + left).cast_unsigned().to_array();
                let upper = gather_mixed(simd, texels, &indices, rightwards);
                let lower = gather_mixed(simd, &texels[stride..], &indices, rightwards);
                let coverage =
                    round_weights(across.coverage(u) * down.coverage(v) * f32::from(FULL));
                scale(lerp(upper, Planes::of(lower), downwards), coverage) & inside
            };
            stamp.lay(patch.block(column, row), source);
        }
    }
}

/// The texels from a region's corner on, and how many there are to a row.
#[inline(always)]
pub(super) fn region_texels<'a>(placement: &Placement, scene: &Scene<'a>) -> (&'a [u32], usize) {
    let texture = &scene.list.textures[placement.texture as usize];
    let corner = texture.index(placement.region.left.into(), placement.region.top.into());
    (&texture.padded()[corner..], texture.size().x as usize)
}

#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, texels: &[u32], indices: &Block) -> Pixels<S> {
    Pixels::from_fn(
        simd,
        #[inline(always)]
        |lane| texels[indices[lane] as usize],
    )
}

/// Mixes the texel at each index with the next. One read fetches both.
#[inline(always)]
pub(super) fn gather_mixed<S: Simd>(
    simd: S,
    texels: &[u32],
    indices: &Block,
    towards_next: Weights<S>,
) -> Pixels<S> {
    let pair = |lane: usize| {
        let index = indices[lane] as usize;
        bytemuck::pod_read_unaligned::<u64>(bytemuck::cast_slice(&texels[index..index + 2]))
    };
    let early: Pixels<S> = u64x4::load_array(simd, [pair(0), pair(1), pair(2), pair(3)]).bitcast();
    let late: Pixels<S> = u64x4::load_array(simd, [pair(4), pair(5), pair(6), pair(7)]).bitcast();
    let (own, next) = early.deinterleave(late);
    lerp(own, Planes::of(next), towards_next)
}

/// One direction of a region. Its methods take positions along it, in texels.
///
/// Samples are clamped to the region, so an atlas's neighbours never show, and the edge is softened
/// over one pixel however large the texels are.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    length: f32,
    pixels_per_texel: f32,
}

impl Axis {
    #[inline(always)]
    pub(super) fn both(placement: &Placement, warp: &Warp) -> [Self; 2] {
        let size = placement.region.max() - placement.region.min();
        let axis = |length: f32, rate: Vec2| Self {
            length,
            pixels_per_texel: rate.length_squared().sqrt().recip(),
        };
        [axis(size.x, warp.to_texel.matrix2.row(0)), axis(size.y, warp.to_texel.matrix2.row(1))]
    }

    /// The range of x in which the position `rate * x + start` may be covered.
    #[inline(always)]
    fn span(self, rate: f32, start: f32) -> (f32, f32) {
        slab(rate, start - self.length / 2.0, self.length / 2.0 + 0.5 / self.pixels_per_texel)
    }

    /// All bits set where the position is in the region.
    #[inline(always)]
    fn holds<S: Simd>(self, at: Floats<S>) -> Pixels<S> {
        (at.simd_ge(0.0) & at.simd_lt(self.length)).to_vector().bitcast()
    }

    #[inline(always)]
    pub(super) fn nearest<S: Simd>(self, at: Floats<S>) -> i32x8<S> {
        at.max(0.0).min(self.length - 1.0).to_int()
    }

    /// The texel whose centre is at or before the position, and the weight of the next.
    #[inline(always)]
    pub(super) fn between<S: Simd>(self, at: Floats<S>) -> (i32x8<S>, Weights<S>) {
        let fine: i32x8<S> = ((at - 0.5).max(0.0).min(self.length - 1.0) * 256.0 + 0.5).to_int();
        let fraction = fine & 0xff;
        (fine >> 8, (fraction | (fraction << 16)).bitcast())
    }

    /// The share of a pixel, centred on the position, that is in the region.
    #[inline(always)]
    pub(super) fn coverage<S: Simd>(self, at: Floats<S>) -> Floats<S> {
        let depth = at.min(-at + self.length) * self.pixels_per_texel;
        (depth + 0.5).max(0.0).min((self.length * self.pixels_per_texel).min(1.0))
    }
}
