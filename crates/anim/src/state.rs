//! What a sprite usually animates.

use glam::{Affine2, Vec2, vec2};

use crate::Lerp;

/// A pose and its motion, in one value that can be [tweened](crate::Tween) or
/// [interpolated](crate::Interpolated).
///
/// ```
/// use evenstep_anim::{AnimationState, glam::vec2};
///
/// let mut coin = AnimationState::new(vec2(50.0, 100.0));
/// coin.velocity = vec2(0.0, -200.0);
/// coin.acceleration = vec2(0.0, 400.0);
/// coin.advance(0.5);
/// assert_eq!(coin.position, vec2(50.0, 50.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AnimationState {
    /// In pixels.
    pub position: Vec2,
    /// In radians, clockwise. It does not wrap, so a tween can make several turns.
    pub rotation: f32,
    /// Along the sprite's own axes; 1 is its natural size.
    pub scale: Vec2,
    /// From 0, invisible, to 1. A blend keeps it in that range.
    pub opacity: f32,
    /// In pixels a second.
    pub velocity: Vec2,
    /// In pixels a second squared.
    pub acceleration: Vec2,
    /// In radians a second, clockwise.
    pub angular_velocity: f32,
}

impl Default for AnimationState {
    fn default() -> Self {
        Self::new(Vec2::ZERO)
    }
}

impl AnimationState {
    /// At rest at `position`: upright, opaque and at natural size.
    pub const fn new(position: Vec2) -> Self {
        Self {
            position,
            rotation: 0.0,
            scale: Vec2::ONE,
            opacity: 1.0,
            velocity: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            angular_velocity: 0.0,
        }
    }

    /// Moves on by `dt` seconds, along the exact parabola, so the path is the same at any step
    /// length. A `dt` that is not finite changes nothing.
    pub fn advance(&mut self, dt: f32) {
        if dt.is_finite() {
            self.position += (self.velocity + self.acceleration * (dt / 2.0)) * dt;
            self.velocity += self.acceleration * dt;
            self.rotation += self.angular_velocity * dt;
        }
    }

    /// From the sprite's own coordinates to the world's: scales, then rotates, then moves.
    pub fn transform(&self) -> Affine2 {
        let (sin, cos) = libm::sincosf(self.rotation);
        let (x_axis, y_axis) = (vec2(cos, sin) * self.scale.x, vec2(-sin, cos) * self.scale.y);
        Affine2::from_cols(x_axis, y_axis, self.position)
    }
}

impl Lerp for AnimationState {
    fn blend(&self, to: &Self, t: f32) -> Self {
        Self {
            position: self.position.blend(&to.position, t),
            rotation: self.rotation.blend(&to.rotation, t),
            scale: self.scale.blend(&to.scale, t),
            opacity: self.opacity.blend(&to.opacity, t).clamp(0.0, 1.0),
            velocity: self.velocity.blend(&to.velocity, t),
            acceleration: self.acceleration.blend(&to.acceleration, t),
            angular_velocity: self.angular_velocity.blend(&to.angular_velocity, t),
        }
    }
}
