//! A game that stutters every second and a half. `docs/stutter.md` tracks down why.

use std::thread;

use evenstep::prelude::*;
use evenstep::tracing::trace_span;

const BACKGROUND: Color = Color::hex(0x0a0a1a);
const CENTRE: Vec2 = vec2(170.0, 150.0);

#[derive(Default)]
struct Orbit {
    angle: Interpolated<f32>,
}

/// Stands for work that should have been spread over many ticks.
fn find_paths(enemies: u64) {
    let _span = trace_span!("find_paths", enemies).entered();
    thread::sleep(Duration::from_micros(150 * enemies));
}

impl Game for Orbit {
    fn tick(&mut self, tick: &mut Tick) {
        self.angle.set(tick.number(), self.angle.get() + 3.0 * tick.dt());
        if tick.number() % 90 == 89 {
            find_paths(300);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.clear(BACKGROUND);
        canvas.circle(CENTRE, 30.0, Color::hex(0xf0a500));
        let direction = Vec2::from_angle(self.angle.at(frame.moment()));
        canvas.circle(CENTRE + direction * 110.0, 12.0, Color::hex(0x4a90d9));
    }
}

fn main() -> ExitCode {
    App::new("Orbit", 640, 300).with_standard_keys().main(|_| Orbit::default())
}
