//! Why a map cannot be read, or lacks what was asked of it.

use std::fmt::{self, Display};

/// Why a map cannot be read, or lacks what was asked of it. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl Error {
    /// An error with this text, for code that checks a map against rules of its own.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string() }
    }

    /// Puts a file or a line before the text.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error with a formatted text.
macro_rules! fail {
    ($($text:tt)*) => {
        return Err($crate::Error::new(format_args!($($text)*)))
    };
}
pub(crate) use fail;

/// The first few names, quoted, for a message that says what there is instead.
pub(crate) fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    const MOST: usize = 12;
    let mut quoted: Vec<_> = names.take(MOST + 1).map(|name| format!("{name:?}")).collect();
    if let Some(extra) = quoted.get_mut(MOST) {
        *extra = "...".into();
    }
    if quoted.is_empty() { "none".into() } else { quoted.join(", ") }
}
