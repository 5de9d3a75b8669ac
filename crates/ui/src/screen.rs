//! Drawing in physical pixels, so that an overlay suits the window whatever the game's own size.

use evenstep_render::{Canvas, Vec2};

/// Drops the game's transform, clip and opacity, and runs `draw` with one unit to a physical pixel.
/// `draw` is given the physical pixels per logical one. The origin stays at the game's top left.
pub(crate) fn in_physical_pixels(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas, f32)) {
    let scale = canvas.viewport().scale();
    canvas.reset_state();
    canvas.full_resolution(|canvas| {
        canvas.scale(Vec2::splat(scale.recip()));
        draw(canvas, scale);
    });
}
