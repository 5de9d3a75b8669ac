//! Moving the characters, once everything else has moved.

mod surroundings;

use glam::{Vec2, vec2};

use super::context::Step;
use super::motion::Motion;
use super::sensors::Leg;
use crate::body::BodyKind;
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::limited;
use crate::math::{UP, greater, lesser};
use crate::mover::{Character, Surface};
use crate::piece::{Gap, Piece};
use crate::space::Group;
use surroundings::{Obstacle, Pass};

/// How many surfaces one move can turn along: enough for a run over a few slopes into a corner.
const SLIDES: usize = 8;
/// How many overlaps are undone in a step.
const ESCAPES: usize = 4;
/// How many characters, each on the head of the last, are sure to ride along. It bounds a recursion.
const TALLEST_TOWER: usize = 32;

/// One character in the course of its move.
struct Walker<'a, 'b> {
    step: &'a mut Step<'b>,
    slot: u32,
    piece: Piece,
    velocity: Vec2,
    character: Character,
    /// A surface whose normal has at least this much "up" in it is a floor.
    least_floor: f32,
    /// The bottom of a notch between two steep slopes, which must serve as ground.
    wedge: Option<Surface>,
}

impl Step<'_> {
    pub(super) fn move_characters(&mut self) {
        for index in 0..self.space.members(Group::Driven).len() {
            let slot = self.space.members(Group::Driven)[index];
            if self.motions[slot].is(Motion::CHARACTER) {
                self.move_character(slot, TALLEST_TOWER);
            }
        }
    }

    /// Moves a character if it has yet to move, after up to `below` others that it rides on.
    fn move_character(&mut self, slot: u32, below: usize) {
        let Some(&character) = self.state.bodies[slot].character.as_deref() else { return };
        if let Some(ground) = character.ground
            && below > 0
            && self.state.bodies.contains(ground.body)
            && self.motions[ground.body.slot].is_yet_to_walk()
        {
            self.move_character(ground.body.slot, below - 1);
        }
        if self.motions[slot].is_yet_to_walk() {
            Walker::new(self, slot, character).walk();
            self.motions[slot].mark(Motion::BENT);
        }
    }
}

impl<'a, 'b> Walker<'a, 'b> {
    fn new(step: &'a mut Step<'b>, slot: u32, character: Character) -> Self {
        /// So that a slope of exactly the steepest angle is a floor despite rounding.
        const LENIENCE: f32 = 1e-4;
        let (motion, mover) = (&step.motions[slot], character.mover);
        let (piece, velocity) = (motion.piece_at(0.0), motion.velocity + motion.gain);
        let least_floor =
            if mover.top_down { f32::INFINITY } else { libm::cosf(mover.max_slope) - LENIENCE };
        Self { step, slot, piece, velocity, character, least_floor, wedge: None }
    }

    fn walk(mut self) {
        let start = self.piece;
        let before = self.character;
        self.character = Character::new(before.mover);
        let motion = &self.step.motions[self.slot];
        let mut travel = (motion.velocity + motion.gain * 0.5) * self.step.dt;

        let mut ground =
            before.ground.filter(|ground| self.step.state.bodies.contains(ground.body));
        if ground.is_none() && travel.y >= 0.0 {
            ground = self.platform_underfoot();
        }
        self.ride(ground);
        ground = self.yield_to_platforms(start, ground).or(ground);
        self.escape_overlaps();
        if before.dropping && ground.is_some_and(|ground| self.drop_below(ground)) {
            ground = None;
        }

        // On the ground it only walks, and the snap keeps it there. So gravity never drags it
        // down a slope.
        let is_rising = travel.y < 0.0;
        let ground = ground.filter(|_| !is_rising);
        let ground = ground.and_then(|_| self.snap(self.step.tolerances.one_way));
        if ground.is_some() {
            travel.y = 0.0;
        }
        self.character.ground = None;
        self.slide(travel, Pass::Own);
        let landing = self.character.ground.take();
        if let Some(floor) = landing.or(ground).filter(|_| !is_rising) {
            self.follow_ground(floor, travel.x);
            self.velocity.y = lesser(self.velocity.y, 0.0);
        }
        if self.character.ground.is_none() && self.wedge.is_some() {
            (self.character.ground, self.velocity.y) = (self.wedge, 0.0);
        }
        self.finish(start);
    }

    fn is_floor(&self, normal: Vec2) -> bool {
        normal.dot(UP) >= self.least_floor
    }

    fn surface(&self, obstacle: &Obstacle) -> Surface {
        Surface { body: self.step.state.bodies.id(obstacle.slot), normal: obstacle.gap.normal }
    }

    /// Goes along with what it stands on.
    fn ride(&mut self, ground: Option<Surface>) {
        let Some(ground) = ground else { return };
        let platform = &self.step.state.bodies[ground.body.slot];
        self.slide(platform.position - platform.previous, Pass::Carried(ground.body.slot));
    }

    /// Is shoved by the kinematic bodies that have moved into it. Returns a floor that caught it.
    fn yield_to_platforms(&mut self, start: Piece, ground: Option<Surface>) -> Option<Surface> {
        let shove = self.first_shove(start, ground.map(|ground| ground.body.slot))?;
        self.slide(shove.gap.normal * -shove.gap.distance, Pass::Carried(shove.slot));
        self.note_surface(&shove);
        self.is_floor(shove.gap.normal).then(|| self.surface(&shove))
    }

    fn escape_overlaps(&mut self) {
        for _ in 0..ESCAPES {
            let Some(Obstacle { gap, .. }) = self.deepest_overlap() else { return };
            let from = self.piece.center;
            self.slide(gap.normal * -gap.distance, Pass::Escaping);
            if self.piece.center == from {
                return;
            }
        }
    }

    /// Sinks just too deep for a one-way platform to hold. Returns whether nothing solid stopped it.
    fn drop_below(&mut self, ground: Surface) -> bool {
        let depth = -UP * (2.0 * self.step.tolerances.one_way)
            / greater(ground.normal.dot(UP), self.least_floor);
        let is_clear = self.first_obstacle(depth, Pass::Dropping).is_none();
        if is_clear {
            self.piece.center += depth;
            // Or a sinking platform would overtake it, and catch it again.
            self.velocity.y += greater(self.step.state.bodies[ground.body.slot].velocity.y, 0.0);
        }
        is_clear
    }

    /// Moves as far as it can, turning along each surface that it meets.
    fn slide(&mut self, mut travel: Vec2, pass: Pass) {
        let wish = travel;
        for _ in 0..SLIDES {
            if travel == Vec2::ZERO {
                return;
            }
            let Some(obstacle) = self.first_obstacle(travel, pass) else {
                self.piece.center += travel;
                return;
            };
            self.piece.center += travel * obstacle.time;
            let (left, normal) = (travel * (1.0 - obstacle.time), obstacle.gap.normal);
            let opposes =
                |wall: Surface| self.is_steep(wall.normal) && wall.normal.x * normal.x < 0.0;
            if left.y > 0.0 && self.is_steep(normal) && self.character.wall.is_some_and(opposes) {
                self.wedge = Some(Surface { normal: UP, ..self.surface(&obstacle) });
            }
            self.note_surface(&obstacle);
            if pass == Pass::Own {
                self.collide(&obstacle);
            }
            travel = if self.is_floor(normal) {
                // A floor keeps the pace across, and supplies the height.
                vec2(left.x, -left.x * normal.x / normal.y)
            } else {
                self.along_wall(left, normal)
            };
            // Turned back on itself, it has gone as far into a corner as it can.
            let progress = travel * wish;
            let is_flat = self.character.mover.top_down;
            if (if is_flat { progress.element_sum() } else { progress.max_element() }) <= 0.0 {
                return;
            }
        }
    }

    /// Whether it is a slope that faces up, but is too steep to stand on.
    fn is_steep(&self, normal: Vec2) -> bool {
        normal.y < 0.0 && !self.is_floor(normal) && !self.character.mover.top_down
    }

    /// What is left of a motion that runs into a wall or a ceiling.
    fn along_wall(&self, motion: Vec2, normal: Vec2) -> Vec2 {
        if self.is_steep(normal) {
            // The height is the character's own, so leaning on the slope neither lifts nor holds it.
            return vec2(-motion.y * normal.y / normal.x, motion.y);
        }
        motion - normal * lesser(normal.dot(motion), 0.0)
    }

    /// Takes away the velocity that an obstacle stops, and shoves the obstacle if it can move.
    fn collide(&mut self, obstacle: &Obstacle) {
        let (normal, state) = (obstacle.gap.normal, &*self.step.state);
        let (body, other) = (&state.bodies[self.slot], &state.bodies[obstacle.slot]);
        let approach = greater(normal.dot(other.velocity - self.velocity), 0.0);
        if body.events || other.events {
            self.step.sightings.hit([self.slot, obstacle.slot], normal, approach);
        }
        if self.is_floor(normal) {
            return;
        }
        if other.kind != BodyKind::Dynamic {
            if !self.is_steep(normal) {
                self.velocity = self.along_wall(self.velocity, normal);
            } else if self.velocity.x * normal.x < 0.0 {
                self.velocity.x = 0.0;
            }
            return;
        }
        let their_share = body.mass / (body.mass + other.mass);
        let bounce = 1.0 + greater(body.restitution, other.restitution);
        let shoved = other.velocity - normal * (bounce * approach * their_share);
        let stopped =
            lesser(approach * (1.0 - their_share), greater(-normal.dot(self.velocity), 0.0));
        self.velocity += normal * stopped;
        self.step.state.wake(self.step.space, obstacle.slot);
        self.step.state.bodies[obstacle.slot].velocity = limited(shoved, MAX_SPEED);
    }

    fn note_surface(&mut self, obstacle: &Obstacle) {
        let (surface, normal) = (Some(self.surface(obstacle)), obstacle.gap.normal);
        if self.is_floor(normal) {
            self.character.ground = surface;
        } else if self.is_floor(-normal) {
            self.character.ceiling = surface;
        } else {
            self.character.wall = surface;
        }
    }

    /// Stays on the ground after walking `across` from `floor`, if there is ground to stay on.
    fn follow_ground(&mut self, floor: Surface, across: f32) {
        let tolerances = self.step.tolerances;
        let snap = self.character.mover.snap(tolerances.pixel);
        let step_down = greater(snap, tolerances.touch);
        self.character.ground = self.snap(step_down);
        if self.character.ground.is_some() || snap == 0.0 {
            return;
        }
        // A slope falls away faster than the snap if the walk is fast enough.
        let sine = greater(1.0 - self.least_floor * self.least_floor, 0.0).sqrt();
        let height = self.piece.center.y;
        let below = self.snap(step_down + across.abs() * sine / self.least_floor);
        self.character.ground = below.filter(|it| it.normal != UP || floor.normal != UP);
        if self.character.ground.is_none() {
            self.piece.center.y = height;
        }
    }

    /// Comes to rest exactly on a floor that is no more than `reach` below.
    fn snap(&mut self, reach: f32) -> Option<Surface> {
        let floor = self.first_obstacle(-UP * reach, Pass::Own)?;
        let Gap { distance, normal } = floor.gap;
        if !self.is_floor(normal) {
            return None;
        }
        let tolerances = self.step.tolerances;
        let mut down = greater(distance, -tolerances.one_way) / -normal.y;
        // A floor that keeps rising must not press it through a ceiling, a little in each step.
        let is_fixed = self.step.motions[floor.slot].is(Motion::FIXED);
        if down < if is_fixed { -tolerances.graze } else { 0.0 } {
            down *= self.first_obstacle(-UP * down, Pass::Escaping).map_or(1.0, |it| it.time);
        }
        self.piece.center.y += down;
        Some(self.surface(&floor))
    }

    fn finish(mut self, start: Piece) {
        self.piece.center = limited(self.piece.center, MAX_COORDINATE);
        let travel = self.piece.center - start.center;
        self.note_touches();
        let Self { step, slot, piece, .. } = self;
        let body = &mut step.state.bodies[slot];
        (body.position, body.velocity) = (piece.center, limited(self.velocity, MAX_SPEED));
        if let Some(character) = &mut body.character {
            **character = self.character;
        }
        step.space.moved(slot, piece.bounds(), step.tolerances.slack);
        if step.space.has_sensors() {
            step.sense_along(Leg { slot, piece: start, travel, times: [0.0, 1.0] });
        }
        if travel != Vec2::ZERO {
            // What lay on it or against it has lost its support.
            let (state, motions) = (&mut *step.state, &*step.motions);
            let around = start.bounds().swept(travel).grown(step.tolerances.touch);
            step.space.grid(Group::Asleep).query(around, &mut |other| {
                if motions[slot].meets(&motions[other]) && motions[other].is(Motion::ASLEEP) {
                    state.waking.extend(state.bodies[other].rest.island);
                }
            });
        }
    }
}
