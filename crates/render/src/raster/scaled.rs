//! Images that are scaled but stay axis-aligned. A row of texels is scaled horizontally once, and
//! then reused for every row of pixels that samples it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::block::{
    Floats, LANES, PixelBlock, Pixels, Unpacked, Weights, load, pixel_centers, shuffle, weights,
};
use super::destination::Destination;
use super::input::RasterInput;
use super::prefetch::{ROWS_AHEAD, prefetch};
use super::sampler::{BlockSamples, Sampler};
use super::texel_blender::TexelBlender;
use super::texture_axis::TextureAxis;
use crate::draw_list::{BAND_ROWS, ImagePaint, ImageTransform};
use crate::{Blend, Filter};

/// With fewer rows to a texel, blending a block costs less than testing whether it is all opaque or
/// all clear, which is hard to predict.
const MIN_TESTED_ROWS: usize = 3;

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    paint: &ImagePaint,
    transform: &ImageTransform,
    is_opaque: bool,
    input: &RasterInput<'_>,
    (columns, row_buffers): (&mut Vec<BlockSamples>, &mut Vec<PixelBlock>),
) {
    let count = dest.columns();
    columns.resize(columns.len().max(count), BlockSamples::default());
    row_buffers.resize(row_buffers.len().max(2 * count), PixelBlock::default());
    let [u_axis, v_axis] = TextureAxis::both(paint, transform);
    let mut all_offsets = Pixels::splat(simd, 0);
    for (column, sample) in columns[..count].iter_mut().enumerate() {
        let u = pixel_centers(simd, dest.column_x(column)) * u_axis.step.x + u_axis.row_start(0.0);
        let inside = dest.lane_mask(simd, column);
        let texels = if transform.filter == Filter::Nearest {
            sample.coverage = inside.to_array();
            u_axis.nearest(u)
        } else {
            let (left, weight_x) = u_axis.texel_and_weight(u);
            sample.weight_x = weight_x.to_array();
            sample.coverage =
                (inside & weights(u_axis.coverage(u)).bitcast::<Pixels<S>>()).to_array();
            left
        };
        let texels = texels.cast_unsigned();
        sample.indices = texels.to_array();
        // The texels of each half run one way, so the least is at one of its ends.
        let least =
            shuffle(texels, splat_pixel(simd, 0)).min(shuffle(texels, splat_pixel(simd, 3)));
        let offsets = texels - least;
        all_offsets |= offsets;
        sample.firsts = [least[0], least[LANES / 2]];
        sample.pattern = (offsets * 0x0404_0404 + 0x0302_0100).to_array();
    }
    let scaler = RowScaler {
        simd,
        sampler: Sampler::new(paint, input),
        blender: TexelBlender::new(simd, paint, input.format),
        columns: &columns[..count],
        is_enlarged: all_offsets.simd_lt(4).all_true(),
        v_axis,
    };
    let (first, second) = row_buffers[..2 * count].split_at_mut(count);
    match transform.filter {
        Filter::Nearest => scaler.draw_nearest(dest, paint.blend, is_opaque),
        Filter::Bilinear => scaler.draw_bilinear(dest, first, second, is_opaque),
    }
}

/// The pattern for [`shuffle`] that fills each half of a block with one of its four pixels.
#[inline(always)]
fn splat_pixel<S: Simd>(simd: S, pixel: u32) -> Pixels<S> {
    Pixels::splat(simd, pixel * 0x0404_0404 + 0x0302_0100)
}

/// How far to prefetch, in pixels, to reach the rows after these. The processor follows a long row
/// by itself.
#[inline(always)]
fn next_rows(dest: &Destination<'_>, rows: &Range<usize>) -> isize {
    const LONG_ROW: usize = 1024;
    if dest.area.width() < LONG_ROW { (rows.len() * dest.stride) as isize } else { 0 }
}

struct RowScaler<'a, S: Simd> {
    simd: S,
    sampler: Sampler<'a>,
    blender: TexelBlender<S>,
    columns: &'a [BlockSamples],
    /// Whether [`Sampler::pick`] can fetch every block's texels.
    is_enlarged: bool,
    v_axis: TextureAxis,
}

impl<S: Simd> RowScaler<'_, S> {
    /// The position of a row of pixels on the v axis.
    #[inline(always)]
    fn position(&self, dest: &Destination<'_>, row: usize) -> Floats<S> {
        Floats::splat(self.simd, self.v_axis.row_start(dest.center_y(row)))
    }

    /// Each row of texels is scaled once, and goes onto all the rows of pixels that sample it.
    #[inline(always)]
    fn draw_nearest(&self, mut dest: Destination<'_>, blend: Blend, is_opaque: bool) {
        let mut texel_rows = [[0; LANES]; BAND_ROWS / LANES];
        for (first, texel_rows) in (0..dest.rows()).step_by(LANES).zip(&mut texel_rows) {
            let y = pixel_centers(self.simd, dest.center_y(first) - 0.5);
            *texel_rows =
                self.v_axis.nearest(y * self.v_axis.step.y + self.v_axis.row_start(0.0)).to_array();
        }
        let mut row = 0;
        for group in texel_rows.as_flattened()[..dest.rows()].chunk_by(i32::eq) {
            let (sampler, rows) =
                (self.sampler.skip_rows(group[0] as usize), row..row + group.len());
            row = rows.end;
            let filled =
                if is_opaque { self.fill_nearest(&mut dest, sampler, rows.clone()) } else { 0 };
            self.blend_nearest(&mut dest, sampler, rows, filled, blend);
        }
    }

    #[inline(always)]
    fn fetch_nearest(&self, sampler: Sampler<'_>, sample: &BlockSamples) -> Pixels<S> {
        self.blender.prepare(if self.is_enlarged {
            sampler.pick(self.simd, sample)[0]
        } else {
            sampler.gather(self.simd, &sample.indices)
        })
    }

    /// Stores a row of opaque texels in some rows of pixels, four blocks at a time. Returns how many
    /// columns of blocks that fills.
    #[inline(always)]
    fn fill_nearest(
        &self,
        dest: &mut Destination<'_>,
        sampler: Sampler<'_>,
        rows: Range<usize>,
    ) -> usize {
        const GROUP: usize = 4;
        let ahead = next_rows(dest, &rows);
        let groups = self.columns[..dest.area.width() / LANES].as_chunks::<GROUP>().0;
        for (group, samples) in groups.iter().enumerate() {
            let mut source = [PixelBlock::default(); GROUP];
            for (block, sample) in source.iter_mut().zip(samples) {
                self.fetch_nearest(sampler, sample).store_array(block);
            }
            for row in rows.clone() {
                let pixels =
                    dest.array_at::<{ GROUP * LANES }>(row * dest.stride + group * GROUP * LANES);
                prefetch(self.simd, &pixels[0], ahead);
                prefetch(self.simd, &pixels[2 * LANES], ahead);
                pixels.copy_from_slice(source.as_flattened());
            }
        }
        GROUP * groups.len()
    }

    /// Blends a row of texels onto some rows of pixels, from a column of blocks on.
    #[inline(always)]
    fn blend_nearest(
        &self,
        dest: &mut Destination<'_>,
        sampler: Sampler<'_>,
        rows: Range<usize>,
        first_column: usize,
        blend: Blend,
    ) {
        let ahead = next_rows(dest, &rows);
        let is_worth_testing = rows.len() >= MIN_TESTED_ROWS && blend == Blend::Normal;
        for (column, sample) in self.columns.iter().enumerate().skip(first_column) {
            let source = self.fetch_nearest(sampler, sample) & load(self.simd, &sample.coverage);
            if is_worth_testing && (source >> 24).simd_eq(0xff).all_true() {
                for row in rows.clone() {
                    let block = dest.block(column, row);
                    prefetch(self.simd, &block[0], ahead);
                    source.store_array(block);
                }
            } else if !is_worth_testing || source.simd_ne(0).any_true() {
                for row in rows.clone() {
                    self.blender.blend_prepared(dest.block(column, row), source);
                }
            }
        }
    }

    /// `source = lerp(upper, lower, weight_y) * y_coverage`, where `upper` and `lower` are the two
    /// scaled rows of texels around the row of pixels.
    #[inline(always)]
    fn draw_bilinear<'l>(
        &self,
        mut dest: Destination<'_>,
        mut upper: &'l mut [PixelBlock],
        mut lower: &'l mut [PixelBlock],
        is_opaque: bool,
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
            let whole_blocks = if is_opaque { dest.area.width() / LANES } else { 0 };
            let ahead = (ROWS_AHEAD * dest.stride) as isize;
            let mut blocks = dest.row(row).iter_mut().zip(upper.iter().zip(&*lower));
            for (block, (upper, lower)) in blocks.by_ref().take(whole_blocks) {
                prefetch(self.simd, &block[0], ahead);
                self.lerp(upper, lower, weight_y).pack().store_array(block);
            }
            for (block, (upper, lower)) in blocks {
                prefetch(self.simd, &block[0], ahead);
                let source = self.lerp(upper, lower, weight_y).scale(coverage);
                self.blender.blend_prepared(block, source.pack());
            }
        }
    }

    #[inline(always)]
    fn lerp(&self, from: &PixelBlock, to: &PixelBlock, weights: Weights<S>) -> Unpacked<S> {
        Unpacked::new(load(self.simd, from)).lerp(Unpacked::new(load(self.simd, to)), weights)
    }

    /// Scales a row of texels: `lerp(left, right, weight_x) * x_coverage`.
    #[inline(always)]
    fn scale_row_bilinear(&self, row: usize, scaled_row: &mut [PixelBlock]) {
        let sampler = self.sampler.skip_rows(row);
        for (block, sample) in scaled_row.iter_mut().zip(self.columns) {
            let weight_x = Weights::load_array_ref(self.simd, &sample.weight_x);
            let filtered = if self.is_enlarged {
                let [left, right] = sampler.pick(self.simd, sample);
                Unpacked::new(left).lerp(Unpacked::new(right), weight_x)
            } else {
                sampler.sample_row(&sample.indices, weight_x)
            };
            let source = filtered.scale(load(self.simd, &sample.coverage).bitcast());
            self.blender.prepare(source.pack()).store_array(block);
        }
    }
}
