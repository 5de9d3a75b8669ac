//! The columns in which coverage is added up, and their order in memory.

use std::ops::Range;

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::pixel_rect::{PixelRect, cells};
use crate::raster::block::{LANES, STRIP_ROWS};

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Column(pub(super) [i32; STRIP_ROWS]);

impl Column {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> i32x8<S> {
        i32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, values: i32x8<S>) {
        (self.load(values.simd) + values).store_array(&mut self.0);
    }
}

/// Where an area's strips are in a list of columns.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) area: PixelRect,
    pub(super) first_strip: usize,
    /// In a strip. There is one to spare, for the group that starts at the area's right edge.
    pub(super) tiles: usize,
}

impl Layout {
    #[inline(always)]
    pub(super) fn strips(self, rows: Range<usize>) -> Range<usize> {
        cells(
            rows.start.max(self.area.top.into())..rows.end.min(self.area.bottom.into()),
            STRIP_ROWS,
        )
    }

    #[inline(always)]
    pub(super) fn first_column(self, strip: usize) -> usize {
        (strip - self.first_strip) * self.tiles * LANES
    }
}
