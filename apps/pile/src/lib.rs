//! Physics under load: thousands of circles and boxes pour, pile up and fall asleep.

mod draw;
mod simulation;
#[cfg(test)]
mod tests;

use evenstep::physics::Error;
use evenstep::prelude::*;
use evenstep::ui::Theme;

use simulation::Simulation;

const SCENE: Rect = Rect::new(0.0, 0.0, 800.0, 500.0);
/// The controls lie under the scene.
const TOOLBAR: Rect = Rect::new(0.0, 500.0, 800.0, 60.0);
/// Large enough to read on a phone, as the buttons are to hit.
const THEME: Theme = Theme::new().with_text_size(18.0);

/// Bodies shrink as their number grows. At this many, each is about a pixel wide.
const MAX_BODIES: usize = 100_000;
const COUNT: Flag<usize> = Flag::within("count", 5000, 0..=MAX_BODIES, "How many bodies");

/// The game.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "nothing prints it")]
pub struct Pile {
    simulation: Simulation,
    count: usize,
    rng: Rng,
    pause: Button,
    restart: Button,
}

impl Pile {
    /// The game at its start.
    pub fn new(setup: &Setup) -> Result<Self, Error> {
        let count = setup.get(&COUNT);
        let mut rng = setup.rng();
        let red = THEME.with_accent(Color::hex(0xe94560));
        let button =
            |x, label| Button::new(Rect::new(x, 503.0, 160.0, 54.0), label).with_theme(THEME);
        Ok(Self {
            simulation: Simulation::new(count, &mut rng)?,
            count,
            rng,
            pause: button(6.0, "Pause").with_key_hint(Key::KeyP).with_theme(red),
            restart: button(172.0, "Pour again").with_key(Key::KeyR),
        })
    }
}

impl Game for Pile {
    fn tick(&mut self, tick: &mut Tick) {
        let pointer = tick.input().pointer();
        let click = pointer.pressed_at().filter(|&at| pointer.pressed() && SCENE.contains(at));
        if let Err(error) = self.simulation.advance(tick.dt(), click) {
            tick.control().fail(error);
        }
    }

    fn update(&mut self, update: &mut Update) {
        let toggled = self.pause.update(update.input());
        if toggled {
            update.control().toggle_pause();
        }
        self.pause.set_label(if update.is_paused() != toggled { "Resume" } else { "Pause" });
        if self.restart.update(update.input()) {
            match Simulation::new(self.count, &mut self.rng) {
                Ok(simulation) => self.simulation = simulation,
                Err(error) => update.control().fail(error),
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        draw::simulation(&self.simulation, canvas, frame.alpha());

        canvas.rect(TOOLBAR, Color::hex(0x14142c));
        self.pause.draw_with_labels(canvas, frame.key_labels());
        self.restart.draw_with_labels(canvas, frame.key_labels());
        let style = |color| TextStyle::new(16.0, Color::hex(color)).with_align(Align::Right);
        let (fps, asleep) = (frame.stats().fps().unwrap_or(0.0), self.simulation.world.asleep());
        let stats = format_args!("Bodies: {}  Asleep: {asleep}  FPS: {fps:.0}", self.count);
        canvas.text(stats, vec2(790.0, 509.0), style(0xffffff));
        canvas.text("Click or tap to push them away", vec2(790.0, 531.0), style(0x8a8fb5));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("world").add(self.simulation.world.checksum()).label("rng").add(&self.rng);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("bodies", self.simulation.grains().count());
        fields.set("asleep", self.simulation.world.asleep());
        fields.set("escaped", self.simulation.escaped());
    }
}

/// The app that runs it.
pub fn app() -> App {
    App::new("Pile", TOOLBAR.right() as u32, TOOLBAR.bottom() as u32)
        .with_flag(COUNT)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_rewind::<Pile>()
        .with_pause_overlay(SCENE)
        .with_headless_fallback()
}
