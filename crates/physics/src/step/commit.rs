//! Writing the result of a step back to the bodies.

use fearless_simd::dispatch;
use glam::Vec2;

use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use crate::aabb::Aabb;
use crate::body::Body;
use crate::broad_phase::Group;
use crate::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::math::clamp_axes;
use crate::prefetch::prefetch_ahead;

impl StepContext<'_> {
    /// Moves every body except the characters to the end of its sweep.
    pub(super) fn commit(&mut self, redirected: &[u32]) {
        let max_margin = self.tolerances.max_query_margin;
        for group in [Group::Awake, Group::Driven] {
            let (members, changes) = self.broad_phase.members_to_move(group);
            dispatch!(self.finder.0, simd => for &slot in members {
                let body = &mut self.state.bodies[slot];
                prefetch_ahead(simd, body, 1);
                prefetch_ahead(simd, &self.sweeps[slot], 1);
                let excess = commit_body(body, slot, self.sweeps);
                changes.note_moved(slot, body, excess, max_margin);
            });
        }
        for &slot in redirected.iter().filter(|&&slot| self.sweeps[slot].has(Sweep::ASLEEP)) {
            self.state.wake(self.broad_phase, slot);
            let body = &mut self.state.bodies[slot];
            let excess = commit_body(body, slot, self.sweeps);
            self.broad_phase.changes().note_moved(slot, body, excess, max_margin);
        }
    }
}

/// Returns how far the body ends outside its indexed box.
#[inline(always)]
fn commit_body(body: &mut Body, slot: u32, sweeps: &Sweeps) -> f32 {
    let sweep = &sweeps[slot];
    body.previous = body.position;
    body.force = Vec2::ZERO;
    if sweep.has(Sweep::CHARACTER) || body.frozen {
        return 0.0;
    }
    body.position = clamp_axes(sweep.position_at(1.0), MAX_COORDINATE);
    body.velocity = clamp_axes(sweep.velocity_at(1.0), MAX_SPEED);
    body.reached_impact_limit = sweep.has(Sweep::AT_IMPACT_LIMIT);
    body.can_warm_start = sweeps.notes(slot).solver_index != 0;
    if !sweep.has(Sweep::SOLVED | Sweep::REDIRECTED) {
        return 0.0;
    }
    sweeps.excess(slot, Aabb::from_center(body.position, sweep.half_size))
}
