//! A dashboard at 1080p in which one label changes.

use evenstep_render::{Canvas, Color, Damage, Gradient, Rect, Stroke, Target, TextStyle, vec2};

use super::{ROUNDS, turn};
use crate::harness::{Bench, Contender};

const SIZE: (u32, u32) = (1920, 1080);
const CARDS: (u32, u32) = (6, 4);
const SAMPLES: u32 = 60;

pub(super) fn run(bench: &mut Bench) {
    if !bench.wants("idle") {
        return;
    }
    let [mut partial, mut full] = [Some(Damage::new()), None].map(Dashboard::new);
    for _ in 0..3 {
        partial.paint();
        full.paint();
        assert!(partial.pixels == full.pixels, "in idle, damage draws another picture");
    }
    let mut contenders: [Contender<'_>; 2] = [
        ("evenstep", Box::new(|| turn(|| partial.paint()))),
        ("evenstep-full", Box::new(|| turn(|| full.paint()))),
    ];
    bench.race("idle", "ms", ROUNDS, &mut contenders);
}

struct Dashboard {
    canvas: Canvas,
    pixels: Vec<u32>,
    damage: Option<Damage>,
    frame: u32,
}

impl Dashboard {
    fn new(damage: Option<Damage>) -> Self {
        let canvas = Canvas::new(SIZE.0, SIZE.1).expect("the size is allowed");
        Self { canvas, pixels: vec![0; (SIZE.0 * SIZE.1) as usize], damage, frame: 0 }
    }

    /// Either way, every call is made in every frame.
    fn paint(&mut self) {
        let canvas = &mut self.canvas;
        self.frame += 1;
        canvas.clear(Color::hex(0x0a0a1a));
        let heading = TextStyle::new(28.0, Color::WHITE);
        canvas.text("Plant overview", vec2(24.0, 16.0), heading);
        canvas.text(format_args!("Frame {}", self.frame), vec2(1620.0, 16.0), heading);
        for index in 0..CARDS.0 * CARDS.1 {
            let corner = vec2(
                20.0 + 315.0 * (index % CARDS.0) as f32,
                70.0 + 250.0 * (index / CARDS.0) as f32,
            );
            draw_card(canvas, index, Rect::from_corners(corner, corner + vec2(300.0, 235.0)));
        }
        let target = Target::argb(&mut self.pixels);
        let target = match &mut self.damage {
            Some(damage) => target.with_damage(damage, 1),
            None => target,
        };
        canvas.render(target).expect("the pixels have the canvas's size");
    }
}

fn draw_card(canvas: &mut Canvas, index: u32, card: Rect) {
    let accent = Color::hsl(15.0 * index as f32, 0.7, 0.6);
    let at = |x, y| card.min() + vec2(x, y);
    canvas.rounded_rect(
        card,
        12.0,
        Gradient::vertical(card, Color::hex(0x24244a), Color::hex(0x16162e)),
    );
    canvas.stroke_rounded_rect(card, 12.0, Stroke::new(1.0, Color::hex(0x3a3a6a)));
    canvas.circle(at(276.0, 26.0), 7.0, accent);
    canvas.text(
        format_args!("Pump {}", index + 1),
        at(16.0, 14.0),
        TextStyle::new(18.0, Color::WHITE),
    );
    canvas.text(
        format_args!("{} l/min", 120 + 37 * index),
        at(16.0, 44.0),
        TextStyle::new(32.0, accent),
    );
    let sample = |step: u32| {
        at(16.0 + 4.5 * step as f32, 150.0 + 35.0 * ((step * (index + 3)) as f32 / 17.0).sin())
    };
    canvas.polyline((0..SAMPLES).map(sample), Stroke::new(2.0, accent));
    canvas.rect(Rect::from_corners(at(16.0, 205.0), at(284.0, 217.0)), Color::hex(0x0a0a1a));
    canvas.rect(Rect::from_corners(at(16.0, 205.0), at(40.0 + 10.0 * index as f32, 217.0)), accent);
}
