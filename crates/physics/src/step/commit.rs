//! Writing the result of a step back to the bodies.

use glam::Vec2;

use super::context::Step;
use super::motion::Motion;
use crate::aabb::Aabb;
use crate::fetch::{CHUNK, fetch};
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::limited;
use crate::space::Group;

impl Step<'_> {
    /// Moves the bodies to the ends of their paths, all but the characters.
    pub(super) fn commit(&mut self, bent: &[u32]) {
        for group in [Group::Awake, Group::Driven] {
            let count = self.space.members(group).len();
            for first in (0..count).step_by(CHUNK) {
                let chunk = first..count.min(first + CHUNK);
                let slots = self.space.members(group)[chunk.clone()].iter();
                fetch(
                    slots.map(|&slot| self.state.bodies[slot].ends() ^ self.motions[slot].ends()),
                );
                chunk.for_each(|index| self.commit_one(self.space.members(group)[index]));
            }
        }
        for &slot in bent {
            if self.state.bodies[slot].is_asleep() {
                self.state.wake(self.space, slot);
                self.commit_one(slot);
            }
        }
    }

    #[inline(always)]
    fn commit_one(&mut self, slot: u32) {
        let (body, motion) = (&mut self.state.bodies[slot], &self.motions[slot]);
        body.previous = body.position;
        body.force = Vec2::ZERO;
        if !motion.is(Motion::CHARACTER) {
            body.position = limited(motion.position_at(1.0), MAX_COORDINATE);
            body.velocity = limited(motion.velocity_at(1.0), MAX_SPEED);
            (body.jammed, body.loaded) = (motion.is(Motion::HALTED), motion.solver_index != 0);
            let bounds = Aabb::around(body.position, motion.half);
            self.space.moved(slot, bounds, self.tolerances.slack);
        }
    }
}
