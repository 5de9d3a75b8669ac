//! Scaled images that stay upright. A row of texels is stretched once, and then serves every row of
//! pixels that it falls on.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Scene;
use super::lanes::{Block, FULL, Floats, Pixels, Planes, Weights, centers, load, scale, weights};
use super::patch::Patch;
use super::texels::Stamp;
use super::warp::{Axis, gather, gather_mixed, region_texels};
use crate::list::{Placement, Warp};
use crate::{Blend, Filter};

#[inline(always)]
pub(super) fn suits(warp: &Warp) -> bool {
    warp.to_texel.matrix2.x_axis.y == 0.0 && warp.to_texel.matrix2.y_axis.x == 0.0
}

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    placement: &Placement,
    warp: &Warp,
    scene: &Scene<'_>,
    scratch: &mut Vec<Block>,
) {
    let (texels, stride) = region_texels(placement, scene);
    let stamp = Stamp::new(simd, placement, scene.format);
    let [across, down] = Axis::both(placement, warp);
    let (step, start) = (warp.to_texel.matrix2.diagonal(), warp.to_texel.translation);

    let count = patch.columns();
    if scratch.len() < 5 * count {
        scratch.resize(5 * count, Block::default());
    }
    let (columns, lines) = scratch.split_at_mut(3 * count);
    let columns: &mut [[Block; 3]] = columns.as_chunks_mut().0;
    let (mut upper, rest) = lines.split_at_mut(count);
    let mut lower = &mut rest[..count];
    for (column, [indices, towards_next, coverage]) in columns.iter_mut().enumerate() {
        let u = centers(simd, patch.left(column)) * step.x + start.x;
        let inside = patch.inside(simd, column);
        if warp.filter == Filter::Nearest {
            (*indices, *coverage) =
                (across.nearest(u).cast_unsigned().to_array(), inside.to_array());
        } else {
            let (left, rightwards) = across.between(u);
            *indices = left.cast_unsigned().to_array();
            *towards_next = rightwards.bitcast::<Pixels<S>>().to_array();
            *coverage = (weights(across.coverage(u)).bitcast::<Pixels<S>>() & inside).to_array();
        }
    }

    // The row of texels that `upper` holds, and whether it hides all that is below it.
    let (mut held, mut opaque) = (None, false);
    for row in 0..patch.rows() {
        let v = Floats::splat(simd, patch.middle(row) * step.y + start.y);
        if warp.filter == Filter::Nearest {
            let line = down.nearest(v)[0] as usize;
            if held.replace(line) != Some(line) {
                opaque = pick(stamp, simd, upper, &texels[line * stride..], columns)
                    && placement.blend == Blend::Normal;
            }
            if opaque {
                let width = patch.area.width();
                patch.row(row).as_flattened_mut()[..width]
                    .copy_from_slice(&upper.as_flattened()[..width]);
            } else {
                for (block, source) in patch.row(row).iter_mut().zip(&*upper) {
                    stamp.lay_prepared(block, load(simd, source));
                }
            }
            continue;
        }

        let (top, downwards) = down.between(v);
        let line = top[0] as usize;
        if held != Some(line) {
            if held.is_some_and(|held| held + 1 == line) {
                std::mem::swap(&mut upper, &mut lower);
            } else {
                mix(stamp, simd, upper, &texels[line * stride..], columns);
            }
            mix(stamp, simd, lower, &texels[(line + 1) * stride..], columns);
            held = Some(line);
        }
        let coverage = weights(down.coverage(v));
        let from_lower = if coverage[0] == FULL { downwards } else { (downwards * coverage) >> 8 };
        let from_upper = coverage - from_lower;
        for ((block, upper), lower) in patch.row(row).iter_mut().zip(&*upper).zip(&*lower) {
            let (upper, lower) = (Planes::of(load(simd, upper)), Planes::of(load(simd, lower)));
            stamp.lay_prepared(block, upper.times(from_upper).plus(lower.times(from_lower)).pack());
        }
    }
}

/// Stretches a row of texels with no filter. Returns whether it is all opaque.
#[inline(always)]
fn pick<S: Simd>(
    stamp: Stamp<S>,
    simd: S,
    line: &mut [Block],
    texels: &[u32],
    columns: &[[Block; 3]],
) -> bool {
    let mut common_bits = Pixels::splat(simd, u32::MAX);
    for (block, [indices, _, inside]) in line.iter_mut().zip(columns) {
        let source = stamp.prepare(gather(simd, texels, indices));
        common_bits &= source;
        (source & load(simd, inside)).store_array(block);
    }
    (common_bits >> 24).simd_eq(0xff).all_true()
}

/// Stretches a row of texels smoothly.
#[inline(always)]
fn mix<S: Simd>(
    stamp: Stamp<S>,
    simd: S,
    line: &mut [Block],
    texels: &[u32],
    columns: &[[Block; 3]],
) {
    for (block, [indices, towards_next, coverage]) in line.iter_mut().zip(columns) {
        let mixed = gather_mixed(simd, texels, indices, load(simd, towards_next).bitcast());
        stamp
            .prepare(scale(mixed, load(simd, coverage).bitcast::<Weights<S>>()))
            .store_array(block);
    }
}
