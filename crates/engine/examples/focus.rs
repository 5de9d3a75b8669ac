//! Controls that work by mouse, touch, keys and pad. The arrows move and adjust, and Enter accepts.
//!
//! For a plain list of rows, `ui::Menu` is shorter: see `apps/caves`.

use evenstep::prelude::*;
use evenstep::ui::{self, Focus, Scale};

struct Settings {
    focus: Focus,
    lives: Choice<u32>,
    volume: Slider,
    done: Button,
}

impl Settings {
    fn new(_: &Setup) -> Result<Self, ui::Error> {
        let row = |y| Rect::new(50.0, y, 220.0, 34.0);
        Ok(Self {
            focus: Focus::new(),
            lives: Choice::new(row(22.0), [("Easy", 9), ("Fair", 3), ("Hard", 1)]),
            volume: Slider::new(row(72.0), "Volume", Scale::linear(0.0, 10.0)?.with_step(1.0)?),
            done: Button::new(row(122.0), "Done"),
        })
    }
}

impl Game for Settings {
    fn tick(&mut self, _: &mut Tick) {}

    fn update(&mut self, update: &mut Update) {
        let (Self { focus, lives, volume, done }, input) = (self, update.input());
        let goes_back = focus.update(input, update.real_duration(), &mut [lives, volume, done]);
        lives.update(input);
        volume.update(input);
        if done.update(input) || goes_back {
            update.control().stop();
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.clear(Color::hex(0x0a0a1a));
        self.lives.draw(canvas);
        self.volume.draw(canvas);
        self.done.draw(canvas);
        self.focus.draw(canvas);
    }
}

fn main() -> ExitCode {
    App::new("Focus", 320, 180).main(Settings::new)
}
