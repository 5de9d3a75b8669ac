//! Afterglow: fly down a canyon that never ends and keeps getting faster.
//!
//! The rules are in `flight`, `actor`, `level` and `effects`, and run only in ticks. `art`, `draw`
//! and `hud` turn them into a picture, and `sounds` and `synth` into sound.

mod actor;
mod art;
mod controls;
mod draw;
mod effects;
mod flight;
mod hud;
mod level;
mod sounds;
mod synth;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::rc::Rc;

use evenstep::audio::Bus;
use evenstep::prelude::*;
use evenstep::{RunKind, StandardKey};

use art::Art;
pub use controls::bindings;
use flight::Flight;
use sounds::{Cue, Sounds};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How much of the world shows. Each of its pixels is `ZOOM` logical ones wide.
const VIEW: Vec2 = vec2(320.0, 180.0);
const ZOOM: f32 = 3.0;
/// The save that holds the best score, in decimal.
const BEST: &str = "best";
/// How far to the side a sound at the edge of the view is.
const STEREO_WIDTH: f32 = 0.6;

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
    /// Snapshots share it, since a rewind lowers `best` and not the save. No rule may depend on it.
    stored_best: Rc<Cell<u32>>,
    rng: Rng,
    /// These never change, so snapshots share them.
    art: Rc<Art>,
    sounds: Rc<Sounds>,
}

impl Shooter {
    /// The game at its start.
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut rng = setup.rng();
        let best = setup.load(BEST).map_or(Ok(0), |bytes| parse_best(&bytes))?;
        Ok(Self {
            screen: GameScreen::Title,
            intro: Tween::new(0.0, 1.0, Duration::from_millis(900)).with_easing(Easing::BackOut),
            flight: Flight::new(&mut rng)?,
            flights: 0,
            best,
            stored_best: Rc::new(Cell::new(best)),
            rng,
            art: Rc::new(Art::new()?),
            sounds: Rc::new(Sounds::new()?),
        })
    }

    fn show(&mut self, screen: GameScreen) {
        self.screen = screen;
        self.intro.reset();
    }

    fn try_tick(&mut self, tick: &mut Tick) -> Result {
        self.intro.advance(tick.duration());
        let start = controls::starts(tick.input());
        match self.screen {
            GameScreen::Title if !start => return Ok(()),
            GameScreen::Title => self.start_flight(tick)?,
            GameScreen::Playing if self.flight.shields == 0 => self.show(GameScreen::GameOver),
            // Not at once, or a last desperate shot would skip the score.
            GameScreen::GameOver if start && self.intro.is_finished() => self.start_flight(tick)?,
            GameScreen::Playing | GameScreen::GameOver => {}
        }
        self.flight.tick(tick)?;
        self.play_cues(tick);
        self.best = self.best.max(self.flight.score);
        if self.best > self.stored_best.get() && tick.run_kind() != RunKind::Rerun {
            self.stored_best.set(self.best);
            tick.control().store(BEST, self.best.to_string())?;
        }
        Ok(())
    }

    fn play_cues(&self, tick: &mut Tick) {
        for &(cue, side) in &self.flight.cues {
            // Not from the game's generator, since sound must not change a flight.
            let wobble = (tick.number() % 7) as f32 * 0.015 - 0.045;
            let pitch = if matches!(cue, Cue::Gem | Cue::Charged) { 1.0 } else { 1.0 + wobble };
            tick.audio().play(&self.sounds.of(cue).with_pan(side * STEREO_WIDTH).with_pitch(pitch));
            let (strength, millis) = match cue {
                Cue::Hurt => (0.6, 200),
                Cue::Wreck => (1.0, 700),
                _ => continue,
            };
            for pad in tick.input().pads() {
                tick.control().rumble(
                    pad.number(),
                    strength,
                    strength,
                    Duration::from_millis(millis),
                );
            }
            if cue == Cue::Wreck {
                tick.audio().fade_out_bus(Bus::Music, Duration::from_millis(1200));
            }
        }
    }

    fn start_flight(&mut self, tick: &mut Tick) -> Result {
        tick.audio().fade_out_bus(Bus::Music, Duration::ZERO);
        tick.audio().play(&self.sounds.theme);
        self.flight = Flight::new(&mut self.rng)?;
        self.flights += 1;
        self.show(GameScreen::Playing);
        Ok(())
    }
}

fn parse_best(bytes: &[u8]) -> Result<u32> {
    let score = str::from_utf8(bytes).ok().and_then(|text| text.trim().parse().ok());
    Ok(score.ok_or("the save `best` does not hold a score; remove it to start afresh")?)
}

impl Game for Shooter {
    fn tick(&mut self, tick: &mut Tick) {
        if let Err(error) = self.try_tick(tick) {
            tick.control().fail(error);
        }
    }

    fn update(&mut self, update: &mut Update) {
        let toggles = update.input().action(controls::PAUSE).pressed();
        if toggles {
            update.control().toggle_pause();
        }
        // The engine itself pauses at P.
        if toggles || update.input().pressed(Key::KeyP) {
            update.audio().play(&self.sounds.pause);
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
        .with_standard_key(StandardKey::Quit, controls::QUIT)
        .with_bindings(bindings())
        .with_rewind::<Shooter>()
        .with_headless_fallback()
}
