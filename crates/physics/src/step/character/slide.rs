//! Moving a character along what is in its way.

use glam::{Vec2, vec2};

use super::CharacterController;
use super::queries::{MoveMode, Obstacle};
use crate::limits::MAX_SPEED;
use crate::math::{clamp_axes, max_f32, min_f32};

/// How many surfaces one move can slide along: enough for a run over a few slopes into a corner.
const MAX_SLIDES: usize = 8;

impl CharacterController<'_, '_> {
    /// Moves the character by `travel`, sliding along each surface that it hits.
    pub(super) fn slide(&mut self, mut travel: Vec2, mode: MoveMode) {
        let requested = travel;
        let mut shoved = None;
        for _ in 0..MAX_SLIDES {
            if travel == Vec2::ZERO {
                return;
            }
            let Some(obstacle) = self.first_obstacle(travel, mode) else {
                self.collider.center += travel;
                return;
            };
            self.collider.center += travel * obstacle.time;
            let heading = travel;
            travel *= 1.0 - obstacle.time;
            let normal = obstacle.separation.normal;
            if mode == MoveMode::Own && self.get_past(&obstacle, heading, &mut travel) {
                continue;
            }
            if shoved.replace(obstacle.slot) != Some(obstacle.slot)
                && self.shove(&obstacle, travel, mode)
            {
                continue;
            }
            self.record_surface(&obstacle);
            if mode == MoveMode::Own {
                if self.ends_jump(normal) {
                    travel.y = max_f32(travel.y, 0.0);
                }
                self.collide(&obstacle);
            }
            travel = if self.stands_on(&obstacle) {
                // Keep the horizontal distance, and let the floor set the height.
                vec2(travel.x, -travel.x * normal.x / normal.y)
            } else {
                self.slide_along_wall(travel, normal)
            };
            // If the slide has turned against the requested move, it is as far into a corner as it
            // can go.
            let progress = travel * requested;
            let is_top_down = self.character.mover.top_down;
            if (if is_top_down { progress.element_sum() } else { progress.max_element() }) <= 0.0 {
                return;
            }
        }
    }

    /// What is left of a travel or a velocity that runs into a wall or a ceiling.
    fn slide_along_wall(&self, vector: Vec2, normal: Vec2) -> Vec2 {
        if self.is_steep(normal) {
            // Keep the vertical part, so that pushing against the slope neither lifts the character
            // nor slows its fall.
            return vec2(-vector.y * normal.y / normal.x, vector.y);
        }
        vector - normal * min_f32(normal.dot(vector), 0.0)
    }

    /// Removes the velocity that an obstacle blocks, and pushes the obstacle if it is dynamic.
    fn collide(&mut self, obstacle: &Obstacle) {
        let normal = obstacle.separation.normal;
        let state = &*self.step.state;
        let (body, other) = (&state.bodies[self.slot], &state.bodies[obstacle.slot]);
        let approach_speed = max_f32(normal.dot(other.felt_velocity() - self.velocity), 0.0);
        if body.events || other.events {
            self.step.touch_log.record_hit([self.slot, obstacle.slot], normal, approach_speed);
        }
        if self.stands_on(obstacle) {
            return;
        }
        if self.character.momentum * normal.x < 0.0 {
            self.character.momentum = 0.0;
        }
        if !other.is_pushable() {
            if self.ends_jump(normal) {
                self.velocity.y = max_f32(self.velocity.y, 0.0);
            }
            if !self.is_steep(normal) {
                self.velocity = self.slide_along_wall(self.velocity, normal);
            } else if self.velocity.x * normal.x < 0.0 {
                self.velocity.x = 0.0;
            }
            self.keep_ahead_of_ceiling(obstacle);
            return;
        }
        let other_share = body.mass / (body.mass + other.mass);
        let bounce = 1.0 + max_f32(body.restitution, other.restitution);
        let pushed_velocity = other.velocity - normal * (bounce * approach_speed * other_share);
        let stopped =
            min_f32(approach_speed * (1.0 - other_share), max_f32(-normal.dot(self.velocity), 0.0));
        self.velocity += normal * stopped;
        self.step.state.wake(self.step.broad_phase, obstacle.slot);
        self.step.state.bodies[obstacle.slot].velocity = clamp_axes(pushed_velocity, MAX_SPEED);
    }

    pub(super) fn record_surface(&mut self, obstacle: &Obstacle) {
        let surface = Some(self.surface(obstacle));
        let normal = obstacle.separation.normal;
        if self.stands_on(obstacle) {
            self.character.ground = surface;
        } else if self.is_ceiling(normal) {
            self.character.ceiling = surface;
        } else {
            self.character.wall = surface;
        }
    }
}
