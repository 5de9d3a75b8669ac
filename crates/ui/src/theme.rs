//! The colours and sizes of controls.

use evenstep_render::{Color, TextStyle};

/// How a control looks. The default suits a dark background.
///
/// ```
/// use evenstep_render::{Color, Rect};
/// use evenstep_ui::{Button, Theme};
///
/// const SMALL_RED: Theme = Theme::new().with_accent(Color::hex(0xe94560)).with_text_size(8.0);
/// let quit = Button::new(Rect::new(4.0, 4.0, 40.0, 14.0), "Quit").with_theme(SMALL_RED);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Theme {
    pub(crate) accent: Color,
    pub(crate) on_accent: Color,
    pub(crate) text: Color,
    pub(crate) text_size: f32,
    pub(crate) corner_radius: f32,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

impl Theme {
    /// Blue, with white text of 14 pixels and slightly rounded corners.
    pub const fn new() -> Self {
        Self {
            accent: Color::hex(0x4a90d9),
            on_accent: Color::WHITE,
            text: Color::hex(0xc8cce0),
            text_size: 14.0,
            corner_radius: 6.0,
        }
    }

    /// The colour of a button, of a choice's outline and selection, and of a slider's knob.
    pub const fn with_accent(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// The colour of text that lies on the accent colour.
    pub const fn with_text_on_accent(self, on_accent: Color) -> Self {
        Self { on_accent, ..self }
    }

    /// The colour of text that lies on the game's own background.
    pub const fn with_text(self, text: Color) -> Self {
        Self { text, ..self }
    }

    /// The size of text. Key caps, outlines and knobs follow it.
    pub const fn with_text_size(self, text_size: f32) -> Self {
        Self { text_size, ..self }
    }

    /// The radius of corners.
    pub const fn with_corner_radius(self, corner_radius: f32) -> Self {
        Self { corner_radius, ..self }
    }

    pub(crate) const fn style(&self, color: Color) -> TextStyle<'static> {
        TextStyle::new(self.text_size, color)
    }
}
