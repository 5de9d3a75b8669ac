//! Blending two values.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

/// A value that can be blended with another. A colour can be blended as a `Vec4` or an array.
///
/// ```
/// use evenstep_anim::{Lerp, glam::Vec2};
///
/// #[derive(Clone)]
/// struct Camera { centre: Vec2, zoom: f32 }
///
/// impl Lerp for Camera {
///     fn blend(&self, to: &Self, t: f32) -> Self {
///         Camera { centre: self.centre.blend(&to.centre, t), zoom: self.zoom.blend(&to.zoom, t) }
///     }
/// }
/// ```
pub trait Lerp: Clone {
    /// The value `t` of the way from `self` (0) to `to` (1). Curves that overshoot pass a `t`
    /// outside that range.
    #[must_use]
    fn blend(&self, to: &Self, t: f32) -> Self;
}

/// `a + (b - a) * t` is exactly `a` when `a == b`, which `a * (1 - t) + b * t` is not. It can miss
/// `b` by a rounding error, so `t == 1` is a special case.
macro_rules! blend_linearly {
    ($($value:ty: $scalar:ty),*) => {$(
        impl Lerp for $value {
            #[inline]
            fn blend(&self, to: &Self, t: f32) -> Self {
                if t == 1.0 { *to } else { *self + (*to - *self) * <$scalar>::from(t) }
            }
        }
    )*};
}

blend_linearly!(f32: f32, f64: f64, Vec2: f32, Vec3: f32, Vec4: f32);

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    fn blend(&self, to: &Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].blend(&to[index], t))
    }
}

impl<A: Lerp, B: Lerp> Lerp for (A, B) {
    fn blend(&self, to: &Self, t: f32) -> Self {
        (self.0.blend(&to.0, t), self.1.blend(&to.1, t))
    }
}

/// A heading in radians, which blends the short way round. Use it for an angle that wraps, such as
/// one from `atan2`: as a plain `f32`, that would spin backwards for a frame at each wrap.
///
/// ```
/// use evenstep_anim::{Angle, Lerp};
///
/// let (from, to) = (Angle(350_f32.to_radians()), Angle(10_f32.to_radians()));
/// assert_eq!(from.blend(&to, 0.25).0.to_degrees().round(), 355.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub f32);

impl Lerp for Angle {
    fn blend(&self, to: &Self, t: f32) -> Self {
        let short_way = libm::remainderf(to.0 - self.0, TAU);
        if t == 1.0 { *to } else { Self(self.0 + short_way * t) }
    }
}
