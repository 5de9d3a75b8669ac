//! The first phase of a step: waking bodies, predicting their paths and rebuilding the grids.

use glam::Vec2;

use super::context::Step;
use super::motion::Motion;
use crate::body::Rest;
use crate::space::Group;
use crate::state::State;

/// A body that has been still for this long leans on a sleeper without waking it.
const QUIET_AFTER: f32 = 0.25;

impl Step<'_> {
    /// Brings the grids and motions up to date, waking the sleepers that are about to be met.
    pub(super) fn index(&mut self) {
        /// Sleepers that wake may wake others in turn. Any that are left hold still for a step.
        const WAKING_ROUNDS: usize = 4;

        self.motions.cover(self.state.bodies.slots());
        self.rebuild_if_changed(Group::Fixed);
        self.wake_disturbed();
        for round in 1.. {
            self.wake_islands();
            self.rebuild_if_changed(Group::Asleep);
            self.rebuild(Group::Awake);
            self.rebuild(Group::Driven);
            if round == WAKING_ROUNDS || !self.find_sleepers_to_wake() {
                break;
            }
        }
        self.space.finish_rebuilding();
    }

    fn rebuild_if_changed(&mut self, group: Group) {
        if self.space.has_changed(group) {
            self.rebuild(group);
        }
    }

    fn rebuild(&mut self, group: Group) {
        let (margin, gravity, dt) =
            (0.5 * self.tolerances.near, self.state.settings.gravity, self.dt);
        let (bodies, motions) = (&self.state.bodies, &mut *self.motions);
        self.space.rebuild(group, bodies, |slot, body| {
            let motion = Motion::free(body, gravity, dt);
            motions[slot] = motion;
            motion.bounds_at(0.0).swept(motion.travel).grown(margin)
        });
    }

    fn wake_disturbed(&mut self) {
        if !self.state.disturbed.is_empty() {
            self.rebuild_if_changed(Group::Asleep);
        }
        let State { bodies, disturbed, waking, .. } = self.state;
        for area in disturbed.drain(..) {
            self.space.grid(Group::Asleep).query(area.grown(self.tolerances.near), &mut |slot| {
                waking.extend(bodies[slot].rest.island.filter(|it| waking.last() != Some(it)));
            });
        }
    }

    fn wake_islands(&mut self) {
        if self.state.waking.is_empty() {
            return;
        }
        self.space.relist(Group::Asleep);
        let mut waking = std::mem::take(&mut self.state.waking);
        waking.sort_unstable();
        waking.dedup();
        for index in 0..self.space.members(Group::Asleep).len() {
            let slot = self.space.members(Group::Asleep)[index];
            let body = &mut self.state.bodies[slot];
            if body.rest.island.is_some_and(|island| waking.binary_search(&island).is_ok()) {
                body.rest = Rest::awake_at(body.position);
                self.space.regroup(slot, Group::Asleep, Group::Awake);
            }
        }
        waking.clear();
        self.state.waking = waking;
    }

    /// Lists the islands that a moving body is about to meet. Returns whether there are any.
    fn find_sleepers_to_wake(&mut self) -> bool {
        let State { bodies, waking, .. } = self.state;
        let (motions, tolerances) = (&*self.motions, self.tolerances);
        let mut take = |pairs: &[[u32; 2]]| {
            for &[slot, sleeper] in pairs {
                let (mover, island) = (&motions[slot], bodies[sleeper].rest.island);
                let is_dynamic = mover.inverse_mass > 0.0;
                if island.as_ref() == waking.last() || !mover.collides_with(&motions[sleeper]) {
                    continue;
                }
                let is_lively = match is_dynamic {
                    true => bodies[slot].rest.seconds < QUIET_AFTER,
                    false => mover.travel != Vec2::ZERO,
                };
                let (visitor, obstacle) = (mover.piece_at(0.0), motions[sleeper].piece_at(0.0));
                let is_near = obstacle.gap_to(&visitor).distance <= tolerances.touch
                    && !obstacle.is_diagonal_to(&visitor, tolerances.graze);
                if is_lively
                    && (is_near
                        || obstacle.cast(&visitor, mover.travel, tolerances.graze).is_some())
                {
                    waking.extend(island);
                }
            }
            false
        };
        for group in [Group::Awake, Group::Driven] {
            self.finder.between(self.space.grid(group), self.space.grid(Group::Asleep), &mut take);
        }
        !waking.is_empty()
    }
}
