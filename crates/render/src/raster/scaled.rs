//! Images that are scaled but stay axis-aligned. A row of texels is scaled horizontally once, and
//! then reused for every row of pixels that samples it.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{Floats, PixelBlock, Pixels, Unpacked, Weights, load, pixel_centers, weights};
use super::destination::Destination;
use super::input::RasterInput;
use super::sampler::{BlockSamples, Sampler, TextureAxis};
use super::texel_blender::TexelBlender;
use crate::draw_list::{ImagePaint, ImageTransform};
use crate::{Blend, Filter};

#[inline(always)]
pub(super) fn supports(transform: &ImageTransform) -> bool {
    transform.to_texel.matrix2.x_axis.y == 0.0 && transform.to_texel.matrix2.y_axis.x == 0.0
}

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    paint: &ImagePaint,
    transform: &ImageTransform,
    input: &RasterInput<'_>,
    (columns, row_buffers): (&mut Vec<BlockSamples>, &mut Vec<PixelBlock>),
) {
    let count = dest.columns();
    columns.resize(columns.len().max(count), BlockSamples::default());
    row_buffers.resize(row_buffers.len().max(2 * count), PixelBlock::default());
    let [u_axis, v_axis] = TextureAxis::both(paint, transform);
    for (column, sample) in columns[..count].iter_mut().enumerate() {
        let u = pixel_centers(simd, dest.column_x(column)) * u_axis.step.x + u_axis.row_start(0.0);
        let inside = dest.lane_mask(simd, column);
        if transform.filter == Filter::Nearest {
            sample.indices = u_axis.nearest(u).cast_unsigned().to_array();
            sample.coverage = inside.to_array();
        } else {
            let (left, weight_x) = u_axis.texel_and_weight(u);
            sample.indices = left.cast_unsigned().to_array();
            sample.weight_x = weight_x.to_array();
            sample.coverage =
                (inside & weights(u_axis.coverage(u)).bitcast::<Pixels<S>>()).to_array();
        }
    }
    let scaler = RowScaler {
        simd,
        sampler: Sampler::new(paint, input),
        blender: TexelBlender::new(simd, paint, input.format),
        columns: &columns[..count],
        v_axis,
    };
    let (first, second) = row_buffers[..2 * count].split_at_mut(count);
    match transform.filter {
        Filter::Nearest => scaler.draw_nearest(dest, first, paint.blend),
        Filter::Bilinear => scaler.draw_bilinear(dest, first, second),
    }
}

struct RowScaler<'a, S: Simd> {
    simd: S,
    sampler: Sampler<'a>,
    blender: TexelBlender<S>,
    columns: &'a [BlockSamples],
    v_axis: TextureAxis,
}

impl<S: Simd> RowScaler<'_, S> {
    /// The position of a row of pixels on the v axis.
    #[inline(always)]
    fn position(&self, dest: &Destination<'_>, row: usize) -> Floats<S> {
        Floats::splat(self.simd, self.v_axis.row_start(dest.center_y(row)))
    }

    #[inline(always)]
    fn draw_nearest(&self, mut dest: Destination<'_>, scaled_row: &mut [PixelBlock], blend: Blend) {
        let mut cached_row = None;
        let mut is_opaque = false;
        for row in 0..dest.rows() {
            let texel_row = self.v_axis.nearest(self.position(&dest, row))[0] as usize;
            if cached_row.replace(texel_row) != Some(texel_row) {
                is_opaque = self.scale_row_nearest(texel_row, scaled_row) && blend == Blend::Normal;
            }
            if is_opaque {
                let width = dest.area.width();
                dest.row(row).as_flattened_mut()[..width]
                    .copy_from_slice(&scaled_row.as_flattened()[..width]);
            } else {
                for (block, source) in dest.row(row).iter_mut().zip(&*scaled_row) {
                    self.blender.blend_prepared(block, load(self.simd, source));
                }
            }
        }
    }

    /// Scales a row of texels with the nearest filter. Returns whether it is all opaque.
    #[inline(always)]
    fn scale_row_nearest(&self, row: usize, scaled_row: &mut [PixelBlock]) -> bool {
        let sampler = self.sampler.skip_rows(row);
        let mut common_bits = Pixels::splat(self.simd, u32::MAX);
        for (block, sample) in scaled_row.iter_mut().zip(self.columns) {
            let source = self.blender.prepare(sampler.gather(self.simd, &sample.indices));
            common_bits &= source;
            (source & load(self.simd, &sample.coverage)).store_array(block);
        }
        (common_bits >> 24).simd_eq(0xff).all_true()
    }

    /// `source = lerp(upper, lower, weight_y) * y_coverage`, where `upper` and `lower` are the two
    /// scaled rows of texels around the row of pixels.
    #[inline(always)]
    fn draw_bilinear<'l>(
        &self,
        mut dest: Destination<'_>,
        mut upper: &'l mut [PixelBlock],
        mut lower: &'l mut [PixelBlock],
    ) {
        // The row of texels that `lower` holds.
        let mut cached_row = None;
        for row in 0..dest.rows() {
            let position = self.position(&dest, row);
            let (top, weight_y) = self.v_axis.texel_and_weight(position);
            let top = top[0] as usize;
            while cached_row != Some(top + 1) {
                let next = if cached_row == Some(top) { top + 1 } else { top };
                std::mem::swap(&mut upper, &mut lower);
                self.scale_row_bilinear(next, lower);
                cached_row = Some(next);
            }
            let coverage = weights(self.v_axis.coverage(position));
            for ((block, upper), lower) in dest.row(row).iter_mut().zip(&*upper).zip(&*lower) {
                let (upper, lower) = (load(self.simd, upper), load(self.simd, lower));
                let source =
                    Unpacked::new(upper).lerp(Unpacked::new(lower), weight_y).scale(coverage);
                self.blender.blend_prepared(block, source.pack());
            }
        }
    }

    /// Scales a row of texels: `lerp(left, right, weight_x) * x_coverage`.
    #[inline(always)]
    fn scale_row_bilinear(&self, row: usize, scaled_row: &mut [PixelBlock]) {
        let sampler = self.sampler.skip_rows(row);
        for (block, sample) in scaled_row.iter_mut().zip(self.columns) {
            let filtered = sampler
                .sample_row(&sample.indices, Weights::load_array_ref(self.simd, &sample.weight_x));
            let source = filtered.scale(load(self.simd, &sample.coverage).bitcast());
            self.blender.prepare(source.pack()).store_array(block);
        }
    }
}
