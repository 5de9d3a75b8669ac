//! What a paused game shows.

use evenstep_render::{Canvas, Color, Rect, TextStyle, Vec2};

use crate::screen::in_physical_pixels;

/// Dark enough for white text on any scene, and light enough to study the frozen frame through.
const BACKDROP: Color = Color::BLACK.with_alpha(0.5);
const HINT_COLOR: Color = Color::hex(0xc8cce0);

/// The title's size, as a fraction of the area's shorter side.
const TITLE_FRACTION: f32 = 0.09;
/// The hint's size, as a fraction of the title's.
const HINT_FRACTION: f32 = 1.0 / 3.0;

/// The smallest sizes, in physical pixels, at which the title stands out and the hint can be read.
const MIN_TITLE: f32 = 18.0;
const MIN_HINT: f32 = 9.0;

/// Dims what has been drawn, and says "Paused".
///
/// ```
/// use evenstep_render::Canvas;
/// use evenstep_ui::PauseOverlay;
///
/// let mut canvas = Canvas::new(320, 180)?;
/// PauseOverlay::new().with_hint("P resumes").draw(&mut canvas);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PauseOverlay<'a> {
    area: Option<Rect>,
    hint: &'a str,
}

impl<'a> PauseOverlay<'a> {
    /// An overlay on the whole canvas.
    pub const fn new() -> Self {
        Self { area: None, hint: "" }
    }

    /// Covers only this area, which leaves controls outside it bright.
    pub const fn with_area(self, area: Rect) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Adds a smaller line under the title.
    pub const fn with_hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Draws it, after resetting the canvas's transform, clip and opacity.
    pub fn draw(&self, canvas: &mut Canvas) {
        let area = self.area.unwrap_or(canvas.bounds());
        in_physical_pixels(canvas, |canvas, scale| {
            let area = Rect::from_corners(area.min() * scale, area.max() * scale);
            let title = (area.size().min_element() * TITLE_FRACTION).max(MIN_TITLE).round();
            let hint = TextStyle::new((title * HINT_FRACTION).max(MIN_HINT).round(), HINT_COLOR);
            canvas.rect(area, BACKDROP);
            canvas.text("Paused", area.center(), TextStyle::new(title, Color::WHITE).centered());
            canvas.text(self.hint, area.center() + Vec2::Y * title, hint.centered());
        });
    }
}
