//! Making events, by comparing this step's touches with those from before it.

use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use super::touch_index::TouchIndex;
use super::touch_log::{TouchLog, TouchRecord, pair_key};
use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::BodyKind;
use crate::event::{Event, EventKind, Party};
use crate::math::max_f32;

impl StepContext<'_> {
    pub(super) fn emit_events(&mut self, contacts: &Contacts, index: &mut TouchIndex) {
        index.prepare(self.state.touches.list(), &self.state.bodies);
        for contact in &contacts.dynamic_contacts {
            self.record_contact(contact, index, |other| other.bounds_at(1.0));
        }
        for entry in &contacts.static_contacts {
            let force = if entry.is_solved() { entry.contact.force } else { Vec2::ZERO };
            // For a tile grid, use the bounds of the one tile, not of the grid.
            self.record_contact(&Contact { force, ..entry.contact }, index, |other| {
                entry.collider.at(entry.collider.center + other.travel).bounds()
            });
        }
        self.touch_log.overlaps = 0;
        if self.touch_log.records.is_empty() && index.are_all_confirmed() {
            return;
        }
        self.touch_log.sort(self.state.bodies.slots());
        self.merge_touches(index);
        index.is_current = false;
        self.touch_log.records.clear();
    }

    /// `end_bounds` gives the bounds of the touched part of `b` at the end of the step.
    #[inline(always)]
    fn record_contact(
        &mut self,
        contact: &Contact,
        index: &mut TouchIndex,
        end_bounds: impl FnOnce(&Sweep) -> Aabb,
    ) {
        let &Contact { a, b, separation, force, approach_speed, .. } = contact;
        let (first, second) = (&self.sweeps[a], &self.sweeps[b]);
        if !first.either_has(second, Sweep::EVENTS) {
            return;
        }
        let ends_near = separation.distance + separation.normal.dot(first.travel - second.travel)
            <= self.tolerances.touch_distance;
        if ends_near || force.x > 0.0 {
            // The contact plane cannot tell whether they still touch if a body has since been
            // redirected, or has slid off the end of the other.
            let persists = ends_near
                && !first.either_has(second, Sweep::REDIRECTED | Sweep::CHARACTER)
                && first
                    .bounds_at(1.0)
                    .expanded(self.tolerances.touch_distance)
                    .overlaps(end_bounds(second));
            if !(persists && index.confirm(a, b)) {
                let speed = max_f32(approach_speed, 0.0);
                self.touch_log.record([a, b], separation.normal, speed, persists);
            }
        }
    }

    /// Merges the old touches with this step's records. Both are sorted by their pair of slots.
    fn merge_touches(&mut self, index: &TouchIndex) {
        let state = &mut *self.state;
        let sweeps = &*self.sweeps;
        let bodies = &state.bodies;
        let touches = state.touches.list_mut();
        let events = &mut state.events;
        let TouchLog { records, previous_touches, .. } = self.touch_log;
        std::mem::swap(touches, previous_touches);
        touches.clear();
        let both_exist = |touch: &Event| bodies.contains(touch.a.id) && bodies.contains(touch.b.id);
        let has_sensors = self.broad_phase.has_sensors();
        // If a body has become a sensor, or stopped being one, the touch ends and a new one begins.
        let is_same = |touch: &Event| {
            let is_sensor = |party: Party| has_sensors && sweeps[party.id.slot].has(Sweep::SENSOR);
            both_exist(touch) && touch.is_sensor == (is_sensor(touch.a) || is_sensor(touch.b))
        };
        // A sleeping body that was hit in this step may have been knocked away.
        let is_undisturbed = |touch: &Event| {
            !sweeps[touch.a.id.slot].either_has(&sweeps[touch.b.id.slot], Sweep::REDIRECTED)
                || (!touch.is_sensor && are_touching(bodies, touch, self.tolerances.touch_distance))
        };
        let key_of = |touch: &Event| pair_key(touch.a.id.slot, touch.b.id.slot);
        let end_event = |touch: &Event| {
            let now = |party: Party| {
                bodies.get(party.id).map_or(party, |_| Party::new(bodies, party.id.slot))
            };
            Event { kind: EventKind::End, a: now(touch.a), b: now(touch.b), ..*touch }
        };

        let mut next = 0;
        let mut pairs = records.chunk_by(|a, b| a.key == b.key);
        loop {
            let seen = pairs.next();
            let key = seen.map_or(u64::MAX, |seen| seen[0].key);
            loop {
                let run = index.confirmed_run(next, key);
                touches.extend_from_slice(&previous_touches[next..next + run]);
                next += run;
                let unseen = previous_touches.get(next).filter(|touch| key_of(touch) < key);
                let Some(unseen) = unseen else { break };
                next += 1;
                if both_exist(unseen) && is_dormant(sweeps, unseen) && is_undisturbed(unseen) {
                    touches.push(*unseen);
                } else {
                    events.push(end_event(unseen));
                }
            }
            let Some(seen) = seen else { break };
            let mut known = previous_touches.get(next).filter(|touch| key_of(touch) == key);
            let is_confirmed = known.is_some() && index.is_confirmed(next);
            next += usize::from(known.is_some());
            events.extend(known.take_if(|touch| !is_same(touch)).map(end_event));
            let touch = known.copied().unwrap_or_else(|| begin_event(bodies, &seen[0]));
            events.extend(known.is_none().then_some(touch));
            let persists = is_confirmed
                || seen.iter().any(|record| record.persists)
                || (!touch.is_sensor
                    && are_touching(bodies, &touch, self.tolerances.touch_distance));
            if persists { touches.push(touch) } else { events.push(end_event(&touch)) }
        }
    }
}

fn begin_event(bodies: &Bodies, &TouchRecord { key, normal, speed, .. }: &TouchRecord) -> Event {
    let (a, b) = ((key >> 32) as u32, key as u32);
    let is_sensor = bodies[a].sensor || bodies[b].sensor;
    let (a, b) = (Party::new(bodies, a), Party::new(bodies, b));
    Event { kind: EventKind::Begin, a, b, normal, speed, is_sensor }
}

/// Whether the step skipped a pair, because one body is asleep and the other does not disturb it.
fn is_dormant(sweeps: &Sweeps, touch: &Event) -> bool {
    let [a, b] = [touch.a, touch.b].map(|party| &sweeps[party.id.slot]);
    let is_passive = |sweep: &Sweep| {
        sweep.has(Sweep::ASLEEP | Sweep::FIXED)
            || (sweep.inverse_mass == 0.0 && !sweep.has(Sweep::SENSOR | Sweep::CHARACTER))
    };
    a.either_has(b, Sweep::ASLEEP) && is_passive(a) && is_passive(b)
}

/// Whether two bodies still touch at their current positions.
fn are_touching(bodies: &Bodies, touch: &Event, tolerance: f32) -> bool {
    let [a, b] = [touch.a, touch.b].map(|party| &bodies[party.id.slot]);
    let (moving, obstacle) = if a.kind == BodyKind::Fixed { (b, a) } else { (a, b) };
    let moving = moving.collider();
    let mut touches = false;
    obstacle.for_each_collider(moving.bounds().expanded(tolerance), Vec2::ZERO, |collider| {
        touches |= collider.separation_to(&moving).distance <= tolerance;
    });
    touches
}
