//! The casts and overlap tests that a character's move is built from.

use std::ops::ControlFlow;

use glam::Vec2;

use super::CharacterController;
use crate::aabb::Aabb;
use crate::body::{Body, BodyKind};
use crate::broad_phase::Group;
use crate::collider::{CastHit, Collider, Separation};
use crate::filter::Filter;
use crate::math::max_f32;
use crate::mover::Surface;

/// The most characters that one query looks at in a heap, which bounds the cost of the heap. Only
/// in a heap does the broad phase keep them apart from the bodies that must never be missed. A
/// character's touches beyond this many count towards the step's limit on overlaps.
const MAX_NEARBY_CHARACTERS: u32 = 64;

/// Why a character is moving, which decides what can stop it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MoveMode {
    /// By its own velocity. Everything stops it.
    Own,
    /// Carried by the ground in this slot. That body does not stop it, and nor do dynamic bodies,
    /// which must give way.
    Carried(u32),
    /// Pushed by the body in this slot. It is stopped as if it were carried.
    Pushed(u32),
    /// Out of an overlap. Only fixed colliders that it is not already inside stop it.
    Depenetrating,
    /// Out of another character. Kinematic bodies stop it too.
    Parting,
    /// Down through a one-way platform. Everything that is not one-way stops it.
    Dropping,
}

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) slot: u32,
    pub(super) time: f32,
    pub(super) separation: Separation,
    pub(super) collider: Collider,
}

/// Keeps the obstacle with the lowest key. Slots break ties, so the order of the search does not
/// matter.
fn keep_min(best: &mut Option<(f32, Obstacle)>, sort_key: f32, obstacle: Obstacle) {
    if best.is_none_or(|(min_key, kept)| (sort_key, obstacle.slot) < (min_key, kept.slot)) {
        *best = Some((sort_key, obstacle));
    }
}

impl CharacterController<'_, '_> {
    /// Visits the solid colliders near `area` as it moves by `travel`, at their current positions.
    pub(super) fn for_each_nearby(
        &self,
        area: Aabb,
        travel: Vec2,
        mut visit: impl FnMut(u32, &Body, Collider),
    ) {
        let bodies = &self.step.state.bodies;
        let area = area.expanded(self.step.tolerances.contact_margin);
        let filter = bodies[self.slot].filter();
        let wanted = |other: Filter| filter.collides_with(other);
        let mut characters_left = MAX_NEARBY_CHARACTERS;
        self.step.broad_phase.query_while(area.swept(travel), &wanted, &mut |slot, part| {
            if !part.has(Filter::OTHER_SOLID) {
                if characters_left == 0 {
                    self.is_crowded.set(true);
                    return ControlFlow::Break(());
                }
                characters_left -= 1;
            }
            let body = &bodies[slot];
            if slot != self.slot && wanted(body.filter()) {
                body.for_each_collider(area, travel, |collider| visit(slot, body, collider));
            }
            ControlFlow::Continue(())
        });
    }

    /// Visits the kinematic bodies that moved near `area`, with each one's collider at the start of
    /// the step and its travel.
    fn for_each_platform(&self, area: Aabb, mut visit: impl FnMut(u32, Collider, Vec2)) {
        let sweeps = &*self.step.sweeps;
        let area = area.expanded(self.step.tolerances.contact_margin);
        let filter = self.step.state.bodies[self.slot].filter();
        let wanted = |other: Filter| other.has(Filter::OTHER_SOLID) && filter.matches_layers(other);
        self.step.broad_phase.grid(Group::Driven).query(area, wanted, |slot| {
            let sweep = &sweeps[slot];
            if sweep.travel != Vec2::ZERO && sweep.collides_with(&sweeps[self.slot]) {
                visit(slot, sweep.collider_at(0.0), sweep.travel);
            }
        });
    }

    pub(super) fn first_obstacle(&self, travel: Vec2, mode: MoveMode) -> Option<Obstacle> {
        let tolerances = &self.step.tolerances;
        let mut first = None;
        self.for_each_nearby(self.collider.bounds(), travel, |slot, body, collider| {
            let Some(CastHit { time, separation, sort_key }) =
                collider.cast(&self.collider, travel, tolerances.slop)
            else {
                return;
            };
            let stops = match mode {
                MoveMode::Own => true,
                MoveMode::Carried(cause) | MoveMode::Pushed(cause) => {
                    slot != cause && Some(slot) != self.pusher && !body.is_pushable()
                }
                MoveMode::Depenetrating | MoveMode::Parting => {
                    let is_wall = body.kind == BodyKind::Fixed
                        || (mode == MoveMode::Parting && body.kind == BodyKind::Kinematic);
                    is_wall && separation.distance > -tolerances.contact_margin
                }
                MoveMode::Dropping => !collider.one_way,
            };
            let mut depth = tolerances.one_way_depth;
            if collider.one_way && body.position.y > body.previous.y {
                // The platform has already moved down in this step. What counts is whether the
                // character was above it before that.
                let fallen = self.collider.center.y - self.step.sweeps[self.slot].origin.y;
                depth -= max_f32(body.position.y - body.previous.y - fallen, 0.0);
            }
            if stops && collider.blocks(separation, depth) {
                keep_min(&mut first, sort_key, Obstacle { slot, time, separation, collider });
            }
        });
        first.map(|(_, obstacle)| obstacle)
    }

    /// A moving platform that the character stood on at the start of the step, but does not have as
    /// its ground. The platform may have just been added.
    pub(super) fn platform_underfoot(&self) -> Option<Surface> {
        let tolerances = &self.step.tolerances;
        let mut nearest = None;
        self.for_each_platform(self.collider.bounds(), |slot, collider, _| {
            let separation = collider.separation_to(&self.collider);
            let is_under = self.is_floor(separation.normal)
                && separation.distance.abs() <= tolerances.touch_distance;
            if is_under && !collider.is_corner_to_corner(&self.collider, tolerances.slop) {
                let obstacle = Obstacle { slot, time: 0.0, separation, collider };
                keep_min(&mut nearest, separation.distance, obstacle);
            }
        });
        nearest.map(|(_, obstacle)| self.surface(&obstacle))
    }

    /// The first kinematic body that ran into the character, and how deep it is by the end of the
    /// step.
    pub(super) fn first_platform_push(
        &self,
        start: Collider,
        carrier: Option<u32>,
    ) -> Option<Obstacle> {
        let tolerances = &self.step.tolerances;
        let carried = self.collider.center - start.center;
        let mut first = None;
        self.for_each_platform(start.bounds().swept(carried), |slot, collider, travel| {
            if Some(slot) != carrier
                && let Some(CastHit { time, separation, .. }) =
                    collider.cast(&start, carried - travel, tolerances.slop)
                && collider.blocks(separation, tolerances.one_way_depth)
                && separation.normal.dot(travel) > 0.0
            {
                let distance = separation.distance + separation.normal.dot(carried - travel);
                let separation = Separation { distance, ..separation };
                keep_min(&mut first, time, Obstacle { slot, time, separation, collider });
            }
        });
        first.map(|(_, obstacle)| obstacle)
    }

    pub(super) fn deepest_overlap(&self) -> Option<Obstacle> {
        let mut deepest = None;
        self.for_each_nearby(self.collider.bounds(), Vec2::ZERO, |slot, body, collider| {
            let separation = collider.separation_to(&self.collider);
            let is_blocking = !collider.one_way && !body.is_pushable();
            if is_blocking && separation.distance < -self.step.tolerances.touch_distance {
                let obstacle = Obstacle { slot, time: 0.0, separation, collider };
                keep_min(&mut deepest, separation.distance, obstacle);
            }
        });
        deepest.map(|(_, obstacle)| obstacle)
    }

    /// Records everything that the character touches at the end of its move.
    pub(super) fn record_touches(&mut self) {
        let tolerances = self.step.tolerances;
        let wants_events = self.step.state.bodies[self.slot].events;
        let half_width = self.step.sweeps[self.slot].half_size.min_element();
        let mut recorded = 0;
        let mut touch_log = std::mem::take(self.step.touch_log);
        self.for_each_nearby(self.collider.bounds(), Vec2::ZERO, |slot, body, collider| {
            let separation = collider.separation_to(&self.collider);
            let stands_on = |ground: Surface| ground.normal.dot(separation.normal) > 0.0;
            // A character that has not moved yet will record the touch itself.
            let has_moved = !self.step.sweeps[slot].is_unmoved_character();
            if (wants_events || body.events)
                && has_moved
                && separation.distance <= tolerances.touch_distance
                && !collider.is_corner_to_corner(&self.collider, tolerances.slop)
                && collider.blocks(separation, tolerances.one_way_depth)
                && (!collider.one_way || self.character.ground.is_some_and(stands_on))
            {
                recorded += 1;
                if separation.distance < -half_width || recorded > MAX_NEARBY_CHARACTERS {
                    return touch_log.record_overlap([self.slot, slot], separation.normal, true);
                }
                // A move can end within touching distance of something that did not stop it.
                let approach_speed =
                    max_f32(separation.normal.dot(body.felt_velocity() - self.velocity), 0.0);
                touch_log.record([self.slot, slot], separation.normal, approach_speed, true);
            }
        });
        *self.step.touch_log = touch_log;
    }
}
