//! Moving the characters, once everything else has moved.

mod queries;

use glam::{Vec2, vec2};

use super::context::StepContext;
use super::sensors::PathSegment;
use super::sweep::Sweep;
use crate::body::BodyKind;
use crate::broad_phase::Group;
use crate::collider::{Collider, Separation};
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::{UP, clamp_axes, max_f32, min_f32};
use crate::mover::{Character, Surface};
use queries::{MoveMode, Obstacle};

/// How many surfaces one move can slide along: enough for a run over a few slopes into a corner.
const MAX_SLIDES: usize = 8;
/// How many overlaps a character is pushed out of in a step.
const MAX_DEPENETRATION_ROUNDS: usize = 4;
/// The tallest stack of characters that is sure to move as one. It bounds the recursion in
/// `move_character`.
const MAX_RIDER_DEPTH: usize = 32;

/// The working state of one character's move.
struct CharacterController<'a, 'b> {
    step: &'a mut StepContext<'b>,
    slot: u32,
    collider: Collider,
    velocity: Vec2,
    character: Character,
    /// A surface is a floor if the cosine of its angle from level is at least this.
    min_floor_cos: f32,
    /// The bottom of a notch between two steep slopes. It counts as ground, though neither slope
    /// does.
    wedge: Option<Surface>,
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
        let collider = sweep.collider_at(0.0);
        let velocity = sweep.velocity + sweep.delta_velocity;
        let min_floor_cos = if mover.top_down {
            f32::INFINITY
        } else {
            libm::cosf(mover.max_slope) - COS_TOLERANCE
        };
        Self { step, slot, collider, velocity, character, min_floor_cos, wedge: None }
    }

    fn move_and_slide(mut self) {
        let start = self.collider;
        let before = self.character;
        self.character = Character::new(before.mover);
        let sweep = &self.step.sweeps[self.slot];
        let mut travel = (sweep.velocity + sweep.delta_velocity * 0.5) * self.step.dt;

        let mut ground =
            before.ground.filter(|ground| self.step.state.bodies.contains(ground.body));
        if ground.is_none() && travel.y >= 0.0 {
            ground = self.platform_underfoot();
        }
        self.ride(ground);
        ground = self.apply_platform_push(start, ground).or(ground);
        self.depenetrate();
        if before.dropping && ground.is_some_and(|ground| self.drop_below(ground)) {
            ground = None;
        }

        // On the ground it moves only sideways, and snapping keeps it on the floor. So gravity
        // never drags it down a slope.
        let is_rising = travel.y < 0.0;
        let ground = ground.filter(|_| !is_rising);
        let ground = ground.and_then(|_| self.snap(self.step.tolerances.one_way_depth));
        if ground.is_some() {
            travel.y = 0.0;
        }
        self.character.ground = None;
        self.slide(travel, MoveMode::Own);
        let landing = self.character.ground.take();
        if let Some(floor) = landing.or(ground).filter(|_| !is_rising) {
            self.follow_ground(floor, travel.x);
            self.velocity.y = min_f32(self.velocity.y, 0.0);
        }
        if self.character.ground.is_none() && self.wedge.is_some() {
            self.character.ground = self.wedge;
            self.velocity.y = 0.0;
        }
        self.finish(start);
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(UP) >= self.min_floor_cos
    }

    fn surface(&self, obstacle: &Obstacle) -> Surface {
        Surface {
            body: self.step.state.bodies.id(obstacle.slot),
            normal: obstacle.separation.normal,
        }
    }

    /// Moves the character as far as its ground has moved.
    fn ride(&mut self, ground: Option<Surface>) {
        let Some(ground) = ground else { return };
        let platform = &self.step.state.bodies[ground.body.slot];
        self.slide(platform.position - platform.previous, MoveMode::Carried(ground.body.slot));
    }

    /// Lets a kinematic body that has moved into the character push it. Returns the surface that
    /// pushed, if that is a floor.
    fn apply_platform_push(&mut self, start: Collider, ground: Option<Surface>) -> Option<Surface> {
        let push = self.first_platform_push(start, ground.map(|ground| ground.body.slot))?;
        self.slide(
            push.separation.normal * -push.separation.distance,
            MoveMode::Carried(push.slot),
        );
        self.record_surface(&push);
        self.is_floor(push.separation.normal).then(|| self.surface(&push))
    }

    fn depenetrate(&mut self) {
        for _ in 0..MAX_DEPENETRATION_ROUNDS {
            let Some(Obstacle { separation, .. }) = self.deepest_overlap() else { return };
            let from = self.collider.center;
            self.slide(separation.normal * -separation.distance, MoveMode::Depenetrating);
            if self.collider.center == from {
                return;
            }
        }
    }

    /// Moves the character down until it is just too deep for a one-way platform to hold it. If
    /// something solid is in the way, it stays and returns false.
    fn drop_below(&mut self, ground: Surface) -> bool {
        let depth = -UP * (2.0 * self.step.tolerances.one_way_depth)
            / max_f32(ground.normal.dot(UP), self.min_floor_cos);
        let is_clear = self.first_obstacle(depth, MoveMode::Dropping).is_none();
        if is_clear {
            self.collider.center += depth;
            // Without this, a sinking platform would overtake it and catch it again.
            self.velocity.y += max_f32(self.step.state.bodies[ground.body.slot].velocity.y, 0.0);
        }
        is_clear
    }

    /// Moves the character by `travel`, sliding along each surface that it hits.
    fn slide(&mut self, mut travel: Vec2, mode: MoveMode) {
        let requested = travel;
        for _ in 0..MAX_SLIDES {
            if travel == Vec2::ZERO {
                return;
            }
            let Some(obstacle) = self.first_obstacle(travel, mode) else {
                self.collider.center += travel;
                return;
            };
            self.collider.center += travel * obstacle.time;
            let remaining = travel * (1.0 - obstacle.time);
            let normal = obstacle.separation.normal;
            let opposes =
                |wall: Surface| self.is_steep(wall.normal) && wall.normal.x * normal.x < 0.0;
            if remaining.y > 0.0
                && self.is_steep(normal)
                && self.character.wall.is_some_and(opposes)
            {
                self.wedge = Some(Surface { normal: UP, ..self.surface(&obstacle) });
            }
            self.record_surface(&obstacle);
            if mode == MoveMode::Own {
                self.collide(&obstacle);
            }
            travel = if self.is_floor(normal) {
                // Keep the horizontal distance, and let the floor set the height.
                vec2(remaining.x, -remaining.x * normal.x / normal.y)
            } else {
                self.slide_along_wall(remaining, normal)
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

    /// Whether the surface faces up, but is too steep to stand on.
    fn is_steep(&self, normal: Vec2) -> bool {
        normal.y < 0.0 && !self.is_floor(normal) && !self.character.mover.top_down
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
        let approach_speed = max_f32(normal.dot(other.velocity - self.velocity), 0.0);
        if body.events || other.events {
            self.step.touch_log.record_hit([self.slot, obstacle.slot], normal, approach_speed);
        }
        if self.is_floor(normal) {
            return;
        }
        if other.kind != BodyKind::Dynamic {
            if !self.is_steep(normal) {
                self.velocity = self.slide_along_wall(self.velocity, normal);
            } else if self.velocity.x * normal.x < 0.0 {
                self.velocity.x = 0.0;
            }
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

    fn record_surface(&mut self, obstacle: &Obstacle) {
        let surface = Some(self.surface(obstacle));
        let normal = obstacle.separation.normal;
        if self.is_floor(normal) {
            self.character.ground = surface;
        } else if self.is_floor(-normal) {
            self.character.ceiling = surface;
        } else {
            self.character.wall = surface;
        }
    }

    /// Snaps the character to the ground, if there is any, after it has walked `distance_x` from
    /// `floor`.
    fn follow_ground(&mut self, floor: Surface, distance_x: f32) {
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
    fn snap(&mut self, max_distance: f32) -> Option<Surface> {
        let floor = self.first_obstacle(-UP * max_distance, MoveMode::Own)?;
        let Separation { distance, normal } = floor.separation;
        if !self.is_floor(normal) {
            return None;
        }
        let tolerances = self.step.tolerances;
        let mut down = max_f32(distance, -tolerances.one_way_depth) / -normal.y;
        // Snapping up stops at a ceiling. Otherwise a rising floor would push the character through
        // it, a little in each step.
        let is_fixed = self.step.sweeps[floor.slot].has(Sweep::FIXED);
        if down < if is_fixed { -tolerances.slop } else { 0.0 } {
            let ceiling = self.first_obstacle(-UP * down, MoveMode::Depenetrating);
            down *= ceiling.map_or(1.0, |ceiling| ceiling.time);
        }
        self.collider.center.y += down;
        Some(self.surface(&floor))
    }

    fn finish(mut self, start: Collider) {
        self.collider.center = clamp_axes(self.collider.center, MAX_COORDINATE);
        let travel = self.collider.center - start.center;
        self.record_touches();
        let Self { step, slot, collider, .. } = self;
        let body = &mut step.state.bodies[slot];
        body.position = collider.center;
        body.velocity = clamp_axes(self.velocity, MAX_SPEED);
        if let Some(character) = &mut body.character {
            **character = self.character;
        }
        let excess = step.sweeps.excess(slot, collider.bounds());
        step.broad_phase.changes().note_moved(slot, body, excess, step.tolerances.max_query_margin);
        if step.broad_phase.has_sensors() {
            let segment = PathSegment { slot, collider: start, travel, times: [0.0, 1.0] };
            step.detect_sensors_along(segment);
        }
        if travel != Vec2::ZERO {
            // Wake the bodies that rested on it or against it: they have lost their support.
            let state = &mut *step.state;
            let sweeps = &*step.sweeps;
            let filter = state.bodies[slot].filter();
            let area = start.bounds().swept(travel).expanded(step.tolerances.touch_distance);
            step.broad_phase.grid(Group::Asleep).query(
                area,
                |it| filter.matches_layers(it),
                |other| {
                    if sweeps[slot].matches_layers(&sweeps[other])
                        && sweeps[other].has(Sweep::ASLEEP)
                    {
                        state.islands_to_wake.extend(state.bodies[other].sleep.island);
                    }
                },
            );
        }
    }
}
