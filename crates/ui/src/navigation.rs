//! The keys and pad buttons that work a menu, as steps.

use std::time::Duration;

use evenstep_input::{Direction, Input, Key, PadButton, Side};
use evenstep_render::Vec2;

/// Not the game's actions, so that no rebinding can lock the player out of the menu that undoes it.
const DIRECTIONS: [(Direction, [Key; 2], PadButton); 4] = [
    (Direction::Up, [Key::ArrowUp, Key::KeyW], PadButton::DPadUp),
    (Direction::Down, [Key::ArrowDown, Key::KeyS], PadButton::DPadDown),
    (Direction::Left, [Key::ArrowLeft, Key::KeyA], PadButton::DPadLeft),
    (Direction::Right, [Key::ArrowRight, Key::KeyD], PadButton::DPadRight),
];
const ACCEPT: [Key; 3] = [Key::Enter, Key::NumpadEnter, Key::Space];

/// A held direction repeats as a keyboard's keys do, but slowly enough to stop on a row.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_PERIOD: Duration = Duration::from_millis(120);

/// A stick steps at the first tilt, and must come back to the second before it steps anew. The gap keeps
/// a trembling thumb from stepping twice.
const STICK_STEP: f32 = 0.5;
const STICK_REST: f32 = 0.3;

/// What the player asks of a menu in one update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    pub(crate) direction: Option<Direction>,
    pub(crate) accepts: bool,
    pub(crate) goes_back: bool,
    /// Where the pointer has moved to or come down.
    pub(crate) pointed_at: Option<Vec2>,
}

/// What is held as it starts does nothing until it is let go, so one press never works two menus.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Navigation {
    /// The direction that is held, and the time until it repeats.
    held: Option<(Direction, Duration)>,
    is_stick_at_rest: bool,
    pointer: Option<Vec2>,
}

impl Navigation {
    pub(crate) fn read(&mut self, input: &Input, dt: Duration) -> Steps {
        let on_pad = |button| input.pads().any(|pad| pad.pressed(button));
        let pointer = input.pointer();
        let before = std::mem::replace(&mut self.pointer, pointer.position());
        let has_moved = before.is_some_and(|before| Some(before) != self.pointer);
        Steps {
            direction: self.direction(input, dt),
            accepts: ACCEPT.iter().any(|&key| input.pressed(key)) || on_pad(PadButton::South),
            goes_back: input.pressed(Key::Escape)
                || on_pad(PadButton::East)
                || on_pad(PadButton::Start),
            pointed_at: match pointer.pressed_at() {
                Some(at) if pointer.pressed() => Some(at),
                _ => self.pointer.filter(|_| has_moved && !pointer.held()),
            },
        }
    }

    fn direction(&mut self, input: &Input, dt: Duration) -> Option<Direction> {
        let sticks = input.pads().map(|pad| pad.stick(Side::Left));
        let stick = sticks.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let lean = |direction| stick.dot(unit(direction));
        let steps = self.is_stick_at_rest && stick.length() >= STICK_STEP;
        self.is_stick_at_rest = !steps && (self.is_stick_at_rest || stick.length() < STICK_REST);

        for (direction, keys, button) in DIRECTIONS {
            if keys.iter().any(|&key| input.pressed(key))
                || input.pads().any(|pad| pad.pressed(button))
                || steps && lean(direction) == stick.abs().max_element()
            {
                self.held = Some((direction, REPEAT_DELAY));
                return Some(direction);
            }
        }
        let (held, wait) = self.held.take()?;
        let (_, keys, button) = DIRECTIONS.into_iter().find(|entry| entry.0 == held)?;
        if keys.iter().any(|&key| input.held(key))
            || input.pads().any(|pad| pad.held(button))
            || lean(held) >= STICK_REST
        {
            // At most one step an update, so that a stall does not run down the list.
            let is_due = wait <= dt;
            let next = if is_due { wait + REPEAT_PERIOD } else { wait };
            self.held = Some((held, next.checked_sub(dt).unwrap_or(REPEAT_PERIOD)));
            return is_due.then_some(held);
        }
        None
    }
}

pub(crate) fn unit(direction: Direction) -> Vec2 {
    match direction {
        Direction::Left => Vec2::NEG_X,
        Direction::Right => Vec2::X,
        Direction::Up => Vec2::NEG_Y,
        Direction::Down => Vec2::Y,
    }
}
