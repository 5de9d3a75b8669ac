//! Why a value was refused.

use std::convert::Infallible;

/// A value that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is malformed or out of range.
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
}

impl Error {
    pub(crate) fn invalid(field: &'static str, value: impl ToString, rule: &'static str) -> Self {
        Self::Invalid { field, value: value.to_string(), rule }
    }
}

/// Lets `impl TryInto<Rate, Error: Into<Error>>` accept a `Rate` as well as a number.
impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}
