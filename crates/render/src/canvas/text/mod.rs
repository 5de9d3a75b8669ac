//! Drawing and measuring text.

mod lines;

use std::fmt::Display;

use glam::Vec2;

use crate::{Canvas, Font, TextStyle};

/// Text.
impl Canvas {
    /// Draws a `&str`, a number, or anything else that can be displayed; `format_args!` formats
    /// with no allocation. A newline starts a new line, and a tab is as wide as four spaces.
    ///
    /// Each character gets one glyph, from left to right, unless the feature `shaping` is on. A
    /// character that the style's font lacks comes from the [fallback
    /// fonts](Self::add_fallback_font), the built-in font or the system's fonts. If none has it, a
    /// box is drawn.
    ///
    /// Unrotated text puts its baseline on a whole physical pixel, to stay crisp. In any
    /// [fit](crate::Fit) but `Sharp`, each line also starts on one, so that a pixel font has no
    /// grey.
    pub fn text(&mut self, text: impl Display, position: Vec2, style: TextStyle<'_>) {
        let text = self.text_context.format(&text);
        if self.accepts("text", position.is_finite() && style.is_valid()) && style.size > 0.0 {
            self.draw_lines(&text, position, &style);
        }
        self.text_context.text = text;
    }

    /// The width of the longest line, and the height of all the lines, as [`text`](Self::text)
    /// would draw them. [`TextStyle::measure`] needs no canvas.
    pub fn measure_text(&mut self, text: impl Display, style: TextStyle<'_>) -> Vec2 {
        self.text_context.measure(&text, &style)
    }

    /// Adds a font to try, after those added before, for characters that a style's font lacks.
    pub fn add_fallback_font(&mut self, font: Font) {
        self.text_context.add_fallback(font);
    }

    /// Sets whether installed fonts are searched for missing characters, as they are by default
    /// outside a browser. The first such character in a process stalls its frame while they are
    /// scanned. With this off, text looks the same on every computer, unless its
    /// [style](TextStyle::with_system_fonts) asks for them.
    #[cfg(feature = "system-fonts")]
    pub fn set_system_fonts(&mut self, enabled: bool) {
        self.text_context.glyphs.without_system_fonts = !enabled;
    }
}
