//! How the scene is drawn.

use evenstep::physics::{Body, BodyKind, Shape};
use evenstep::prelude::*;

use crate::SCENE;
use crate::scene::{BLAST_RADIUS, Scene};

const BACKGROUND: Color = Color::hex(0x0a0a1a);
const FITTING: Color = Color::hex(0x1c2c4c);
const FITTING_EDGE: Color = Color::hex(0x4a90d9);
const PLATFORM: Color = Color::hex(0xe8ecff);

/// The hues that each stream runs through, from its first grain to its last.
const HUES: [(f32, f32); 2] = [(325.0, 410.0), (265.0, 155.0)];
/// How far a sleeper's colour is faded into the background.
const SLEEPER_FADE: f32 = 0.45;
const BLAST_SECONDS: f32 = 0.35;

/// A grain's colour, packed to be its user value. `share` is how late in the pour it comes.
pub(crate) fn grain_color(stream: usize, share: f32, shade: f32) -> u64 {
    let (first, last) = HUES[stream];
    let color = Color::hsl(first + (last - first) * share, 0.85, 0.52 + 0.16 * shade);
    u64::from(u32::from_be_bytes(color.to_rgba()) >> 8)
}

pub(crate) fn draw(scene: &Scene, canvas: &mut Canvas, alpha: f32) {
    canvas.clear(BACKGROUND);
    for (id, body) in scene.world.bodies() {
        let area = Rect::from_center(body.position_at(alpha), body.shape().size());
        if body.kind() == BodyKind::Dynamic {
            draw_grain(canvas, body, area);
        } else if id == scene.platform {
            canvas.rounded_rect(area, 2.0, PLATFORM);
        } else if area.overlaps(SCENE.inset(1.0)) {
            draw_fitting(canvas, body.shape(), area);
        }
    }
    if let Some((center, age)) = scene.blast.filter(|(_, age)| *age < BLAST_SECONDS) {
        let left = 1.0 - age / BLAST_SECONDS;
        let ring = Stroke::new(2.0, Color::WHITE.with_alpha(left));
        canvas.stroke_circle(center, BLAST_RADIUS * (1.0 - 0.9 * left * left), ring);
    }
}

fn draw_grain(canvas: &mut Canvas, body: &Body, area: Rect) {
    let color = Color::hex(body.user() as u32);
    let color = if body.is_asleep() { color.lerp(BACKGROUND, SLEEPER_FADE) } else { color };
    match body.shape() {
        Shape::Circle { radius } => canvas.circle(area.center(), radius, color),
        _ => canvas.rect(area.inset(0.04 * area.width()), color),
    }
}

fn draw_fitting(canvas: &mut Canvas, shape: Shape, area: Rect) {
    let edge = Stroke::new(2.0, FITTING_EDGE);
    match shape {
        Shape::Circle { radius } => {
            canvas.circle(area.center(), radius, FITTING_EDGE);
            canvas.circle(area.center(), radius - 2.0, FITTING);
        }
        Shape::Slope { .. } => {
            canvas.polygon([area.min(), area.max(), vec2(area.left(), area.bottom())], FITTING);
            canvas.line(area.min() + Vec2::Y, area.max() + Vec2::NEG_X, edge);
        }
        _ => {
            canvas.rect(area, FITTING);
            canvas.rect(Rect::new(area.left(), area.top(), area.width(), 2.0), FITTING_EDGE);
        }
    }
}
