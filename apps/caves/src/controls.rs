//! What keys, pads and fingers do.

use evenstep::input::{Binding, Bindings, PadButton, Side, TouchArea};
use evenstep::prelude::*;

pub(crate) const LEFT: &str = "left";
pub(crate) const RIGHT: &str = "right";
pub(crate) const DROP: &str = "drop";
pub(crate) const JUMP: &str = "jump";
pub(crate) const REWIND: &str = "rewind";
pub(crate) const PAUSE: &str = "pause";

pub(crate) fn bindings() -> Bindings {
    let button = |x, y, radius| Binding::TouchButton(TouchArea::new(vec2(x, y), radius));
    let ways = [LEFT, RIGHT, "up", DROP];
    Bindings::new()
        .with_keys(ways, [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown])
        .with_keys(ways, [Key::KeyA, Key::KeyD, Key::KeyW, Key::KeyS])
        .with_dpad(ways)
        .with_stick(ways, Side::Left)
        .with_touch_stick(ways, TouchArea::new(vec2(38.0, 144.0), 26.0))
        .with(JUMP, Key::Space)
        .with(JUMP, PadButton::South)
        .with(JUMP, button(290.0, 152.0, 22.0))
        .with(REWIND, Key::KeyR)
        .with(REWIND, PadButton::West)
        .with(REWIND, button(294.0, 104.0, 18.0))
        .with(PAUSE, Key::Escape)
        .with(PAUSE, PadButton::Start)
        .with(PAUSE, button(302.0, 17.0, 13.0))
}
