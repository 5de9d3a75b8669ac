//! Fonts, glyphs and their cache.

mod font;
mod glyphs;
mod masks;
mod style;
#[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
mod system;

pub use font::Font;
pub(crate) use glyphs::Glyph;
pub use style::{Align, TextStyle, VerticalAlign};

use crate::TRACING;
use glyphs::GlyphLookup;
use masks::MaskCache;
pub(crate) use masks::SUBPIXEL_POSITIONS;

/// What a canvas keeps for drawing text.
#[derive(Default)]
pub(crate) struct TextContext {
    pub(crate) glyphs: GlyphLookup,
    pub(crate) masks: MaskCache,
    /// Where text is formatted.
    pub(crate) text: String,
}

impl TextContext {
    pub(crate) fn glyph_masks(&self) -> &[u8] {
        self.masks.bytes()
    }

    /// Empties the caches if they are full. Commands point into them, so the draw list must be
    /// empty.
    pub(crate) fn clear_if_full(&mut self) {
        if self.masks.is_full() || self.glyphs.is_full() {
            tracing::debug!(target: TRACING, bytes = self.masks.bytes().len(), "glyph cache emptied");
            self.masks.clear();
            self.glyphs.clear();
        }
    }
}
