//! The game, and the calls into it that live runs and replays share.

use evenstep_input::{Input, Key};
use evenstep_loop::Step;
use tracing::trace_span;

use crate::api::control::WindowWishes;
use crate::files::recording::UpdateRecord;
use crate::{Checksum, Control, Game, TARGET, Tick, Update};

pub(super) struct Stage {
    pub(super) game: Box<dyn Game>,
    pub(super) control: Control,
    pub(super) standard_keys: bool,
    pub(super) shows_panel: bool,
}

impl Stage {
    pub(super) fn new(game: Box<dyn Game>, window: WindowWishes, standard_keys: bool) -> Self {
        Self { game, control: Control::new(window), standard_keys, shows_panel: false }
    }

    pub(super) fn tick(&mut self, step: Step, input: &Input) {
        let _span = trace_span!(target: TARGET, "tick", number = step.number()).entered();
        self.game.tick(&mut Tick { step, input, control: &mut self.control });
    }

    pub(super) fn update(&mut self, record: UpdateRecord, ticks: u64, input: &Input) {
        if self.standard_keys {
            self.obey_keys(&record, input);
        }
        self.game.update(&mut Update { record, ticks, input, control: &mut self.control });
    }

    /// `None` if the game has no checksum.
    pub(super) fn checksum(&self) -> Option<u64> {
        let mut sum = Checksum::new();
        self.game.checksum(&mut sum);
        sum.finish_if_used()
    }

    fn obey_keys(&mut self, record: &UpdateRecord, input: &Input) {
        // Every press counts, so that a long frame with two of them acts as two short ones would.
        let presses = |key| 0..input.press_count(key);
        let control = &mut self.control;
        presses(Key::KeyP).for_each(|_| control.toggle_pause());
        presses(Key::F3).for_each(|_| self.shows_panel ^= true);
        presses(Key::F6).for_each(|_| control.step());
        presses(Key::F11).for_each(|_| control.window.fullscreen ^= true);
        let mut speed = record.settings.speed;
        presses(Key::F7).for_each(|_| speed = speed.halved());
        presses(Key::F8).for_each(|_| speed = speed.doubled());
        if speed != record.settings.speed {
            control.set_speed(speed);
        }
        if input.pressed(Key::Escape) {
            control.stop();
        }
    }
}
