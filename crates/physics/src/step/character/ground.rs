//! Finding, following and leaving the ground.

use glam::Vec2;

use super::CharacterController;
use super::queries::MoveMode;
use crate::collider::Separation;
use crate::math::{UP, max_f32};
use crate::mover::Surface;
use crate::step::sweep::Sweep;

impl CharacterController<'_, '_> {
    /// Puts a character that had `ground` on its floor, if that is still there, and returns it.
    ///
    /// On a floor it moves only sideways, and snapping keeps it there. So gravity never drags it down
    /// a slope.
    pub(super) fn start_walk(&mut self, ground: Surface, travel: &mut Vec2) -> Option<Surface> {
        self.allow_edges(ground);
        let floor = self.snap(self.step.tolerances.one_way_depth)?;
        if self.drop_into_hole(travel) {
            return None;
        }
        self.is_walking = true;
        travel.y = 0.0;
        Some(floor)
    }

    /// Snaps the character to the ground, if there is any, after it has walked `distance_x` from
    /// `floor`.
    pub(super) fn follow_ground(&mut self, floor: Surface, distance_x: f32) {
        let tolerances = self.step.tolerances;
        let snap = self.character.mover.snap(tolerances.pixel);
        let step_down = max_f32(snap, tolerances.touch_distance);
        self.character.ground = self.snap(step_down);
        if self.character.ground.is_some() || snap == 0.0 {
            return;
        }
        // In a fast walk, a slope drops by more than the snap distance. So look as far down as the
        // steepest floor could drop, `|distance_x| * tan(max_slope)` more. From one level floor to
        // another is a ledge, and gets no such snap.
        let sine = max_f32(1.0 - self.min_floor_cos * self.min_floor_cos, 0.0).sqrt();
        let height = self.collider.center.y;
        let below = self.snap(step_down + distance_x.abs() * sine / self.min_floor_cos);
        self.character.ground = below.filter(|found| found.normal != UP || floor.normal != UP);
        if self.character.ground.is_none() {
            self.collider.center.y = height;
        }
    }

    /// Puts the character exactly on a floor that is no more than `max_distance` below it.
    pub(super) fn snap(&mut self, max_distance: f32) -> Option<Surface> {
        let floor = self.first_obstacle(-UP * max_distance, MoveMode::Own)?;
        let Separation { distance, normal } = floor.separation;
        if !self.stands_on(&floor) {
            return None;
        }
        let tolerances = self.step.tolerances;
        let mut down = max_f32(distance, -tolerances.one_way_depth) / -normal.y;
        // Snapping up stops at a ceiling. Otherwise a floor that rises or slopes would push the
        // character through it, a little in each step.
        let is_steady = normal == UP && self.step.sweeps[floor.slot].has(Sweep::FIXED);
        if down < if is_steady { -tolerances.slop } else { 0.0 } {
            let ceiling = self.first_obstacle(-UP * down, MoveMode::Depenetrating);
            down *= ceiling.map_or(1.0, |ceiling| ceiling.time);
        }
        self.collider.center.y += down;
        Some(self.surface(&floor))
    }

    /// What holds the character up if no floor does: the bottom of a notch, where a slope that is
    /// too steep meets something that stops the slide down it.
    pub(super) fn notch(&self, fall: f32) -> Option<Surface> {
        let reach = self.step.tolerances.touch_distance;
        // As long as the move that was stopped: a shorter one may miss a curve that it only grazes.
        let length = max_f32(fall, reach);
        let blocker = |direction| {
            self.first_obstacle(direction * length, MoveMode::Own)
                .filter(|it| it.time * length <= reach)
        };
        let slope = blocker(-UP)?;
        let normal = slope.separation.normal;
        // A little away from the slope, so that rounding cannot make that the obstacle.
        let downhill = normal.perp() * normal.x.signum() + 0.01 * normal;
        let is_held = self.is_floor(normal)
            || blocker(downhill).is_some_and(|stop| {
                stop.separation.normal.x * normal.x <= 0.0 || self.is_floor(stop.separation.normal)
            });
        is_held.then(|| Surface { normal: UP, ..self.surface(&slope) })
    }

    /// Moves the character down until it is just too deep for a one-way platform to hold it. If
    /// something solid is in the way, it stays and returns false.
    pub(super) fn drop_below(&mut self, ground: Surface) -> bool {
        let depth = -UP * (2.0 * self.step.tolerances.one_way_depth)
            / max_f32(ground.normal.dot(UP), self.min_floor_cos);
        let is_clear = self.first_obstacle(depth, MoveMode::Dropping).is_none();
        if is_clear {
            self.collider.center += depth;
            // Without this, a sinking platform would overtake it and catch it again.
            self.velocity.y +=
                max_f32(self.step.state.bodies[ground.body.slot].felt_velocity().y, 0.0);
        }
        is_clear
    }
}
