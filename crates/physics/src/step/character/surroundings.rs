//! What a moving character finds around it.

use glam::Vec2;

use super::Walker;
use crate::aabb::Aabb;
use crate::body::{Body, BodyKind};
use crate::math::greater;
use crate::mover::Surface;
use crate::piece::{Gap, Meeting, Piece};
use crate::space::Group;

/// Why a character is moving, which decides what can stop it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// By its own velocity: everything.
    Own,
    /// With the body in this slot: all but that one, and dynamic bodies, which must give way.
    Carried(u32),
    /// Out of an overlap: only fixed pieces that it is not already in.
    Escaping,
    /// Down through a platform: all that is not one-way.
    Dropping,
}

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) slot: u32,
    pub(super) time: f32,
    pub(super) gap: Gap,
}

/// Keeps the obstacle of least rank. Slots break ties, so the order of the search does not matter.
fn keep_least(best: &mut Option<(f32, Obstacle)>, rank: f32, obstacle: Obstacle) {
    if best.is_none_or(|(least, it)| (rank, obstacle.slot) < (least, it.slot)) {
        *best = Some((rank, obstacle));
    }
}

impl Walker<'_, '_> {
    /// Visits the solid pieces near `area` as it moves by `travel`, where they now are.
    fn around(&self, area: Aabb, travel: Vec2, mut visit: impl FnMut(u32, &Body, Piece)) {
        let bodies = &self.step.state.bodies;
        let area = area.grown(self.step.tolerances.near);
        self.step.space.query(area.swept(travel), &mut |slot| {
            let body = &bodies[slot];
            if slot != self.slot && !body.sensor && body.meets(&bodies[self.slot]) {
                body.pieces(area, travel, |piece| visit(slot, body, piece));
            }
        });
    }

    /// Visits the kinematic bodies that passed nearby: each where it began, and how far it went.
    fn platforms(&self, area: Aabb, mut visit: impl FnMut(u32, Piece, Vec2)) {
        let (motions, near) = (&*self.step.motions, self.step.tolerances.near);
        self.step.space.grid(Group::Driven).query(area.grown(near), &mut |slot| {
            let motion = &motions[slot];
            if motion.travel != Vec2::ZERO && motion.collides_with(&motions[self.slot]) {
                visit(slot, motion.piece_at(0.0), motion.travel);
            }
        });
    }

    pub(super) fn first_obstacle(&self, travel: Vec2, pass: Pass) -> Option<Obstacle> {
        let tolerances = &self.step.tolerances;
        let mut first = None;
        self.around(self.piece.bounds(), travel, |slot, body, piece| {
            let Some(Meeting { time, gap, rank }) =
                piece.cast(&self.piece, travel, tolerances.graze)
            else {
                return;
            };
            let stops = match pass {
                Pass::Own => true,
                Pass::Carried(carrier) => slot != carrier && body.kind != BodyKind::Dynamic,
                Pass::Escaping => body.kind == BodyKind::Fixed && gap.distance > -tolerances.near,
                Pass::Dropping => !piece.one_way,
            };
            let mut depth = tolerances.one_way;
            if piece.one_way && body.position.y > body.previous.y {
                // The platform has already sunk. What counts is who was on top before it did.
                let fallen = self.piece.center.y - self.step.motions[self.slot].origin.y;
                depth -= greater(body.position.y - body.previous.y - fallen, 0.0);
            }
            if stops && piece.blocks(gap, depth) {
                keep_least(&mut first, rank, Obstacle { slot, time, gap });
            }
        });
        first.map(|(_, obstacle)| obstacle)
    }

    /// The floor that it stood on when the step began, though it did not know it: it may be new.
    pub(super) fn platform_underfoot(&self) -> Option<Surface> {
        let tolerances = &self.step.tolerances;
        let mut nearest = None;
        self.platforms(self.piece.bounds(), |slot, piece, _| {
            let gap = piece.gap_to(&self.piece);
            let is_under = self.is_floor(gap.normal) && gap.distance.abs() <= tolerances.touch;
            if is_under && !piece.is_diagonal_to(&self.piece, tolerances.graze) {
                keep_least(&mut nearest, gap.distance, Obstacle { slot, time: 0.0, gap });
            }
        });
        nearest.map(|(_, obstacle)| self.surface(&obstacle))
    }

    /// The first kinematic body that ran into it, and how deep that has gone.
    pub(super) fn first_shove(&self, start: Piece, carrier: Option<u32>) -> Option<Obstacle> {
        let tolerances = &self.step.tolerances;
        let carried = self.piece.center - start.center;
        let mut first = None;
        self.platforms(start.bounds().swept(carried), |slot, piece, travel| {
            if Some(slot) != carrier
                && let Some(Meeting { time, gap, .. }) =
                    piece.cast(&start, carried - travel, tolerances.graze)
                && piece.blocks(gap, tolerances.one_way)
                && gap.normal.dot(travel) > 0.0
            {
                let gap = Gap { distance: gap.distance + gap.normal.dot(carried - travel), ..gap };
                keep_least(&mut first, time, Obstacle { slot, time, gap });
            }
        });
        first.map(|(_, obstacle)| obstacle)
    }

    pub(super) fn deepest_overlap(&self) -> Option<Obstacle> {
        let mut deepest = None;
        self.around(self.piece.bounds(), Vec2::ZERO, |slot, body, piece| {
            let gap = piece.gap_to(&self.piece);
            let is_firm = !piece.one_way && body.kind != BodyKind::Dynamic;
            if is_firm && gap.distance < -self.step.tolerances.touch {
                keep_least(&mut deepest, gap.distance, Obstacle { slot, time: 0.0, gap });
            }
        });
        deepest.map(|(_, obstacle)| obstacle)
    }

    /// Notes all that it ends the step against.
    pub(super) fn note_touches(&mut self) {
        let (tolerances, wants_events) =
            (self.step.tolerances, self.step.state.bodies[self.slot].events);
        let half_width = self.step.motions[self.slot].half.min_element();
        let mut sightings = std::mem::take(self.step.sightings);
        self.around(self.piece.bounds(), Vec2::ZERO, |slot, body, piece| {
            let gap = piece.gap_to(&self.piece);
            let stands_on = |it: Surface| it.normal.dot(gap.normal) > 0.0;
            // A character that has yet to move will note the touch itself.
            let is_settled = !self.step.motions[slot].is_yet_to_walk();
            if (wants_events || body.events)
                && is_settled
                && gap.distance <= tolerances.touch
                && !piece.is_diagonal_to(&self.piece, tolerances.graze)
                && piece.blocks(gap, tolerances.one_way)
                && (!piece.one_way || self.character.ground.is_some_and(stands_on))
            {
                if gap.distance < -half_width {
                    return sightings.overlap([self.slot, slot], gap.normal, true);
                }
                // A move can end within touch of something without having been stopped by it.
                let approach = greater(gap.normal.dot(body.velocity - self.velocity), 0.0);
                sightings.note([self.slot, slot], gap.normal, approach, true);
            }
        });
        *self.step.sightings = sightings;
    }
}
