//! Why a value was refused.

use std::convert::Infallible;
use std::fmt;

/// A value that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A setting is malformed or out of range.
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Invalid { field, value, rule } = self;
        write!(f, "invalid {field} `{value}`: it must be {rule}")
    }
}

impl std::error::Error for Error {}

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
