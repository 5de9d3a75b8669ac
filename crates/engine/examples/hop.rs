//! The README's first program: A and D move, and Space jumps.

use evenstep::prelude::*;

#[derive(Default)]
struct Hop {
    pos: Interpolated<Vec2>,
    fall: f32,
}

impl Game for Hop {
    fn tick(&mut self, tick: &mut Tick) {
        let (input, pos) = (tick.input(), self.pos.get());
        if pos.y == 0.0 {
            self.fall = if input.pressed(Key::Space) { -260.0 } else { 0.0 };
        }
        self.fall += 900.0 * tick.dt();
        let next = pos + vec2(90.0 * input.axis(Key::KeyA, Key::KeyD), self.fall) * tick.dt();
        self.pos.set(tick.number(), next.with_y(next.y.min(0.0)));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.circle(vec2(160.0, 150.0) + self.pos.at(frame.moment()), 8.0, Color::WHITE);
    }
}

fn main() -> ExitCode {
    App::new("Hop", 320, 180).main(|_setup| Hop::default())
}
