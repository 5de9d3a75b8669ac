//! Font files.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::{DAffine2, dvec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::DrawSettings;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::Error;
use crate::outline::Outline;

/// A TrueType or OpenType font with outlines. Load it once: clones share it, and a canvas caches
/// its glyphs.
///
/// ```no_run
/// use evenstep_render::{Color, Font, TextStyle};
///
/// let font = Font::load("assets/title.ttf")?;
/// let title = TextStyle::new(48.0, Color::WHITE).with_font(&font);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone)]
pub struct Font(Arc<Face>);

struct Face {
    bytes: Cow<'static, [u8]>,
    /// Which font of a collection.
    index: u32,
    units_per_em: f32,
    /// How far the baseline is below the middle of a line, in ems.
    baseline: f32,
}

impl Font {
    /// Reads a font from a `Vec<u8>` or from `include_bytes!(..).as_slice()`. It takes the first
    /// font of a collection, and the default instance of a variable font.
    ///
    /// # Errors
    /// If the bytes are not a font, or it has no outlines.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        Self::from_collection(bytes.into(), 0)
    }

    /// Reads a font file.
    ///
    /// # Errors
    /// As [`from_bytes`](Self::from_bytes), or if the file cannot be read. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let font = std::fs::read(path).map_err(Error::Io).and_then(Self::from_bytes);
        font.map_err(|error| error.in_file(path))
    }

    pub(super) fn built_in() -> Self {
        Self::from_bytes(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is sound")
    }

    pub(super) fn from_collection(bytes: Cow<'static, [u8]>, index: u32) -> Result<Self, Error> {
        let tables = FontRef::from_index(&bytes, index).map_err(|error| Error::Font {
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
        Ok(Self(Arc::new(Face { bytes, index, units_per_em, baseline })))
    }

    pub(super) fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn baseline(&self) -> f32 {
        self.0.baseline
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.0.bytes, self.0.index).ok()
    }

    pub(super) fn glyph_for(&self, character: char) -> Option<GlyphId> {
        outlined_glyph(&self.tables()?, character)
    }

    /// How far a glyph moves the pen, in ems.
    pub(super) fn advance(&self, glyph: GlyphId) -> f32 {
        let metrics =
            self.tables().map(|font| font.glyph_metrics(Size::unscaled(), LocationRef::default()));
        metrics.and_then(|metrics| metrics.advance_width(glyph)).unwrap_or(0.0)
            / self.0.units_per_em
    }

    /// Sets `outline` to a glyph's, in ems with y down. A damaged glyph gets an empty outline.
    pub(super) fn load_outline(&self, glyph: GlyphId, outline: &mut Outline) {
        outline.clear();
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        let glyph = self.tables().and_then(|font| font.outline_glyphs().get(glyph));
        if glyph.is_none_or(|glyph| glyph.draw(settings, outline).is_err()) {
            outline.clear();
        }
        outline.transform(DAffine2::from_scale(dvec2(1.0, -1.0) / f64::from(self.0.units_per_em)));
    }
}

/// A font's glyph for a character, if it has one that is an outline.
pub(super) fn outlined_glyph(font: &FontRef<'_>, character: char) -> Option<GlyphId> {
    let glyph = font.charmap().map(character).filter(|&glyph| glyph != GlyphId::NOTDEF)?;
    font.outline_glyphs().get(glyph).map(|_| glyph)
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} bytes)", self.0.bytes.len())
    }
}
