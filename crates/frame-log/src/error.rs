//! Why a log was refused.

use std::fmt;

/// How much of a file's own text a message repeats.
const SHOWN_CHARS: usize = 40;

/// Why a log was refused. It displays as the line, if one is at fault, and the cause, and reads
/// well after the file's name and a colon.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    line: Option<u64>,
    cause: String,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.cause),
            None => formatter.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// The start of a file's text, with nothing in it that a terminal would act on.
pub(crate) fn shown(text: &str) -> String {
    text.chars().take(SHOWN_CHARS).collect::<String>().escape_debug().to_string()
}
