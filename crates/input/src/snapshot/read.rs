use arrayvec::ArrayString;
use glam::Vec2;

use super::{CONTINUATION_BIT, tag};
use crate::{Click, Input, Key, Pointer, Touch, button_state::ButtonState};

/// The error is the rule that the bytes break.
type ReadResult<T> = Result<T, &'static str>;

const TRUNCATED: &str = "a section is cut short";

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
        let length = rest.varint()?;
        let mut body = SnapshotReader(rest.take(length)?);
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
        _from_a_later_version => _ = body.rest(),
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

    fn take(&mut self, length: u64) -> ReadResult<&'a [u8]> {
        usize::try_from(length).ok().and_then(|n| self.0.split_off(..n)).ok_or(TRUNCATED)
    }

    fn array<const N: usize>(&mut self) -> ReadResult<[u8; N]> {
        self.take(N as u64)?.try_into().map_err(|_| TRUNCATED)
    }

    fn varint(&mut self) -> ReadResult<u64> {
        let mut value = 0_u128;
        for shift in (0..u64::BITS).step_by(7) {
            let [byte] = self.array()?;
            value |= u128::from(byte & !CONTINUATION_BIT) << shift;
            if byte & CONTINUATION_BIT == 0 {
                return value.try_into().map_err(|_| "a number is too large");
            }
        }
        Err("a number does not end")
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
