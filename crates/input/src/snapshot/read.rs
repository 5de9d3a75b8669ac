use arrayvec::ArrayString;
use glam::Vec2;

use super::tag;
use crate::{
    ActionId, ActionState, Click, Input, Key, Pad, Pointer, Side, Touch, action::MAX_AGE, axis,
    button_state::ButtonState, varint,
};

/// The error is the rule that the bytes break.
type ReadResult<T> = Result<T, &'static str>;

pub(super) fn input(bytes: &[u8]) -> ReadResult<Input> {
    let mut input = Input::default();
    let mut rest = SnapshotReader(bytes);
    let mut last_tag = 0;
    while !rest.is_empty() {
        let [tag] = rest.array()?;
        if tag <= last_tag {
            return Err("its sections are out of order");
        }
        last_tag = tag;
        let mut body = rest.prefixed()?;
        section(&mut input, tag, &mut body)?;
        if !body.is_empty() {
            return Err("a section is longer than its contents");
        }
    }
    Ok(input)
}

fn section(input: &mut Input, tag: u8, body: &mut SnapshotReader) -> ReadResult<()> {
    match tag {
        tag::KEYS => body.button_states(&mut input.keys, |code| Key::from_code(code).is_some())?,
        tag::BUTTONS => body.button_states(&mut input.buttons, |_| true)?,
        tag::MOUSE => {
            input.mouse = Some(body.point()?);
            input.pointer.position = input.mouse;
        }
        tag::WHEEL => input.wheel = body.point()?,
        tag::TEXT => {
            let text = str::from_utf8(body.rest()).map_err(|_| "its text is not UTF-8")?;
            input.text = ArrayString::from(text).map_err(|_| "its text is too long")?;
        }
        tag::TOUCHES => {
            while !body.is_empty() {
                input.touches.0.try_push(body.touch()?).map_err(|_| "it has too many touches")?;
            }
        }
        tag::POINTER => input.pointer = body.pointer()?,
        tag::PADS => pads(input, body)?,
        tag::ACTIONS => actions(input, body)?,
        tag::MESSAGES => {
            while !body.is_empty() {
                input.push_message(body.prefixed()?.rest());
            }
        }
        _from_a_later_version => _ = body.rest(),
    }
    Ok(())
}

fn pads(input: &mut Input, body: &mut SnapshotReader) -> ReadResult<()> {
    let mut last_number = None;
    while !body.is_empty() {
        let pad = body.pad()?;
        if last_number.replace(pad.number) >= Some(pad.number) {
            return Err("its pads are out of order");
        }
        if usize::from(pad.number) < Input::MAX_PADS && !pad.is_idle() {
            input.pads.0.push(pad);
        }
    }
    Ok(())
}

fn check_pad(pad: &Pad) -> ReadResult<()> {
    let agrees = |side: Side| {
        let pull = pad.triggers[side as usize];
        pull >= 0 && pad.held(side.trigger_button()) == (pull >= axis::HALF)
    };
    let is_at_rest = pad.sticks == [[0; 2]; 2]
        && pad.triggers == [0; 2]
        && !pad.buttons.iter().any(|button| button.held);
    if !Side::BOTH.into_iter().all(agrees) {
        Err("a trigger is negative, or disagrees with its button")
    } else if !pad.is_connected() && !is_at_rest {
        Err("a pad that is not connected is not at rest")
    } else {
        Ok(())
    }
}

fn actions(input: &mut Input, body: &mut SnapshotReader) -> ReadResult<()> {
    let mut last_id = None;
    while !body.is_empty() {
        let (id, state) = body.action()?;
        if last_id.replace(id) >= Some(id) {
            return Err("its actions are out of order");
        }
        if usize::from(id.player) < Input::MAX_PADS && !state.is_idle() {
            input.actions.0.try_push((id, state)).map_err(|_| "it has too many actions")?;
        }
    }
    Ok(())
}

struct SnapshotReader<'a>(&'a [u8]);

impl<'a> SnapshotReader<'a> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    /// Takes a length, and then that many bytes.
    fn prefixed(&mut self) -> ReadResult<SnapshotReader<'a>> {
        varint::read_prefixed(&mut self.0).map(SnapshotReader)
    }

    fn array<const N: usize>(&mut self) -> ReadResult<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or(varint::TRUNCATED)?;
        self.0 = rest;
        Ok(*array)
    }

    fn varint(&mut self) -> ReadResult<u64> {
        varint::read(&mut self.0)
    }

    fn flags(&mut self) -> ReadResult<[bool; 3]> {
        match self.array()? {
            [bits @ 0..8] => Ok([bits & 1 != 0, bits & 2 != 0, bits & 4 != 0]),
            _ => Err("an unknown flag is set"),
        }
    }

    fn point(&mut self) -> ReadResult<Vec2> {
        let point = Vec2::new(f32::from_le_bytes(self.array()?), f32::from_le_bytes(self.array()?));
        point.is_finite().then_some(point).ok_or("a position is not finite")
    }

    fn button_state(&mut self) -> ReadResult<ButtonState> {
        match self.array()? {
            [held @ (0 | 1), presses, releases] => {
                Ok(ButtonState { held: held == 1, presses, releases })
            }
            _ => Err("a key or button is neither up nor down"),
        }
    }

    fn button_states(
        &mut self,
        slots: &mut [ButtonState],
        known: impl Fn(u16) -> bool,
    ) -> ReadResult<()> {
        let mut last_code = None;
        while !self.is_empty() {
            let code = u16::try_from(self.varint()?).map_err(|_| "a code is too large")?;
            if last_code.replace(code) >= Some(code) {
                return Err("its keys or buttons are out of order");
            }
            let state = self.button_state()?;
            if let Some(slot) = slots.get_mut(usize::from(code)).filter(|_| known(code)) {
                *slot = state;
            }
        }
        Ok(())
    }

    fn touch(&mut self) -> ReadResult<Touch> {
        let id = self.varint()?;
        let [pressed, released, cancelled] = self.flags()?;
        let (position, pressed_at) = (self.point()?, self.point()?);
        Ok(Touch { id, position, pressed_at, pressed, released, cancelled })
    }

    fn axis(&mut self) -> ReadResult<i16> {
        let steps = i16::from_le_bytes(self.array()?);
        (-axis::FULL..=axis::FULL)
            .contains(&steps)
            .then_some(steps)
            .ok_or("an axis is out of range")
    }

    fn pad(&mut self) -> ReadResult<Pad> {
        let [number] = self.array()?;
        let mut pad = Pad { connection: self.button_state()?, ..Pad::idle(number) };
        let groups = [
            pad.sticks.as_flattened_mut(),
            pad.previous_sticks.as_flattened_mut(),
            &mut pad.triggers,
        ];
        for (axes, _) in groups.into_iter().zip(self.flags()?).filter(|&(_, is_used)| is_used) {
            for steps in axes {
                *steps = self.axis()?;
            }
        }
        self.prefixed()?.button_states(&mut pad.buttons, |_| true)?;
        check_pad(&pad)?;
        Ok(pad)
    }

    fn action(&mut self) -> ReadResult<(ActionId, ActionState)> {
        let [player] = self.array()?;
        let id = ActionId { player, hash: u32::from_le_bytes(self.array()?) };
        let [held, released, has_age] = self.flags()?;
        let age = has_age.then(|| self.array().map(u8::from_le_bytes)).transpose()?;
        let value = self.axis()?;
        let analog_held = u16::try_from(self.varint()?).map_err(|_| "an unknown flag is set")?;
        if value < 0 || age > Some(MAX_AGE) {
            return Err("an action's value or age is out of range");
        }
        Ok((id, ActionState { held, released, age, value, analog_held }))
    }

    fn pointer(&mut self) -> ReadResult<Pointer> {
        let state = self.button_state()?;
        let [has_finger, has_position, has_pressed_at] = self.flags()?;
        let mut pointer = Pointer {
            state,
            finger: has_finger.then(|| self.varint()).transpose()?,
            position: has_position.then(|| self.point()).transpose()?,
            pressed_at: has_pressed_at.then(|| self.point()).transpose()?,
            ..Pointer::default()
        };
        while !self.is_empty() {
            let click = Click { pressed_at: self.point()?, released_at: self.point()? };
            pointer.clicks.try_push(click).map_err(|_| "it has too many clicks")?;
        }
        Ok(pointer)
    }
}
