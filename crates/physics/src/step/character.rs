//! Moving the characters, once everything else has moved.

mod assists;
mod ground;
mod platforms;
mod queries;
mod slide;

use std::cell::Cell;

use glam::Vec2;

use super::context::StepContext;
use super::sensors::PathSegment;
use super::sweep::Sweep;
use crate::broad_phase::Group;
use crate::collider::Collider;
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::{UP, clamp_axes, min_f32};
use crate::mover::{Character, Surface};
use queries::{MoveMode, Obstacle};

/// How many overlaps a character is pushed out of in a step.
const MAX_DEPENETRATION_ROUNDS: usize = 4;
/// The tallest stack of characters that is sure to move as one. It bounds the recursion in
/// `move_character`.
const MAX_RIDER_DEPTH: usize = 32;
/// The longest row of characters that a platform can push. It bounds the recursion in `shove`.
const MAX_SHOVES: u32 = 64;

/// The working state of one character's move.
struct CharacterController<'a, 'b> {
    step: &'a mut StepContext<'b>,
    slot: u32,
    collider: Collider,
    velocity: Vec2,
    character: Character,
    /// A surface is a floor if the cosine of its angle from level is at least this.
    min_floor_cos: f32,
    /// The same for an edge, which is a floor to a circle that can step up onto it.
    min_edge_cos: f32,
    /// Whether it began its own move on the ground, and is not jumping.
    is_walking: bool,
    /// The body whose push it is passing on, if it is being shoved.
    pusher: Option<u32>,
    /// How many more characters its move may shove, directly or through others.
    shoves_left: u32,
    /// A query reached the limit on characters in a heap.
    is_crowded: Cell<bool>,
}

impl StepContext<'_> {
    pub(super) fn move_characters(&mut self) {
        for index in 0..self.broad_phase.members(Group::Driven).len() {
            let slot = self.broad_phase.members(Group::Driven)[index];
            if self.sweeps[slot].has(Sweep::CHARACTER) {
                self.move_character(slot, MAX_RIDER_DEPTH);
            }
        }
    }

    /// Moves a character, unless it has already moved. The characters under it move first, down to
    /// `depth_left` of them.
    fn move_character(&mut self, slot: u32, depth_left: usize) {
        let Some(&character) = self.state.bodies[slot].character.as_deref() else { return };
        if let Some(ground) = character.ground
            && depth_left > 0
            && self.state.bodies.contains(ground.body)
            && self.sweeps[ground.body.slot].is_unmoved_character()
        {
            self.move_character(ground.body.slot, depth_left - 1);
        }
        if self.sweeps[slot].is_unmoved_character() {
            CharacterController::new(self, slot, character).move_and_slide();
            self.sweeps[slot].set(Sweep::REDIRECTED);
        }
    }
}

impl<'a, 'b> CharacterController<'a, 'b> {
    fn new(step: &'a mut StepContext<'b>, slot: u32, character: Character) -> Self {
        /// So that a slope of exactly the steepest angle is a floor despite rounding.
        const COS_TOLERANCE: f32 = 1e-4;
        let sweep = &step.sweeps[slot];
        let mover = character.mover;
        // Another character may already have shoved it away from where its sweep starts. Adding zero
        // turns a negative zero into the plain one, which checksums expect.
        let collider = sweep.collider_at(0.0).at(step.state.bodies[slot].position + Vec2::ZERO);
        let velocity = sweep.velocity + sweep.delta_velocity;
        let min_floor_cos = if mover.top_down {
            f32::INFINITY
        } else {
            libm::cosf(mover.max_slope) - COS_TOLERANCE
        };
        Self {
            step,
            slot,
            collider,
            velocity,
            character,
            min_floor_cos,
            min_edge_cos: f32::INFINITY,
            is_walking: false,
            pusher: None,
            shoves_left: MAX_SHOVES,
            is_crowded: Cell::new(false),
        }
    }

    fn move_and_slide(mut self) {
        let start = self.step.sweeps[self.slot].collider_at(0.0);
        let before = self.character;
        self.character = Character { momentum: before.momentum, ..Character::new(before.mover) };
        let sweep = &self.step.sweeps[self.slot];
        let mut travel = (sweep.velocity + sweep.delta_velocity * 0.5) * self.step.dt;

        let mut ground =
            before.ground.filter(|ground| self.step.state.bodies.contains(ground.body));
        if ground.is_none() && travel.y >= 0.0 {
            ground = self.platform_underfoot();
        }
        let ridden = ground;
        self.ride(start, ridden);
        ground = self.apply_platform_push(start, ground, &mut travel).or(ground);
        self.depenetrate();
        if before.dropping && ground.is_some_and(|ground| self.drop_below(ground)) {
            ground = None;
        }

        let is_rising = travel.y < 0.0;
        if before.momentum != 0.0 && ridden.is_none() {
            travel.x += before.momentum * self.step.dt;
        }
        let floor = ground.filter(|_| !is_rising).and_then(|it| self.start_walk(it, &mut travel));
        self.character.ground = None;
        self.slide(travel, MoveMode::Own);
        let landing = self.character.ground.take();
        if let Some(floor) = landing.or(floor).filter(|_| !is_rising) {
            self.follow_ground(floor, travel.x);
            self.velocity.y = min_f32(self.velocity.y, 0.0);
        }
        let was_stopped = self.character.wall.is_some() || self.character.ceiling.is_some();
        let is_falling = travel.y > 0.0 && !before.mover.top_down;
        if self.character.ground.is_none() && is_falling && was_stopped {
            self.character.ground = self.notch(travel.y);
            if self.character.ground.is_some() {
                self.velocity.y = 0.0;
            }
        }
        self.update_momentum(ridden.filter(|_| !before.dropping));
        self.finish(start);
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(UP) >= self.min_floor_cos
    }

    /// Whether it can stand on an obstacle: a floor, or an edge that a circle steps over.
    fn stands_on(&self, obstacle: &Obstacle) -> bool {
        let Obstacle { collider, separation, .. } = obstacle;
        let is_edge = || collider.radius == 0.0 && !collider.is_face_normal(separation.normal);
        self.is_floor(separation.normal)
            || (separation.normal.dot(UP) >= self.min_edge_cos && is_edge())
    }

    fn is_ceiling(&self, normal: Vec2) -> bool {
        self.is_floor(-normal)
    }

    /// Whether the surface faces up, but is too steep to stand on.
    fn is_steep(&self, normal: Vec2) -> bool {
        normal.y < 0.0 && !self.is_floor(normal) && !self.character.mover.top_down
    }

    fn surface(&self, obstacle: &Obstacle) -> Surface {
        Surface {
            body: self.step.state.bodies.id(obstacle.slot),
            normal: obstacle.separation.normal,
        }
    }

    fn depenetrate(&mut self) {
        for _ in 0..MAX_DEPENETRATION_ROUNDS {
            let Some(Obstacle { slot, separation, .. }) = self.deepest_overlap() else { return };
            let from = self.collider.center;
            let is_character = self.step.sweeps[slot].has(Sweep::CHARACTER);
            let mode = if is_character { MoveMode::Parting } else { MoveMode::Depenetrating };
            self.slide(separation.normal * -separation.distance, mode);
            if self.collider.center == from {
                return;
            }
        }
    }

    fn finish(mut self, start: Collider) {
        self.collider.center = clamp_axes(self.collider.center, MAX_COORDINATE);
        self.record_touches();
        let body = &mut self.step.state.bodies[self.slot];
        body.velocity = clamp_axes(self.velocity, MAX_SPEED);
        if let Some(character) = &mut body.character {
            **character = self.character;
        }
        self.commit_position(start);
    }

    /// Puts the body where the collider is, and tells the sensors and sleepers on its way there.
    fn commit_position(self, start: Collider) {
        let Self { step, slot, collider, .. } = self;
        let travel = collider.center - start.center;
        step.touch_log.is_crowded |= self.is_crowded.get();
        let body = &mut step.state.bodies[slot];
        body.position = collider.center;
        let filter = body.filter();
        let excess = step.sweeps.excess(slot, collider.bounds());
        step.broad_phase.changes().note_moved_again(
            slot,
            body,
            excess,
            step.tolerances.max_query_margin,
        );
        if step.broad_phase.has_sensors() {
            let segment = PathSegment { slot, collider: start, travel, times: [0.0, 1.0] };
            step.detect_sensors_along(segment);
        }
        if travel != Vec2::ZERO {
            // Wake the bodies that rested on it or against it: they have lost their support.
            let state = &mut *step.state;
            let sweeps = &*step.sweeps;
            let area = start.bounds().swept(travel).expanded(step.tolerances.touch_distance);
            let wanted = |others| filter.matches_layers(others);
            step.broad_phase.grid(Group::Asleep).query(area, wanted, |other| {
                if sweeps[slot].matches_layers(&sweeps[other]) && sweeps[other].has(Sweep::ASLEEP) {
                    state.islands_to_wake.extend(state.bodies[other].sleep.island);
                }
            });
        }
    }
}
