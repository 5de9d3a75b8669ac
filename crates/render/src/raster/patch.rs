//! The pixels that one command draws on.

use fearless_simd::prelude::*;

use super::lanes::{Block, LANES, Pixels, first_lanes};
use crate::area::Area;

/// A command's area within one band, in whole blocks.
///
/// The last block of a row may hang over the area's right edge, even into the next row. A routine
/// must leave those pixels as they are, by giving them no weight.
pub(super) struct Patch<'a> {
    /// Starts at the area's top left pixel.
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: usize,
    pub(super) area: Area,
}

impl Patch<'_> {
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
    pub(super) fn left(&self, column: usize) -> f32 {
        (i32::from(self.area.left) + (column * LANES) as i32) as f32
    }

    /// The y of a row's centre.
    #[inline(always)]
    pub(super) fn middle(&self, row: usize) -> f32 {
        (i32::from(self.area.top) + row as i32) as f32 + 0.5
    }

    /// All bits set in the lanes of a column that are inside the area.
    #[inline(always)]
    pub(super) fn inside<S: Simd>(&self, simd: S, column: usize) -> Pixels<S> {
        first_lanes(simd, self.area.width() as i32 - (column * LANES) as i32)
    }

    /// The columns that reach between two values of x.
    #[inline(always)]
    pub(super) fn columns_between(&self, from: f32, to: f32) -> std::ops::Range<usize> {
        let column = |x: f32| ((x - self.left(0)) / LANES as f32) as u16 as usize;
        column(from)..column(to + LANES as f32).min(self.columns())
    }

    #[inline(always)]
    pub(super) fn row(&mut self, row: usize) -> &mut [Block] {
        let (start, length) = (row * self.stride, self.columns() * LANES);
        self.pixels[start..start + length].as_chunks_mut().0
    }

    #[inline(always)]
    pub(super) fn block(&mut self, column: usize, row: usize) -> &mut Block {
        self.block_at(row * self.stride + column * LANES)
    }

    #[inline(always)]
    pub(super) fn block_at(&mut self, start: usize) -> &mut Block {
        self.run_at(start)
    }

    /// As [`run_at`](super::lanes::run_at).
    #[inline(always)]
    pub(super) fn run_at<const N: usize>(&mut self, start: usize) -> &mut [u32; N] {
        assert!(self.pixels.len() >= N && start <= self.pixels.len() - N);
        &mut self.pixels[start..][..N].as_chunks_mut().0[0]
    }
}
