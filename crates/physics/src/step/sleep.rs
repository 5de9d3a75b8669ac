//! Putting still bodies to sleep, and waking them.
//!
//! Bodies that hold each other up form an island, which sleeps and wakes as one.

use glam::Vec2;

use super::Step;
use super::contacts::Contacts;
use super::motion::Motion;
use crate::aabb::Aabb;
use crate::body::Rest;
use crate::space::{Group, Space};
use crate::world::State;

/// In seconds, how long all of an island must be still: longer than the top of a slow throw.
const SLEEP_AFTER: f32 = 0.5;
/// In seconds, how often islands are worked out. Doing so in every step would gain nothing.
const CHECK_EVERY: f32 = 0.125;
/// A body that has been still for this long leans on a sleeper without waking it.
const QUIET_AFTER: f32 = 0.25;

impl State {
    /// Wakes a body now, and the rest of its island when the next step begins.
    pub(crate) fn wake(&mut self, space: &mut Space, slot: u32) {
        let body = &mut self.bodies[slot];
        let rest = std::mem::replace(&mut body.rest, Rest::awake_at(body.position));
        if let Some(island) = rest.island {
            space.regroup(slot, Group::Asleep, Group::Awake);
            if self.waking.last() != Some(&island) {
                self.waking.push(island);
            }
        }
    }

    /// Wakes the sleepers in an area when the next step begins.
    pub(crate) fn disturb(&mut self, space: &Space, area: Aabb) {
        /// A game that edits and never steps must not fill memory; past this, areas are merged.
        const MOST_AREAS: usize = 4096;
        if space.count(Group::Asleep) == 0 {
            return;
        }
        match self.disturbed.get_mut(MOST_AREAS - 1) {
            Some(last) => *last = last.union(area),
            None => self.disturbed.push(area),
        }
    }
}

impl Step<'_> {
    pub(super) fn wake_disturbed(&mut self) {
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

    pub(super) fn wake_islands(&mut self) {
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
    pub(super) fn find_sleepers_to_wake(&mut self) -> bool {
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

/// A disjoint-set forest over slots.
#[derive(Debug, Default)]
pub(super) struct Islands {
    parents: Vec<u32>,
    /// For each root, whether any body of its island is not ready to sleep.
    restless: Vec<bool>,
}

impl Islands {
    pub(super) fn settle(&mut self, step: &mut Step<'_>, contacts: &Contacts) {
        let state = &mut *step.state;
        let awake = step.space.members(Group::Awake);
        if !state.settings.sleep || awake.is_empty() {
            return;
        }
        self.parents.resize(state.bodies.slots(), 0);
        self.restless.resize(state.bodies.slots(), false);
        for &slot in awake {
            let body = &mut state.bodies[slot];
            if (body.position - body.rest.anchor).abs().max_element() > step.tolerances.still {
                body.rest = Rest::awake_at(body.position);
            } else {
                body.rest.seconds += step.dt;
            }
        }
        state.since_sleep_check += step.dt;
        if state.since_sleep_check < CHECK_EVERY {
            return;
        }
        state.since_sleep_check = 0.0;
        if awake.iter().any(|&slot| state.bodies[slot].rest.seconds >= SLEEP_AFTER) {
            self.find(step, contacts);
            self.put_to_sleep(step);
        }
    }

    fn find(&mut self, step: &Step<'_>, contacts: &Contacts) {
        for &slot in step.space.members(Group::Awake) {
            let (body, motion) = (&step.state.bodies[slot], &step.motions[slot]);
            // However slowly they go, what has nothing to hold it up is falling, and what has
            // nothing to slow it drifts on.
            let goes_on = if motion.gain == Vec2::ZERO {
                body.damping == 0.0 && body.velocity.length() > step.tolerances.drift_speed
            } else {
                !motion.is(Motion::SOLVED)
            };
            self.parents[slot as usize] = slot;
            self.restless[slot as usize] = goes_on || body.rest.seconds < SLEEP_AFTER;
        }
        for support in &contacts.supports {
            let is_carried = step.motions[support.contact.b].travel != Vec2::ZERO;
            self.restless[support.contact.a as usize] |= is_carried;
        }
        for contact in &contacts.between_bodies {
            let (a, b) = (self.root(contact.a), self.root(contact.b));
            self.parents[a.max(b) as usize] = a.min(b);
            self.restless[a.min(b) as usize] |= self.restless[a.max(b) as usize];
        }
    }

    fn root(&mut self, mut slot: u32) -> u32 {
        while self.parents[slot as usize] != slot {
            let grandparent = self.parents[self.parents[slot as usize] as usize];
            self.parents[slot as usize] = grandparent;
            slot = grandparent;
        }
        slot
    }

    fn put_to_sleep(&mut self, step: &mut Step<'_>) {
        for index in 0..step.space.members(Group::Awake).len() {
            let slot = step.space.members(Group::Awake)[index];
            let island = self.root(slot);
            if !self.restless[island as usize] {
                let body = &mut step.state.bodies[slot];
                (body.velocity, body.previous) = (Vec2::ZERO, body.position);
                body.rest.island = Some(island);
                step.space.regroup(slot, Group::Awake, Group::Asleep);
            }
        }
    }
}
