//! The error type, and the checks that return it.

use std::ops::RangeInclusive;

use glam::Vec2;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or past its limit.
    #[error("{field} is {value:?}, but must be from {min:?} to {max:?}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number is for.
        field: &'static str,
        /// The number that was given.
        value: f32,
        /// The least that is allowed.
        min: f32,
        /// The most that is allowed.
        max: f32,
    },
    /// The body has been removed.
    #[error("the body is not in this world: it has been removed")]
    NoSuchBody,
    /// The column or row lies outside the grid.
    #[error("there is no tile at column {column}, row {row}: the grid is {columns} by {rows}")]
    #[non_exhaustive]
    NoSuchTile {
        /// The column that was asked for.
        column: u32,
        /// The row that was asked for.
        row: u32,
        /// How many columns the grid has.
        columns: u32,
        /// How many rows the grid has.
        rows: u32,
    },
    /// The call or the setting does not suit this kind of body or shape. The text gives the rule.
    #[error("{0}")]
    Unsuitable(&'static str),
}

pub(crate) fn check(
    field: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::OutOfRange { field, value, min: *range.start(), max: *range.end() })
}

pub(crate) fn check_vec2(
    field: &'static str,
    value: Vec2,
    range: RangeInclusive<f32>,
) -> Result<(), Error> {
    check(field, value.x, range.clone())?;
    check(field, value.y, range)
}

pub(crate) fn require(condition: bool, rule: &'static str) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::Unsuitable(rule)) }
}
