//! Being carried and pushed by moving bodies, and passing such a push on.

use glam::Vec2;

use super::CharacterController;
use super::queries::{MoveMode, Obstacle};
use crate::body::BodyKind;
use crate::collider::Collider;
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::{clamp_axes, max_f32, min_f32};
use crate::mover::Surface;
use crate::step::sweep::Sweep;

/// Per second, how fast a dynamic body gets out of a character that is pushed into it: about as
/// fast as the solver would push it out of a wall.
const PUSH_OUT_RATE: f32 = 20.0;

impl CharacterController<'_, '_> {
    /// Moves the character as far as its ground has moved, less what it has been shoved that way.
    pub(super) fn ride(&mut self, start: Collider, ground: Option<Surface>) {
        let Some(ground) = ground else { return };
        let platform = &self.step.state.bodies[ground.body.slot];
        let travel = platform.position - platform.previous;
        let shoved = self.collider.center - start.center;
        let done = shoved.max(travel.min(Vec2::ZERO)).min(travel.max(Vec2::ZERO));
        self.move_with(travel - done, MoveMode::Carried(ground.body.slot));
    }

    /// Lets a kinematic body that has moved into the character push it. Returns the surface that
    /// pushed, if that is a floor. `travel` is the character's own, which is still to come.
    pub(super) fn apply_platform_push(
        &mut self,
        start: Collider,
        ground: Option<Surface>,
        travel: &mut Vec2,
    ) -> Option<Surface> {
        let push = self.first_platform_push(start, ground.map(|ground| ground.body.slot))?;
        let (normal, depth) = (push.separation.normal, -push.separation.distance);
        self.move_with(normal * depth, MoveMode::Pushed(push.slot));
        let keeps_momentum = self.character.mover.assists.platform_momentum && ground.is_none();
        let is_overtaken = travel.y * normal.y > 0.0
            && (self.is_ceiling(normal) || (keeps_momentum && self.is_floor(normal)));
        if is_overtaken {
            // It was already going that way, so the push is a part of its own travel. If that is
            // long enough, the two never met.
            travel.y -= normal.y * depth;
            if travel.y * normal.y >= 0.0 {
                return None;
            }
            travel.y = 0.0;
            self.velocity.y = max_f32(self.velocity.y, 0.0);
        }
        self.record_surface(&push);
        self.keep_ahead_of_ceiling(&push);
        self.is_floor(normal).then(|| self.surface(&push))
    }

    /// Gives the character the speed of a sinking ceiling that it has met. Its head would
    /// otherwise stick there until gravity had done so.
    pub(super) fn keep_ahead_of_ceiling(&mut self, obstacle: &Obstacle) {
        let other = &self.step.state.bodies[obstacle.slot];
        let sinking = other.felt_velocity().y;
        if other.kind == BodyKind::Kinematic
            && sinking > 0.0
            && self.is_ceiling(obstacle.separation.normal)
        {
            self.velocity.y = max_f32(self.velocity.y, sinking);
        }
    }

    /// Keeps the speed of the ground that it has just left, or loses it on landing.
    pub(super) fn update_momentum(&mut self, left_behind: Option<Surface>) {
        if self.character.ground.is_some() || !self.character.mover.assists.platform_momentum {
            self.character.momentum = 0.0;
        } else if let Some(ground) = left_behind {
            let platform = &self.step.state.bodies[ground.body.slot];
            // A character's own velocity leaves out what carries or blocks it.
            let velocity = match platform.kind {
                BodyKind::Character => (platform.position - platform.previous) / self.step.dt,
                _ => platform.felt_velocity(),
            };
            self.character.momentum = clamp_axes(velocity, MAX_SPEED).x;
            self.velocity.y += min_f32(velocity.y, 0.0);
        }
    }

    /// Slides, as carried or pushed, and gives its speed to a dynamic body that it runs into.
    fn move_with(&mut self, travel: Vec2, mode: MoveMode) {
        let start = self.collider;
        self.slide(travel, mode);
        let travel = self.collider.center - start.center;
        if travel == Vec2::ZERO {
            return;
        }
        let (tolerances, dt) = (self.step.tolerances, self.step.dt);
        let mut pushed = None;
        self.for_each_nearby(start.bounds(), travel, |slot, body, collider| {
            if !body.is_pushable() {
                return;
            }
            let hit = collider.cast(&start, travel, tolerances.slop);
            let Some(normal) = hit.map(|hit| hit.separation.normal) else { return };
            let depth = -collider.separation_to(&self.collider).distance;
            let push_out = min_f32(PUSH_OUT_RATE * depth, tolerances.max_push_speed);
            let approach_speed = normal.dot(body.velocity - travel / dt) + push_out;
            let is_deep = depth > tolerances.contact_margin;
            if is_deep && approach_speed > 0.0 && pushed.is_none_or(|(other, _)| slot < other) {
                pushed = Some((slot, body.velocity - normal * approach_speed));
            }
        });
        if let Some((slot, velocity)) = pushed {
            self.step.state.wake(self.step.broad_phase, slot);
            self.step.state.bodies[slot].velocity = clamp_axes(velocity, MAX_SPEED);
        }
    }

    /// If the obstacle is a character that must give way to this move, pushes it by the part of
    /// `travel` that it blocks, and returns true.
    pub(super) fn shove(&mut self, obstacle: &Obstacle, travel: Vec2, mode: MoveMode) -> bool {
        let Some(&other) = self.step.state.bodies[obstacle.slot].character.as_deref() else {
            return false;
        };
        let normal = obstacle.separation.normal;
        let (cause, must_give_way) = match mode {
            MoveMode::Pushed(pusher) => (pusher, true),
            // One that is beside it on other ground holds it back, as a wall does.
            MoveMode::Carried(carrier) => {
                let rides_along = other.ground.is_some_and(|ground| ground.body.slot == carrier);
                (carrier, rides_along || (travel.y < 0.0 && self.is_ceiling(normal)))
            }
            _ => return false,
        };
        if !must_give_way
            || self.shoves_left == 0
            || !self.step.sweeps[obstacle.slot].has(Sweep::CHARACTER)
        {
            return false;
        }
        let mut next = CharacterController::new(self.step, obstacle.slot, other);
        next.pusher = self.pusher.or(Some(cause));
        next.shoves_left = self.shoves_left - 1;
        let start = next.collider;
        next.move_with(normal * normal.dot(travel), MoveMode::Pushed(self.slot));
        next.collider.center = clamp_axes(next.collider.center, MAX_COORDINATE);
        if !next.step.sweeps[next.slot].is_unmoved_character() && other.ground.is_some() {
            let ground = next.snap(next.step.tolerances.touch_distance);
            let character = next.step.state.bodies[next.slot].character.as_mut();
            character.into_iter().for_each(|character| character.ground = ground);
        }
        self.shoves_left = next.shoves_left;
        next.commit_position(start);
        true
    }
}
