//! Echo Caves: four shards open the Gate, and each lies where nobody survives. Take it, and rewind.
//!
//! The rules are in `cave` and `hero`, and run in ticks. `menus` runs in updates, and so also in a pause.

mod assets;
mod cave;
mod controls;
mod draw;
mod hero;
mod hud;
mod menus;
mod save;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use evenstep::StandardKey;
use evenstep::audio::Bus;
use evenstep::prelude::*;
use evenstep::ui::Menu;

use assets::{Assets, Sfx};
use cave::Cave;
use menus::{Item, Page};
use save::Save;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const VIEW: Vec2 = vec2(320.0, 180.0);

#[derive(Clone)]
struct Caves {
    assets: Rc<Assets>,
    save: Save,
    cave: Cave,
    /// The menus that are open, with the one that shows last.
    pages: Vec<(Page, Menu<Item>)>,
    /// No rewind goes back past this tick, as into the title, and no menu works before it.
    first_tick: u64,
    has_started: bool,
}

impl Caves {
    fn new(setup: &Setup) -> Result<Self> {
        let (assets, save) = (Rc::new(Assets::load()?), Save::load(setup)?);
        let (cave, pages) = (Cave::new(&assets, &save)?, Vec::new());
        let mut game = Self { assets, save, cave, pages, first_tick: 0, has_started: false };
        game.open(Page::Title);
        Ok(game)
    }

    fn try_tick(&mut self, tick: &mut Tick) -> Result {
        if !self.pages.is_empty() {
            return Ok(());
        }
        if tick.input().action(controls::REWIND).held() {
            self.rewind(tick);
            return Ok(());
        }
        let saved = self.save;
        if self.cave.tick(tick, &mut self.save)? {
            self.open(Page::Ending);
            // Or a last jump would skip it.
            self.first_tick = tick.number() + 60;
            self.save.start_again();
        }
        self.save.store_if_not(saved, tick.control())
    }

    /// Goes back a tick, or to just before a death. The save stays, with its shards and options.
    fn rewind(&mut self, tick: &mut Tick) {
        let (now, save) = (tick.number(), self.save);
        let goal = self.cave.died_at.unwrap_or(now.saturating_sub(1));
        if goal >= self.first_tick {
            tick.rewind_then(now + 1 - goal, move |past: &mut Self| past.save = save);
        } else {
            self.first_tick = now + 1;
        }
    }

    fn try_update(&mut self, update: &mut Update) -> Result {
        if !std::mem::replace(&mut self.has_started, true) {
            update.control().set_window_scale(self.save.scale.into());
            update.audio().play(self.assets.sound(Sfx::Theme));
        }
        let Save { music, effects, .. } = self.save;
        for (bus, volume) in [(Bus::Music, music), (Bus::Effects, effects), (Bus::Menu, effects)] {
            update.audio().set_bus_volume(bus, f32::from(volume) / f32::from(Save::MAX_VOLUME));
        }
        if self.pages.is_empty() && update.input().action(controls::REWIND).pressed() {
            update.audio().play(self.assets.sound(Sfx::Rewind));
        }
        self.update_menus(update)
    }
}

impl Game for Caves {
    fn tick(&mut self, tick: &mut Tick) {
        self.try_tick(tick).unwrap_or_else(|error| tick.control().fail(error));
    }

    fn update(&mut self, update: &mut Update) {
        self.try_update(update).unwrap_or_else(|error| update.control().fail(error));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_hard_edges(true);
        draw::cave(canvas, self, frame);
        hud::draw(canvas, self, frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("save").add((self.save.room, self.save.shards));
        sum.label("menus").add((self.pages.len() as u64, self.first_tick));
        self.cave.checksum(sum);
    }

    fn report(&self, fields: &mut Fields) {
        let (feet, page) = (self.cave.feet(), self.pages.last().map(|it| it.0));
        fields.set("screen", page.map_or("Playing".to_owned(), |page| format!("{page:?}")));
        fields.set("x", feet.x).set("y", feet.y).set("shards", self.save.shards.count_ones());
    }
}

fn app() -> App {
    App::new("Echo Caves", VIEW.x as u32, VIEW.y as u32)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_fit(Fit::LowRes)
        .with_window_scale(Save::NEW.scale.into())
        .with_icon(&assets::icon())
        .with_bindings(controls::bindings())
        .with_rewind::<Caves>()
        .with_standard_key(StandardKey::Rewind, None)
        .with_standard_key(StandardKey::StepBack, None)
        .with_standard_key(StandardKey::Fullscreen, Key::F11)
        .with_standard_key(StandardKey::Panel, Key::F3)
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Caves::new)
}
