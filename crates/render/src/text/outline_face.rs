//! A face of a TrueType or OpenType file.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DAffine2, dvec2};
use skrifa::instance::{Location, LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};

use super::characters::is_blank;
use crate::Error;
use crate::outline::Outline;

/// A file's bytes, which the faces of a collection share.
pub(super) type FontFile = Arc<Cow<'static, [u8]>>;

pub(super) struct OutlineFace {
    pub(super) file: FontFile,
    /// Which face of a collection.
    pub(super) index: u32,
    pub(super) units_per_em: f32,
    /// How far the baseline is below the middle of a line, in ems.
    pub(super) baseline: f32,
    pub(super) is_variable: bool,
}

impl OutlineFace {
    pub(super) fn new(file: FontFile, index: u32) -> Result<Self, Error> {
        let tables = FontRef::from_index(&file, index).map_err(|error| Error::Font {
            cause: format!("it is not TrueType or OpenType ({error})"),
        })?;
        let metrics = tables.metrics(Size::unscaled(), LocationRef::default());
        let usable = tables.outline_glyphs().format().is_some() && tables.charmap().has_map();
        if !usable || metrics.units_per_em == 0 {
            let cause = "it has no outlines or no character map; it may be cut off, or all bitmaps";
            return Err(Error::Font { cause: cause.to_owned() });
        }
        let units_per_em = f32::from(metrics.units_per_em);
        let baseline = (metrics.ascent + metrics.descent) / 2.0 / units_per_em;
        let is_variable = tables.table_data(Tag::new(b"fvar")).is_some();
        Ok(Self { file, index, units_per_em, baseline, is_variable })
    }

    pub(super) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.file, self.index).ok()
    }

    /// The full name of each face of the file, in order. It is empty for a face that has none.
    pub(super) fn names_in_file(&self) -> Vec<String> {
        let name = |font: FontRef<'_>| {
            Some(font.localized_strings(StringId::FULL_NAME).english_or_first()?.to_string())
        };
        FontRef::fonts(&self.file)
            .map(|font| font.ok().and_then(name).unwrap_or_default())
            .collect()
    }

    /// Where a weight lies on the axes of a variable font.
    pub(super) fn location(&self, weight: u16) -> Location {
        let setting = (Tag::new(b"wght"), f32::from(weight));
        self.tables().map(|font| font.axes().location([setting])).unwrap_or_default()
    }

    pub(super) fn glyph_for(&self, character: char) -> Option<GlyphId> {
        outlined_glyph(&self.tables()?, character)
    }

    /// How far a glyph moves the pen, in ems.
    pub(super) fn advance(&self, glyph: GlyphId, location: &Location) -> f32 {
        let metrics = self.tables().map(|font| font.glyph_metrics(Size::unscaled(), location));
        metrics.and_then(|metrics| metrics.advance_width(glyph)).unwrap_or(0.0) / self.units_per_em
    }

    /// Sets `outline` to a glyph's, in ems with y down. A damaged glyph gets an empty outline.
    pub(super) fn load_outline(&self, glyph: GlyphId, location: &Location, outline: &mut Outline) {
        outline.clear();
        if !self.tables().is_some_and(|font| draw(&font, glyph, location.into(), outline)) {
            outline.clear();
        }
        outline.transform(DAffine2::from_scale(dvec2(1.0, -1.0) / f64::from(self.units_per_em)));
    }
}

/// A font's glyph for a character, if it has one that is an outline.
pub(super) fn outlined_glyph(font: &FontRef<'_>, character: char) -> Option<GlyphId> {
    let glyph = font.charmap().map(character).filter(|&glyph| glyph != GlyphId::NOTDEF)?;
    font.outline_glyphs().get(glyph)?;
    // In a font with no pictures, an empty glyph is taken to be meant.
    (is_blank(character) || !has_pictures(font) || has_outline(font, glyph)).then_some(glyph)
}

/// Whether a font has colour layers or bitmaps, which are not drawn. Their glyphs may have empty
/// outlines.
pub(super) fn has_pictures(font: &FontRef<'_>) -> bool {
    const TABLES: [&[u8; 4]; 5] = [b"COLR", b"CBDT", b"EBDT", b"sbix", b"SVG "];
    TABLES.iter().any(|tag| font.table_data(Tag::new(tag)).is_some())
}

pub(super) fn has_outline(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    draw(font, glyph, LocationRef::default(), &mut Outline::default())
}

/// Adds a glyph to `outline`, in font units. Returns false if it is damaged or encloses nothing.
fn draw(font: &FontRef<'_>, glyph: GlyphId, at: LocationRef<'_>, outline: &mut Outline) -> bool {
    let mut pen = InkPen { outline, lines: 0, has_ink: false };
    let settings = DrawSettings::unhinted(Size::unscaled(), at);
    let glyph = font.outline_glyphs().get(glyph);
    glyph.is_some_and(|glyph| glyph.draw(settings, &mut pen).is_ok()) && pen.has_ink
}

/// Notes whether any contour can enclose an area. A colour font may give a glyph a contour of one
/// or two points, only to set its bounds.
struct InkPen<'a> {
    outline: &'a mut Outline,
    /// In the current contour.
    lines: u32,
    has_ink: bool,
}

impl OutlinePen for InkPen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.lines = 0;
        OutlinePen::move_to(self.outline, x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.lines += 1;
        self.has_ink |= self.lines >= 2;
        OutlinePen::line_to(self.outline, x, y);
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.has_ink = true;
        OutlinePen::quad_to(self.outline, ax, ay, x, y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.has_ink = true;
        OutlinePen::curve_to(self.outline, ax, ay, bx, by, x, y);
    }

    fn close(&mut self) {
        OutlinePen::close(self.outline);
    }
}
