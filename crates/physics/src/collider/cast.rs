//! Shape casts: when a collider that moves in a straight line hits one that stands still.
//!
//! Times are fractions of the travel, from 0 to 1. As in the parent module, the moving collider is
//! a point, at `offset + travel * time` from the centre of the Minkowski sum.

use glam::Vec2;

use super::{Collider, Separation, separation_from_point};
use crate::math::max_f32;

/// A cast needs one iteration for each flat side and a few for a curve. Only a path that is nearly
/// tangent needs more.
const MAX_ITERATIONS: usize = 24;

/// A cast has converged when the distance left is this fraction of the distances involved: a few
/// units in the last place of an `f32`.
const RELATIVE_TOLERANCE: f32 = 5e-7;

/// Where a moving collider hits an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CastHit {
    /// The fraction of the travel that comes before the hit.
    pub(crate) time: f32,
    /// The plane that is hit, with its distance measured from the start of the travel.
    pub(crate) separation: Separation,
    /// Orders hits on several colliders: the one with the lowest key is the real hit.
    ///
    /// It is the time at which the path is one slop deep. If the path starts deeper than that, it
    /// is the extra depth, negated.
    pub(crate) sort_key: f32,
}

impl Collider {
    /// Where `moving` hits this obstacle as it moves by `travel`, if it does.
    ///
    /// A path that never gets deeper than `slop` is a miss, and the normal of a hit is taken at
    /// that depth. So a body that slides along one collider does not catch on the edge of the next.
    /// Two circles have no edges, and use no slop. A collider that starts inside hits at time 0,
    /// unless it is moving out.
    #[inline(always)]
    pub(crate) fn cast(&self, moving: &Self, travel: Vec2, slop: f32) -> Option<CastHit> {
        let offset = moving.center - self.center;
        if self.half_size.x + moving.half_size.x == 0.0 {
            return cast_circle(offset, travel, self.radius + moving.radius);
        }
        self.cast_iteratively(moving, travel, slop)
    }

    /// Solves `distance(time) = -slop` by Newton's method. Each iteration replaces the obstacle
    /// with its nearest plane, and advances to where the path is `slop` behind that plane:
    ///
    /// ```text
    ///   time         hit.time
    ///     *-------------->x---->* next time
    ///     |<----- d ----->|slop |
    ///               n <---| plane, with the obstacle behind it
    ///
    /// d, n      = the separation at offset + travel * time
    /// closing   = -dot(n, travel)                a miss unless positive
    /// hit.time  = max(time + d / closing, 0)     a miss if over 1
    /// next time = time + (d + slop) / closing
    /// ```
    fn cast_iteratively(&self, moving: &Self, travel: Vec2, slop: f32) -> Option<CastHit> {
        let offset = moving.center - self.center;
        let slop = self.clamped_slop(moving, slop);
        let mut time = 0.0;
        let mut hit = None;
        // The distance is a convex function of time, so no iteration overshoots.
        for _ in 0..MAX_ITERATIONS {
            let position = offset + travel * time;
            let separation = self.separation_at(moving, position);
            let scale = (offset.abs() + position.abs()).dot(separation.normal.abs());
            let converged = separation.distance + slop <= RELATIVE_TOLERANCE * scale;
            if converged && hit.is_some() && self.radius + moving.radius == 0.0 {
                break; // On a sharp edge, the side that was being approached is the one hit.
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

    /// Gives a box that hits the very tip of a slope the normal of the slanted side, so that it
    /// goes up the slope instead of stopping at the tip.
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

/// Casts a point at a circle around the origin. It finds the closest approach, then goes back by
/// half the chord:
///
/// ```text
///                   .-----.
/// offset *---------x---c---|--->  travel      x  the hit
///                  |   o   |                  c  the closest approach
///                   '-----'                   o  the origin
///
/// nearest_time = -dot(offset, travel) / |travel|²
/// half_chord²  = radius² - |offset + travel * nearest_time|²     a miss unless positive
/// time         = nearest_time - half_chord / |travel|
/// ```
#[inline(always)]
fn cast_circle(offset: Vec2, travel: Vec2, radius: f32) -> Option<CastHit> {
    let closing = -offset.dot(travel);
    let length_squared = travel.length_squared();
    let nearest_time = closing / length_squared;
    let depth_squared = radius * radius - (offset + travel * nearest_time).length_squared();
    let time = nearest_time - (depth_squared / length_squared).sqrt();
    // One branch for all three tests, because none of them is predictable.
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
