//! Afterglow: fly down a canyon that never ends and keeps getting faster.
//!
//! The rules are in `flight`, `actor`, `level` and `effects`, and run only in ticks. `art`, `draw`
//! and `hud` turn them into a picture.

mod actor;
mod art;
mod draw;
mod effects;
mod flight;
mod hud;
mod level;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use evenstep::prelude::*;

use art::Art;
use flight::Flight;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How much of the world shows. Each of its pixels is `ZOOM` logical ones wide.
const VIEW: Vec2 = vec2(320.0, 180.0);
const ZOOM: f32 = 3.0;
const FIRE: [Key; 2] = [Key::Space, Key::Enter];

#[derive(Clone, Copy, Debug, PartialEq)]
enum GameScreen {
    Title,
    Playing,
    GameOver,
}

/// The game.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "nothing prints it")]
pub struct Shooter {
    screen: GameScreen,
    /// Slides the screen's text in, from 0 to 1.
    intro: Tween<f32>,
    flight: Flight,
    flights: u32,
    best: u32,
    rng: Rng,
    /// It never changes, so snapshots share it.
    art: Rc<Art>,
}

impl Shooter {
    /// The game at its start.
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut rng = setup.rng();
        Ok(Self {
            screen: GameScreen::Title,
            intro: Tween::new(0.0, 1.0, Duration::from_millis(900)).with_easing(Easing::BackOut),
            flight: Flight::new(&mut rng)?,
            flights: 0,
            best: 0,
            rng,
            art: Rc::new(Art::new()?),
        })
    }

    fn show(&mut self, screen: GameScreen) {
        self.screen = screen;
        self.intro.reset();
    }

    fn try_tick(&mut self, tick: &Tick) -> Result {
        self.intro.advance(tick.duration());
        let start = FIRE.iter().any(|&key| tick.input().pressed(key));
        match self.screen {
            GameScreen::Title if !start => return Ok(()),
            GameScreen::Title => self.start_flight()?,
            GameScreen::Playing if self.flight.shields == 0 => self.show(GameScreen::GameOver),
            // Not at once, or a last desperate shot would skip the score.
            GameScreen::GameOver if start && self.intro.is_finished() => self.start_flight()?,
            GameScreen::Playing | GameScreen::GameOver => {}
        }
        self.flight.tick(tick)?;
        self.best = self.best.max(self.flight.score);
        Ok(())
    }

    fn start_flight(&mut self) -> Result {
        self.flight = Flight::new(&mut self.rng)?;
        self.flights += 1;
        self.show(GameScreen::Playing);
        Ok(())
    }
}

impl Game for Shooter {
    fn tick(&mut self, tick: &mut Tick) {
        if let Err(error) = self.try_tick(tick) {
            tick.control().fail(error);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.scale(Vec2::splat(ZOOM));
        match self.screen {
            GameScreen::Title => draw::title_scene(canvas, &self.art, frame),
            _ => draw::flight(canvas, &self.art, &self.flight, frame),
        }
        hud::draw(canvas, self, frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("screen").add((self.screen as u8, self.intro.elapsed(), self.best));
        sum.label("rng").add(&self.rng).add(&self.flight);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("screen", format!("{:?}", self.screen)).set("flights", self.flights);
        fields.set("score", self.flight.score).set("best", self.best);
        fields.set("shields", self.flight.shields).set("distance", self.flight.scroll.get());
    }
}

/// The app that runs it.
pub fn app() -> App {
    App::new("Afterglow", (VIEW.x * ZOOM) as u32, (VIEW.y * ZOOM) as u32)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_rewind::<Shooter>()
        .with_headless_fallback()
}
