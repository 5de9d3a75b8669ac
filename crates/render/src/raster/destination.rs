//! The pixels that one command draws on.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::block::{Floats, LANES, PixelBlock, Pixels, first_lanes};
use crate::pixel_rect::PixelRect;

/// A command's area within one band, in whole blocks.
///
/// The last block of a row may extend past the area's right edge, even into the next row. A routine
/// must leave those pixels as they are, by giving them zero coverage.
///
/// ```text
///         area.left            area.right
///         v                    v
/// row 0   |########|########|###.....|     # in the area
/// row 1   |########|########|###.....|     . read, and written back unchanged
///          column 0 column 1 column 2
/// ```
pub(super) struct Destination<'a> {
    /// Starts at the area's top left pixel.
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: usize,
    pub(super) area: PixelRect,
}

impl Destination<'_> {
    /// Blocks in a row.
    #[inline(always)]
    pub(super) fn columns(&self) -> usize {
        self.area.width().div_ceil(LANES)
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> usize {
        self.area.height()
    }

    /// The x of a column's left edge.
    #[inline(always)]
    pub(super) fn column_x(&self, column: usize) -> f32 {
        self.pixel_x(column * LANES)
    }

    /// The x of the left edge of a row's pixel.
    #[inline(always)]
    pub(super) fn pixel_x(&self, pixel: usize) -> f32 {
        (i32::from(self.area.left) + pixel as i32) as f32
    }

    /// The y of a row's centre.
    #[inline(always)]
    pub(super) fn center_y(&self, row: usize) -> f32 {
        (i32::from(self.area.top) + row as i32) as f32 + 0.5
    }

    /// All bits set in the lanes of a column that are inside the area.
    #[inline(always)]
    pub(super) fn lane_mask<S: Simd>(&self, simd: S, column: usize) -> Pixels<S> {
        first_lanes(simd, self.area.width() as i32 - (column * LANES) as i32)
    }

    /// For each of eight rows, the pixels whose centres lie between two values of x.
    #[inline(always)]
    pub(super) fn spans<S: Simd>(&self, (from, to): (Floats<S>, Floats<S>)) -> Spans {
        Spans {
            starts: self.pixels_before(from).to_array(),
            ends: self.pixels_before(to).to_array(),
        }
    }

    /// As [`spans`](Self::spans), for drawing in whole blocks from each span's start. A start is
    /// moved left if its blocks would run past the last column.
    #[inline(always)]
    pub(super) fn block_spans<S: Simd>(&self, (from, to): (Floats<S>, Floats<S>)) -> Spans {
        let (starts, ends) = (self.pixels_before(from), self.pixels_before(to));
        let whole_blocks = (ends - starts + (LANES as i32 - 1)) & -(LANES as i32);
        let last_start = -whole_blocks + (self.columns() * LANES) as i32;
        Spans { starts: starts.min(last_start).to_array(), ends: ends.to_array() }
    }

    /// How many of a row's pixels have their centres left of `x`.
    #[inline(always)]
    fn pixels_before<S: Simd>(&self, x: Floats<S>) -> i32x8<S> {
        (x - (self.pixel_x(0) - 0.5)).max(0.0).min(self.area.width() as f32).to_int()
    }

    #[inline(always)]
    pub(super) fn row(&mut self, row: usize) -> &mut [PixelBlock] {
        let start = row * self.stride;
        let length = self.columns() * LANES;
        self.pixels[start..start + length].as_chunks_mut().0
    }

    #[inline(always)]
    pub(super) fn block(&mut self, column: usize, row: usize) -> &mut PixelBlock {
        self.block_at(row * self.stride + column * LANES)
    }

    #[inline(always)]
    pub(super) fn block_at(&mut self, start: usize) -> &mut PixelBlock {
        self.array_at(start)
    }

    /// The mutable form of [`array_at`](super::block::array_at).
    #[inline(always)]
    pub(super) fn array_at<const N: usize>(&mut self, start: usize) -> &mut [u32; N] {
        assert!(self.pixels.len() >= N && start <= self.pixels.len() - N);
        &mut self.pixels[start..][..N].as_chunks_mut().0[0]
    }
}

/// A range of pixels in each of eight rows, counted from the destination's left edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Spans {
    starts: [i32; LANES],
    ends: [i32; LANES],
}

impl Spans {
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> (usize, usize) {
        (self.starts[row % LANES] as usize, self.ends[row % LANES] as usize)
    }
}
