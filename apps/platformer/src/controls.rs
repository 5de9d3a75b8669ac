//! What keys, pads and fingers do.

use evenstep::input::{Binding, Bindings, PadButton, Side, TouchArea};
use evenstep::prelude::*;

pub(crate) const LEFT: &str = "left";
pub(crate) const RIGHT: &str = "right";
pub(crate) const JUMP: &str = "jump";
pub(crate) const DROP: &str = "drop";
pub(crate) const PAUSE: &str = "pause";

const KEYS: [&str; 4] = [LEFT, RIGHT, JUMP, DROP];
/// A thumb that runs strays upwards, so that way does not jump.
const STICK: [&str; 4] = [LEFT, RIGHT, "up", DROP];

pub(crate) fn bindings() -> Bindings {
    let button = |x, y, radius| Binding::TouchButton(TouchArea::new(vec2(x, y), radius));
    Bindings::new()
        .with_keys(KEYS, [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown])
        .with_keys(KEYS, [Key::KeyA, Key::KeyD, Key::KeyW, Key::KeyS])
        .with_stick(STICK, Side::Left)
        .with_dpad(STICK)
        .with_touch_stick(STICK, TouchArea::new(vec2(100.0, 400.0), 75.0))
        .with(JUMP, Key::Space)
        .with(JUMP, PadButton::South)
        .with(JUMP, button(710.0, 405.0, 65.0))
        .with(PAUSE, PadButton::Start)
        .with(PAUSE, button(745.0, 55.0, 42.0))
}
