//! What the rasterizer draws from.

use super::format::PixelFormat;
use super::path::ScannedPaths;
use crate::draw_list::{DrawList, Layer};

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
}
