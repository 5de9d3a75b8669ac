//! What this crate refuses.

/// Why a [`Scale`](crate::Scale) could not be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number breaks a rule.
    #[error("{field} is {value}, but must be {rule}")]
    #[non_exhaustive]
    Invalid {
        /// The argument's name.
        field: &'static str,
        /// What was given.
        value: f32,
        /// What it must be.
        rule: &'static str,
    },
}
