//! The cache of rasterized glyphs.

use glam::{DAffine2, DVec2, IVec2, dvec2};
use rustc_hash::FxHashMap;

use super::glyphs::{Glyph, GlyphLookup};
use crate::draw_list::GLYPH_PADDING;
use crate::outline::Outline;
use crate::raster::MaskRasterizer;

/// A glyph is cached at this many horizontal offsets within a pixel, which keeps its spacing even.
pub(crate) const SUBPIXEL_POSITIONS: i32 = 4;

/// Sizes are rounded to this many steps a pixel, so that text which grows reuses its masks.
const SIZE_STEPS: f32 = 8.0;

/// The longest side of a mask. A larger glyph is drawn as a path.
const MAX_MASK_SIDE: f64 = 512.0;

/// The cache's limits. They leave room for several screens of distinct Chinese characters.
const MAX_BYTES: usize = 8 << 20;
const MAX_MASKS: usize = 50_000;

/// A glyph's coverage, in the cache's bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct GlyphMask {
    pub(crate) start: u32,
    /// From the pen's pixel to the top left corner.
    pub(crate) offset: IVec2,
    pub(crate) size: IVec2,
}

#[derive(Default)]
pub(crate) struct MaskCache {
    /// The key has 24 bits for the font, 24 for the glyph, and 16 for its size, subpixel position
    /// and hardness.
    entries: FxHashMap<u64, GlyphMask>,
    /// The masks, each followed by a block of zeros so that its last row can be read in blocks.
    bytes: Vec<u8>,
    rasterizer: MaskRasterizer,
}

impl MaskCache {
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= MAX_BYTES || self.entries.len() >= MAX_MASKS
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.bytes.clear();
    }

    /// A glyph's mask at a size in physical pixels, or none if there is no room for it.
    #[inline]
    pub(crate) fn get(
        &mut self,
        glyphs: &GlyphLookup,
        glyph: Glyph,
        size: f32,
        subpixel: i32,
        hard_edges: bool,
    ) -> Option<GlyphMask> {
        let steps = (size * SIZE_STEPS + 0.5) as u32;
        let variant =
            (steps * SUBPIXEL_POSITIONS as u32 + subpixel as u32) * 2 + u32::from(hard_edges);
        let key =
            u64::from(glyph.font) << 40 | u64::from(glyph.id.to_u32()) << 16 | u64::from(variant);
        if let Some(&mask) = self.entries.get(&key) {
            return Some(mask);
        }
        let mask =
            self.rasterize(glyphs, glyph, steps as f32 / SIZE_STEPS, subpixel, hard_edges)?;
        self.entries.insert(key, mask);
        Some(mask)
    }

    #[cold]
    fn rasterize(
        &mut self,
        glyphs: &GlyphLookup,
        glyph: Glyph,
        size: f32,
        subpixel: i32,
        hard_edges: bool,
    ) -> Option<GlyphMask> {
        if self.is_full() {
            return None;
        }
        let mut outline = Outline::default();
        glyphs.load_outline(glyph, &mut outline);
        let pen = dvec2(f64::from(subpixel) / f64::from(SUBPIXEL_POSITIONS), 0.0);
        outline.transform(DAffine2::from_cols(
            DVec2::X * f64::from(size),
            DVec2::Y * f64::from(size),
            pen,
        ));
        let bounds = outline.bounds();
        let (min, max) = (bounds.min.floor(), bounds.max.ceil());
        if !min.cmplt(max).all() {
            return Some(GlyphMask::default());
        } else if (max - min).max_element() > MAX_MASK_SIDE {
            return None;
        }
        let (offset, size) = (min.as_ivec2(), (max - min).as_ivec2());
        outline.transform(DAffine2::from_translation(-min));
        let start = self.bytes.len() as u32;
        self.bytes.resize(self.bytes.len() + size.element_product() as usize, 0);
        self.rasterizer.fill(
            &outline,
            size.as_uvec2(),
            hard_edges,
            &mut self.bytes[start as usize..],
        );
        self.bytes.extend([0; GLYPH_PADDING]);
        Some(GlyphMask { start, offset, size })
    }
}
