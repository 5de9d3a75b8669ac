//! Rasterizing an outline into a mask, for the glyph cache.

use fearless_simd::Level;
use glam::UVec2;

use super::level::with_simd;
use super::path::{Batch, Coverage, ScanBuffers, write_mask};
use crate::FillRule;
use crate::draw_list::{BAND_ROWS, PathShape, PathStyle, band_rows};
use crate::outline::Outline;
use crate::pixel_rect::PixelRect;

#[derive(Default)]
pub(crate) struct MaskRasterizer {
    batch: Batch,
    buffers: ScanBuffers,
    coverage: Coverage,
}

impl MaskRasterizer {
    /// Fills an outline into a mask of zeros, which has a byte for each pixel of a size.
    pub(crate) fn fill(
        &mut self,
        outline: &Outline,
        size: UVec2,
        hard_edges: bool,
        mask: &mut [u8],
    ) {
        let area = PixelRect::from_size(size);
        let style = PathStyle::Fill(FillRule::Winding);
        let path = PathShape { outline: outline.whole(), area, style, hard_edges };
        self.batch.clear();
        self.batch.scan(&path, outline.get(&path.outline), &mut self.buffers);
        for (band, mask) in mask.chunks_mut(area.width() * BAND_ROWS).enumerate() {
            let (shape, area) = (self.batch.get(0, &path, band), area.within_rows(band_rows(band)));
            with_simd!(Level::new(), simd => self.coverage.compute(simd, shape, area));
            write_mask(mask, &self.coverage, area);
        }
    }
}
