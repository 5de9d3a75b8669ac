//! Why a run could not start or did not end well.

use std::fmt::Display;
use std::path::Path;

/// Why a run could not start or did not end well. Its text names the cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kind of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or flag is out of range, or conflicts with another.
    Setting,
    /// A file cannot be read or created, or does not hold what it should.
    File,
    /// There is no display to open a window on, or this build has no window support.
    NoDisplay,
    /// The window system failed, or one of its libraries is missing.
    Window,
    /// The game could not be built, or called [`Control::fail`](crate::Control::fail).
    Game,
    /// A replay's checksum differs from the recorded one, or a self-check failed.
    Diverged,
    /// Writing failed during the run, for instance on a full disk.
    Output,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn setting(message: impl Display) -> Self {
        Self::new(ErrorKind::Setting, message)
    }

    /// The error for `what` in a game that has not opted in to rewinding.
    pub(crate) fn needs_rewind(kind: ErrorKind, what: impl Display) -> Self {
        let remedy = "make the game `Clone`, and call `App::with_rewind`";
        Self::new(kind, format_args!("{what} needs snapshots of the game: {remedy}"))
    }

    /// The error for a tick that a recording does not reach.
    pub(crate) fn past_the_end(path: &Path, tick: u64, last: u64) -> Self {
        let path = path.display();
        Self::setting(format_args!("tick {tick} is past the end of {path}, which has {last} ticks"))
    }

    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::new(ErrorKind::File, format_args!("{}: {cause}", path.display()))
    }

    pub(crate) fn output(path: &Path, cause: impl Display) -> Self {
        let name = path.to_string_lossy();
        let place = if name == "-" { "to standard output" } else { &name };
        Self::new(ErrorKind::Output, format_args!("cannot write {place}: {cause}"))
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The exit status that `App::main` gives it: 2 for a bad setting or file, otherwise 1.
    pub fn exit_status(&self) -> u8 {
        match self.kind {
            ErrorKind::Setting | ErrorKind::File => 2,
            _ => 1,
        }
    }
}

/// Turns a number into a rate or a speed. If it is out of range, the result is `None`, and the error
/// goes into `first_error` unless that already holds one.
pub(crate) fn convert_setting<T>(
    setting: &str,
    value: impl TryInto<T, Error: Into<evenstep_time::Error>>,
    first_error: &mut Option<Error>,
) -> Option<T> {
    let keep = |error: evenstep_time::Error| {
        first_error.get_or_insert_with(|| Error::setting(format_args!("{setting}: {error}")));
    };
    value.try_into().map_err(Into::into).map_err(keep).ok()
}
