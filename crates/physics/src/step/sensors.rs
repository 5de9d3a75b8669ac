//! Finding what sensors overlap, and what passes through them.

use glam::Vec2;

use super::context::Step;
use super::motion::{Motion, Motions};
use super::sightings::Sightings;
use crate::bodies::Bodies;
use crate::piece::Piece;
use crate::space::Group;

/// A stretch of a body's path.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) slot: u32,
    /// The body's shape where the stretch starts.
    pub(super) piece: Piece,
    pub(super) travel: Vec2,
    /// When in the step it starts and ends.
    pub(super) times: [f32; 2],
}

impl Leg {
    fn new(motions: &Motions, slot: u32, until: f32) -> Self {
        let motion = &motions[slot];
        let (piece, travel) =
            (motion.piece_at(motion.since), motion.travel * (until - motion.since));
        Self { slot, piece, travel, times: [motion.since, until] }
    }

    /// Notes whether this leg ends inside `other` or passes through it.
    fn sense(&self, other: u32, world: (&Bodies, &Motions), graze: f32, seen: &mut Sightings) {
        let (bodies, motions) = world;
        let (ours, theirs) = (&motions[self.slot], &motions[other]);
        let is_wanted = |flag| ours.either_is(theirs, flag);
        if !(is_wanted(Motion::SENSOR) && is_wanted(Motion::EVENTS) && ours.meets(theirs)) {
            return;
        }
        let [start, end] = self.times;
        let travel = self.travel - theirs.travel * (end - start);
        let (mut normal, mut lasts) = (None, false);
        motions.pieces(bodies, (other, start), (self.piece.bounds(), travel), |piece| {
            let before = piece.gap_to(&self.piece);
            let after = piece.gap_to(&self.piece.at(self.piece.center + travel));
            let entry = piece.cast(&self.piece, travel, graze).map(|meeting| meeting.gap);
            // To end one step on the very edge, and start the next from it, is not a visit of its own.
            let entry = entry.filter(|_| after.distance < 0.0 || after.normal.dot(travel) >= 0.0);
            let overlap = (after.distance < 0.0).then_some(after);
            let overlap = overlap.or((before.distance < -graze).then_some(before));
            lasts |= after.distance < 0.0 && end == 1.0;
            normal = normal.or(entry.or(overlap).map(|gap| gap.normal));
        });
        if let Some(normal) = normal {
            seen.overlap([self.slot, other], normal, lasts);
        }
    }
}

impl Step<'_> {
    /// Covers every body but the characters, and the legs that ended in an impact.
    pub(super) fn sense(&mut self, bent: &[u32]) {
        if !self.space.has_sensors() {
            return;
        }
        let (bodies, motions) = (&self.state.bodies, &*self.motions);
        let mut take = |pairs: &[[u32; 2]]| {
            for &[a, b] in pairs {
                if !motions[a].either_is(&motions[b], Motion::BENT | Motion::CHARACTER) {
                    let leg = Leg::new(motions, a, 1.0);
                    leg.sense(b, (bodies, motions), self.tolerances.graze, self.sightings);
                }
            }
            self.sightings.overflowed
        };
        let [fixed, asleep, awake, driven] = Group::ALL.map(|group| self.space.grid(group));
        self.finder.within(driven, &mut take);
        for (moving, other) in [(driven, fixed), (driven, asleep), (driven, awake), (awake, fixed)]
        {
            self.finder.between(moving, other, &mut take);
        }
        for &slot in bent {
            self.sense_leg(slot, 1.0);
        }
    }

    /// Covers a body's path from where it last changed until a time.
    #[inline]
    pub(super) fn sense_leg(&mut self, slot: u32, until: f32) {
        if self.space.has_sensors() {
            self.sense_along(Leg::new(self.motions, slot, until));
        }
    }

    /// Covers a leg of a body that is not itself a sensor.
    pub(super) fn sense_along(&mut self, leg: Leg) {
        let world = (&self.state.bodies, &*self.motions);
        for group in [Group::Fixed, Group::Driven] {
            self.space.grid(group).query(leg.piece.bounds().swept(leg.travel), &mut |other| {
                leg.sense(other, world, self.tolerances.graze, self.sightings);
            });
        }
    }
}
