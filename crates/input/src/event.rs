use glam::Vec2;

use crate::{Key, PadEvent};

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button, whichever side the user has put it on.
    Left = 0,
    /// The button for context menus.
    Right = 1,
    /// The wheel, pushed in.
    Middle = 2,
    /// The side button that goes back in a browser.
    Back = 3,
    /// The side button that goes forward in a browser.
    Forward = 4,
}

impl MouseButton {
    /// One more than the highest number that a button has in a snapshot.
    pub(crate) const TABLE_LEN: usize = MouseButton::Forward as usize + 1;
}

/// One thing that the user did. Positions are logical pixels.
///
/// An event that holds a NaN or an infinity is ignored, except that a touch still ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down. A repeat of a held key changes nothing.
    KeyDown(Key),
    /// A key came up.
    KeyUp(Key),
    /// The mouse moved to here.
    PointerMove(Vec2),
    /// The mouse left the window. During a drag it keeps its position.
    PointerLeave,
    /// A mouse button went down.
    ButtonDown(MouseButton),
    /// A mouse button came up.
    ButtonUp(MouseButton),
    /// The wheel turned by this many notches; positive scrolls right and down.
    Wheel(Vec2),
    /// A character was typed. Control characters are ignored: use their keys.
    Text(char),
    /// A finger came down.
    TouchStart {
        /// Tells this finger from the others that are down.
        id: u64,
        /// Where it is.
        position: Vec2,
    },
    /// A finger moved.
    TouchMove {
        /// The id that it started with.
        id: u64,
        /// Where it is.
        position: Vec2,
    },
    /// A finger lifted.
    TouchEnd {
        /// The id that it started with.
        id: u64,
        /// Where it lifted.
        position: Vec2,
    },
    /// The system took a touch away, for a gesture of its own. It ends with no click.
    TouchCancel {
        /// The id that it started with.
        id: u64,
    },
    /// The window lost the keyboard. Every key, button and touch is released, with no click.
    /// Pads stay connected, with their axes centred.
    FocusLost,
    /// Something happened to a gamepad.
    Pad {
        /// Its number. Those from [`Input::MAX_PADS`](crate::Input::MAX_PADS) up are ignored.
        pad: u8,
        /// What happened.
        event: PadEvent,
    },
}
