//! Convex colliders, and the distance between two of them.
//!
//! Two colliders are compared through their Minkowski sum: one grows by the other, which shrinks to
//! a point. The sum is a rounded box, with a corner cut off if the first is a slope. Every test is
//! built on the signed distance from the point to that shape.
//!
//! ```text
//! +-------+                  .---------.
//! |   A   |   (B)     =>     |  A + B  |<-- distance -->* centre of B
//! +-------+                  '---------'
//! ```

mod cast;

use glam::{Vec2, vec2};

pub(crate) use cast::CastHit;

use crate::aabb::Aabb;
use crate::math::{SAME_DIRECTION, UP, max_f32, min_f32};
use crate::shape::Shape;

/// Below this, a squared length is too imprecise to give a direction, and any will do.
pub(crate) const MIN_LENGTH: f32 = 1e-15;

/// A circle, box or slope at a position: a whole body, or one tile of a grid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Collider {
    pub(crate) center: Vec2,
    /// Half the size of a box or slope; zero for a circle.
    pub(crate) half_size: Vec2,
    /// The radius of a circle; zero for the others.
    pub(crate) radius: f32,
    /// The outward normal of a slope's slanted side; zero for the others.
    pub(crate) slope_normal: Vec2,
    pub(crate) one_way: bool,
}

/// The plane that separates two colliders or, if they overlap, the plane of least penetration.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Separation {
    /// Negative when they overlap.
    pub(crate) distance: f32,
    /// Points from the obstacle to the other collider.
    pub(crate) normal: Vec2,
}

impl Collider {
    #[inline]
    pub(crate) fn new(shape: Shape, center: Vec2) -> Self {
        let point = Self::point(center);
        match shape {
            Shape::Circle { radius } => Self { radius, ..point },
            Shape::Rect { size } => Self { half_size: size * 0.5, ..point },
            Shape::Slope { size, corner } => {
                Self { half_size: size * 0.5, slope_normal: corner.slope_normal(size), ..point }
            }
        }
    }

    #[inline]
    pub(crate) fn point(center: Vec2) -> Self {
        Self { center, ..Self::default() }
    }

    #[inline]
    pub(crate) fn at(self, center: Vec2) -> Self {
        Self { center, ..self }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::from_center(self.center, self.half_size + self.radius)
    }

    /// A slope's corners, relative to its centre: the right angle, then the two sharp ones.
    fn slope_corners(&self) -> [Vec2; 3] {
        let right_angle = -self.slope_normal.signum() * self.half_size;
        [right_angle, vec2(-right_angle.x, right_angle.y), vec2(right_angle.x, -right_angle.y)]
    }

    /// How far the collider extends from its centre along a unit `direction`: its support function.
    #[inline]
    pub(crate) fn extent_along(&self, direction: Vec2) -> f32 {
        if self.slope_normal == Vec2::ZERO {
            return self.half_size.dot(direction.abs()) + self.radius;
        }
        let [a, b, c] = self.slope_corners().map(|corner| corner.dot(direction));
        max_f32(a, max_f32(b, c))
    }

    /// The separation from this obstacle to `other`, which must not be a slope.
    #[inline(always)]
    pub(crate) fn separation_to(&self, other: &Self) -> Separation {
        self.separation_at(other, other.center - self.center)
    }

    /// The separation if the centre of `other` were at `offset` from this one's. With the half
    /// sizes and the radii of the two added up:
    ///
    /// ```text
    /// outside  = abs(offset) - half_size
    /// distance = length(outside) - radius               off a rounded corner
    ///            max(outside.x, outside.y) - radius     elsewhere
    /// ```
    #[inline(always)]
    fn separation_at(&self, other: &Self, offset: Vec2) -> Separation {
        let half_size = self.half_size + other.half_size;
        let radius = self.radius + other.radius;
        if half_size.x == 0.0 {
            return separation_from_point(offset, radius);
        }
        let outside = offset.abs() - half_size;
        let side = vec2(1f32.copysign(offset.x), 1f32.copysign(offset.y));
        let mut separation = if outside.x > outside.y {
            Separation { distance: outside.x, normal: vec2(side.x, 0.0) }
        } else {
            Separation { distance: outside.y, normal: vec2(0.0, side.y) }
        };
        if self.slope_normal != Vec2::ZERO {
            separation = self.separation_from_slope(other, offset, separation);
        } else if radius > 0.0 && outside.x > 0.0 && outside.y > 0.0 {
            separation = separation_from_point(outside * side, 0.0);
        }
        Separation { distance: separation.distance - radius, ..separation }
    }

    /// Turns the separation from a slope's bounding box into that from the slope. The caller
    /// subtracts the radius of `other`.
    fn separation_from_slope(
        &self,
        other: &Self,
        offset: Vec2,
        from_box: Separation,
    ) -> Separation {
        let distance = self.slope_normal.dot(offset) - self.slope_normal.abs().dot(other.half_size);
        let face = Separation { distance, normal: self.slope_normal };
        let face = if distance >= from_box.distance { face } else { from_box };
        if other.radius == 0.0 || face.distance <= 0.0 {
            return face;
        }
        // A circle is nearest to a corner when it lies beyond both of the sides that meet there.
        let corners = self.slope_corners();
        let is_nearest =
            |corner: &Vec2| corners.iter().all(|&to| (offset - *corner).dot(to - *corner) <= 0.0);
        corners
            .into_iter()
            .find(is_nearest)
            .map_or(face, |at| separation_from_point(offset - at, 0.0))
    }

    /// Whether a normal is that of a flat side, and not of a corner or a curve.
    #[inline]
    pub(crate) fn is_face_normal(&self, normal: Vec2) -> bool {
        normal.x == 0.0 || normal.y == 0.0 || normal == self.slope_normal
    }

    /// Whether two boxes lie corner to corner: their sides overlap by less than `slop`, if at all.
    #[inline]
    pub(crate) fn is_corner_to_corner(&self, other: &Self, slop: f32) -> bool {
        if self.radius + other.radius > 0.0 || self.slope_normal != Vec2::ZERO {
            return false;
        }
        let outside = (other.center - self.center).abs() - (self.half_size + other.half_size);
        outside.min_element() > -self.clamped_slop(other, slop)
    }

    /// Limits `slop` so that it stays well below the size of very small colliders.
    #[inline]
    fn clamped_slop(&self, other: &Self, slop: f32) -> f32 {
        let thickness =
            (self.half_size + other.half_size).min_element() + self.radius + other.radius;
        min_f32(slop, 0.25 * thickness)
    }

    /// Whether this collider blocks another at that separation. A one-way collider blocks only from
    /// above, and only if the other is no more than `depth` into it.
    #[inline]
    pub(crate) fn blocks(&self, separation: Separation, depth: f32) -> bool {
        let on_top =
            || separation.normal.dot(UP) > SAME_DIRECTION || separation.normal == self.slope_normal;
        !self.one_way || (on_top() && separation.normal.y < 0.0 && separation.distance >= -depth)
    }
}

#[inline(always)]
fn separation_from_point(offset: Vec2, radius: f32) -> Separation {
    let length = offset.length_squared().sqrt();
    let normal = if length > MIN_LENGTH { offset / length } else { UP };
    Separation { distance: length - radius, normal }
}
