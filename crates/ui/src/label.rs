//! A control's text, and the keycap that shows its shortcut.

use evenstep_input::{Key, KeyLabels};
use evenstep_render::{Canvas, Color, Rect, TextStyle, Vec2, vec2};

use crate::Theme;

// In multiples of the theme's text size.
const KEYCAP_TEXT_SIZE: f32 = 0.8;
const KEYCAP_HEIGHT: f32 = 1.15;
const KEYCAP_PADDING: f32 = 0.3;
pub(crate) const GAP: f32 = 0.5;

/// A keycap is a faint tint of its text's colour, so that it suits any background.
const KEYCAP_OPACITY: f32 = 0.2;

/// Draws `text` and then a keycap with the label `key`, together centred in `rect`.
pub(crate) fn draw_label(
    canvas: &mut Canvas,
    rect: Rect,
    text: &str,
    key: Option<&str>,
    theme: &Theme,
    color: Color,
) {
    let style = theme.style(color).centered();
    let Some(key) = key else { return canvas.text(text, rect.center(), style) };
    let (keycap, gap) = (keycap_width(canvas, key, theme), GAP * theme.text_size);
    let text_width = canvas.measure_text(text, style).x;
    canvas.text(text, rect.center() - Vec2::X * (keycap + gap) / 2.0, style);
    draw_keycap(
        canvas,
        rect.center() + Vec2::X * (text_width + gap + keycap) / 2.0,
        key,
        theme,
        color,
    );
}

/// Draws a keycap, with the middle of its right edge at `right`, and returns its width.
pub(crate) fn draw_keycap(
    canvas: &mut Canvas,
    right: Vec2,
    key: &str,
    theme: &Theme,
    color: Color,
) -> f32 {
    let size = vec2(keycap_width(canvas, key, theme), (KEYCAP_HEIGHT * theme.text_size).round());
    let keycap = Rect::from_center(right.round() - Vec2::X * size.x / 2.0, size);
    canvas.rounded_rect(keycap, theme.corner_radius / 2.0, color.with_alpha(KEYCAP_OPACITY));
    canvas.text(key, keycap.center(), keycap_style(theme, color));
    size.x
}

fn keycap_width(canvas: &mut Canvas, key: &str, theme: &Theme) -> f32 {
    padded(canvas.measure_text(key, keycap_style(theme, theme.text)).x, theme)
}

/// The width of a key's keycap on a US keyboard. It is the same on every machine, so input may depend on it.
pub(crate) fn standard_keycap_width(key: Key, theme: &Theme) -> f32 {
    padded(keycap_style(theme, theme.text).measure(KeyLabels::new().get(key)).x, theme)
}

fn padded(text: f32, theme: &Theme) -> f32 {
    (text + 2.0 * KEYCAP_PADDING * theme.text_size).max(KEYCAP_HEIGHT * theme.text_size).round()
}

fn keycap_style(theme: &Theme, color: Color) -> TextStyle<'static> {
    TextStyle::new(KEYCAP_TEXT_SIZE * theme.text_size, color).centered()
}
