//! Four ways to step a game, side by side, each with its error against the exact motion.

mod animation;
mod controls;
mod draw;
mod lab;
mod lane;
#[cfg(test)]
mod tests;

use std::error::Error;

use evenstep::prelude::*;

use controls::Controls;
use lab::Lab;

/// The controls lie beside the scene, where a phone on its side has room for them.
const TOOLBAR: Rect = Rect::new(0.0, 0.0, 240.0, 500.0);
const SCENE: Rect = Rect::new(240.0, 0.0, 800.0, 500.0);

/// Slow enough for each tick to be seen.
const INITIAL_TICK_RATE: u32 = 10;

#[derive(Clone)]
struct Steplab {
    lab: Lab,
    controls: Controls,
    /// The game time of this frame's ticks. During a pause, only that of F6's single steps passes.
    ticked: Duration,
}

impl Steplab {
    fn new(setup: &Setup) -> Result<Self, Box<dyn Error>> {
        Ok(Self {
            lab: Lab::new(setup.rng())?,
            controls: Controls::new(setup.size())?,
            ticked: Duration::ZERO,
        })
    }
}

impl Game for Steplab {
    /// The lab has a loop of its own, which can be stopped and reset while the app runs on.
    fn tick(&mut self, tick: &mut Tick) {
        self.ticked += tick.span();
    }

    fn update(&mut self, update: &mut Update) {
        self.controls.update(update, &mut self.lab);
        let ticked = std::mem::take(&mut self.ticked);
        self.lab.advance(if update.is_paused() { ticked } else { update.duration() });
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        draw::lab(canvas, &self.lab, frame);
        self.controls.draw(canvas, frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        for lane in &self.lab.lanes {
            sum.add(lane.pose);
        }
    }

    fn report(&self, fields: &mut Fields) {
        let game_loop = &self.lab.game_loop;
        fields.set("state", game_loop.state().to_string()).set("ticks", game_loop.ticks());
    }
}

fn app() -> App {
    App::new("Steplab", SCENE.right() as u32, SCENE.bottom() as u32)
        .with_tick_rate(INITIAL_TICK_RATE)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_rewind::<Steplab>()
        .with_pause_overlay(SCENE)
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Steplab::new)
}
