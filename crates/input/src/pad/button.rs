use std::{fmt, str::FromStr};

use super::Side;
use crate::{Error, suggest};

macro_rules! pad_buttons {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A button of a gamepad, named for its place, in the order of the W3C standard gamepad.
        ///
        /// ```
        /// use evenstep_input::PadButton;
        ///
        /// assert_eq!("dpadleft".parse(), Ok(PadButton::DPadLeft));
        /// assert_eq!(PadButton::ALL[0].name(), "South");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum PadButton {
            $($(#[$doc])* $name,)*
        }

        impl PadButton {
            /// Every button. Its index is its number on the W3C standard gamepad, and in a snapshot.
            pub const ALL: &[PadButton] = &[$(PadButton::$name),*];

            /// Its name in a script, such as `"South"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(PadButton::$name => stringify!($name),)*
                }
            }
        }
    };
}

pad_buttons! {
    /// The bottom face button: A on an Xbox pad, cross on a PlayStation's.
    South,
    /// The right face button: B, or circle.
    East,
    /// The left face button: X, or square.
    West,
    /// The top face button: Y, or triangle.
    North,
    /// LB, or L1.
    LeftShoulder,
    /// RB, or R1.
    RightShoulder,
    /// LT, or L2, pulled at least half way.
    LeftTrigger,
    /// RT, or R2, pulled at least half way.
    RightTrigger,
    /// The left button in the middle: Back, View or Share.
    Select,
    /// The right button in the middle: Start, Menu or Options.
    Start,
    /// The left stick, pushed in.
    LeftThumb,
    /// The right stick, pushed in.
    RightThumb,
    /// Up on the directional pad.
    DPadUp,
    /// Down on the directional pad.
    DPadDown,
    /// Left on the directional pad.
    DPadLeft,
    /// Right on the directional pad.
    DPadRight,
    /// The button with the maker's logo. The system often keeps it for itself.
    Mode,
}

/// What is printed on common pads. These are used only to suggest a button.
const ALIASES: [(&str, PadButton); 24] = [
    ("a", PadButton::South),
    ("b", PadButton::East),
    ("x", PadButton::West),
    ("y", PadButton::North),
    ("cross", PadButton::South),
    ("circle", PadButton::East),
    ("square", PadButton::West),
    ("triangle", PadButton::North),
    ("lb", PadButton::LeftShoulder),
    ("rb", PadButton::RightShoulder),
    ("lt", PadButton::LeftTrigger),
    ("rt", PadButton::RightTrigger),
    ("l1", PadButton::LeftShoulder),
    ("r1", PadButton::RightShoulder),
    ("l2", PadButton::LeftTrigger),
    ("r2", PadButton::RightTrigger),
    ("l3", PadButton::LeftThumb),
    ("r3", PadButton::RightThumb),
    ("back", PadButton::Select),
    ("guide", PadButton::Mode),
    ("up", PadButton::DPadUp),
    ("down", PadButton::DPadDown),
    ("left", PadButton::DPadLeft),
    ("right", PadButton::DPadRight),
];

impl PadButton {
    pub(crate) const TABLE_LEN: usize = PadButton::ALL.len();

    /// The side of the trigger that holds this button, if one does.
    pub(crate) fn trigger_side(self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| side.trigger_button() == self)
    }
}

impl fmt::Display for PadButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a button's name, in any letter case.
impl FromStr for PadButton {
    type Err = Error;

    fn from_str(name: &str) -> Result<PadButton, Error> {
        let buttons = || PadButton::ALL.iter().copied();
        buttons().find(|button| button.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = buttons().map(|button| (button.name(), button)).chain(ALIASES);
            let nearest = suggest::nearest(name, names).map_or(PadButton::South, |(_, it)| it);
            Error::UnknownPadButton { name: name.to_owned(), nearest }
        })
    }
}
