//! What sets the pace of frames.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// What sets the pace of frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pacing {
    /// The display's refreshes.
    Display,
    /// A timer, which knows nothing of the display.
    Timer,
}

/// The name in lower case.
impl fmt::Display for Pacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Display => "display",
            Self::Timer => "timer",
        })
    }
}

impl FromStr for Pacing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "display" => Ok(Self::Display),
            "timer" => Ok(Self::Timer),
            _ => Err(Error::invalid("pacing", text, "display or timer")),
        }
    }
}
