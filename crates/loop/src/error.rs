//! Why a setting or a command was refused.

use std::fmt;

use crate::{Command, State};

/// A setting or a command that was refused. The loop is as it was before.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[non_exhaustive]
    Invalid {
        /// What was being set.
        field: &'static str,
        /// The value, as it was given.
        value: String,
        /// What the value has to be.
        rule: &'static str,
    },
    /// The loop's state does not allow the command.
    #[non_exhaustive]
    Refused {
        /// The state that the loop was in.
        state: State,
        /// What it was told to do.
        command: Command,
    },
    /// The loop that a handle controlled has been dropped.
    Gone,
    /// The handle given to a builder already belongs to another loop.
    HandleTaken,
    /// Any other error from `evenstep-time`.
    Time(evenstep_time::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid { field, value, rule } => {
                write!(f, "invalid {field} `{value}`: it must be {rule}")
            }
            Self::Refused { state, command } => {
                let hint = refusal_hint(*state, *command);
                write!(f, "cannot {command} while the loop is {state}{hint}")
            }
            Self::Gone => f.write_str("the loop no longer exists"),
            Self::HandleTaken => f.write_str("the handle already belongs to another loop"),
            Self::Time(error) => fmt::Display::fmt(error, f),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            // The inner error's text is already ours, so as a source it would be printed twice.
            Self::Time(error) => error.source(),
            _ => None,
        }
    }
}

fn refusal_hint(state: State, command: Command) -> &'static str {
    match (state, command) {
        (State::Paused, Command::Pause(_)) => " for that reason already",
        (State::Paused, Command::Resume(_)) => " for other reasons only",
        _ => "",
    }
}

impl Error {
    pub(crate) fn invalid(field: &'static str, value: impl fmt::Debug, rule: &'static str) -> Self {
        Self::Invalid { field, value: format!("{value:?}"), rule }
    }
}

/// Turns a number into a rate or a speed. An error names `field`.
pub(crate) fn convert<T>(
    field: &'static str,
    value: impl TryInto<T, Error: Into<evenstep_time::Error>>,
) -> Result<T, Error> {
    value.try_into().map_err(|error| match error.into() {
        evenstep_time::Error::Invalid { value, rule, .. } => Error::Invalid { field, value, rule },
        other => Error::Time(other),
    })
}

impl From<evenstep_time::Error> for Error {
    fn from(error: evenstep_time::Error) -> Self {
        match error {
            evenstep_time::Error::Invalid { field, value, rule, .. } => {
                Self::Invalid { field, value, rule }
            }
            other => Self::Time(other),
        }
    }
}
