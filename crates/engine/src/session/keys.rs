//! The standard keys.

use evenstep_input::{Input, Key};
use evenstep_time::Speed;

use crate::game::Control;

/// Acts on the standard keys as a game would, in the update. So they are recorded as any input is.
#[derive(Default)]
pub(super) struct StandardKeys {
    pub(super) shows_panel: bool,
}

impl StandardKeys {
    pub(super) fn apply(&mut self, input: &Input, speed: Speed, control: &mut Control) {
        // Every press counts, so that a long frame with two of them acts as two short ones would.
        let presses = |key| 0..input.press_count(key);
        presses(Key::KeyP).for_each(|_| control.toggle_pause());
        presses(Key::F3).for_each(|_| self.shows_panel ^= true);
        presses(Key::F6).for_each(|_| control.step());
        presses(Key::F11).for_each(|_| control.window.fullscreen ^= true);
        let mut new_speed = speed;
        presses(Key::F7).for_each(|_| new_speed = new_speed.halved());
        presses(Key::F8).for_each(|_| new_speed = new_speed.doubled());
        if new_speed != speed {
            control.set_speed(new_speed);
        }
        if input.pressed(Key::Escape) {
            control.stop();
        }
    }
}
