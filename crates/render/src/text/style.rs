//! How text looks and where it lies.

use crate::{Blend, Color, Font};

/// Which part of each line is put at the position's x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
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

/// The size, colour, font and alignment of text.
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

    pub(crate) fn is_valid(&self) -> bool {
        self.size.is_finite() && self.line_height.is_finite() && self.color.is_finite()
    }
}
