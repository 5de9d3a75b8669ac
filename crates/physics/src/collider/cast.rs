//! Shape casts.

use glam::Vec2;

use super::{Collider, Separation, separation_from_point};
use crate::math::max_f32;

/// A cast needs one round for each flat side and a few for a curve; only a tangent uses more.
const MAX_ITERATIONS: usize = 24;

/// A cast has arrived when what is left is this share of the distances involved: a few `f32` steps.
const RELATIVE_TOLERANCE: f32 = 5e-7;

/// Where a moving piece meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit {
    /// The share of the travel that lies before it.
    pub(crate) time: f32,
    /// The plane that is met, as seen from the start of the travel.
    pub(crate) separation: Separation,
    /// Of several pieces, the one really met has the least rank. It is the time at which the path
    /// is a graze deep or, for a visitor that starts deeper, the excess as a negative number.
    pub(crate) sort_key: f32,
}

impl Collider {
    /// When a visitor that moves by `travel` meets this obstacle, if it does.
    ///
    /// A path that would never cut deeper than `graze` misses, and the normal is taken at that
    /// depth. So a body that slides along one piece does not catch on the edge of the next. A
    /// visitor that starts inside meets it at once, unless it is on its way out.
    #[inline(always)]
    pub(crate) fn cast(&self, moving: &Self, travel: Vec2, slop: f32) -> Option<CastHit> {
        let offset = moving.center - self.center;
        if self.half_size.x + moving.half_size.x == 0.0 {
            return cast_circle(offset, travel, self.radius + moving.radius);
        }
        self.cast_iteratively(moving, travel, slop)
    }

    fn cast_iteratively(&self, moving: &Self, travel: Vec2, slop: f32) -> Option<CastHit> {
        let offset = moving.center - self.center;
        let slop = self.clamped_slop(moving, slop);
        let mut time = 0.0;
        let mut hit = None;
        // Newton's method. The distance is convex along the path, so no step overshoots.
        for _ in 0..MAX_ITERATIONS {
            let position = offset + travel * time;
            let separation = self.separation_at(moving, position);
            let scale = (offset.abs() + position.abs()).dot(separation.normal.abs());
            let converged = separation.distance + slop <= RELATIVE_TOLERANCE * scale;
            if converged && hit.is_some() && self.radius + moving.radius == 0.0 {
                break; // On a sharp edge, the side that was being approached is the one met.
            }
            let closing = -separation.normal.dot(travel);
            if closing <= RELATIVE_TOLERANCE * travel.abs().element_sum() {
                return None;
            }
            let distance = separation.distance + closing * time;
            if distance > closing {
                return None;
            }
            let at_start = Separation { distance, ..separation };
            let remaining = separation.distance + slop;
            let sort_key =
                if converged && time == 0.0 { remaining } else { time + remaining / closing };
            let contact_time = max_f32(distance / closing, 0.0);
            hit = Some(CastHit { time: contact_time, separation: at_start, sort_key });
            if converged {
                break;
            }
            time = sort_key;
        }
        hit.map(|hit| self.prefer_slope_face(hit, moving, travel, slop))
    }

    /// A box that meets the very tip of a slope goes up the slope, and is not stopped by the tip.
    #[inline]
    fn prefer_slope_face(&self, hit: CastHit, moving: &Self, travel: Vec2, slop: f32) -> CastHit {
        let normal = self.slope_normal;
        let closing = -self.slope_normal.dot(travel);
        if closing <= 0.0 || moving.radius > 0.0 || hit.separation.normal == normal {
            return hit;
        }
        let distance = normal.dot(moving.center - self.center) - moving.extent_along(normal);
        if distance - closing * hit.time < -slop {
            return hit;
        }
        CastHit { separation: Separation { distance, normal }, ..hit }
    }
}

#[inline(always)]
fn cast_circle(offset: Vec2, travel: Vec2, radius: f32) -> Option<CastHit> {
    let closing = -offset.dot(travel);
    let length_squared = travel.length_squared();
    let nearest_time = closing / length_squared;
    let depth_squared = radius * radius - (offset + travel * nearest_time).length_squared();
    let time = nearest_time - (depth_squared / length_squared).sqrt();
    // One branch for all three, as none can be predicted.
    ((closing > 0.0) & (depth_squared > 0.0) & (time <= 1.0)).then(|| {
        let time = max_f32(time, 0.0);
        let normal = separation_from_point(offset + travel * time, radius).normal;
        CastHit {
            time,
            separation: Separation { distance: normal.dot(offset) - radius, normal },
            sort_key: time,
        }
    })
}
