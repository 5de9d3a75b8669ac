//! Gamepads.

mod button;
mod dead_zone;
mod event;
mod list;

use std::fmt;

use glam::Vec2;

pub use self::{
    button::PadButton,
    dead_zone::DeadZone,
    event::{PadEvent, Side},
};
pub(crate) use list::Pads;

use crate::{
    axis,
    button_state::{ButtonState, EdgeMode},
};

/// A stick's x and y, in steps.
pub(crate) type Tilt = [i16; 2];

/// One gamepad, from [`Input::pad`](crate::Input::pad). Its buttons are latched as keys are.
///
/// ```
/// use evenstep_input::{Event, Input, PadButton, PadEvent, Side, Vec2};
///
/// let mut input = Input::default();
/// input.apply(&Event::Pad { pad: 0, event: PadEvent::Down(PadButton::South) });
/// assert!(input.pad(0).just_connected() && input.pad(0).pressed(PadButton::South));
/// assert_eq!(input.pad(1).stick(Side::Left), Vec2::ZERO);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Pad {
    pub(crate) number: u8,
    /// Held while it is connected.
    pub(crate) connection: ButtonState,
    pub(crate) buttons: [ButtonState; PadButton::TABLE_LEN],
    pub(crate) sticks: [Tilt; 2],
    /// Where the sticks were when the edges were cleared, or were last moved quietly. It tells a
    /// new tilt from an old one.
    pub(crate) previous_sticks: [Tilt; 2],
    pub(crate) triggers: [i16; 2],
}

impl Pad {
    pub(crate) const fn idle(number: u8) -> Pad {
        Pad {
            number,
            connection: ButtonState::IDLE,
            buttons: [ButtonState::IDLE; PadButton::TABLE_LEN],
            sticks: [[0; 2]; 2],
            previous_sticks: [[0; 2]; 2],
            triggers: [0; 2],
        }
    }

    /// Its number, counted from 0.
    pub fn number(&self) -> u8 {
        self.number
    }

    /// Whether it is plugged in now.
    pub fn is_connected(&self) -> bool {
        self.connection.held
    }

    /// Whether it was plugged in since the edges were cleared.
    pub fn just_connected(&self) -> bool {
        self.connection.presses > 0
    }

    /// Whether it was unplugged since the edges were cleared.
    pub fn just_disconnected(&self) -> bool {
        self.connection.releases > 0
    }

    /// Whether the button is down now.
    pub fn held(&self, button: PadButton) -> bool {
        self.buttons[button as usize].held
    }

    /// Whether the button went down since the edges were cleared, even if it is up again.
    pub fn pressed(&self, button: PadButton) -> bool {
        self.press_count(button) > 0
    }

    /// Whether the button came up since the edges were cleared, even if it is down again.
    pub fn released(&self, button: PadButton) -> bool {
        self.release_count(button) > 0
    }

    /// How often the button went down since the edges were cleared, up to 255.
    pub fn press_count(&self, button: PadButton) -> u32 {
        self.buttons[button as usize].presses.into()
    }

    /// How often the button came up since the edges were cleared, up to 255.
    pub fn release_count(&self, button: PadButton) -> u32 {
        self.buttons[button as usize].releases.into()
    }

    /// The buttons that went down since the edges were cleared.
    pub fn pressed_buttons(&self) -> impl Iterator<Item = PadButton> {
        PadButton::ALL.iter().copied().filter(|&button| self.pressed(button))
    }

    /// Where the stick is: x and y from -1 to 1, and y points down.
    pub fn stick(&self, side: Side) -> Vec2 {
        self.sticks[side as usize].map(axis::to_f32).into()
    }

    /// How far the trigger is pulled, from 0 to 1.
    pub fn trigger(&self, side: Side) -> f32 {
        axis::to_f32(self.triggers[side as usize])
    }

    pub(crate) fn is_idle(&self) -> bool {
        *self == Pad::idle(self.number)
    }

    fn apply(&mut self, event: PadEvent, edges: EdgeMode) {
        self.connection.set(event != PadEvent::Disconnected, edges);
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => self.release_all(edges),
            PadEvent::Down(button) => self.set_button(button, true, edges),
            PadEvent::Up(button) => self.set_button(button, false, edges),
            PadEvent::Stick(side, tilt) => {
                let tilt = tilt.to_array().map(axis::quantise);
                self.sticks[side as usize] = tilt;
                if edges == EdgeMode::Ignore {
                    self.previous_sticks[side as usize] = tilt;
                }
            }
            PadEvent::Trigger(side, pull) => {
                let pull = axis::quantise(pull).max(0);
                self.triggers[side as usize] = pull;
                self.buttons[side.trigger_button() as usize].set(pull >= axis::HALF, edges);
            }
        }
    }

    fn set_button(&mut self, button: PadButton, held: bool, edges: EdgeMode) {
        self.buttons[button as usize].set(held, edges);
        if let Some(side) = button.trigger_side() {
            self.triggers[side as usize] = if held { axis::FULL } else { 0 };
        }
    }

    fn release_all(&mut self, edges: EdgeMode) {
        for button in &mut self.buttons {
            button.set(false, edges);
        }
        self.sticks = [[0; 2]; 2];
        self.triggers = [0; 2];
    }

    fn clear_edges(&mut self) {
        self.connection.clear_edges();
        self.buttons.iter_mut().for_each(ButtonState::clear_edges);
        self.previous_sticks = self.sticks;
    }
}

/// Lists only the buttons that are in use.
impl fmt::Debug for Pad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buttons = PadButton::ALL.iter().zip(self.buttons);
        let buttons: Vec<_> = buttons.filter(|(_, state)| !state.is_idle()).collect();
        f.debug_struct("Pad")
            .field("number", &self.number)
            .field("connection", &self.connection)
            .field("buttons", &buttons)
            .field("sticks", &self.sticks)
            .field("previous_sticks", &self.previous_sticks)
            .field("triggers", &self.triggers)
            .finish()
    }
}
