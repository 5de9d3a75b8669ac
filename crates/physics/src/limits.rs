//! The limits that numbers are checked against.

use std::ops::RangeInclusive;

/// The largest coordinate. `f32` is too coarse for a game long before this, and its square does not
/// overflow.
pub(crate) const MAX_COORDINATE: f32 = 1e10;
/// The largest speed and acceleration along an axis.
pub(crate) const MAX_SPEED: f32 = 1e9;
/// The most bodies in a world, some 6 GB of them.
pub(crate) const MAX_BODIES: usize = 1 << 24;

pub(crate) const COORDINATE_RANGE: RangeInclusive<f32> = -MAX_COORDINATE..=MAX_COORDINATE;
pub(crate) const SPEED_RANGE: RangeInclusive<f32> = -MAX_SPEED..=MAX_SPEED;
pub(crate) const SIZE_RANGE: RangeInclusive<f32> = 1e-6..=1e9;
pub(crate) const MASS_RANGE: RangeInclusive<f32> = 1e-6..=1e9;
/// Enough to give the greatest mass the greatest speed.
pub(crate) const FORCE_RANGE: RangeInclusive<f32> = -1e18..=1e18;
/// Friction, damping and other plain factors.
pub(crate) const FACTOR_RANGE: RangeInclusive<f32> = 0.0..=1e6;
