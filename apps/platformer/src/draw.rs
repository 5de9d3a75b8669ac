//! How the platformer is drawn.

use evenstep::prelude::*;

use crate::PLATFORMS;

const BACKGROUND: Color = Color::hex(0x0a0a1a);
const BLUE: Color = Color::hex(0x4a90d9);
const HUD: TextStyle = TextStyle::new(14.0, Color::WHITE).with_line_height(1.45);
const MARGIN: Vec2 = vec2(12.0, 8.0);

pub(crate) fn level(canvas: &mut Canvas) {
    canvas.clear(BACKGROUND);
    for rect in PLATFORMS {
        canvas.rect(rect, Gradient::vertical(rect, Color::hex(0x2a4a6a), Color::hex(0x1a3a5a)));
        canvas.rect(Rect::new(rect.left(), rect.top(), rect.width(), 3.0), BLUE);
    }
}

pub(crate) fn player(canvas: &mut Canvas, body: Rect, facing: f32) {
    canvas.rect(body, BLUE);
    for side in [-1.0, 1.0] {
        let eye = vec2(body.center().x + 7.0 * side + 2.0 * facing, body.top() + 14.0);
        canvas.rect(Rect::from_center(eye, Vec2::splat(8.0)), Color::WHITE);
        canvas.rect(Rect::from_center(eye + vec2(facing, 1.0), Vec2::splat(4.0)), BACKGROUND);
    }
}

pub(crate) fn hud(canvas: &mut Canvas, frame: &Frame) {
    let (fps, alpha) = (frame.stats().fps().unwrap_or(0.0), frame.alpha());
    let tick_rate = frame.tick_rate().map_or(0.0, Rate::as_f64) as f32;
    // Smoothing can put the loop slightly ahead of the clock. That is shown as zero.
    let accumulator = frame.ledger().pending_ns.max(0) as f64 / 1e6;
    canvas.text(
        format_args!(
            "FPS: {fps:.0}\nTick rate: {tick_rate} Hz\nAlpha: {alpha:.3}\n\
             Accumulator: {accumulator:.1} ms\nSpeed: {}x",
            frame.speed()
        ),
        MARGIN,
        HUD,
    );

    let dim = HUD.with_color(Color::hex(0x8a8fa8));
    let keys = "← → or A D\n↑, W or Space\n↓ or S\nBackspace\nR\nP\nF3\nF7, F8";
    let actions = "run\njump\ndrop\nrewind\nrespawn\npause\ntimings\nspeed";
    // Left of the corner that the performance panel covers.
    let middle = vec2(350.0, MARGIN.y);
    canvas.text(keys, middle - Vec2::X * 12.0, dim.with_size(13.0).with_align(Align::Right));
    canvas.text(actions, middle, dim.with_size(13.0).with_color(BLUE));
}
