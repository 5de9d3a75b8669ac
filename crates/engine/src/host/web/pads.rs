//! Gamepads in a browser. It shows a pad to a page only once a button has been pressed.

use glam::vec2;
use web_sys::js_sys::{Array, Function, Object, Reflect};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{Gamepad, GamepadButton, Navigator};

use super::{Page, translate};
use crate::game::Rumble;
use crate::host::Driver;
use crate::host::display::pads::{PadState, PadSystem, Pads};

pub(super) fn open(driver: &mut Driver, page: &Page) -> Pads {
    Pads::new(System { navigator: page.window.navigator(), count: 0 }, driver)
}

/// A pad's ID is its place in the browser's list.
struct System {
    navigator: Navigator,
    /// The longest that the list has been.
    count: u32,
}

impl System {
    /// A page that may not use pads has none.
    fn list(&self) -> Array {
        self.navigator.get_gamepads().unwrap_or_default()
    }
}

impl PadSystem for System {
    fn poll(&mut self, tell: &mut dyn FnMut(usize, Option<PadState>)) {
        let list = self.list();
        self.count = self.count.max(list.length());
        for index in 0..self.count {
            let pad = list.get(index).dyn_into().ok().filter(Gamepad::connected);
            tell(index as usize, pad.as_ref().map(state));
        }
    }

    fn rumble(&mut self, id: usize, rumble: Rumble) {
        let motors = translate::property(&self.list().get(id as u32), "vibrationActuator");
        let play = motors.as_ref().and_then(|motors| translate::property(motors, "playEffect"));
        let Some((motors, Ok(play))) = motors.zip(play.map(JsValue::dyn_into::<Function>)) else {
            return;
        };
        let effect = Object::new();
        for (name, value) in [
            ("duration", rumble.duration.as_secs_f64() * 1e3),
            ("strongMagnitude", rumble.strong.into()),
            ("weakMagnitude", rumble.weak.into()),
        ] {
            Reflect::set(&effect, &name.into(), &value.into()).ok();
        }
        play.call2(&motors, &"dual-rumble".into(), &effect).ok();
    }
}

/// The standard layout is ours. A pad that the browser does not know is read as if it had it.
fn state(pad: &Gamepad) -> PadState {
    let (axes, mut state) = (pad.axes(), PadState::default());
    let axis = |index| axes.get(index).as_f64().unwrap_or(0.0) as f32;
    state.sticks = [vec2(axis(0), axis(1)), vec2(axis(2), axis(3))];
    for (value, button) in state.buttons.iter_mut().zip(pad.buttons()) {
        *value = button.unchecked_into::<GamepadButton>().value() as f32;
    }
    state
}
