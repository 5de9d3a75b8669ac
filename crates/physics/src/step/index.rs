//! The first phase of a step: waking bodies, predicting their paths and rebuilding the grids.

use fearless_simd::dispatch;
use glam::Vec2;

use super::context::StepContext;
use super::sweep::Sweep;
use crate::body::SleepState;
use crate::broad_phase::Group;
use crate::filter::Filter;
use crate::hash_grid::Wanted;
use crate::prefetch::prefetch_ahead;
use crate::world_state::WorldState;

/// In seconds. A body that has been still this long can lean on a sleeping one without waking it.
const SETTLED_AFTER: f32 = 0.25;

impl StepContext<'_> {
    /// Brings the grids and sweeps up to date, and wakes the sleeping bodies that are about to be
    /// hit.
    pub(super) fn update_broad_phase(&mut self) {
        /// Bodies that wake may wake others in turn. Those left after this many rounds stay asleep
        /// for this step.
        const MAX_WAKE_ROUNDS: usize = 4;

        self.sweeps.grow_to(self.state.bodies.slots());
        self.recall_still_bodies();
        self.rebuild_if_changed(Group::Fixed);
        self.wake_areas();
        for round in 1.. {
            self.wake_islands();
            self.rebuild_if_changed(Group::Asleep);
            self.rebuild(Group::Awake);
            self.rebuild(Group::Driven);
            if round == MAX_WAKE_ROUNDS || !self.find_sleepers_to_wake() {
                break;
            }
        }
        self.broad_phase.finish_rebuilding();
    }

    fn rebuild_if_changed(&mut self, group: Group) {
        if self.broad_phase.has_changed(group) {
            self.rebuild(group);
        }
    }

    fn rebuild(&mut self, group: Group) {
        self.broad_phase.refresh_members(group);
        self.predict(group);
        self.broad_phase.rebuild(group, &self.state.bodies, self.sweeps.boxes());
    }

    fn predict(&mut self, group: Group) {
        let margin = 0.5 * self.tolerances.contact_margin;
        let (bodies, gravity, dt) = (&self.state.bodies, self.state.settings.gravity, self.dt);
        let (members, sweeps) = (self.broad_phase.members(group), &mut *self.sweeps);
        if group == Group::Awake {
            dispatch!(self.finder.0, simd => for &slot in members {
                prefetch_ahead(simd, &bodies[slot], 2);
                prefetch_ahead(simd, &sweeps[slot], 1);
                sweeps.set(slot, Sweep::predict_awake(&bodies[slot], gravity, dt), margin);
            });
        } else {
            for &slot in members {
                sweeps.set(slot, Sweep::predict(&bodies[slot], gravity, dt), margin);
            }
        }
    }

    /// A copy of a world has the grids of the bodies that stand still, but not their sweeps.
    fn recall_still_bodies(&mut self) {
        let fixed = (Group::Fixed, std::mem::replace(&mut self.sweeps.knows_fixed, true));
        let asleep = (Group::Asleep, std::mem::replace(&mut self.sweeps.knows_asleep, true));
        for (group, is_known) in [fixed, asleep] {
            if !is_known && !self.broad_phase.has_changed(group) {
                self.predict(group);
            }
        }
    }

    fn wake_areas(&mut self) {
        if !self.state.areas_to_wake.is_empty() {
            self.rebuild_if_changed(Group::Asleep);
        }
        let WorldState { bodies, areas_to_wake, islands_to_wake, .. } = self.state;
        for area in areas_to_wake.drain(..) {
            let area = area.expanded(self.tolerances.contact_margin);
            self.broad_phase.grid(Group::Asleep).query(
                area,
                |_| true,
                |slot| {
                    let island = bodies[slot].sleep.island;
                    islands_to_wake.extend(island.filter(|id| islands_to_wake.last() != Some(id)));
                },
            );
        }
    }

    fn wake_islands(&mut self) {
        if self.state.islands_to_wake.is_empty() {
            return;
        }
        self.broad_phase.refresh_members(Group::Asleep);
        let mut islands_to_wake = std::mem::take(&mut self.state.islands_to_wake);
        islands_to_wake.sort_unstable();
        islands_to_wake.dedup();
        for index in 0..self.broad_phase.members(Group::Asleep).len() {
            let slot = self.broad_phase.members(Group::Asleep)[index];
            let body = &mut self.state.bodies[slot];
            let is_listed = |island| islands_to_wake.binary_search(&island).is_ok();
            if body.sleep.island.is_some_and(is_listed) {
                body.sleep = SleepState::awake_at(body.position);
                self.broad_phase.regroup(slot, Group::Asleep, Group::Awake);
            }
        }
        islands_to_wake.clear();
        self.state.islands_to_wake = islands_to_wake;
    }

    /// Lists the sleeping islands that a moving body is about to hit. Returns whether there are
    /// any.
    fn find_sleepers_to_wake(&mut self) -> bool {
        let WorldState { bodies, islands_to_wake, .. } = self.state;
        let sweeps = &*self.sweeps;
        let tolerances = self.tolerances;
        let mut sink = |pairs: &mut [[u32; 2]]| {
            for &mut [slot, sleeper] in pairs {
                let sweep = &sweeps[slot];
                let island = bodies[sleeper].sleep.island;
                let is_dynamic = sweep.inverse_mass > 0.0;
                if island.as_ref() == islands_to_wake.last()
                    || !sweep.collides_with(&sweeps[sleeper])
                {
                    continue;
                }
                let is_active = match is_dynamic {
                    true => bodies[slot].sleep.seconds < SETTLED_AFTER,
                    false => sweep.travel != Vec2::ZERO,
                };
                let (moving, obstacle) = (sweep.collider_at(0.0), sweeps[sleeper].collider_at(0.0));
                let is_near = obstacle.separation_to(&moving).distance <= tolerances.touch_distance
                    && !obstacle.is_corner_to_corner(&moving, tolerances.slop);
                if is_active
                    && (is_near || obstacle.cast(&moving, sweep.travel, tolerances.slop).is_some())
                {
                    islands_to_wake.extend(island);
                }
            }
            Wanted::All
        };
        for group in [Group::Awake, Group::Driven] {
            let [moving, asleep] = [group, Group::Asleep].map(|it| self.broad_phase.grid(it));
            moving.pairs_with(asleep, self.finder, Filter::collides_with, &mut sink);
        }
        !islands_to_wake.is_empty()
    }
}
