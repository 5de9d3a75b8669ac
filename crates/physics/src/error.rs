//! What can go wrong, and the limits that numbers are checked against.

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

/// The largest coordinate. `f32` is too coarse to play in long before it, and squares of it fit.
pub(crate) const MAX_COORDINATE: f32 = 1e10;
/// The largest speed and acceleration along an axis.
pub(crate) const MAX_SPEED: f32 = 1e9;
/// The most bodies in a world, some 6 GB of them.
pub(crate) const MAX_BODIES: usize = 1 << 24;

pub(crate) const COORDINATE: RangeInclusive<f32> = -MAX_COORDINATE..=MAX_COORDINATE;
pub(crate) const SPEED: RangeInclusive<f32> = -MAX_SPEED..=MAX_SPEED;
pub(crate) const SIZE: RangeInclusive<f32> = 1e-6..=1e9;
pub(crate) const MASS: RangeInclusive<f32> = 1e-6..=1e9;
/// Enough to give the greatest mass the greatest speed.
pub(crate) const FORCE: RangeInclusive<f32> = -1e18..=1e18;
/// Friction, damping and other plain factors.
pub(crate) const FACTOR: RangeInclusive<f32> = 0.0..=1e6;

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

pub(crate) fn check_both(
    field: &'static str,
    value: Vec2,
    range: RangeInclusive<f32>,
) -> Result<(), Error> {
    check(field, value.x, range.clone())?;
    check(field, value.y, range)
}

pub(crate) fn require(holds: bool, rule: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Unsuitable(rule)) }
}

/// Brings each component within `limit` of zero.
#[inline]
pub(crate) fn limited(value: Vec2, limit: f32) -> Vec2 {
    value.max(Vec2::splat(-limit)).min(Vec2::splat(limit))
}
