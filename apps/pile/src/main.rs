//! Physics under load: thousands of circles and boxes pour, pile up and fall asleep.

mod look;
mod scene;
#[cfg(test)]
mod tests;

use evenstep::physics::Error;
use evenstep::prelude::*;
use evenstep::ui::Theme;

use scene::Scene;

const SCENE: Rect = Rect::new(0.0, 0.0, 800.0, 500.0);
/// The controls lie under the scene.
const STRIP: Rect = Rect::new(0.0, 500.0, 800.0, 60.0);

/// Bodies shrink as their number grows. At this many, each is about a pixel wide.
const MAX_BODIES: usize = 100_000;
const COUNT: Flag<usize> = Flag::within("count", 5000, 0..=MAX_BODIES, "How many bodies");

struct Pile {
    scene: Scene,
    count: usize,
    rng: Rng,
    pause: Button,
    again: Button,
}

impl Pile {
    fn new(setup: &Setup) -> Result<Self, Error> {
        let (count, mut rng) = (setup.get(&COUNT), setup.rng());
        let red = Theme::new().with_accent(Color::hex(0xe94560));
        let button = |x, label| Button::new(Rect::new(x, 512.0, 140.0, 36.0), label);
        Ok(Self {
            scene: Scene::new(count, &mut rng)?,
            count,
            rng,
            pause: button(20.0, "Pause").with_key_hint(Key::KeyP).with_theme(red),
            again: button(172.0, "Pour again").with_key(Key::KeyR),
        })
    }
}

impl Game for Pile {
    fn tick(&mut self, tick: &mut Tick) {
        let pointer = tick.input().pointer();
        let click = pointer.pressed_at().filter(|&at| pointer.pressed() && SCENE.contains(at));
        if let Err(error) = self.scene.advance(tick.dt(), click) {
            tick.control().fail(error);
        }
    }

    fn update(&mut self, update: &mut Update) {
        let toggled = self.pause.update(update.input());
        if toggled {
            update.control().toggle_pause();
        }
        self.pause.set_label(if update.is_paused() != toggled { "Resume" } else { "Pause" });
        if self.again.update(update.input()) {
            match Scene::new(self.count, &mut self.rng) {
                Ok(scene) => self.scene = scene,
                Err(error) => update.control().fail(error),
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        look::draw(&self.scene, canvas, frame.alpha());

        canvas.rect(STRIP, Color::hex(0x14142c));
        self.pause.draw(canvas);
        self.again.draw(canvas);
        let style = |color| TextStyle::new(14.0, Color::hex(color)).with_align(Align::Right);
        let (fps, asleep) = (frame.stats().fps().unwrap_or(0.0), self.scene.world.asleep());
        let figures = format_args!("Bodies: {}    Asleep: {asleep}    FPS: {fps:.0}", self.count);
        canvas.text(figures, vec2(780.0, 511.0), style(0xffffff));
        canvas.text("Click to push them away", vec2(780.0, 531.0), style(0x8a8fb5));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.scene.world.checksum()).add(&self.rng);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("bodies", self.scene.grains().count());
        fields.set("asleep", self.scene.world.asleep());
        fields.set("escaped", self.scene.escaped());
    }
}

fn app() -> App {
    App::new("Pile", STRIP.right() as u32, STRIP.bottom() as u32)
        .with_flag(COUNT)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_pause_overlay(SCENE)
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Pile::new)
}
