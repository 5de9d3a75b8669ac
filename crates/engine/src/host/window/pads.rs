//! Gamepads on the desktop. Only this module knows gilrs.

use std::collections::HashMap;

use evenstep_input::PadButton;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{self, BaseEffect, BaseEffectType, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use crate::TARGET;
use crate::game::Rumble;
use crate::host::Driver;
use crate::host::display::pads::{PadState, PadSystem, Pads};

/// In the order of `PadButton::ALL`.
#[rustfmt::skip]
const BUTTONS: [Button; PadButton::ALL.len()] = [
    Button::South, Button::East, Button::West, Button::North,
    Button::LeftTrigger, Button::RightTrigger, Button::LeftTrigger2, Button::RightTrigger2,
    Button::Select, Button::Start, Button::LeftThumb, Button::RightThumb,
    Button::DPadUp, Button::DPadDown, Button::DPadLeft, Button::DPadRight, Button::Mode,
];

/// If the system has no way to its pads, that is one warning, and the game goes on without them.
pub(super) fn open(driver: &mut Driver) -> Option<Pads> {
    // Its default filters have a dead zone of their own.
    let gilrs = GilrsBuilder::new().with_default_filters(false).build();
    let gilrs =
        gilrs.map_err(|cause| driver.notices.warn(format_args!("there are no gamepads: {cause}")));
    let system = System { gilrs: gilrs.ok()?, states: None, effects: HashMap::new() };
    Some(Pads::new(system, driver))
}

struct System {
    gilrs: Gilrs,
    /// `None` before the first poll.
    states: Option<HashMap<usize, PadState>>,
    /// Dropping one stops it.
    effects: HashMap<usize, ff::Effect>,
}

impl PadSystem for System {
    fn poll(&mut self, tell: &mut dyn FnMut(usize, Option<PadState>)) {
        let states = self.states.get_or_insert_with(|| {
            // No event tells of those that were there from the start.
            self.gilrs.gamepads().for_each(|(id, _)| tell(id.into(), Some(PadState::default())));
            HashMap::new()
        });
        while let Some(event) = self.gilrs.next_event() {
            let Some(event) = Some(event).filter_ev(&axis_dpad_to_button, &mut self.gilrs) else {
                continue;
            };
            let id = event.id.into();
            if event.event == EventType::Disconnected {
                states.remove(&id);
                self.effects.remove(&id);
                tell(id, None);
            } else if let Some(change) = change_in(event.event) {
                let state = states.entry(id).or_default();
                change.apply(state);
                tell(id, Some(*state));
            }
        }
    }

    fn rumble(&mut self, id: usize, rumble: Rumble) {
        self.effects.remove(&id);
        let found = self
            .gilrs
            .gamepads()
            .find(|(other, pad)| usize::from(*other) == id && pad.is_ff_supported());
        let Some((pad, _)) = found.filter(|_| !rumble.duration.is_zero()) else { return };
        let length = Ticks::from(rumble.duration);
        let scheduling = ff::Replay { play_for: length, ..ff::Replay::default() };
        let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
        let magnitude = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: magnitude(rumble.strong) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: magnitude(rumble.weak) }))
            .repeat(Repeat::For(length))
            .gamepads(&[pad])
            .finish(&mut self.gilrs);
        match effect.and_then(|effect| effect.play().map(|()| effect)) {
            Ok(effect) => _ = self.effects.insert(id, effect),
            Err(error) => tracing::debug!(target: TARGET, %error, "no rumble"),
        }
    }
}

/// An event without its native code, which only a real device can give.
#[derive(Clone, Copy)]
enum Change {
    Connected,
    /// Pressed or released. A trigger gets these too, at thresholds of gilrs's own.
    Switch(Button, bool),
    Value(Button, f32),
    Axis(Axis, f32),
}

fn change_in(event: EventType) -> Option<Change> {
    Some(match event {
        EventType::Connected => Change::Connected,
        EventType::ButtonPressed(button, _) => Change::Switch(button, true),
        EventType::ButtonReleased(button, _) => Change::Switch(button, false),
        EventType::ButtonChanged(button, value, _) => Change::Value(button, value),
        EventType::AxisChanged(axis, value, _) => Change::Axis(axis, value),
        _ => return None,
    })
}

impl Change {
    fn apply(self, state: &mut PadState) {
        let is_trigger = |button| matches!(button, Button::LeftTrigger2 | Button::RightTrigger2);
        let mut set = |button, value| {
            let index = BUTTONS.iter().position(|&known| known == button);
            index.into_iter().for_each(|index| state.buttons[index] = value);
        };
        match self {
            Self::Switch(button, is_down) if !is_trigger(button) => {
                set(button, f32::from(u8::from(is_down)))
            }
            Self::Value(button, value) if is_trigger(button) => set(button, value),
            // A pad with no mapping has its triggers on these, from -1 to 1.
            Self::Axis(Axis::LeftZ, value) => set(Button::LeftTrigger2, value.midpoint(1.0)),
            Self::Axis(Axis::RightZ, value) => set(Button::RightTrigger2, value.midpoint(1.0)),
            Self::Axis(Axis::LeftStickX, x) => state.sticks[0].x = x,
            Self::Axis(Axis::LeftStickY, up) => state.sticks[0].y = -up,
            Self::Axis(Axis::RightStickX, x) => state.sticks[1].x = x,
            Self::Axis(Axis::RightStickY, up) => state.sticks[1].y = -up,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn state_after(changes: &[Change]) -> PadState {
        let mut state = PadState::default();
        changes.iter().for_each(|change| change.apply(&mut state));
        state
    }

    fn down(state: PadState) -> Vec<(PadButton, f32)> {
        PadButton::ALL
            .iter()
            .copied()
            .zip(state.buttons)
            .filter(|&(_, value)| value > 0.0)
            .collect()
    }

    #[test]
    fn every_button_has_the_name_of_its_place() {
        for button in BUTTONS {
            let expected = match button {
                Button::LeftTrigger => "LeftShoulder".to_owned(),
                Button::RightTrigger => "RightShoulder".to_owned(),
                other => format!("{other:?}").replace('2', ""),
            };
            let press = [Change::Switch(button, true), Change::Value(button, 1.0)];
            assert_eq!(down(state_after(&press)), [(expected.parse().unwrap(), 1.0)]);
            let tap = [press, [Change::Switch(button, false), Change::Value(button, 0.0)]];
            assert_eq!(state_after(tap.as_flattened()), PadState::default());
        }
        assert_eq!(state_after(&[Change::Switch(Button::Unknown, true)]), PadState::default());
    }

    #[test]
    fn up_is_negative_and_triggers_keep_their_travel() {
        let state = state_after(&[
            Change::Axis(Axis::LeftStickY, 1.0),
            Change::Axis(Axis::RightStickX, -0.5),
            Change::Value(Button::RightTrigger2, 0.8),
            Change::Switch(Button::RightTrigger2, true),
            Change::Axis(Axis::LeftZ, -0.5),
        ]);
        assert_eq!(state.sticks, [vec2(0.0, -1.0), vec2(-0.5, 0.0)]);
        assert_eq!(down(state), [(PadButton::LeftTrigger, 0.25), (PadButton::RightTrigger, 0.8)]);
    }
}
