//! Shape casts.

use glam::Vec2;

use super::{Gap, Piece, gap_from_point};
use crate::math::greater;

/// A cast needs one round for each flat side and a few for a curve; only a tangent uses more.
const CAST_ROUNDS: usize = 24;

/// A cast has arrived when what is left is this share of the distances involved: a few `f32` steps.
const CAST_PRECISION: f32 = 5e-7;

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
