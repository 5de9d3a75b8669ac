//! Arithmetic that gives the same bits on every platform, and directions.

use glam::Vec2;

pub(crate) const UP: Vec2 = Vec2::NEG_Y;

/// Normals with a dot product above this, within about 8 degrees, count as the same direction.
pub(crate) const SAME_DIRECTION: f32 = 0.99;

/// `f32::max`, but with the same answer on every platform for zeros of either sign.
#[inline(always)]
pub(crate) fn max_f32(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min`, but with the same answer on every platform for zeros of either sign.
#[inline(always)]
pub(crate) fn min_f32(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Clamps each component to `-limit..=limit`.
#[inline]
pub(crate) fn clamp_axes(value: Vec2, limit: f32) -> Vec2 {
    value.max(Vec2::splat(-limit)).min(Vec2::splat(limit))
}
