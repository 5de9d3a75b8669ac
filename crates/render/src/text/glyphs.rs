//! Finding the font and the glyph for each character.

use rustc_hash::FxHashMap;
use skrifa::GlyphId;

use super::Font;
use crate::outline::Outline;

/// How many fonts and characters are cached before the cache is emptied. Only a game that loads a
/// font every frame, or walks through all of Unicode, comes near.
const MAX_FONTS: usize = 64;
const MAX_CHARACTERS: usize = 65_536;

/// A tab is as wide as this many spaces.
const TAB_SPACES: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// Its font's index in [`GlyphLookup`].
    pub(super) font: u32,
    pub(super) id: GlyphId,
    /// How far it moves the pen, in ems.
    pub(crate) advance: f32,
}

#[derive(Default)]
pub(crate) struct GlyphLookup {
    /// The fonts in use, by index.
    fonts: Vec<Font>,
    /// Keyed by the index of the font that was asked for, which may not be the one that has the
    /// glyph.
    cache: FxHashMap<(u32, char), Glyph>,
    built_in: Option<Font>,
    fallbacks: Vec<Font>,
    #[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
    system: super::system::SystemFonts,
    without_system_fonts: bool,
}

impl GlyphLookup {
    pub(super) fn is_full(&self) -> bool {
        self.fonts.len() > MAX_FONTS || self.cache.len() > MAX_CHARACTERS
    }

    pub(super) fn clear(&mut self) {
        self.fonts.clear();
        self.cache.clear();
    }

    pub(crate) fn add_fallback(&mut self, font: Font) {
        if !self.fallbacks.iter().any(|known| known.ptr_eq(&font)) {
            self.fallbacks.push(font);
            self.cache.clear();
        }
    }

    #[cfg(feature = "system-fonts")]
    pub(crate) fn set_system_fonts(&mut self, enabled: bool) {
        if self.without_system_fonts == enabled {
            self.without_system_fonts = !enabled;
            self.cache.clear();
        }
    }

    /// The index of a font, which is added if it is new. `None` means the built-in font.
    pub(crate) fn font_index(&mut self, font: Option<&Font>) -> u32 {
        let font = font.unwrap_or_else(|| self.built_in.get_or_insert_with(Font::built_in));
        let index = self.fonts.iter().position(|known| known.ptr_eq(font)).unwrap_or_else(|| {
            self.fonts.push(font.clone());
            self.fonts.len() - 1
        });
        index as u32
    }

    pub(crate) fn font(&self, index: u32) -> &Font {
        &self.fonts[index as usize]
    }

    /// Sets `outline` to a glyph's, in ems with y down.
    pub(crate) fn load_outline(&self, glyph: Glyph, outline: &mut Outline) {
        self.font(glyph.font).load_outline(glyph.id, outline);
    }

    /// The width of a line, in ems.
    pub(crate) fn width(&mut self, font: u32, line: &str) -> f32 {
        line.chars().map(|character| self.get(font, character).advance).sum()
    }

    #[inline]
    pub(crate) fn get(&mut self, font: u32, character: char) -> Glyph {
        self.cache.get(&(font, character)).copied().unwrap_or_else(|| self.resolve(font, character))
    }

    #[cold]
    fn resolve(&mut self, font: u32, character: char) -> Glyph {
        let glyph = if is_invisible(character) {
            let space = self.get(font, ' ');
            let spaces = if character == '\t' { TAB_SPACES } else { 0.0 };
            Glyph { advance: space.advance * spaces, ..space }
        } else {
            let built_in = self.font_index(None);
            let (source, id) = self
                .search(font, built_in, character)
                .unwrap_or_else(|| (self.font(built_in).clone(), GlyphId::NOTDEF));
            Glyph { font: self.font_index(Some(&source)), id, advance: source.advance(id) }
        };
        self.cache.insert((font, character), glyph);
        glyph
    }

    fn search(&mut self, font: u32, built_in: u32, character: char) -> Option<(Font, GlyphId)> {
        let with_glyph = |font: &Font| Some((font.clone(), font.glyph_for(character)?));
        let candidates =
            [self.font(font)].into_iter().chain(&self.fallbacks).chain([self.font(built_in)]);
        let found = candidates.into_iter().find_map(with_glyph);
        if found.is_some() || self.without_system_fonts {
            return found;
        }
        #[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
        if let Some(font) = self.system.font_with(character) {
            return with_glyph(font);
        }
        None
    }
}

/// Control and formatting characters, which have no shape of their own.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            // The soft hyphen, the grapheme joiner and the byte order mark.
            '\u{ad}' | '\u{34f}' | '\u{feff}'
            // Joiners, separators and direction marks.
            | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            // Variation selectors and tags.
            | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}'
        )
}
