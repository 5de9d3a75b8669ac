//! Real gamepads: which number each has, and what it has done since the last frame.

use evenstep_input::{Action, Event, Input, PadButton, PadEvent, Side};
use glam::Vec2;

use crate::game::Rumble;
use crate::host::Driver;

const SIDES: [Side; 2] = [Side::Left, Side::Right];

/// A system's way to its pads, each of which it knows by an ID.
pub(crate) trait PadSystem {
    /// Tells the states that pads have been in since the last call, in order. `None` is unplugged.
    fn poll(&mut self, tell: &mut dyn FnMut(usize, Option<PadState>));

    /// A pad that has no motors stays still.
    fn rumble(&mut self, id: usize, rumble: Rumble);
}

/// A pad as its system reports it, with y pointing down.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct PadState {
    /// In the order of `PadButton::ALL`, each from 0 to 1. Only the triggers' are analog.
    pub(crate) buttons: [f32; PadButton::ALL.len()],
    pub(crate) sticks: [Vec2; 2],
}

pub(crate) struct Pads {
    system: Box<dyn PadSystem>,
    /// By number.
    slots: [Option<Slot>; Input::MAX_PADS],
}

#[derive(Clone, Copy)]
struct Slot {
    id: usize,
    state: PadState,
    /// What the session has been told.
    told: PadState,
}

impl Pads {
    pub(crate) fn new(system: impl PadSystem + 'static, driver: &mut Driver) -> Self {
        driver.destinations.rumbles = Some(Vec::new());
        Self { system: Box::new(system), slots: [None; Input::MAX_PADS] }
    }

    /// The session has released everything, as it does when the window is left.
    pub(super) fn forget_states(&mut self) {
        self.slots.iter_mut().flatten().for_each(|slot| slot.told = PadState::default());
    }

    /// Tells the session what has changed. Unless the game `is_in_front`, that is only which pads there are.
    pub(super) fn poll(&mut self, driver: &mut Driver, is_in_front: bool) {
        let slots = &mut self.slots;
        let mut send = |number: usize, event| {
            driver.session.act(Action::Input(Event::Pad { pad: number as u8, event }));
        };
        self.system.poll(&mut |id, state| {
            let known = slots.iter().position(|slot| slot.is_some_and(|slot| slot.id == id));
            let Some(number) = known.or_else(|| slots.iter().position(Option::is_none)) else {
                return;
            };
            let Some(state) = state else {
                if slots[number].take().is_some() {
                    send(number, PadEvent::Disconnected);
                }
                return;
            };
            let slot = slots[number].get_or_insert_with(|| {
                send(number, PadEvent::Connected);
                Slot { id, state, told: PadState::default() }
            });
            slot.state = state;
            if is_in_front {
                slot.tell(|event| send(number, event));
            }
        });
        // What changed while the game was not in front.
        for (number, slot) in slots.iter_mut().enumerate().filter(|_| is_in_front) {
            slot.iter_mut().for_each(|slot| slot.tell(|event| send(number, event)));
        }
    }

    /// Carries out what the game has asked for in this frame.
    pub(super) fn rumble(&mut self, driver: &mut Driver) {
        for rumble in driver.destinations.rumbles.iter_mut().flat_map(|it| it.drain(..)) {
            if let Some(Some(slot)) = self.slots.get(usize::from(rumble.pad)) {
                self.system.rumble(slot.id, rumble);
            }
        }
    }
}

impl Slot {
    fn tell(&mut self, mut send: impl FnMut(PadEvent)) {
        let (before, now) = (std::mem::replace(&mut self.told, self.state), self.state);
        for (index, &button) in PadButton::ALL.iter().enumerate() {
            match (button, now.buttons[index]) {
                (_, value) if value == before.buttons[index] => {}
                (PadButton::LeftTrigger, value) => send(PadEvent::Trigger(Side::Left, value)),
                (PadButton::RightTrigger, value) => send(PadEvent::Trigger(Side::Right, value)),
                (_, 0.5..) => send(PadEvent::Down(button)),
                _ => send(PadEvent::Up(button)),
            }
        }
        for (index, side) in SIDES.into_iter().enumerate() {
            if now.sticks[index] != before.sticks[index] {
                send(PadEvent::Stick(side, now.sticks[index]));
            }
        }
    }
}
