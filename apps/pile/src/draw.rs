//! How the scene is drawn.

use evenstep::physics::{Body, BodyKind, Shape};
use evenstep::prelude::*;

use crate::SCENE;
use crate::simulation::{BLAST_RADIUS, Simulation};

const BACKGROUND: Color = Color::hex(0x0a0a1a);
const OBSTACLE: Color = Color::hex(0x1c2c4c);
const OBSTACLE_EDGE: Color = Color::hex(0x4a90d9);
const PLATFORM: Color = Color::hex(0xe8ecff);

/// How far a sleeping grain's colour is faded into the background.
const ASLEEP_FADE: f32 = 0.45;
const BLAST_SECONDS: f32 = 0.35;

pub(crate) fn simulation(simulation: &Simulation, canvas: &mut Canvas, alpha: f32) {
    canvas.clear(BACKGROUND);
    for (id, body) in simulation.world.bodies() {
        let area = Rect::from_center(body.position_at(alpha), body.shape().size());
        if body.kind() == BodyKind::Dynamic {
            draw_grain(canvas, body, area);
        } else if id == simulation.platform {
            canvas.rounded_rect(area, 2.0, PLATFORM);
        } else if area.overlaps(SCENE.inset(1.0)) {
            draw_obstacle(canvas, body.shape(), area);
        }
    }
    if let Some((center, age)) = simulation.blast.filter(|(_, age)| *age < BLAST_SECONDS) {
        let remaining = 1.0 - age / BLAST_SECONDS;
        let ring = Stroke::new(2.0, Color::WHITE.with_alpha(remaining));
        canvas.stroke_circle(center, BLAST_RADIUS * (1.0 - 0.9 * remaining * remaining), ring);
    }
}

fn draw_grain(canvas: &mut Canvas, body: &Body, area: Rect) {
    let color = Color::hex(body.user() as u32);
    let color = if body.is_asleep() { color.lerp(BACKGROUND, ASLEEP_FADE) } else { color };
    match body.shape() {
        Shape::Circle { radius } => canvas.circle(area.center(), radius, color),
        _ => canvas.rect(area.inset(0.04 * area.width()), color),
    }
}

fn draw_obstacle(canvas: &mut Canvas, shape: Shape, area: Rect) {
    let edge = Stroke::new(2.0, OBSTACLE_EDGE);
    match shape {
        Shape::Circle { radius } => {
            canvas.circle(area.center(), radius, OBSTACLE_EDGE);
            canvas.circle(area.center(), radius - 2.0, OBSTACLE);
        }
        Shape::Slope { .. } => {
            canvas.polygon([area.min(), area.max(), vec2(area.left(), area.bottom())], OBSTACLE);
            canvas.line(area.min() + Vec2::Y, area.max() + Vec2::NEG_X, edge);
        }
        _ => {
            canvas.rect(area, OBSTACLE);
            canvas.rect(Rect::new(area.left(), area.top(), area.width(), 2.0), OBSTACLE_EDGE);
        }
    }
}
