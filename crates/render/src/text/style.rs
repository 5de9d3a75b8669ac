//! How text looks and where it lies.

use super::face::Weight;
use crate::{Blend, Color, Font};

/// Which part of each line is put at the position's x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Its left end, whichever way it reads.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Which part of the text is put at the position's y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// The top of its first line.
    #[default]
    Top,
    /// The middle of all its lines.
    Middle,
    /// The baseline of its first line.
    Baseline,
    /// The bottom of its last line.
    Bottom,
}

/// The size, colour, font, alignment and wrapping of text. It can [`measure`](Self::measure) and
/// [`wrap`](Self::wrap) text with no canvas.
///
/// ```
/// use evenstep_render::{Canvas, Color, TextStyle, vec2};
///
/// const TITLE: TextStyle = TextStyle::new(32.0, Color::WHITE).centered();
/// let mut canvas = Canvas::new(320, 180)?;
/// canvas.text(format_args!("Level {}", 3), vec2(160.0, 90.0), TITLE);
/// assert_eq!(canvas.measure_text("two\nlines", TITLE).y, 80.0);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    pub(crate) size: f32,
    pub(crate) color: Color,
    pub(crate) font: Option<&'a Font>,
    pub(crate) align: Align,
    pub(crate) vertical_align: VerticalAlign,
    pub(crate) line_height: f32,
    pub(crate) blend: Blend,
    pub(crate) wrap_width: f32,
    pub(super) weight: Option<Weight>,
    /// Empty if none was named.
    pub(crate) language: &'a str,
    pub(crate) system_fonts: Option<bool>,
}

impl<'a> TextStyle<'a> {
    /// Leaves a little space between one line's descenders and the next one's accents.
    const LINE_HEIGHT: f32 = 1.25;

    /// The built-in font, placed by the top left corner. The size is the em, as CSS's `font-size`.
    pub const fn new(size: f32, color: Color) -> Self {
        Self {
            size,
            color,
            font: None,
            align: Align::Left,
            vertical_align: VerticalAlign::Top,
            line_height: Self::LINE_HEIGHT,
            blend: Blend::Normal,
            wrap_width: f32::INFINITY,
            weight: None,
            language: "",
            system_fonts: None,
        }
    }

    /// Sets the size.
    #[must_use]
    pub const fn with_size(mut self, size: f32) -> Self {
        self.size = size;
        self
    }

    /// Sets the colour.
    #[must_use]
    pub const fn with_color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Sets the font. The built-in one is Hack, a monospace font, so changing numbers do not shift.
    #[must_use]
    pub const fn with_font(mut self, font: &'a Font) -> Self {
        self.font = Some(font);
        self
    }

    /// Sets the horizontal alignment.
    #[must_use]
    pub const fn with_align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Sets the vertical alignment.
    #[must_use]
    pub const fn with_vertical_align(mut self, align: VerticalAlign) -> Self {
        self.vertical_align = align;
        self
    }

    /// Centres the text on its position, both ways.
    #[must_use]
    pub const fn centered(self) -> Self {
        self.with_align(Align::Center).with_vertical_align(VerticalAlign::Middle)
    }

    /// Sets the distance between lines, as a multiple of the size. The default is 1.25.
    #[must_use]
    pub const fn with_line_height(mut self, multiple: f32) -> Self {
        self.line_height = multiple;
        self
    }

    /// Sets how it blends. The default is [`Blend::Normal`].
    #[must_use]
    pub const fn with_blend(mut self, blend: Blend) -> Self {
        self.blend = blend;
        self
    }

    /// Wraps lines that are wider than this. The default, infinity, wraps none.
    ///
    /// Lines break at spaces, after hyphens and between Chinese, Japanese or Korean characters. A
    /// word that is too wide is broken, but a line always takes one character. Each line is aligned
    /// on the position, so centred text takes half of the width on either side of it.
    #[must_use]
    pub const fn with_wrap_width(mut self, width: f32) -> Self {
        self.wrap_width = width;
        self
    }

    /// Sets the weight, as CSS's `font-weight`: 400 is regular and 700 is bold. It sets the weight
    /// axis of a variable font, and chooses among installed fonts. Other fonts have one weight.
    #[must_use]
    pub const fn with_weight(mut self, weight: u16) -> Self {
        self.weight = Some(Weight::new(weight));
        self
    }

    /// Names the text's language by its BCP 47 tag, such as `"ja"` or `"zh-Hant"`. Chinese,
    /// Japanese and Korean share characters but draw them differently, so this chooses among
    /// installed fonts. With the feature `shaping`, it also selects a font's localized forms.
    #[must_use]
    pub const fn with_language(mut self, tag: &'a str) -> Self {
        self.language = tag;
        self
    }

    /// Sets whether installed fonts supply missing characters, both when this style is drawn and
    /// when it measures. By default a canvas follows [its own
    /// setting](crate::Canvas::set_system_fonts), and [`measure`](Self::measure) and
    /// [`wrap`](Self::wrap) use none.
    #[cfg(feature = "system-fonts")]
    #[must_use]
    pub const fn with_system_fonts(mut self, enabled: bool) -> Self {
        self.system_fonts = Some(enabled);
        self
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.size.is_finite()
            && self.line_height.is_finite()
            && self.color.is_finite()
            && !self.wrap_width.is_nan()
    }
}
