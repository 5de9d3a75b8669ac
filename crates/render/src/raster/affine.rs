//! Images under any affine transform, sampled pixel by pixel.
//!
//! One loop computes the texel indices and weights for a batch of blocks, and a second fetches and
//! blends them. Each loop then fits the processor's registers, and the second has no ragged row
//! ends to mispredict.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{Floats, LANES, Pixels, Unpacked, Weights, load, pixel_centers, weights};
use super::destination::{Destination, Spans};
use super::input::RasterInput;
use super::sampler::{BlockSamples, Sampler};
use super::texel_blender::TexelBlender;
use super::texture_axis::TextureAxis;
use crate::Filter;
use crate::draw_list::{ImagePaint, ImageTransform};

/// A batch is drawn at the end of the row in which it reaches this many blocks. Even with that
/// extra row, it fits the L1 cache.
const MIN_BATCH: usize = 48;

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    paint: &ImagePaint,
    transform: &ImageTransform,
    input: &RasterInput<'_>,
    batch: &mut Vec<BlockSamples>,
) {
    let sampler = Sampler::new(paint, input);
    let blender = TexelBlender::new(simd, paint, input.format);
    let [u_axis, v_axis] = TextureAxis::both(paint, transform);
    if batch.len() < MIN_BATCH + dest.columns() {
        batch.resize(MIN_BATCH + dest.columns(), BlockSamples::default());
    }
    let mut count = 0;
    let mut spans = Spans::default();
    for row in 0..dest.rows() {
        if row % LANES == 0 {
            let rows = pixel_centers(simd, dest.center_y(row) - 0.5);
            let (u_span, v_span) = (u_axis.span(rows), v_axis.span(rows));
            spans = dest.block_spans((u_span.0.max(v_span.0), u_span.1.min(v_span.1)));
        }
        let (from, to) = spans.row(row);
        let y = dest.center_y(row);
        let (u_start, v_start) = (u_axis.row_start(y), v_axis.row_start(y));
        let mut x = pixel_centers(simd, dest.pixel_x(from));
        let end = Floats::splat(simd, dest.pixel_x(to));
        for first in (from..to).step_by(LANES) {
            let (u, v) = (x * u_axis.step.x + u_start, x * v_axis.step.x + v_start);
            let inside: Pixels<S> = x.simd_lt(end).to_vector().bitcast();
            let sample = &mut batch[count];
            sample.dest_start = row * dest.stride + first;
            if transform.filter == Filter::Nearest {
                sample.indices = sampler.indices(u_axis.nearest(u), v_axis.nearest(v));
                sample.coverage = (inside & u_axis.contains(u) & v_axis.contains(v)).to_array();
            } else {
                let (left, weight_x) = u_axis.texel_and_weight(u);
                let (top, weight_y) = v_axis.texel_and_weight(v);
                let coverage = weights(u_axis.coverage(u) * v_axis.coverage(v));
                sample.indices = sampler.indices(left, top);
                sample.weight_x = weight_x.to_array();
                sample.weight_y = weight_y.to_array();
                sample.coverage = (inside & coverage.bitcast::<Pixels<S>>()).to_array();
            }
            count += 1;
            x += LANES as f32;
        }
        if count >= MIN_BATCH || row + 1 == dest.rows() {
            fetch_and_blend(simd, &mut dest, &batch[..count], sampler, transform.filter, &blender);
            count = 0;
        }
    }
}

/// For the nearest filter, `source = texel`, masked to the image. For the bilinear filter it is the
/// formula in [`sampler`](super::sampler).
#[simd]
fn fetch_and_blend<S: Simd>(
    simd: S,
    dest: &mut Destination<'_>,
    batch: &[BlockSamples],
    sampler: Sampler<'_>,
    filter: Filter,
    blender: &TexelBlender<S>,
) {
    if filter == Filter::Nearest {
        for sample in batch {
            let source = sampler.gather(simd, &sample.indices) & load(simd, &sample.coverage);
            blender.blend(dest.block_at(sample.dest_start), source);
        }
        return;
    }
    for sample in batch {
        let weight_x = Weights::load_array_ref(simd, &sample.weight_x);
        let [upper, lower] = sampler.sample_two_rows(&sample.indices, weight_x);
        let filtered: Unpacked<S> =
            upper.lerp(lower, Weights::load_array_ref(simd, &sample.weight_y));
        let source = filtered.scale(load(simd, &sample.coverage).bitcast()).pack();
        blender.blend(dest.block_at(sample.dest_start), source);
    }
}
