//! Fonts, layout, and the cache of glyphs.
//!
//! | Term | Meaning |
//! |---|---|
//! | Face | One set of glyphs: a font of a file, or a sheet. A [`Font`] is a face and its fallbacks |
//! | Instance | A face at one weight |
//! | Stack | The faces that a style tries for a character, in order |
//! | Paragraph | The text between two newlines. Wrapping divides it into lines |
//! | Cluster | A character with its marks, which no line break divides |
//! | Em | The text's size. Layout is in ems, so that one layout serves every size |

mod characters;
mod face;
mod font;
mod glyphs;
mod layout;
mod masks;
mod measure;
mod outline_face;
#[cfg(feature = "shaping")]
mod shaping;
mod sheet;
mod style;
#[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
mod system;
mod wrap;

pub use font::Font;
pub(crate) use glyphs::{Glyph, GlyphKind, StackId};
pub(crate) use layout::Line;
pub use sheet::FontSheet;
pub use style::{Align, TextStyle, VerticalAlign};

use std::fmt::{Display, Write};

use crate::TRACING;
use glyphs::GlyphLookup;
use masks::MaskCache;
pub(crate) use masks::SUBPIXEL_POSITIONS;

/// What is kept for laying out and drawing text.
#[derive(Default)]
pub(crate) struct TextContext {
    pub(crate) glyphs: GlyphLookup,
    pub(crate) masks: MaskCache,
    #[cfg(feature = "shaping")]
    shaped: shaping::ShapeCache,
    /// Where text is formatted.
    pub(crate) text: String,
    /// Where its lines are listed.
    pub(crate) lines: Vec<Line>,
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
            self.forget_shaping();
        }
    }

    pub(crate) fn add_fallback(&mut self, font: Font) {
        if self.glyphs.add_fallback(font) {
            self.forget_shaping();
        }
    }

    /// Shaped text refers to stacks and instances by index, so it must go when they do.
    fn forget_shaping(&mut self) {
        #[cfg(feature = "shaping")]
        self.shaped.clear();
    }

    /// Formats into [`Self::text`], which the caller puts back.
    pub(crate) fn format(&mut self, text: &dyn Display) -> String {
        let mut buffer = std::mem::take(&mut self.text);
        buffer.clear();
        // If a `Display` fails, what it wrote until then is still drawn.
        _ = write!(buffer, "{text}");
        buffer
    }
}
