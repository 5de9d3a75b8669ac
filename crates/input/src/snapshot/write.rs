use glam::Vec2;

use super::{MORE, tag};
use crate::{Input, Pointer, switch::Switch};

pub(super) fn input(input: &Input, out: &mut Vec<u8>) {
    section(out, tag::KEYS, |out| switches(out, &input.keys));
    section(out, tag::BUTTONS, |out| switches(out, &input.buttons));
    section(out, tag::MOUSE, |out| points(out, input.mouse));
    section(out, tag::WHEEL, |out| points(out, Some(input.wheel).filter(|&w| w != Vec2::ZERO)));
    section(out, tag::TEXT, |out| out.extend(input.text.as_bytes()));
    section(out, tag::TOUCHES, |out| {
        for touch in input.touches() {
            varint(out, touch.id);
            flags(out, [touch.pressed, touch.released, touch.cancelled]);
            points(out, [touch.position, touch.pressed_at]);
        }
    });
    // A pointer that only hovers with the mouse goes without saying.
    if input.pointer != (Pointer { position: input.mouse, ..Pointer::default() }) {
        section(out, tag::POINTER, |out| pointer(out, &input.pointer));
    }
}

/// Writes the tag, the length and the body, or nothing if the body is empty.
fn section(out: &mut Vec<u8>, tag: u8, body: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    body(out);
    let length = out.len() - start;
    if length > 0 {
        // The length is known only now, so the header goes last and is turned to the front.
        out.push(tag);
        varint(out, length as u64);
        out[start..].rotate_left(length);
    }
}

fn pointer(out: &mut Vec<u8>, pointer: &Pointer) {
    let Pointer { finger, position, pressed_at, .. } = *pointer;
    switch(out, pointer.switch);
    flags(out, [finger.is_some(), position.is_some(), pressed_at.is_some()]);
    if let Some(id) = finger {
        varint(out, id);
    }
    points(out, position.into_iter().chain(pressed_at));
    points(out, pointer.clicks.iter().flat_map(|click| [click.pressed_at, click.released_at]));
}

fn switches(out: &mut Vec<u8>, switches: &[Switch]) {
    for (code, &state) in switches.iter().enumerate().filter(|(_, state)| !state.is_idle()) {
        varint(out, code as u64);
        switch(out, state);
    }
}

fn switch(out: &mut Vec<u8>, switch: Switch) {
    out.extend([switch.held.into(), switch.presses, switch.releases]);
}

fn flags(out: &mut Vec<u8>, [first, second, third]: [bool; 3]) {
    out.push(u8::from(first) | u8::from(second) << 1 | u8::from(third) << 2);
}

fn points(out: &mut Vec<u8>, points: impl IntoIterator<Item = Vec2>) {
    for point in points {
        out.extend(point.x.to_le_bytes());
        out.extend(point.y.to_le_bytes());
    }
}

fn varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= u64::from(MORE) {
        out.push(value as u8 | MORE);
        value >>= 7;
    }
    out.push(value as u8);
}
