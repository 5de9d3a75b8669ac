//! Why a setting or a command was refused.

use crate::{Command, State};

/// A setting or a command that was refused. The loop is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[error("invalid {field} `{value}`: it must be {rule}")]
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
    #[error("cannot {command} while the loop is {state}{}", refusal_hint(*.state, *.command))]
    #[non_exhaustive]
    Refused {
        /// The state that the loop was in.
        state: State,
        /// What it was told to do.
        command: Command,
    },
    /// The loop that a handle controlled has been dropped.
    #[error("the loop no longer exists")]
    Gone,
    /// The handle given to a builder already belongs to another loop.
    #[error("the handle already belongs to another loop")]
    HandleTaken,
    /// Any other error from `evenstep-time`.
    #[error(transparent)]
    Time(evenstep_time::Error),
}

fn refusal_hint(state: State, command: Command) -> &'static str {
    match (state, command) {
        (State::Paused, Command::Pause(_)) => " for that reason already",
        (State::Paused, Command::Resume(_)) => " for other reasons only",
        _ => "",
    }
}

impl Error {
    pub(crate) fn invalid(
        field: &'static str,
        value: impl std::fmt::Debug,
        rule: &'static str,
    ) -> Self {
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
