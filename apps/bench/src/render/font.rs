//! Our built-in font, laid out ahead of time for the peers, which do no layout of their own.

use evenstep_render::{Path, PathBuilder};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

use super::scenes::TEXT_SIZE;

pub(super) const BYTES: &[u8] = epaint_default_fonts::HACK_REGULAR;

pub(super) struct Letter {
    pub(super) id: u32,
    pub(super) outline: Option<Path>,
    advance: f32,
}

/// The ASCII characters at [`TEXT_SIZE`].
pub(super) struct Alphabet(Vec<Letter>);

impl Alphabet {
    pub(super) fn new() -> Self {
        let font = FontRef::new(BYTES).expect("the font is sound");
        let (size, instance) = (Size::new(TEXT_SIZE), LocationRef::default());
        let letter = |code: u8| {
            let id = font.charmap().map(code).unwrap_or_default();
            let mut pen = Pen(PathBuilder::new());
            let glyph = font.outline_glyphs().get(id).expect("the font has outlines");
            glyph
                .draw(DrawSettings::unhinted(size, instance), &mut pen)
                .expect("the glyph is sound");
            let advance = font.glyph_metrics(size, instance).advance_width(id).unwrap_or_default();
            Letter { id: id.to_u32(), outline: pen.0.finish(), advance }
        };
        Self((0..128).map(letter).collect())
    }

    /// Each letter of a line that starts at `x`, and where it goes.
    pub(super) fn place(&self, text: &str, x: f32) -> impl Iterator<Item = (&Letter, f32)> + Clone {
        text.bytes().scan(x, |x, code| {
            let letter = &self.0[usize::from(code)];
            Some((letter, std::mem::replace(x, *x + letter.advance)))
        })
    }
}

/// Turns a font's y up into y down.
struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.quad_to(ax, -ay, x, -y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.cubic_to(ax, -ay, bx, -by, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
