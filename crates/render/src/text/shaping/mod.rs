//! Shaping: kerning, ligatures, marks, joining and right-to-left text.
//!
//! A paragraph is divided into [runs], each is given to the [shaper], the [paragraph] is wrapped
//! and each line put in visual order, and the lines go into a [cache].

mod cache;
mod paragraph;
mod runs;
mod shaper;

use std::ops::Range;

use glam::Vec2;
use unicode_bidi::{BidiClass, bidi_class};

use super::font::BUILT_IN;
use super::glyphs::GlyphLookup;
use super::{Glyph, GlyphKind, StackId};
pub(super) use cache::ShapeCache;

pub(crate) struct ShapedLine {
    /// Its bytes in the paragraph.
    pub(super) range: Range<usize>,
    /// In ems.
    pub(super) width: f32,
    /// From left to right.
    pub(crate) glyphs: Box<[ShapedGlyph]>,
}

#[derive(Clone, Copy)]
pub(crate) struct ShapedGlyph {
    pub(crate) glyph: Glyph,
    /// From the pen to where it is drawn, in ems with y down.
    pub(crate) offset: Vec2,
    /// The first byte of its cluster in the paragraph.
    cluster: usize,
}

/// Whether a paragraph is laid out as it is without the feature: it reads from left to right, has
/// no marks, and is all in the built-in font or in bitmap fonts, which have no kerning. So another
/// crate that turns the feature on neither moves such text nor slows it.
pub(super) fn is_plain(glyphs: &mut GlyphLookup, stack: StackId, paragraph: &str) -> bool {
    use BidiClass::{AL, AN, FSI, NSM, R, RLE, RLI, RLO};

    let built_in = BUILT_IN.primary();
    if glyphs.stack(stack).font.primary().ptr_eq(built_in) && paragraph.is_ascii() {
        return true;
    }
    paragraph.chars().all(|character| {
        let glyph = glyphs.get(stack, character);
        (glyph.kind == GlyphKind::Bitmap || glyphs.instance(glyph.font).face.ptr_eq(built_in))
            && (character.is_ascii()
                || !matches!(bidi_class(character), R | AL | AN | RLE | RLO | RLI | FSI | NSM))
    })
}
