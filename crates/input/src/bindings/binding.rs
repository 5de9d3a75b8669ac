use super::TouchArea;
use crate::{
    Input, Key, KeyLabels, MouseButton, Pad, PadButton, Side, axis, pad::Tilt, script::BUTTONS,
};

/// One of the four ways to push a stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Towards negative x.
    Left,
    /// Towards positive x.
    Right,
    /// Towards negative y.
    Up,
    /// Towards positive y.
    Down,
}

impl Direction {
    pub(super) const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];
    /// Each with its word in a file.
    pub(super) const NAMED: [(&str, Direction); 4] =
        [("left", Self::Left), ("right", Self::Right), ("up", Self::Up), ("down", Self::Down)];

    pub(super) fn name(self) -> &'static str {
        Direction::NAMED[self as usize].0
    }

    /// How far a stick is pushed this way, in steps; 0 if it is pushed the other way.
    pub(super) fn part_of(self, [x, y]: Tilt) -> i16 {
        [-x, x, -y, y][self as usize].max(0)
    }
}

/// Something that drives an action. A [`Key`], a [`MouseButton`] or a [`PadButton`] converts to one.
///
/// An analog source is held from 0.5, and until it falls below 0.45.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Binding {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of the player's pad. That of a trigger gives the trigger's analog value.
    Pad(PadButton),
    /// One direction of a stick of the player's pad.
    Stick(Side, Direction),
    /// A disc on the screen, held while a finger is in it.
    TouchButton(TouchArea),
    /// One direction of a stick on the screen, which follows the finger that came down on it.
    TouchStick(TouchArea, Direction),
}

/// A player changes the bindings of one of these at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Device {
    KeyboardAndMouse,
    Pad,
    Touch,
}

impl Binding {
    /// What the player has pressed, or tilted past half way, since the edges were cleared: for a
    /// menu that waits for a new binding. Touches are not among the answers.
    ///
    /// ```
    /// use evenstep_input::{Binding, Event, Input, Key};
    ///
    /// let mut input = Input::default();
    /// input.apply(&Event::KeyDown(Key::KeyZ));
    /// assert_eq!(Binding::pressed_in(&input), Some(Key::KeyZ.into()));
    /// ```
    pub fn pressed_in(input: &Input) -> Option<Binding> {
        let keys = input.pressed_keys().map(Binding::Key);
        let mouse = BUTTONS.into_iter().filter(|&(_, button)| input.button_pressed(button));
        let mouse = mouse.map(|(_, button)| Binding::Mouse(button));
        let buttons = input.pads().flat_map(Pad::pressed_buttons).map(Binding::Pad);
        let sticks = input.pads().flat_map(|pad| Side::BOTH.map(|side| new_tilt(pad, side)));
        keys.chain(mouse).chain(buttons).chain(sticks.flatten()).next()
    }

    /// Words for a menu, such as `"W"`, `"Right mouse"`, `"Pad South"` or `"Left stick up"`.
    pub fn label(self, labels: &KeyLabels) -> String {
        match self {
            Binding::Key(key) => labels.get(key).to_owned(),
            Binding::Mouse(button) => format!("{button:?} mouse"),
            Binding::Pad(button) => pad_label(button),
            Binding::Stick(side, direction) => format!("{side:?} stick {}", direction.name()),
            Binding::TouchButton(_) => "Touch button".to_owned(),
            Binding::TouchStick(_, direction) => format!("Touch stick {}", direction.name()),
        }
    }

    pub(super) fn device(self) -> Device {
        match self {
            Binding::Key(_) | Binding::Mouse(_) => Device::KeyboardAndMouse,
            Binding::Pad(_) | Binding::Stick(..) => Device::Pad,
            Binding::TouchButton(_) | Binding::TouchStick(..) => Device::Touch,
        }
    }

    /// The error is the rule that it breaks.
    pub(super) fn check(self) -> Result<(), String> {
        match self {
            Binding::TouchButton(area) | Binding::TouchStick(area, _) => area.check(),
            _ => Ok(()),
        }
    }
}

/// The stick's main direction, if it has just passed half way.
fn new_tilt(pad: &Pad, side: Side) -> Option<Binding> {
    let (now, before) = (pad.sticks[side as usize], pad.previous_sticks[side as usize]);
    let direction = Direction::ALL.into_iter().max_by_key(|direction| direction.part_of(now))?;
    let is_new = direction.part_of(now) >= axis::HALF && direction.part_of(before) < axis::HALF;
    is_new.then_some(Binding::Stick(side, direction))
}

fn pad_label(button: PadButton) -> String {
    let label = match button {
        PadButton::LeftShoulder => "Left shoulder",
        PadButton::RightShoulder => "Right shoulder",
        PadButton::LeftTrigger => "Left trigger",
        PadButton::RightTrigger => "Right trigger",
        PadButton::LeftThumb => "Left stick press",
        PadButton::RightThumb => "Right stick press",
        PadButton::DPadUp => "D-pad up",
        PadButton::DPadDown => "D-pad down",
        PadButton::DPadLeft => "D-pad left",
        PadButton::DPadRight => "D-pad right",
        _ => return format!("Pad {button}"),
    };
    label.to_owned()
}

impl From<Key> for Binding {
    fn from(key: Key) -> Binding {
        Binding::Key(key)
    }
}

impl From<MouseButton> for Binding {
    fn from(button: MouseButton) -> Binding {
        Binding::Mouse(button)
    }
}

impl From<PadButton> for Binding {
    fn from(button: PadButton) -> Binding {
        Binding::Pad(button)
    }
}
