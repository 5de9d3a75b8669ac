//! A fountain of pooled particles on a variable step. It moves at one speed under any frame cap.

mod particle;
#[cfg(test)]
mod tests;

use std::error::Error;

use evenstep::pool::{Pool, WhenFull};
use evenstep::prelude::*;
use evenstep::ui::{FrameGraph, Scale};

use particle::Particle;

const SCENE: Rect = Rect::new(0.0, 0.0, 800.0, 500.0);
/// The controls lie under the scene.
const TOOLBAR: Rect = Rect::new(0.0, 500.0, 800.0, 60.0);
const PANEL: Rect = Rect::new(10.0, 10.0, 260.0, 152.0);

/// Five times the slider's maximum, and far more than a frame can draw in time.
const MAX_PARTICLES: usize = 1_000_000;
const COUNT: Flag<usize> = Flag::within("count", 200, 0..=MAX_PARTICLES, "How many particles");

#[derive(Clone)]
struct Fountain {
    particles: Pool<Particle>,
    rng: Rng,
    cap: Choice<Option<Rate>>,
    count: Slider,
}

impl Fountain {
    fn new(setup: &Setup) -> Result<Self, Box<dyn Error>> {
        let fps = |fps| Rate::new(fps, 1).map(Some);
        let caps =
            [("15 FPS", fps(15)?), ("30 FPS", fps(30)?), ("60 FPS", fps(60)?), ("No cap", None)];
        let scale = Scale::linear_then_log(50.0, 1000.0, 200_000.0)?.with_step(50.0)?;
        let mut fountain = Self {
            particles: Pool::with_capacity(setup.get(&COUNT), WhenFull::Grow)?,
            rng: setup.rng(),
            cap: Choice::new(Rect::new(20.0, 503.0, 412.0, 54.0), caps).with_keys([
                Key::Digit1,
                Key::Digit2,
                Key::Digit3,
                Key::Digit4,
            ]),
            count: Slider::new(Rect::new(466.0, 503.0, 314.0, 54.0), "Particles", scale)
                .with_value(setup.get(&COUNT) as f32)
                .with_keys(Key::ArrowLeft, Key::ArrowRight),
        };
        fountain.sync_count();
        Ok(fountain)
    }

    /// Releases or spawns particles until there are as many as the slider says. The pool reuses the
    /// slots of dead ones, so a steady count allocates nothing.
    fn sync_count(&mut self) {
        let count = self.count.value() as usize;
        self.particles.truncate(count);
        for _ in self.particles.len()..count {
            if self.particles.insert(Particle::spawn(&mut self.rng)).is_err() {
                break;
            }
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.rounded_rect(PANEL, 6.0, Color::BLACK.with_alpha(0.7));
        canvas.stroke_rounded_rect(PANEL.inset(0.5), 6.0, Stroke::new(1.0, Color::hex(0x4a90d9)));

        let inside = PANEL.inset(10.0);
        let style = TextStyle::new(15.0, Color::WHITE);
        let row = |index: f32| inside.min() + Vec2::Y * 19.0 * index;
        let fps = frame.stats().fps().unwrap_or(0.0);
        canvas.text(format_args!("FPS: {fps:.0}"), row(0.0), style);
        match frame.frame_cap() {
            Some(cap) => canvas.text(format_args!("Cap: {}", cap.as_f64() as f32), row(1.0), style),
            None => canvas.text("Cap: none", row(1.0), style),
        }
        canvas.text(format_args!("Particles: {}", self.particles.len()), row(2.0), style);
        let graph = Rect::from_corners(row(3.0) + Vec2::Y * 5.0, inside.max());
        FrameGraph::new(graph).draw(canvas, frame.stats().history());
    }
}

impl Game for Fountain {
    fn tick(&mut self, tick: &mut Tick) {
        let dt = tick.dt();
        self.particles.retain(|particle| {
            particle.advance(dt);
            particle.is_alive()
        });
        self.sync_count();
    }

    fn update(&mut self, update: &mut Update) {
        self.cap.set_value(&update.frame_cap());
        match self.cap.update(update.input()) {
            Some(&Some(cap)) => update.control().set_frame_cap(cap),
            Some(None) => update.control().lift_frame_cap(),
            None => {}
        }
        if self.count.update(update.input()).is_some() {
            self.sync_count();
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.clear(Color::hex(0x0a0a1a));
        for particle in &self.particles {
            particle.draw(canvas);
        }
        self.draw_panel(canvas, frame);
        canvas.rect(TOOLBAR, Color::hex(0x14142c));
        self.cap.draw_with_labels(canvas, frame.key_labels());
        self.count.draw_with_labels(canvas, frame.key_labels());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("particles").add(self.particles.as_slice()).label("rng").add(&self.rng);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("particles", self.particles.len());
    }
}

fn app() -> App {
    App::new("Particles", TOOLBAR.right() as u32, TOOLBAR.bottom() as u32)
        .with_variable_step()
        .with_flag(COUNT)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_rewind::<Fountain>()
        .with_pause_overlay(SCENE)
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Fountain::new)
}
