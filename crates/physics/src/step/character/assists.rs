//! Step up and corner correction, which get a character past a near miss.

use glam::{Vec2, vec2};

use super::CharacterController;
use super::queries::{MoveMode, Obstacle};
use crate::math::{UP, max_f32};
use crate::mover::Surface;

/// How many colliders in a row the search for an edge passes.
const MAX_EDGE_ROUNDS: usize = 16;

impl CharacterController<'_, '_> {
    /// Tries to move the character past an obstacle that it has just hit, on a move by `heading`
    /// of which `travel` is left. If it cannot, nothing changes.
    pub(super) fn get_past(
        &mut self,
        obstacle: &Obstacle,
        heading: Vec2,
        travel: &mut Vec2,
    ) -> bool {
        let (center, normal) = (self.collider.center, obstacle.separation.normal);
        let is_past = match self.is_walking {
            _ if self.stands_on(obstacle) => false,
            true => normal.x * heading.x < 0.0 && self.step_up(normal, travel),
            false => self.slip_past(normal, heading),
        };
        if !is_past {
            self.collider.center = center;
        }
        is_past
    }

    /// Lets a circle that can step up stand on an edge that is low enough, and so roll over it.
    /// The height counts from where it touches its `ground`, which may be the edge before.
    pub(super) fn allow_edges(&mut self, ground: Surface) {
        /// About 80 degrees. Along a steeper tangent, a short walk would be a leap.
        const MIN_COS: f32 = 0.17;
        let height = self.character.mover.assists.step_up.in_units(self.step.tolerances.pixel);
        if height > 0.0 && self.collider.radius > 0.0 {
            let reach = height + self.step.tolerances.slop;
            self.min_edge_cos =
                max_f32(ground.normal.dot(UP) - reach / self.collider.radius, MIN_COS);
        }
    }

    /// Whether a surface stops a jump although it slants.
    pub(super) fn ends_jump(&self, normal: Vec2) -> bool {
        /// Of 50 degrees. Whatever its steepest floor, a ceiling up to this slant counts.
        const MIN_COS: f32 = 0.64;
        let mover = self.character.mover;
        !mover.assists.ceiling_slide
            && !mover.top_down
            && (self.is_ceiling(normal) || normal.y >= MIN_COS)
    }

    /// Looks for the top of a ledge: up, forward and down again.
    fn step_up(&mut self, normal: Vec2, travel: &mut Vec2) -> bool {
        let tolerances = self.step.tolerances;
        let max_height = self.character.mover.assists.step_up.in_units(tolerances.pixel);
        if max_height == 0.0 {
            return false;
        }
        let direction = -normal.x.signum();
        let start = self.collider.center;
        let feet = start.y + self.collider.extent_along(-UP);

        self.advance(UP * max_height);
        let blocker = self.advance(vec2(direction * tolerances.touch_distance, 0.0));
        if blocker.is_some_and(|it| !self.stands_on(&it)) {
            return false;
        }
        let Some(top) = self.advance(vec2(0.0, start.y - self.collider.center.y)) else {
            return false;
        };
        // A circle stands lower than the edge that it rests on.
        let is_too_high = self.collider.radius > 0.0
            && feet - top.collider.bounds().min.y > max_height + tolerances.slop;
        if !self.stands_on(&top) || is_too_high {
            return false;
        }
        self.collider.center.x = start.x;
        travel.y = 0.0;
        self.character.ground = Some(self.surface(&top));
        true
    }

    /// Moves the character aside, the shorter way, if that clears what it has run into head on.
    fn slip_past(&mut self, normal: Vec2, travel: Vec2) -> bool {
        let (mover, tolerances) = (self.character.mover, self.step.tolerances);
        let reach = mover.assists.corner_correction.in_units(tolerances.pixel);
        let forward = match mover.top_down {
            true if travel.x.abs() > travel.y.abs() => vec2(travel.x.signum(), 0.0),
            true => vec2(0.0, travel.y.signum()),
            false if travel.y < 0.0 => UP,
            false => return false,
        };
        if reach == 0.0 || forward.dot(normal) >= 0.0 {
            return false;
        }
        let probe = forward * (self.collider.radius + tolerances.contact_margin);
        let mut best = None::<Vec2>;
        for side in [forward.perp(), -forward.perp()] {
            // One that is steered along a wall must not be pulled back.
            if !(mover.top_down && side.dot(travel) < 0.0)
                && let Some(distance) = self.distance_to_edge(probe, side, reach)
                && distance > 0.0
                && best.is_none_or(|best| distance < best.length())
            {
                best = Some(side * distance);
            }
        }
        let Some(shift) = best else { return false };
        self.collider.center += shift;
        true
    }

    /// If a walk by `travel` would take a box over a hole that it fits into, takes it to the
    /// edge and far enough down for the other side to stop it.
    pub(super) fn drop_into_hole(&mut self, travel: &mut Vec2) -> bool {
        let (mover, tolerances) = (self.character.mover, self.step.tolerances);
        let reach = mover.assists.corner_correction.in_units(tolerances.pixel);
        if reach == 0.0 || travel.x == 0.0 || self.collider.radius > 0.0 {
            return false;
        }
        let dip = tolerances.contact_margin;
        let below = -UP * max_f32(mover.snap(tolerances.pixel), dip + tolerances.contact_margin);
        let forward = vec2(travel.x.signum(), 0.0);
        let Some(edge) = self.distance_to_edge(below, forward, travel.x.abs()) else {
            return false;
        };

        // Past this, gravity takes it down as far before it gets across: `dip = g * t² / 2`.
        let fall_in_a_step = self.step.sweeps[self.slot].delta_velocity.y * self.step.dt;
        let steps = if fall_in_a_step > 0.0 { (2.0 * dip / fall_in_a_step).sqrt() } else { 0.0 };
        let width = reach + travel.x.abs() * (1.0 + steps.min(1e3));
        let start = self.collider.center;
        self.collider.center += forward * edge - UP * dip;
        let far_side = self.first_obstacle(forward * width, MoveMode::Own);
        if far_side.is_some_and(|it| !self.is_floor(it.separation.normal)) {
            travel.x -= forward.x * edge;
            return true;
        }
        self.collider.center = start;
        false
    }

    /// How far the character must go along an axis, up to `reach`, for a move by `probe` to be free.
    /// `None` also if something is in the way there.
    fn distance_to_edge(&mut self, probe: Vec2, along: Vec2, reach: f32) -> Option<f32> {
        let start = self.collider;
        let mut distance = 0.0;
        let mut is_free = false;
        for _ in 0..MAX_EDGE_ROUNDS {
            self.collider.center = start.center + along * distance;
            let Some(Obstacle { collider, .. }) = self.first_obstacle(probe, MoveMode::Own) else {
                is_free = true;
                break;
            };
            // Ground that slopes away has no edge where its bounds end.
            if collider.slope_normal.dot(probe) < 0.0
                && probe.y > 0.0
                && !self.character.mover.top_down
            {
                break;
            }
            let bounds = collider.bounds();
            let far_side =
                max_f32(along.dot(bounds.min - start.center), along.dot(bounds.max - start.center));
            distance = far_side + start.extent_along(along);
            if distance > reach + self.step.tolerances.slop {
                break;
            }
        }
        self.collider = start;
        let slop = self.step.tolerances.slop;
        let is_reached = |stop: Obstacle| (1.0 - stop.time) * distance <= slop;
        (is_free && self.first_obstacle(along * distance, MoveMode::Own).is_none_or(is_reached))
            .then_some(distance)
    }

    /// Moves the character by `travel`, or up to the obstacle that it returns.
    fn advance(&mut self, travel: Vec2) -> Option<Obstacle> {
        let obstacle = self.first_obstacle(travel, MoveMode::Own);
        self.collider.center += travel * obstacle.map_or(1.0, |obstacle| obstacle.time);
        obstacle
    }
}
