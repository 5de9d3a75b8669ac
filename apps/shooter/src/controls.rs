//! What keys, pads and fingers do.

use evenstep::input::{Binding, Bindings, PadButton, Side, TouchArea};
use evenstep::prelude::*;

pub(crate) const FIRE: &str = "fire";
pub(crate) const PAUSE: &str = "pause";
const STEER: [&str; 4] = ["left", "right", "up", "down"];

/// A page is left by its links, so there Escape pauses, and a key that is further away ends the run.
const IS_ON_PAGE: bool = cfg!(target_family = "wasm");
pub(crate) const QUIT: Key = if IS_ON_PAGE { Key::F10 } else { Key::Escape };

/// The keys, buttons and touch controls of each action.
pub fn bindings() -> Bindings {
    let button = |x, y, radius| Binding::TouchButton(TouchArea::new(vec2(x, y), radius));
    let bindings = Bindings::new()
        .with_stick(STEER, Side::Left)
        .with_dpad(STEER)
        .with_touch_stick(STEER, TouchArea::new(vec2(130.0, 410.0), 85.0))
        .with(FIRE, Key::Space)
        .with(FIRE, Key::Enter)
        .with(FIRE, PadButton::South)
        .with(FIRE, PadButton::RightTrigger)
        .with(FIRE, button(840.0, 420.0, 75.0))
        .with(PAUSE, PadButton::Start)
        .with(PAUSE, button(900.0, 105.0, 42.0));
    if IS_ON_PAGE { bindings.with(PAUSE, Key::Escape) } else { bindings }
}

/// Where the ship should go, with a length of at most 1.
pub(crate) fn steering(input: &Input) -> Vec2 {
    // The two sets of keys add up, as no action's bindings do. Recordings depend on that.
    let across = input.axis(Key::ArrowLeft, Key::ArrowRight) + input.axis(Key::KeyA, Key::KeyD);
    let down = input.axis(Key::ArrowUp, Key::ArrowDown) + input.axis(Key::KeyW, Key::KeyS);
    vec2(across, down).normalize_or(input.action_vector(STEER))
}

/// Whether the player wants to take off. A tap anywhere will do, but a click never did, and recordings
/// depend on that.
pub(crate) fn starts(input: &Input) -> bool {
    input.action(FIRE).pressed() || input.touches().iter().any(|touch| touch.pressed())
}
