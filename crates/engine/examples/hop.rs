use evenstep::prelude::*;

#[derive(Default)]
struct Hop {
    pos: Interpolated<Vec2>,
    fall: f32,
}

impl Game for Hop {
    fn tick(&mut self, tick: &mut Tick) {
        let (input, pos) = (tick.input(), self.pos.get());
        let jumps = input.pressed(Key::Space) && pos.y == 0.0;
        self.fall = if jumps { -260.0 } else { (self.fall + 900.0 * tick.dt()).min(400.0) };
        let next =
            pos + vec2(90.0 * input.axis(Key::ArrowLeft, Key::ArrowRight), self.fall) * tick.dt();
        self.pos.set(tick.number(), next.with_y(next.y.min(0.0)));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.circle(vec2(160.0, 150.0) + self.pos.at(frame.moment()), 8.0, Color::WHITE);
    }
}

fn main() -> ExitCode {
    App::new("Hop", 320, 180).main(|_| Hop::default())
}
