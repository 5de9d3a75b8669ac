//! What the rasterizer draws from.

use fearless_simd::Level;

use super::format::PixelFormat;
use super::path::{BandShape, ScannedPaths};
use crate::draw_list::{BAND_ROWS, DrawList, Layer};
use crate::pixel_rect::PixelRect;

/// One layer of a frame, and the format to draw it in.
#[derive(Clone, Copy)]
pub(crate) struct RasterJob<'a> {
    pub(crate) list: &'a DrawList,
    pub(crate) layer: &'a Layer,
    /// The glyph cache.
    pub(crate) glyph_masks: &'a [u8],
    pub(crate) format: PixelFormat,
}

/// Everything that the routines read: a job, and its paths once they are scanned.
#[derive(Clone, Copy)]
pub(super) struct RasterInput<'a> {
    pub(super) list: &'a DrawList,
    pub(super) layer: &'a Layer,
    pub(super) glyph_masks: &'a [u8],
    pub(super) format: PixelFormat,
    pub(super) paths: &'a ScannedPaths,
    pub(super) level: Level,
}

impl RasterInput<'_> {
    /// A path's part of the band that an area is in.
    #[inline]
    pub(super) fn path_in(&self, index: u32, area: PixelRect) -> BandShape<'_> {
        self.paths.get(self.list, index, usize::from(area.top) / BAND_ROWS)
    }
}
