//! The user's keyboard layout, for key labels. Chromium tells it to secure pages that are not in
//! another site's frame. Elsewhere it is learnt from presses.

use std::cell::Cell;

use evenstep_input::{Key, KeyLabels};
use web_sys::js_sys::{Function, Promise};
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{KeyboardEvent, Window};

use super::translate::{self, property};

/// With one of these, a key may type something other than its label.
const MODIFIERS: [&str; 6] = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"];

/// Asks the browser for the layout. `receive` is called later, or never if it does not tell.
pub(super) fn request(window: &Window, receive: impl FnOnce(KeyLabels) + 'static) -> Option<()> {
    let keyboard = property(&property(window, "navigator")?, "keyboard")?;
    let promise: Promise =
        method(&keyboard, "getLayoutMap")?.call0(&keyboard).ok()?.dyn_into().ok()?;
    // One callback takes the map or the refusal, so that it is always called, and thereby freed.
    let settled = Closure::once_into_js(move |outcome| labels(&outcome).map(receive).is_some());
    method(&promise, "then")?.call2(&promise, &settled, &settled).ok().map(drop)
}

fn method(object: &JsValue, name: &str) -> Option<Function> {
    property(object, name)?.dyn_into().ok()
}

/// Reads a `KeyboardLayoutMap`.
fn labels(map: &JsValue) -> Option<KeyLabels> {
    let get = method(map, "get")?;
    let entry = |&key: &Key| {
        Some((key, get.call1(map, &key.name().into()).ok()?.as_string()?.parse().ok()?))
    };
    let labels: KeyLabels = Key::ALL.iter().filter_map(entry).collect();
    // A browser that hides the layout may give an empty map.
    (labels != KeyLabels::new()).then_some(labels)
}

/// What is known of the layout.
#[derive(Default)]
pub(super) struct Layout {
    /// Whether the browser has told it.
    pub(super) is_told: Cell<bool>,
    /// The press after a dead key has that key's accent.
    follows_dead_key: Cell<bool>,
}

impl Layout {
    /// The key and its character, if this press shows what it types by itself.
    pub(super) fn plain_press(&self, event: &KeyboardEvent) -> Option<(Key, char)> {
        let typed = event.key();
        if typed == "Dead" {
            self.follows_dead_key.set(true);
        }
        let character = typed.parse().ok()?;
        let is_accented = self.follows_dead_key.take() || event.is_composing();
        let is_modified = MODIFIERS.iter().any(|name| event.get_modifier_state(name));
        translate::key(event).filter(|_| !is_accented && !is_modified).zip(Some(character))
    }
}
