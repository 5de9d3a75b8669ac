//! Scaled images that stay upright. A row of texels is stretched once, and then serves every row of
//! pixels that it falls on.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Scene;
use super::lanes::{Block, Floats, Pixels, Planes, Weights, centers, load, weights};
use super::patch::Patch;
use super::sample::{Axis, Sample, Texels};
use super::stamp::Stamp;
use crate::list::{Placement, Warp};
use crate::{Blend, Filter};

#[inline(always)]
pub(super) fn suits(warp: &Warp) -> bool {
    warp.to_texel.matrix2.x_axis.y == 0.0 && warp.to_texel.matrix2.y_axis.x == 0.0
}

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    patch: Patch<'_>,
    placement: &Placement,
    warp: &Warp,
    scene: &Scene<'_>,
    (columns, lines): (&mut Vec<Sample>, &mut Vec<Block>),
) {
    let count = patch.columns();
    columns.resize(columns.len().max(count), Sample::default());
    lines.resize(lines.len().max(2 * count), Block::default());
    let [across, down] = Axis::both(placement, warp);
    for (column, sample) in columns[..count].iter_mut().enumerate() {
        let u = centers(simd, patch.left(column)) * across.step.x + across.row_start(0.0);
        let inside = patch.inside(simd, column);
        if warp.filter == Filter::Nearest {
            sample.indices = across.nearest(u).cast_unsigned().to_array();
            sample.coverage = inside.to_array();
        } else {
            let (left, rightwards) = across.between(u);
            sample.indices = left.cast_unsigned().to_array();
            sample.rightwards = rightwards.to_array();
            sample.coverage =
                (inside & weights(across.coverage(u)).bitcast::<Pixels<S>>()).to_array();
        }
    }
    let stretcher = Stretcher {
        simd,
        texels: Texels::of(placement, scene),
        stamp: Stamp::new(simd, placement, scene.format),
        columns: &columns[..count],
        down,
    };
    let (first, second) = lines[..2 * count].split_at_mut(count);
    match warp.filter {
        Filter::Nearest => stretcher.draw_hard(patch, first, placement.blend),
        Filter::Bilinear => stretcher.draw_smooth(patch, first, second),
    }
}

struct Stretcher<'a, S: Simd> {
    simd: S,
    texels: Texels<'a>,
    stamp: Stamp<S>,
    columns: &'a [Sample],
    down: Axis,
}

impl<S: Simd> Stretcher<'_, S> {
    /// Where a row of pixels lies down the region.
    #[inline(always)]
    fn position(&self, patch: &Patch<'_>, row: usize) -> Floats<S> {
        Floats::splat(self.simd, self.down.row_start(patch.middle(row)))
    }

    #[inline(always)]
    fn draw_hard(&self, mut patch: Patch<'_>, line: &mut [Block], blend: Blend) {
        let (mut held, mut hides_all) = (None, false);
        for row in 0..patch.rows() {
            let wanted = self.down.nearest(self.position(&patch, row))[0] as usize;
            if held.replace(wanted) != Some(wanted) {
                hides_all = self.pick(wanted, line) && blend == Blend::Normal;
            }
            if hides_all {
                let width = patch.area.width();
                patch.row(row).as_flattened_mut()[..width]
                    .copy_from_slice(&line.as_flattened()[..width]);
            } else {
                for (block, source) in patch.row(row).iter_mut().zip(&*line) {
                    self.stamp.lay_prepared(block, load(self.simd, source));
                }
            }
        }
    }

    /// Stretches a row of texels with no filter. Returns whether it is all opaque.
    #[inline(always)]
    fn pick(&self, row: usize, line: &mut [Block]) -> bool {
        let texels = self.texels.below(row);
        let mut common_bits = Pixels::splat(self.simd, u32::MAX);
        for (block, sample) in line.iter_mut().zip(self.columns) {
            let source = self.stamp.prepare(texels.pick(self.simd, &sample.indices));
            common_bits &= source;
            (source & load(self.simd, &sample.coverage)).store_array(block);
        }
        (common_bits >> 24).simd_eq(0xff).all_true()
    }

    #[inline(always)]
    fn draw_smooth<'l>(
        &self,
        mut patch: Patch<'_>,
        mut upper: &'l mut [Block],
        mut lower: &'l mut [Block],
    ) {
        // The row of texels that `lower` holds.
        let mut held = None;
        for row in 0..patch.rows() {
            let position = self.position(&patch, row);
            let (top, downwards) = self.down.between(position);
            let top = top[0] as usize;
            while held != Some(top + 1) {
                let next = if held == Some(top) { top + 1 } else { top };
                std::mem::swap(&mut upper, &mut lower);
                self.mix(next, lower);
                held = Some(next);
            }
            let coverage = weights(self.down.coverage(position));
            for ((block, upper), lower) in patch.row(row).iter_mut().zip(&*upper).zip(&*lower) {
                let (upper, lower) = (load(self.simd, upper), load(self.simd, lower));
                let source = Planes::of(upper).lerp(Planes::of(lower), downwards).times(coverage);
                self.stamp.lay_prepared(block, source.pack());
            }
        }
    }

    /// Stretches a row of texels smoothly.
    #[inline(always)]
    fn mix(&self, row: usize, line: &mut [Block]) {
        let texels = self.texels.below(row);
        for (block, sample) in line.iter_mut().zip(self.columns) {
            let mixed =
                texels.mix(&sample.indices, Weights::load_array_ref(self.simd, &sample.rightwards));
            let source = mixed.times(load(self.simd, &sample.coverage).bitcast());
            self.stamp.prepare(source.pack()).store_array(block);
        }
    }
}
