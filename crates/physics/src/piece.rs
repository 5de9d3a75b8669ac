//! Convex pieces of geometry: how far apart two are, and when one in motion meets another.
//!
//! Two pieces are compared by growing one by the other, which leaves a point and a rounded box
//! that may have a corner cut off. Everything here is built on that point's signed distance.

use glam::{Vec2, vec2};

use crate::aabb::Aabb;
use crate::shape::Shape;

pub(crate) const UP: Vec2 = Vec2::NEG_Y;

/// Normals with a dot product above this, within about 8 degrees, count as the same direction.
pub(crate) const SAME_DIRECTION: f32 = 0.99;

/// A cast needs one round for each flat side and a few for a curve; only a tangent uses more.
const CAST_ROUNDS: usize = 24;

/// A cast has arrived when what is left is this share of the distances involved: a few `f32` steps.
const CAST_PRECISION: f32 = 5e-7;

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

/// Where a moving piece meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    /// The share of the travel that lies before it.
    pub(crate) time: f32,
    /// The plane that is met, as seen from the start of the travel.
    pub(crate) gap: Gap,
    /// Of several pieces, the one really met has the least rank. It is the time at which the path
    /// is a graze deep or, for a visitor that starts deeper, the excess as a negative number.
    pub(crate) rank: f32,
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

    /// When a visitor that moves by `travel` meets this obstacle, if it does.
    ///
    /// A path that would never cut deeper than `graze` misses, and the normal is taken at that
    /// depth. So a body that slides along one piece does not catch on the edge of the next. A
    /// visitor that starts inside meets it at once, unless it is on its way out.
    #[inline(always)]
    pub(crate) fn cast(&self, visitor: &Self, travel: Vec2, graze: f32) -> Option<Meeting> {
        let offset = visitor.center - self.center;
        if self.half.x + visitor.half.x == 0.0 {
            return cast_at_circle(offset, travel, self.radius + visitor.radius);
        }
        self.cast_at_sides(visitor, travel, graze)
    }

    fn cast_at_sides(&self, visitor: &Self, travel: Vec2, graze: f32) -> Option<Meeting> {
        let offset = visitor.center - self.center;
        let graze = self.usable_graze(visitor, graze);
        let mut time = 0.0;
        let mut meeting = None;
        // Newton's method. The distance is convex along the path, so no step overshoots.
        for _ in 0..CAST_ROUNDS {
            let here = offset + travel * time;
            let gap = self.gap_at(visitor, here);
            let scale = (offset.abs() + here.abs()).dot(gap.normal.abs());
            let arrived = gap.distance + graze <= CAST_PRECISION * scale;
            if arrived && meeting.is_some() && self.radius + visitor.radius == 0.0 {
                break; // On a sharp edge, the side that was being approached is the one met.
            }
            let closing = -gap.normal.dot(travel);
            if closing <= CAST_PRECISION * travel.abs().element_sum() {
                return None;
            }
            let distance = gap.distance + closing * time;
            if distance > closing {
                return None;
            }
            let gap_at_start = Gap { distance, ..gap };
            let to_go = gap.distance + graze;
            let rank = if arrived && time == 0.0 { to_go } else { time + to_go / closing };
            let reached = greater(distance / closing, 0.0);
            meeting = Some(Meeting { time: reached, gap: gap_at_start, rank });
            if arrived {
                break;
            }
            time = rank;
        }
        meeting.map(|meeting| self.past_tip(meeting, visitor, travel, graze))
    }

    /// A box that meets the very tip of a slope goes up the slope, and is not stopped by the tip.
    #[inline]
    fn past_tip(&self, meeting: Meeting, visitor: &Self, travel: Vec2, graze: f32) -> Meeting {
        let (normal, closing) = (self.slant, -self.slant.dot(travel));
        if closing <= 0.0 || visitor.radius > 0.0 || meeting.gap.normal == normal {
            return meeting;
        }
        let distance = normal.dot(visitor.center - self.center) - visitor.reach(normal);
        if distance - closing * meeting.time < -graze {
            return meeting;
        }
        Meeting { gap: Gap { distance, normal }, ..meeting }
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

#[inline(always)]
fn cast_at_circle(offset: Vec2, travel: Vec2, radius: f32) -> Option<Meeting> {
    let (toward, length_squared) = (-offset.dot(travel), travel.length_squared());
    let nearest_time = toward / length_squared;
    let depth_squared = radius * radius - (offset + travel * nearest_time).length_squared();
    let time = nearest_time - (depth_squared / length_squared).sqrt();
    // One branch for all three, as none can be predicted.
    ((toward > 0.0) & (depth_squared > 0.0) & (time <= 1.0)).then(|| {
        let time = greater(time, 0.0);
        let normal = gap_from_point(offset + travel * time, radius).normal;
        Meeting { time, gap: Gap { distance: normal.dot(offset) - radius, normal }, rank: time }
    })
}

/// `f32::max`, but with the same answer on every platform for zeros of either sign.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min`, but with the same answer on every platform for zeros of either sign.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
