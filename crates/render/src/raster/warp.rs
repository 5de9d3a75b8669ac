//! Images under any transform, sampled pixel by pixel.
//!
//! Blocks are first addressed in a batch, and then fetched and blended. Each of the two loops then
//! fits the processor's registers, and the second has no ragged row ends to mispredict.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Scene;
use super::lanes::{Floats, LANES, Pixels, Planes, Weights, centers, load, weights};
use super::patch::{Patch, Spans};
use super::sample::{Axis, Sample, Texels};
use super::stamp::Stamp;
use crate::Filter;
use crate::list::{Placement, Warp};

/// Blocks in a batch, at the least. With a row more, it still fits the fastest cache.
const BATCH: usize = 48;

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    placement: &Placement,
    warp: &Warp,
    scene: &Scene<'_>,
    batch: &mut Vec<Sample>,
) {
    let texels = Texels::of(placement, scene);
    let stamp = Stamp::new(simd, placement, scene.format);
    let [across, down] = Axis::both(placement, warp);
    if batch.len() < BATCH + patch.columns() {
        batch.resize(BATCH + patch.columns(), Sample::default());
    }
    let mut count = 0;
    let mut spans = Spans::default();
    for row in 0..patch.rows() {
        if row % LANES == 0 {
            let rows = centers(simd, patch.middle(row) - 0.5);
            let (wide, tall) = (across.span(rows), down.span(rows));
            spans = patch.block_spans((wide.0.max(tall.0), wide.1.min(tall.1)));
        }
        let (from, to) = spans.of(row);
        let y = patch.middle(row);
        let (u_start, v_start) = (across.row_start(y), down.row_start(y));
        let mut x = centers(simd, patch.x(from));
        let end = Floats::splat(simd, patch.x(to));
        for first in (from..to).step_by(LANES) {
            let (u, v) = (x * across.step.x + u_start, x * down.step.x + v_start);
            let inside: Pixels<S> = x.simd_lt(end).to_vector().bitcast();
            let sample = &mut batch[count];
            sample.target = row * patch.stride + first;
            if warp.filter == Filter::Nearest {
                sample.indices = texels.indices(across.nearest(u), down.nearest(v));
                sample.coverage = (inside & across.holds(u) & down.holds(v)).to_array();
            } else {
                let ((left, rightwards), (top, downwards)) = (across.between(u), down.between(v));
                let coverage = weights(across.coverage(u) * down.coverage(v));
                sample.indices = texels.indices(left, top);
                sample.rightwards = rightwards.to_array();
                sample.downwards = downwards.to_array();
                sample.coverage = (inside & coverage.bitcast::<Pixels<S>>()).to_array();
            }
            count += 1;
            x += LANES as f32;
        }
        if count >= BATCH || row + 1 == patch.rows() {
            fetch_and_lay(simd, &mut patch, &batch[..count], texels, warp.filter, &stamp);
            count = 0;
        }
    }
}

#[simd]
fn fetch_and_lay<S: Simd>(
    simd: S,
    patch: &mut Patch<'_>,
    batch: &[Sample],
    texels: Texels<'_>,
    filter: Filter,
    stamp: &Stamp<S>,
) {
    if filter == Filter::Nearest {
        for sample in batch {
            let source = texels.pick(simd, &sample.indices) & load(simd, &sample.coverage);
            stamp.lay(patch.block_at(sample.target), source);
        }
        return;
    }
    for sample in batch {
        let rightwards = Weights::load_array_ref(simd, &sample.rightwards);
        let [upper, lower] = texels.mix_two_rows(&sample.indices, rightwards);
        let mixed: Planes<S> = upper.lerp(lower, Weights::load_array_ref(simd, &sample.downwards));
        let source = mixed.times(load(simd, &sample.coverage).bitcast()).pack();
        stamp.lay(patch.block_at(sample.target), source);
    }
}
