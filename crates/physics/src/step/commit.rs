//! Writing the result of a step back to the bodies.

use glam::Vec2;

use super::context::StepContext;
use super::sweep::Sweep;
use crate::aabb::Aabb;
use crate::broad_phase::Group;
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::clamp_axes;
use crate::prefetch::{PREFETCH_CHUNK, prefetch};

impl StepContext<'_> {
    /// Moves every body except the characters to the end of its sweep.
    pub(super) fn commit(&mut self, redirected: &[u32]) {
        for group in [Group::Awake, Group::Driven] {
            let count = self.broad_phase.members(group).len();
            for first in (0..count).step_by(PREFETCH_CHUNK) {
                let chunk = first..count.min(first + PREFETCH_CHUNK);
                let slots = self.broad_phase.members(group)[chunk.clone()].iter();
                prefetch(slots.map(|&slot| {
                    self.state.bodies[slot].prefetch_word() ^ self.sweeps[slot].prefetch_word()
                }));
                chunk.for_each(|index| self.commit_body(self.broad_phase.members(group)[index]));
            }
        }
        for &slot in redirected {
            if self.state.bodies[slot].is_asleep() {
                self.state.wake(self.broad_phase, slot);
                self.commit_body(slot);
            }
        }
    }

    #[inline(always)]
    fn commit_body(&mut self, slot: u32) {
        let (body, sweep) = (&mut self.state.bodies[slot], &self.sweeps[slot]);
        body.previous = body.position;
        body.force = Vec2::ZERO;
        if !sweep.has(Sweep::CHARACTER) {
            body.position = clamp_axes(sweep.position_at(1.0), MAX_COORDINATE);
            body.velocity = clamp_axes(sweep.velocity_at(1.0), MAX_SPEED);
            body.reached_impact_limit = sweep.has(Sweep::AT_IMPACT_LIMIT);
            body.can_warm_start = sweep.solver_index != 0;
            let excess =
                self.sweeps.excess(slot, Aabb::from_center(body.position, sweep.half_size));
            self.broad_phase.note_moved(slot, body, excess, self.tolerances.max_query_margin);
        }
    }
}
