use glam::Vec2;

use super::PadButton;

/// One of a pad's two sticks, or of its two triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// Under the left hand.
    Left,
    /// Under the right hand.
    Right,
}

impl Side {
    pub(crate) const BOTH: [Side; 2] = [Side::Left, Side::Right];
    /// Each with its word in a file.
    pub(crate) const NAMED: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];

    pub(crate) fn name(self) -> &'static str {
        Side::NAMED[self as usize].0
    }

    pub(crate) fn trigger_button(self) -> PadButton {
        match self {
            Side::Left => PadButton::LeftTrigger,
            Side::Right => PadButton::RightTrigger,
        }
    }
}

/// One thing that happened to a gamepad. Any but `Disconnected` also connects it.
///
/// Axes are clamped to their range, and rounded to steps of 1/256.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PadEvent {
    /// It was plugged in.
    Connected,
    /// It was unplugged. Its buttons are released, and its axes centred.
    Disconnected,
    /// A button went down. That of a trigger sets the trigger to 1.
    Down(PadButton),
    /// A button came up. That of a trigger sets the trigger to 0.
    Up(PadButton),
    /// A stick moved to here: x and y from -1 to 1, and y points down.
    Stick(Side, Vec2),
    /// A trigger moved to here, from 0 to 1. From 0.5 it holds its button.
    Trigger(Side, f32),
}

impl PadEvent {
    pub(crate) fn is_finite(self) -> bool {
        match self {
            PadEvent::Stick(_, tilt) => tilt.is_finite(),
            PadEvent::Trigger(_, pull) => pull.is_finite(),
            _ => true,
        }
    }
}
