//! An image's pixels, as the rasterizer reads them.

use glam::UVec2;

/// Premultiplied pixels with red in the low byte, between two margins. The margins let a whole
/// block, or a texel's neighbours, be read at any edge; what is read there gets no weight.
#[derive(Clone)]
pub(crate) struct Texture {
    size: UVec2,
    padded: Vec<u32>,
}

impl Texture {
    /// The length of each margin, in texels: two blocks. The layout is a margin, the rows, one
    /// spare row, and a margin.
    const MARGIN: usize = 16;

    pub(super) fn new(size: UVec2) -> Self {
        Self { size, padded: vec![0; (size.x * (size.y + 1)) as usize + 2 * Self::MARGIN] }
    }

    #[inline]
    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    #[inline]
    pub(crate) fn padded(&self) -> &[u32] {
        &self.padded
    }

    /// Where a texel is in [`Self::padded`].
    #[inline]
    pub(crate) fn index(&self, x: i32, y: i32) -> usize {
        (Self::MARGIN as i32 + y * self.size.x as i32 + x) as usize
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.padded[Self::MARGIN..][..self.size.element_product() as usize]
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.padded[Self::MARGIN..][..self.size.element_product() as usize]
    }
}
