//! Bouncing balls on a variable step: one tick a frame, as long as the frame.

mod ball;
#[cfg(test)]
mod tests;

use evenstep::prelude::*;
use evenstep::ui::Theme;

use ball::Ball;

const SCENE: Rect = Rect::new(0.0, 0.0, 800.0, 500.0);
/// The controls lie under the scene.
const TOOLBAR: Rect = Rect::new(0.0, 500.0, 800.0, 60.0);
const BACKGROUND: Color = Color::hex(0x0a0a1a);
/// Large enough to read on a phone, as the buttons are to hit.
const THEME: Theme = Theme::new().with_text_size(17.0);
const GRID_SPACING: usize = 50;

/// Enough to bury the scene fifty deep.
const MAX_BALLS: usize = 10_000;
const COUNT: Flag<usize> = Flag::within("count", 5, 0..=MAX_BALLS, "How many balls to start with");

#[derive(Clone)]
struct Balls {
    balls: Vec<Ball>,
    rng: Rng,
    pause: Button,
    add: Button,
    clear: Button,
}

impl Balls {
    fn new(setup: &Setup) -> Self {
        let mut rng = setup.rng();
        let balls = (0..setup.get(&COUNT)).map(|index| Ball::at_random(index, &mut rng)).collect();
        let button = |x, width, label| {
            Button::new(Rect::new(x, 503.0, width, 54.0), label).with_theme(THEME)
        };
        let red = THEME.with_accent(Color::hex(0xe94560));
        Self {
            balls,
            rng,
            pause: button(196.0, 132.0, "Pause").with_key_hint(Key::KeyP).with_theme(red),
            add: button(332.0, 136.0, "Add ball").with_key(Key::KeyN),
            clear: button(472.0, 132.0, "Clear").with_key(Key::KeyC),
        }
    }
}

impl Game for Balls {
    fn tick(&mut self, tick: &mut Tick) {
        for ball in &mut self.balls {
            ball.advance(tick.dt());
        }
    }

    fn update(&mut self, update: &mut Update) {
        for button in [&mut self.pause, &mut self.add, &mut self.clear] {
            button.update(update.input());
        }
        let toggled = self.pause.presses() % 2 == 1;
        if toggled {
            update.control().toggle_pause();
        }
        self.pause.set_label(if update.is_paused() != toggled { "Resume" } else { "Pause" });

        if self.clear.presses() > 0 {
            self.balls.clear();
        }
        let count = (self.balls.len() + self.add.presses() as usize).min(MAX_BALLS);
        let added = (self.balls.len()..count).map(|index| Ball::at_center(index, &mut self.rng));
        self.balls.extend(added);
        self.add.set_enabled(count < MAX_BALLS);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.clear(BACKGROUND);
        let grid = Stroke::new(0.5, Color::hex(0x1a1a3a));
        let lines = |end: f32| (0..end as usize).step_by(GRID_SPACING).map(|at| at as f32 + 0.25);
        for x in lines(SCENE.right()) {
            canvas.line(vec2(x, 0.0), vec2(x, SCENE.bottom()), grid);
        }
        for y in lines(SCENE.bottom()) {
            canvas.line(vec2(0.0, y), vec2(SCENE.right(), y), grid);
        }
        for ball in &self.balls {
            ball.draw(canvas);
        }

        let fps = frame.stats().fps().unwrap_or(0.0);
        let stepper = if frame.tick_rate().is_some() { "fixed" } else { "variable" };
        canvas.text(
            format_args!("FPS: {fps:.0}\nBalls: {}\nStepper: {stepper}", self.balls.len()),
            vec2(12.0, 8.0),
            TextStyle::new(16.0, Color::WHITE).with_line_height(1.45),
        );

        canvas.rect(TOOLBAR, Color::hex(0x14142c));
        for button in [&self.pause, &self.add, &self.clear] {
            button.draw_with_labels(canvas, frame.key_labels());
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("balls").add(&self.balls).label("rng").add(&self.rng);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("balls", self.balls.len());
    }
}

fn app() -> App {
    App::new("Balls", TOOLBAR.right() as u32, TOOLBAR.bottom() as u32)
        .with_variable_step()
        .with_flag(COUNT)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_rewind::<Balls>()
        .with_pause_overlay(SCENE)
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Balls::new)
}
