//! Fonts, as a game loads them.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::face::Face;
use super::outline_face::{FontFile, OutlineFace};
use super::sheet::SheetFace;
use crate::{Error, FontSheet};

pub(super) static BUILT_IN: LazyLock<Font> = LazyLock::new(|| {
    Font::from_bytes(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is sound")
});

/// A TrueType or OpenType font with outlines, or a [bitmap font](FontSheet). Load it once: clones
/// share it, and a canvas caches its glyphs.
///
/// ```no_run
/// use evenstep_render::{Color, Font, TextStyle};
///
/// let japanese = Font::load("assets/NotoSansCJK.ttc")?.face_named("Noto Sans CJK JP")?;
/// let font = Font::load("assets/title.ttf")?.with_fallback(&japanese);
/// let title = TextStyle::new(48.0, Color::WHITE).with_font(&font);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone)]
pub struct Font {
    /// Its own face, and then its fallbacks.
    faces: Arc<[Face]>,
}

impl Font {
    /// Reads a font from a `Vec<u8>` or from `include_bytes!(..).as_slice()`. It takes the first
    /// [face](Self::face) of a collection. A variable font is drawn in its default instance, unless
    /// the style [names a weight](crate::TextStyle::with_weight).
    ///
    /// # Errors
    /// If the bytes are not a font, or it has no outlines.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        Self::from_file(Arc::new(bytes.into()), 0)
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

    /// Makes a bitmap font. At a size equal to a cell's height, a pixel of the sheet is a pixel.
    ///
    /// # Errors
    /// If a cell is empty or larger than the image, or the characters are none or do not fit.
    pub fn from_sheet(sheet: FontSheet<'_>) -> Result<Self, Error> {
        Ok(Self { faces: Arc::new([Face::Sheet(Arc::new(SheetFace::new(sheet)?))]) })
    }

    /// The font of a style that names none: Hack, a monospace font with Latin, Greek and Cyrillic.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// Another face of the collection (a `.ttc` file) that this font was read from, counted from 0.
    /// The two share their bytes.
    ///
    /// # Errors
    /// If there is no such face, or it has no outlines. The error lists the faces.
    pub fn face(&self, index: u32) -> Result<Self, Error> {
        self.find_face(&index, |candidate, _| candidate == index)
    }

    /// As [`face`](Self::face), by its full name in any case, such as "Noto Sans CJK JP".
    ///
    /// # Errors
    /// If there is no such face, or it has no outlines. The error lists the faces.
    pub fn face_named(&self, name: &str) -> Result<Self, Error> {
        self.find_face(&format_args!("{name:?}"), |_, candidate| {
            candidate.eq_ignore_ascii_case(name)
        })
    }

    /// A font that takes the characters which this one lacks from `fallback`. Unlike a canvas's
    /// fallback fonts, these count in [`TextStyle::measure`](crate::TextStyle::measure). Make it
    /// once, as with any font.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Self) -> Self {
        Self { faces: self.faces.iter().chain(fallback.faces()).cloned().collect() }
    }

    fn from_file(file: FontFile, index: u32) -> Result<Self, Error> {
        Ok(Self { faces: Arc::new([Face::Outline(Arc::new(OutlineFace::new(file, index)?))]) })
    }

    fn find_face(
        &self,
        wanted: &dyn fmt::Display,
        is_wanted: impl Fn(u32, &str) -> bool,
    ) -> Result<Self, Error> {
        let Face::Outline(face) = self.primary() else {
            return Err(Error::Font { cause: "a bitmap font has no faces to choose from".into() });
        };
        let names = face.names_in_file();
        if let Some((index, _)) = (0..).zip(&names).find(|(index, name)| is_wanted(*index, name)) {
            return Self::from_file(Arc::clone(&face.file), index);
        }
        let faces: Vec<_> =
            names.iter().enumerate().map(|(index, name)| format!("{index} {name:?}")).collect();
        Err(Error::Font { cause: format!("it has no face {wanted}, only {}", faces.join(", ")) })
    }

    pub(super) fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.faces, &other.faces)
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The face that places the baseline.
    pub(super) fn primary(&self) -> &Face {
        &self.faces[0]
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.primary() {
            Face::Outline(face) => write!(f, "Font({} bytes)", face.file.len()),
            Face::Sheet(face) => write!(f, "Font({:?})", face.image),
        }
    }
}
