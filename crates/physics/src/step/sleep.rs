//! Putting still bodies to sleep.
//!
//! Bodies that hold each other up form an island, which sleeps and wakes as one.

use glam::Vec2;

use super::contacts::Contacts;
use super::context::StepContext;
use super::sweep::Sweep;
use super::union_find::UnionFind;
use crate::body::SleepState;
use crate::broad_phase::Group;

/// In seconds, how long a whole island must be still. A slowly thrown body spends less than this at
/// the top of its arc.
const TIME_TO_SLEEP: f32 = 0.5;
/// In seconds, how often islands are built. Building them in every step would gain nothing.
const CHECK_INTERVAL: f32 = 0.125;

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// Over slots.
    sets: UnionFind,
    /// For each root, whether any body of its island is not ready to sleep.
    stays_awake: Vec<bool>,
}

impl Islands {
    pub(super) fn update_sleep(&mut self, step: &mut StepContext<'_>, contacts: &Contacts) {
        let state = &mut *step.state;
        let awake = step.broad_phase.members(Group::Awake);
        if !state.settings.sleep || awake.is_empty() {
            return;
        }
        self.sets.grow_to(state.bodies.slots());
        self.stays_awake.resize(state.bodies.slots(), false);
        for &slot in awake {
            let body = &mut state.bodies[slot];
            if (body.position - body.sleep.anchor).abs().max_element()
                > step.tolerances.sleep_distance
            {
                body.sleep = SleepState::awake_at(body.position);
            } else {
                body.sleep.seconds += step.dt;
            }
        }
        state.since_sleep_check += step.dt;
        if state.since_sleep_check < CHECK_INTERVAL {
            return;
        }
        state.since_sleep_check = 0.0;
        if awake.iter().any(|&slot| state.bodies[slot].sleep.seconds >= TIME_TO_SLEEP) {
            self.build(step, contacts);
            self.put_to_sleep(step);
        }
    }

    fn build(&mut self, step: &StepContext<'_>, contacts: &Contacts) {
        for &slot in step.broad_phase.members(Group::Awake) {
            let (body, sweep) = (&step.state.bodies[slot], &step.sweeps[slot]);
            // A slow body is not always at rest. If it accelerates and nothing holds it, it is
            // falling. If it has no acceleration and no damping, it drifts on.
            let keeps_moving = if sweep.delta_velocity == Vec2::ZERO {
                body.damping == 0.0 && body.velocity.length() > step.tolerances.sleep_speed
            } else {
                !sweep.has(Sweep::SOLVED)
            };
            // One that was hit just now may not have left its spot yet.
            let is_knocked = body.velocity.length() > step.tolerances.min_shock_speed
                || body.position.distance(body.previous) > step.tolerances.sleep_distance;
            self.sets.isolate(slot);
            self.stays_awake[slot as usize] =
                keeps_moving || is_knocked || body.sleep.seconds < TIME_TO_SLEEP;
        }
        for entry in &contacts.static_contacts {
            let is_carried = step.sweeps[entry.contact.b].travel != Vec2::ZERO;
            self.stays_awake[entry.contact.a as usize] |= is_carried;
        }
        for contact in &contacts.dynamic_contacts {
            let [root, joined] = self.sets.join(contact.a, contact.b);
            self.stays_awake[root as usize] |= self.stays_awake[joined as usize];
        }
    }

    fn put_to_sleep(&mut self, step: &mut StepContext<'_>) {
        for index in 0..step.broad_phase.members(Group::Awake).len() {
            let slot = step.broad_phase.members(Group::Awake)[index];
            let island = self.sets.root(slot);
            if !self.stays_awake[island as usize] {
                let body = &mut step.state.bodies[slot];
                body.velocity = Vec2::ZERO;
                body.previous = body.position;
                body.sleep.island = Some(island);
                step.broad_phase.regroup(slot, Group::Awake, Group::Asleep);
            }
        }
    }
}
