//! Putting still bodies to sleep, and waking them.
//!
//! Bodies that hold each other up form an island, which sleeps and wakes as one.

use glam::Vec2;

use super::contacts::Contacts;
use super::context::Step;
use super::motion::Motion;
use crate::body::Rest;
use crate::space::Group;

/// In seconds, how long all of an island must be still: longer than the top of a slow throw.
const SLEEP_AFTER: f32 = 0.5;
/// In seconds, how often islands are worked out. Doing so in every step would gain nothing.
const CHECK_EVERY: f32 = 0.125;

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
