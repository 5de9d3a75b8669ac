//! From the devices to the actions.

use super::{Binding, Bindings, BoundAction, Direction, TouchArea};
use crate::{
    ActionState, DeadZone, Input, Pad, Side, axis,
    button_state::{ButtonState, EdgeMode},
};

/// An analog source that is held stays so down to here, 0.45, or a thumb that rests near the
/// threshold would press again and again.
const RELEASE_BELOW: i16 = 115;

/// A screen does not drift as a stick does, but a thumb never lands on the very centre.
const TOUCH_DEAD_ZONE: DeadZone = DeadZone(0.1);

/// The first bit of each kind of source in `ActionState::analog_held`. Snapshots hold these.
mod bit {
    pub(super) const STICKS: u16 = 0;
    pub(super) const TRIGGERS: u16 = 8;
    pub(super) const TOUCH_STICK: u16 = 10;
    pub(super) const TOUCH_BUTTON: u16 = 14;
}

impl Bindings {
    /// Sets the actions in `input` from its keys, pads and touches. Call it just before a reader
    /// looks, and also after a stick or a finger moves if a flick between two looks should count. It
    /// does not allocate.
    pub fn resolve(&self, input: &mut Input) {
        self.resolve_with(input, EdgeMode::Record);
    }

    /// Sets only what is held, and the values. Call it after
    /// [`Input::apply_quietly`], so that a stick tilted in a pause is not a press after it.
    pub fn resolve_quietly(&self, input: &mut Input) {
        self.resolve_with(input, EdgeMode::Ignore);
    }

    fn resolve_with(&self, input: &mut Input, edges: EdgeMode) {
        input.actions.0.retain(|(id, _)| self.actions.iter().any(|action| action.id == *id));
        let is_single_player = self.actions.iter().all(|action| action.id.player == 0);
        for action in &self.actions {
            let before = input.actions.get(action.id);
            let sources = self.read(action, input, before, is_single_player);
            input.actions.set(action.id, sources.into_state(edges));
        }
    }

    fn read(
        &self,
        action: &BoundAction,
        input: &Input,
        before: ActionState,
        is_single_player: bool,
    ) -> Sources {
        let mut sources = Sources { before, ..Sources::default() };
        // A pad that has just been unplugged is among these, since it may have been pressed first.
        let pads =
            || input.pads.0.iter().filter(|pad| is_single_player || pad.number == action.id.player);
        for &binding in &action.bindings {
            match binding {
                Binding::Key(key) => sources.add_button(input.keys[key as usize]),
                Binding::Mouse(button) => sources.add_button(input.buttons[button as usize]),
                Binding::Pad(button) => pads().for_each(|pad| match button.trigger_side() {
                    Some(side) => sources.add_trigger(pad, side),
                    None => sources.add_button(pad.buttons[button as usize]),
                }),
                Binding::Stick(side, direction) => pads().for_each(|pad| {
                    let bit = bit::STICKS + 4 * side as u16 + direction as u16;
                    sources.add_analog(bit, direction.part_of(pad.sticks[side as usize]), false);
                }),
                Binding::TouchButton(area) => {
                    let is_held = self.touch_button_held(area, input.touches());
                    let value = if is_held { axis::FULL } else { 0 };
                    let is_pressed = self.touch_button_pressed(area, input.touches());
                    sources.add_analog(bit::TOUCH_BUTTON, value, is_pressed);
                }
                Binding::TouchStick(area, direction) => {
                    let value = self.touch_stick_value(area, direction, input);
                    sources.add_analog(bit::TOUCH_STICK + direction as u16, value, false);
                }
            }
        }
        sources
    }

    fn touch_stick_value(&self, area: TouchArea, direction: Direction, input: &Input) -> i16 {
        let Some(tilt) = self.touch_stick_tilt(area, input.touches()) else { return 0 };
        direction.part_of(TOUCH_DEAD_ZONE.apply_radially(tilt).to_array().map(axis::quantise))
    }
}

/// What the sources of one action add up to.
#[derive(Default)]
struct Sources {
    before: ActionState,
    value: i16,
    analog_held: u16,
    any_held: bool,
    any_pressed: bool,
    any_released: bool,
    /// Whether one is held that has not been let go since the edges were cleared.
    any_unbroken: bool,
}

impl Sources {
    fn add(&mut self, value: i16, held: bool, pressed: bool, released: bool) {
        self.value = self.value.max(value);
        self.any_held |= held;
        self.any_pressed |= pressed;
        self.any_released |= released;
        self.any_unbroken |= held && !released;
    }

    fn add_button(&mut self, ButtonState { held, presses, releases }: ButtonState) {
        self.add(if held { axis::FULL } else { 0 }, held, presses > 0, releases > 0);
    }

    /// `pressed` is a press that the value alone may not show, such as a tap.
    fn add_analog(&mut self, bit: u16, value: i16, pressed: bool) {
        let was_held = self.before.analog_held & (1 << bit) != 0;
        let held = value >= if was_held { RELEASE_BELOW } else { axis::HALF };
        self.analog_held |= u16::from(held) << bit;
        self.add(value, held, pressed || held && !was_held, pressed && !held);
    }

    /// The trigger's button has no hysteresis, so its edges count only for a whole tap.
    fn add_trigger(&mut self, pad: &Pad, side: Side) {
        let button = side.trigger_button();
        let is_tapped = pad.pressed(button) && pad.released(button);
        self.add_analog(bit::TRIGGERS + side as u16, pad.triggers[side as usize], is_tapped);
    }

    fn into_state(self, edges: EdgeMode) -> ActionState {
        let Sources { before, value, analog_held, .. } = self;
        let mut state = ActionState { held: self.any_held, value, analog_held, ..before };
        if edges == EdgeMode::Record {
            state.released |= (before.held || self.any_released) && !self.any_unbroken;
            if self.any_pressed {
                state.age = Some(0);
            }
        }
        state
    }
}
