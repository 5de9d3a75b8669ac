//! The lines for gamepads.

use std::fmt::Arguments;

use glam::Vec2;

use super::{ScriptWriter, next_change};
use crate::{Event, Pad, PadButton, PadEvent, Side, axis, button_state::ButtonState, pad::Tilt};

/// Axes are written to three decimals. The error, doubled by a dead zone's ramp, is still less than
/// half of a step.
const DECIMAL_SCALE: f32 = 1000.0;

impl ScriptWriter {
    pub(super) fn pad(&mut self, wanted: &Pad) {
        let number = wanted.number;
        if self.seen.pad(number) == wanted {
            return;
        }
        // It came, was used and went again, all but its use during a pause.
        if wanted.connection.is_idle() && !self.seen.pad(number).is_connected() {
            self.pad_event(number, PadEvent::Connected, true, format_args!("connect"));
        }
        while let Some((connects, quietly)) =
            next_change(self.seen.pad(number).connection, wanted.connection)
        {
            if connects {
                self.pad_event(number, PadEvent::Connected, quietly, format_args!("connect"));
            } else {
                self.before_disconnecting(wanted);
                self.pad_event(number, PadEvent::Disconnected, quietly, format_args!("disconnect"));
            }
        }
        if wanted.is_connected() {
            self.controls(wanted);
        }
    }

    /// Writes all that needs the pad to be connected, and leaves no button for the disconnection to
    /// release.
    fn before_disconnecting(&mut self, wanted: &Pad) {
        for (&button, state) in PadButton::ALL.iter().zip(wanted.buttons) {
            self.pad_button(wanted, button, ButtonState { held: false, ..state });
        }
        Side::BOTH.into_iter().for_each(|side| self.previous_stick(wanted, side));
    }

    fn controls(&mut self, wanted: &Pad) {
        for (&button, state) in PadButton::ALL.iter().zip(wanted.buttons) {
            self.pad_button(wanted, button, state);
        }
        for side in Side::BOTH {
            self.previous_stick(wanted, side);
            if self.seen.pad(wanted.number).stick(side) != wanted.stick(side) {
                self.stick(wanted.number, side, wanted.sticks[side as usize], false);
            }
            if self.seen.pad(wanted.number).trigger(side) != wanted.trigger(side) {
                self.trigger(wanted, side, false);
            }
        }
    }

    fn pad_button(&mut self, pad: &Pad, button: PadButton, wanted: ButtonState) {
        while let Some((down, quietly)) =
            next_change(self.seen.pad(pad.number).buttons[button as usize], wanted)
        {
            // The trigger's own line does it, if that ends on the right side of half way.
            if let Some(side) = button.trigger_side().filter(|_| down == pad.held(button)) {
                self.trigger(pad, side, quietly);
                continue;
            }
            let (event, word) =
                if down { (PadEvent::Down(button), "down") } else { (PadEvent::Up(button), "up") };
            self.pad_event(pad.number, event, quietly, format_args!("{word} {button}"));
        }
    }

    /// Where a pause left the stick.
    fn previous_stick(&mut self, wanted: &Pad, side: Side) {
        let tilt = wanted.previous_sticks[side as usize];
        if self.seen.pad(wanted.number).previous_sticks[side as usize] != tilt {
            self.stick(wanted.number, side, tilt, true);
        }
    }

    fn stick(&mut self, pad: u8, side: Side, tilt: Tilt, quietly: bool) {
        let tilt = self.dead_zone.invert_radially(tilt.map(axis::to_f32).into()).map(shortened);
        let (name, Vec2 { x, y }) = (side.name(), tilt);
        let event = PadEvent::Stick(side, tilt);
        self.pad_event(pad, event, quietly, format_args!("stick {name} {x} {y}"));
    }

    fn trigger(&mut self, wanted: &Pad, side: Side, quietly: bool) {
        let (name, pull) = (side.name(), shortened(self.dead_zone.invert(wanted.trigger(side))));
        let event = PadEvent::Trigger(side, pull);
        self.pad_event(wanted.number, event, quietly, format_args!("trigger {name} {pull}"));
    }

    fn pad_event(&mut self, pad: u8, event: PadEvent, quietly: bool, words: Arguments<'_>) {
        let event = self.dead_zone.filter(Event::Pad { pad, event });
        self.event(event, quietly, format_args!("pad {pad} {words}"));
    }
}

fn shortened(value: f32) -> f32 {
    (value * DECIMAL_SCALE).round() / DECIMAL_SCALE
}
