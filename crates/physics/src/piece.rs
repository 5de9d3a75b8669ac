//! Convex pieces of geometry: how far apart two are, and when one in motion meets another.
//!
//! Two pieces are compared by growing one by the other, which leaves a point and a rounded box
//! that may have a corner cut off. Everything here is built on that point's signed distance.

mod cast;

use glam::{Vec2, vec2};

pub(crate) use cast::Meeting;

use crate::aabb::Aabb;
use crate::math::{SAME_DIRECTION, UP, greater, lesser};
use crate::shape::Shape;

/// A placed circle, box or slope: a whole body, or one tile of a grid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Piece {
    pub(crate) center: Vec2,
    /// Half the size of a box or slope; zero for a circle.
    pub(crate) half: Vec2,
    /// Zero but for a circle.
    pub(crate) radius: f32,
    /// The outward normal of a slope's slanted side; zero for the others.
    pub(crate) slant: Vec2,
    pub(crate) one_way: bool,
}

/// A plane that separates two pieces, or along which they overlap least.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gap {
    /// Negative when they overlap.
    pub(crate) distance: f32,
    /// Points from the obstacle to the visitor.
    pub(crate) normal: Vec2,
}

impl Piece {
    #[inline]
    pub(crate) fn new(shape: Shape, center: Vec2) -> Self {
        let point = Self::point(center);
        match shape {
            Shape::Circle { radius } => Self { radius, ..point },
            Shape::Rect { size } => Self { half: size * 0.5, ..point },
            Shape::Slope { size, corner } => {
                Self { half: size * 0.5, slant: corner.slant(size), ..point }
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
        Aabb::around(self.center, self.half + self.radius)
    }

    /// The right-angled corner of a slope and the two sharp ones, from its centre.
    fn slope_corners(&self) -> [Vec2; 3] {
        let square = -self.slant.signum() * self.half;
        [square, vec2(-square.x, square.y), vec2(square.x, -square.y)]
    }

    /// How far the piece extends from its centre along a unit `direction`.
    #[inline]
    pub(crate) fn reach(&self, direction: Vec2) -> f32 {
        if self.slant == Vec2::ZERO {
            return self.half.dot(direction.abs()) + self.radius;
        }
        let [a, b, c] = self.slope_corners().map(|corner| corner.dot(direction));
        greater(a, greater(b, c))
    }

    /// The gap from this obstacle to a visitor, which must not be a slope.
    #[inline(always)]
    pub(crate) fn gap_to(&self, visitor: &Self) -> Gap {
        self.gap_at(visitor, visitor.center - self.center)
    }

    #[inline(always)]
    fn gap_at(&self, visitor: &Self, offset: Vec2) -> Gap {
        let half = self.half + visitor.half;
        let radius = self.radius + visitor.radius;
        if half.x == 0.0 {
            return gap_from_point(offset, radius);
        }
        let outside = offset.abs() - half;
        let side = vec2(1f32.copysign(offset.x), 1f32.copysign(offset.y));
        let mut gap = if outside.x > outside.y {
            Gap { distance: outside.x, normal: vec2(side.x, 0.0) }
        } else {
            Gap { distance: outside.y, normal: vec2(0.0, side.y) }
        };
        if self.slant != Vec2::ZERO {
            gap = self.gap_from_slope(visitor, offset, gap);
        } else if radius > 0.0 && outside.x > 0.0 && outside.y > 0.0 {
            gap = gap_from_point(outside * side, 0.0);
        }
        Gap { distance: gap.distance - radius, ..gap }
    }

    /// Refines the gap from a slope's box, leaving out the visitor's radius.
    fn gap_from_slope(&self, visitor: &Self, offset: Vec2, from_box: Gap) -> Gap {
        let distance = self.slant.dot(offset) - self.slant.abs().dot(visitor.half);
        let flat = Gap { distance, normal: self.slant };
        let flat = if distance >= from_box.distance { flat } else { from_box };
        if visitor.radius == 0.0 || flat.distance <= 0.0 {
            return flat;
        }
        // A circle is nearest to a corner when it lies beyond both of the sides that meet there.
        let corners = self.slope_corners();
        let is_nearest =
            |corner: &Vec2| corners.iter().all(|&to| (offset - *corner).dot(to - *corner) <= 0.0);
        corners.into_iter().find(is_nearest).map_or(flat, |at| gap_from_point(offset - at, 0.0))
    }

    /// Whether a normal is that of a flat side, and not of a corner or a curve.
    #[inline]
    pub(crate) fn has_side(&self, normal: Vec2) -> bool {
        normal.x == 0.0 || normal.y == 0.0 || normal == self.slant
    }

    /// Whether two boxes are corner to corner, sharing no more than `graze` of a side.
    #[inline]
    pub(crate) fn is_diagonal_to(&self, visitor: &Self, graze: f32) -> bool {
        if self.radius + visitor.radius > 0.0 || self.slant != Vec2::ZERO {
            return false;
        }
        let outside = (visitor.center - self.center).abs() - (self.half + visitor.half);
        outside.min_element() > -self.usable_graze(visitor, graze)
    }

    /// Keeps a tolerance well below the size of very small pieces.
    #[inline]
    fn usable_graze(&self, visitor: &Self, graze: f32) -> f32 {
        let thickness = (self.half + visitor.half).min_element() + self.radius + visitor.radius;
        lesser(graze, 0.25 * thickness)
    }

    /// Whether the piece stops a visitor across this gap. A one-way piece does so only from above,
    /// and only if the visitor is no more than `depth` into it.
    #[inline]
    pub(crate) fn blocks(&self, gap: Gap, depth: f32) -> bool {
        let on_top = || gap.normal.dot(UP) > SAME_DIRECTION || gap.normal == self.slant;
        !self.one_way || (on_top() && gap.normal.y < 0.0 && gap.distance >= -depth)
    }
}

#[inline(always)]
fn gap_from_point(offset: Vec2, radius: f32) -> Gap {
    /// Below this a length's square loses its precision, and any direction will do.
    const COINCIDENT: f32 = 1e-15;
    let length = offset.length_squared().sqrt();
    let normal = if length > COINCIDENT { offset / length } else { UP };
    Gap { distance: length - radius, normal }
}
