//! What the rasterizer draws from.

use super::format::PixelFormat;
use crate::draw_list::DrawList;

/// Everything that the routines read.
#[derive(Clone, Copy)]
pub(crate) struct RasterInput<'a> {
    pub(crate) list: &'a DrawList,
    /// The glyph cache.
    pub(crate) glyph_masks: &'a [u8],
    pub(crate) format: PixelFormat,
}
