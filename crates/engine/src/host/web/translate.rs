//! The DOM's input events, as ours.

use evenstep_input::{Event, Key, MouseButton, Vec2};
use glam::{DVec2, dvec2};
use web_sys::js_sys::{self, Reflect};
use web_sys::wasm_bindgen::JsValue;
use web_sys::{KeyboardEvent, PointerEvent, WheelEvent};

/// A notch in `wheelDeltaX` and `wheelDeltaY`. These are not standard, but the standard deltas are a
/// distance, which for one notch differs by browser, system and the user's settings.
const WHEEL_DELTA_PER_NOTCH: f64 = 120.0;
/// A touchpad has no notches, and browsers then make up those values from its pixels.
const WHEEL_DELTA_PER_PIXEL: f64 = 3.0;
/// The distance that counts as a notch, where none are reported.
const PIXELS_PER_NOTCH: f64 = 100.0;
const LINES_PER_NOTCH: f64 = 3.0;

/// By the DOM's number: each button, and its bit among those that are held.
const BUTTONS: [(MouseButton, u16); 5] = [
    (MouseButton::Left, 1),
    (MouseButton::Middle, 4),
    (MouseButton::Right, 2),
    (MouseButton::Back, 8),
    (MouseButton::Forward, 16),
];

pub(super) fn key(event: &KeyboardEvent) -> Option<Key> {
    let code = event.code();
    Key::ALL.iter().copied().find(|key| key.name() == code)
}

/// A repeat types but does not press.
pub(super) fn key_down(event: &KeyboardEvent) -> impl Iterator<Item = Event> {
    let press = key(event).filter(|_| !event.repeat());
    // A key that types nothing has a word here, such as `Enter` or `Dead`.
    let typed = event.key().parse().ok().filter(|_| !is_shortcut(event));
    press.map(Event::KeyDown).into_iter().chain(typed.map(Event::Text))
}

pub(super) fn key_up(event: &KeyboardEvent) -> Option<Event> {
    key(event).map(|key| match key {
        // macOS never reports the release of a key that came up while Command was down.
        Key::MetaLeft | Key::MetaRight => Event::FocusLost,
        _ => Event::KeyUp(key),
    })
}

/// Windows reports AltGr, which types, as Control and Alt.
fn is_command(event: &KeyboardEvent) -> bool {
    (event.ctrl_key() || event.meta_key()) && !event.get_modifier_state("AltGraph")
}

/// Whether the modifiers keep a key from typing. Apple's Alt is Option, which types.
fn is_shortcut(event: &KeyboardEvent) -> bool {
    let is_alt = event.alt_key() && !event.get_modifier_state("AltGraph");
    is_command(event) || (is_alt && !is_apple())
}

fn is_apple() -> bool {
    let platform =
        property(&js_sys::global(), "navigator").and_then(|it| property(&it, "platform"));
    let platform = platform.and_then(|it| it.as_string()).unwrap_or_default();
    platform.starts_with("Mac") || platform.starts_with("iP")
}

/// For what web-sys lacks, or only some browsers have.
pub(super) fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok()
}

/// Whether the browser acts on this key too: its shortcuts, and a way to leave the canvas.
pub(super) fn is_for_browser(event: &KeyboardEvent) -> bool {
    let key = key(event);
    let leaves = key == Some(Key::Tab) && event.shift_key();
    leaves || is_command(event) || event.alt_key() || matches!(key, Some(Key::F5 | Key::F12))
}

/// Where in the browser's viewport the event was. web-sys would cut off the fractions.
pub(super) fn client_position(event: &PointerEvent) -> DVec2 {
    let read = |name| property(event, name)?.as_f64();
    dvec2(read("clientX").unwrap_or(f64::NAN), read("clientY").unwrap_or(f64::NAN))
}

/// A pen counts as the mouse.
pub(super) fn pointer(event: &PointerEvent, position: Vec2) -> impl Iterator<Item = Event> {
    let id = event.pointer_id().cast_unsigned().into();
    let events = match (event.pointer_type() == "touch", event.type_().as_str()) {
        (true, "pointerdown") => [Some(Event::TouchStart { id, position }), None],
        (true, "pointermove") => [Some(Event::TouchMove { id, position }), None],
        (true, "pointerup") => [Some(Event::TouchEnd { id, position }), None],
        (true, "pointercancel") => [Some(Event::TouchCancel { id }), None],
        (true, _) => [None, None],
        (false, "pointerleave") => [Some(Event::PointerLeave), None],
        (false, "pointercancel") => [Some(Event::FocusLost), None],
        (false, _) => [Some(Event::PointerMove(position)), button_change(event)],
    };
    events.into_iter().flatten()
}

/// While one button is held, the others' changes come as moves.
fn button_change(event: &PointerEvent) -> Option<Event> {
    let &(button, bit) = BUTTONS.get(usize::try_from(event.button()).ok()?)?;
    Some(if event.buttons() & bit == 0 {
        Event::ButtonUp(button)
    } else {
        Event::ButtonDown(button)
    })
}

pub(super) fn wheel(event: &WheelEvent) -> Event {
    let mode = event.delta_mode();
    let axis = |delta, name| {
        notches(mode, delta, property(event, name).and_then(|it| it.as_f64()).unwrap_or(0.0))
    };
    let by = dvec2(axis(event.delta_x(), "wheelDeltaX"), axis(event.delta_y(), "wheelDeltaY"));
    Event::Wheel(by.as_vec2())
}

/// `wheel_delta` is a whole number, with the opposite sign to `delta`, or 0 if there is none.
fn notches(mode: u32, delta: f64, wheel_delta: f64) -> f64 {
    let is_touchpad = mode == WheelEvent::DOM_DELTA_PIXEL
        && (wheel_delta + WHEEL_DELTA_PER_PIXEL * delta).abs() <= 1.0;
    match mode {
        _ if wheel_delta * delta < 0.0 && !is_touchpad => -wheel_delta / WHEEL_DELTA_PER_NOTCH,
        WheelEvent::DOM_DELTA_PIXEL => delta / PIXELS_PER_NOTCH,
        WheelEvent::DOM_DELTA_LINE => delta / LINES_PER_NOTCH,
        _ => delta,
    }
}
