use glam::Vec2;

use super::tag;
use crate::{ActionId, ActionState, Input, Pad, Pointer, button_state::ButtonState, varint};

pub(super) fn input(input: &Input, out: &mut Vec<u8>) {
    section(out, tag::KEYS, |out| button_states(out, &input.keys));
    section(out, tag::BUTTONS, |out| button_states(out, &input.buttons));
    section(out, tag::MOUSE, |out| points(out, input.mouse));
    section(out, tag::WHEEL, |out| points(out, Some(input.wheel).filter(|&w| w != Vec2::ZERO)));
    section(out, tag::TEXT, |out| out.extend(input.text.as_bytes()));
    section(out, tag::TOUCHES, |out| {
        for touch in input.touches() {
            varint::write(out, touch.id);
            flags(out, [touch.pressed, touch.released, touch.cancelled]);
            points(out, [touch.position, touch.pressed_at]);
        }
    });
    // A pointer that only hovers with the mouse is implied by the mouse's section.
    if input.pointer != (Pointer { position: input.mouse, ..Pointer::default() }) {
        section(out, tag::POINTER, |out| pointer(out, &input.pointer));
    }
    section(out, tag::PADS, |out| input.pads.0.iter().for_each(|it| pad(out, it)));
    section(out, tag::ACTIONS, |out| input.actions.0.iter().for_each(|&it| action(out, it)));
    section(out, tag::MESSAGES, |out| out.extend_from_slice(&input.messages));
}

/// Writes the tag, the length and the body, or nothing if the body is empty.
fn section(out: &mut Vec<u8>, tag: u8, body: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    body(out);
    let length = out.len() - start;
    if length > 0 {
        // The length is known only now, so the header is appended and then rotated to the front.
        out.push(tag);
        varint::write(out, length as u64);
        out[start..].rotate_left(length);
    }
}

fn pointer(out: &mut Vec<u8>, pointer: &Pointer) {
    let Pointer { finger, position, pressed_at, .. } = *pointer;
    button_state(out, pointer.state);
    flags(out, [finger.is_some(), position.is_some(), pressed_at.is_some()]);
    if let Some(id) = finger {
        varint::write(out, id);
    }
    points(out, position.into_iter().chain(pressed_at));
    points(out, pointer.clicks.iter().flat_map(|click| [click.pressed_at, click.released_at]));
}

fn pad(out: &mut Vec<u8>, pad: &Pad) {
    out.push(pad.number);
    button_state(out, pad.connection);
    let groups = [pad.sticks.as_flattened(), pad.previous_sticks.as_flattened(), &pad.triggers];
    let is_used = |axes: &[i16]| axes.iter().any(|&steps| steps != 0);
    flags(out, groups.map(is_used));
    for axes in groups.into_iter().filter(|axes| is_used(axes)) {
        out.extend(axes.iter().flat_map(|steps| steps.to_le_bytes()));
    }
    let start = out.len();
    button_states(out, &pad.buttons);
    let length = out.len() - start;
    varint::write(out, length as u64);
    out[start..].rotate_left(length);
}

fn action(out: &mut Vec<u8>, (id, state): (ActionId, ActionState)) {
    out.push(id.player);
    out.extend(id.hash.to_le_bytes());
    flags(out, [state.held, state.released, state.age.is_some()]);
    out.extend(state.age);
    out.extend(state.value.to_le_bytes());
    varint::write(out, state.analog_held.into());
}

fn button_states(out: &mut Vec<u8>, states: &[ButtonState]) {
    for (code, &state) in states.iter().enumerate().filter(|(_, state)| !state.is_idle()) {
        varint::write(out, code as u64);
        button_state(out, state);
    }
}

fn button_state(out: &mut Vec<u8>, state: ButtonState) {
    out.extend([state.held.into(), state.presses, state.releases]);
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
