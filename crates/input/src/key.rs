use std::{fmt, str::FromStr};

use crate::{Error, suggest};

macro_rules! keys {
    ($($name:ident = $code:literal,)*) => {
        /// A physical key, by its W3C `code` name.
        ///
        /// The name is that of the key in the same place on a US keyboard: `KeyW`, `KeyA`, `KeyS`
        /// and `KeyD` form a cross on every layout. For the characters typed, see
        /// [`Input::text`](crate::Input::text), and for what is printed on the key,
        /// [`KeyLabels`](crate::KeyLabels).
        ///
        /// ```
        /// use evenstep_input::Key;
        ///
        /// assert_eq!("arrowleft".parse(), Ok(Key::ArrowLeft));
        /// assert_eq!("w".parse::<Key>().unwrap().name(), "KeyW");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        #[repr(u16)]
        pub enum Key {
            $(#[doc = concat!("The key `", stringify!($name), "`.")] $name = $code,)*
        }

        impl Key {
            /// Every key, in order of [`code`](Self::code).
            pub const ALL: &[Key] = &[$(Key::$name),*];

            /// The W3C `code` name, such as `"KeyA"`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Key::$name => stringify!($name),)*
                }
            }

            /// The key with this [`code`](Self::code), if there is one.
            pub const fn from_code(code: u16) -> Option<Key> {
                match code {
                    $($code => Some(Key::$name),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    KeyA = 0x04, KeyB = 0x05, KeyC = 0x06, KeyD = 0x07, KeyE = 0x08, KeyF = 0x09, KeyG = 0x0A,
    KeyH = 0x0B, KeyI = 0x0C, KeyJ = 0x0D, KeyK = 0x0E, KeyL = 0x0F, KeyM = 0x10, KeyN = 0x11,
    KeyO = 0x12, KeyP = 0x13, KeyQ = 0x14, KeyR = 0x15, KeyS = 0x16, KeyT = 0x17, KeyU = 0x18,
    KeyV = 0x19, KeyW = 0x1A, KeyX = 0x1B, KeyY = 0x1C, KeyZ = 0x1D, Digit1 = 0x1E, Digit2 = 0x1F,
    Digit3 = 0x20, Digit4 = 0x21, Digit5 = 0x22, Digit6 = 0x23, Digit7 = 0x24, Digit8 = 0x25,
    Digit9 = 0x26, Digit0 = 0x27, Enter = 0x28, Escape = 0x29, Backspace = 0x2A, Tab = 0x2B,
    Space = 0x2C, Minus = 0x2D, Equal = 0x2E, BracketLeft = 0x2F, BracketRight = 0x30,
    Backslash = 0x31, Semicolon = 0x33, Quote = 0x34, Backquote = 0x35, Comma = 0x36, Period = 0x37,
    Slash = 0x38, CapsLock = 0x39, F1 = 0x3A, F2 = 0x3B, F3 = 0x3C, F4 = 0x3D, F5 = 0x3E, F6 = 0x3F,
    F7 = 0x40, F8 = 0x41, F9 = 0x42, F10 = 0x43, F11 = 0x44, F12 = 0x45, PrintScreen = 0x46,
    ScrollLock = 0x47, Pause = 0x48, Insert = 0x49, Home = 0x4A, PageUp = 0x4B, Delete = 0x4C,
    End = 0x4D, PageDown = 0x4E, ArrowRight = 0x4F, ArrowLeft = 0x50, ArrowDown = 0x51,
    ArrowUp = 0x52, NumLock = 0x53, NumpadDivide = 0x54, NumpadMultiply = 0x55,
    NumpadSubtract = 0x56, NumpadAdd = 0x57, NumpadEnter = 0x58, Numpad1 = 0x59, Numpad2 = 0x5A,
    Numpad3 = 0x5B, Numpad4 = 0x5C, Numpad5 = 0x5D, Numpad6 = 0x5E, Numpad7 = 0x5F, Numpad8 = 0x60,
    Numpad9 = 0x61, Numpad0 = 0x62, NumpadDecimal = 0x63, IntlBackslash = 0x64, ContextMenu = 0x65,
    NumpadEqual = 0x67, F13 = 0x68, F14 = 0x69, F15 = 0x6A, F16 = 0x6B, F17 = 0x6C, F18 = 0x6D,
    F19 = 0x6E, F20 = 0x6F, F21 = 0x70, F22 = 0x71, F23 = 0x72, F24 = 0x73, NumpadComma = 0x85,
    IntlRo = 0x87, KanaMode = 0x88, IntlYen = 0x89, Convert = 0x8A, NonConvert = 0x8B, Lang1 = 0x90,
    Lang2 = 0x91, ControlLeft = 0xE0, ShiftLeft = 0xE1, AltLeft = 0xE2, MetaLeft = 0xE3,
    ControlRight = 0xE4, ShiftRight = 0xE5, AltRight = 0xE6, MetaRight = 0xE7,
}

/// Common names that are nothing like the W3C ones. They are used only to suggest a key.
const ALIASES: [(&str, Key); 14] = [
    ("left", Key::ArrowLeft),
    ("right", Key::ArrowRight),
    ("up", Key::ArrowUp),
    ("down", Key::ArrowDown),
    ("leftarrow", Key::ArrowLeft),
    ("rightarrow", Key::ArrowRight),
    ("uparrow", Key::ArrowUp),
    ("downarrow", Key::ArrowDown),
    ("return", Key::Enter),
    ("ctrl", Key::ControlLeft),
    ("option", Key::AltLeft),
    ("cmd", Key::MetaLeft),
    ("super", Key::MetaLeft),
    ("win", Key::MetaLeft),
];

impl Key {
    /// One more than the highest code.
    pub(crate) const TABLE_LEN: usize = Key::ALL[Key::ALL.len() - 1] as usize + 1;

    /// A number for files, which never changes: the key's usage ID on the USB HID keyboard page.
    pub const fn code(self) -> u16 {
        self as u16
    }

    /// The letter or digit of a key that has one.
    fn short_name(self) -> Option<&'static str> {
        self.name().strip_prefix("Key").or(self.name().strip_prefix("Digit"))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a key's name, or a lone letter or digit, in any letter case.
impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Key, Error> {
        let matches_name = |known: &str| known.eq_ignore_ascii_case(name);
        let mut keys = Key::ALL.iter().copied();
        keys.find(|key| matches_name(key.name()) || key.short_name().is_some_and(matches_name))
            .ok_or_else(|| {
                let names = Key::ALL.iter().map(|&key| (key.name(), key)).chain(ALIASES);
                let nearest = suggest::nearest(name, names).map_or(Key::Space, |(_, key)| key);
                Error::UnknownKey { name: name.to_owned(), nearest }
            })
    }
}
