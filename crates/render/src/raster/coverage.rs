//! Exact coverage along one axis.

use fearless_simd::prelude::*;

use super::block::Floats;

/// How much of each pixel, given by its centre, lies between `-half_size` and `half_size`:
///
/// ```text
/// clamp(half_size + 1/2 - |center|, 0, min(2 * half_size, 1))
/// ```
#[inline(always)]
pub(super) fn centered_coverage<S: Simd>(centers: Floats<S>, half_size: f32) -> Floats<S> {
    (-centers.abs() + (half_size + 0.5)).max(0.0).min((2.0 * half_size).min(1.0))
}

/// How much of each pixel lies between `from` and `to`. It is negative for a pixel outside them.
///
/// ```text
/// min(center + 1/2, to) - max(center - 1/2, from)
/// ```
#[inline(always)]
pub(super) fn interval_coverage<S: Simd>(centers: Floats<S>, from: f32, to: f32) -> Floats<S> {
    (centers + 0.5).min(to) - (centers - 0.5).max(from)
}
