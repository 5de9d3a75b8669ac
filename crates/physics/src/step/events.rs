//! Making events, by comparing this step's touches with those from before it.

use fearless_simd::dispatch;
use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use super::touch_index::TouchIndex;
use super::touch_log::{TouchLog, TouchRecord};
use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::broad_phase::Group;
use crate::event::{Event, EventKind, Party};
use crate::math::max_f32;
use crate::prefetch::prefetch;
use crate::touches::Touch;

impl StepContext<'_> {
    pub(super) fn emit_events(&mut self, contacts: &Contacts, index: &mut TouchIndex) {
        let bodies = &self.state.bodies;
        index.prepare(&self.state.touches, bodies.slots(), |touch| can_go_on(bodies, touch));
        dispatch!(self.finder.0, _ => for contact in &contacts.dynamic_contacts {
            self.record_contact(contact, index, |other| other.bounds_at(1.0));
        });
        let mut solved = 0;
        for entry in &contacts.static_contacts {
            let force = contacts.solved_static.get(solved).filter(|_| entry.is_solved());
            let force = force.map_or(Vec2::ZERO, |contact| contact.force);
            solved += usize::from(entry.is_solved());
            // For a tile grid, use the bounds of the one tile, not of the grid.
            self.record_contact(&Contact { force, ..entry.contact }, index, |other| {
                entry.collider.at(entry.collider.center + other.travel).bounds()
            });
        }
        self.touch_log.overlaps = 0;
        if self.touch_log.records.is_empty() && !index.confirmed().contains(&false) {
            return;
        }
        self.touch_log.sort(self.state.bodies.slots());
        self.merge_touches(index.confirmed());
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
            if !(persists && index.confirm(self.state.touches.list(), a, b)) {
                let speed = max_f32(approach_speed, 0.0);
                self.touch_log.record([a, b], separation.normal, speed, persists);
            }
        }
    }

    /// Merges the old touches with this step's records. Both are sorted by their pair of slots.
    fn merge_touches(&mut self, confirmed: &[bool]) {
        let (sweeps, tolerance) = (&*self.sweeps, self.tolerances.touch_distance);
        let (bodies, events) = (&self.state.bodies, &mut self.state.events);
        let (touches, begins) = self.state.touches.edit();
        let TouchLog { records, previous_touches: old, .. } = self.touch_log;
        std::mem::swap(touches, old);
        touches.clear();
        // However tightly a pile settles, it has no more than about three touches a body.
        let awake = self.broad_phase.count(Group::Awake);
        let room = if 2 * old.len() > awake { 3 * awake } else { 0 };
        touches.reserve(room);
        begins.reserve(room);

        let slots = records.iter().flat_map(TouchRecord::slots);
        prefetch(slots.map(|slot| &bodies[slot]).map(|body| body.layers ^ u32::from(body.sensor)));
        let mut next = 0;
        let mut pairs = records.chunk_by(|a, b| a.key == b.key).peekable();
        loop {
            let next_key = pairs.peek().map_or(u64::MAX, |seen| seen[0].key);
            let is_settled =
                |&(touch, &confirmed): &(&Touch, &bool)| confirmed & (touch.key() < next_key);
            let run = old[next..].iter().zip(&confirmed[next..]).take_while(is_settled).count();
            touches.extend_from_slice(&old[next..next + run]);
            next += run;

            // The next pair has an old touch, records, or both.
            let mut touch = old.get(next).copied().filter(|touch| touch.key() <= next_key);
            let is_confirmed = touch.is_some() && confirmed[next];
            next += usize::from(touch.is_some());
            let seen = pairs.next_if(|seen| touch.is_none_or(|touch| touch.key() == seen[0].key));
            if touch.is_none() && seen.is_none() {
                return;
            }
            if let Some(ended) = touch.take_if(|&mut touch| {
                let begin = begins.get(touch);
                !can_go_on(bodies, begin)
                    || (seen.is_none() && !is_dormant(bodies, sweeps, begin, tolerance))
            }) {
                events.push(end_event(bodies, begins.get(ended)));
                begins.remove(ended);
            }
            let Some(seen) = seen else {
                touches.extend(touch);
                continue;
            };
            let persists = is_confirmed || seen.iter().any(|record| record.persists);
            match touch {
                Some(touch) if persists || are_touching(bodies, begins.get(touch), tolerance) => {
                    touches.push(touch)
                }
                Some(ended) => {
                    events.push(end_event(bodies, begins.get(ended)));
                    begins.remove(ended);
                }
                None => {
                    let TouchRecord { normal, speed, .. } = seen[0];
                    let [lower, higher] = seen[0].slots();
                    let (a_id, a) = bodies.entry(lower);
                    let (b_id, b) = bodies.entry(higher);
                    let is_sensor = a.sensor || b.sensor;
                    let persists = persists || (!is_sensor && a.touches(b, tolerance));
                    let (a, b) = (Party::new(a_id, a), Party::new(b_id, b));
                    let begin = Event { kind: EventKind::Begin, a, b, normal, speed, is_sensor };
                    events.push(begin);
                    if persists {
                        touches.push(begins.insert(begin));
                    } else {
                        events.push(Event { kind: EventKind::End, ..begin });
                    }
                }
            }
        }
    }
}

fn end_event(bodies: &Bodies, begin: &Event) -> Event {
    let now = |party: Party| bodies.get(party.id).map_or(party, |body| Party::new(party.id, body));
    Event { kind: EventKind::End, a: now(begin.a), b: now(begin.b), ..*begin }
}

/// A touch must end if a body is gone, has become a sensor, or has stopped being one.
fn can_go_on(bodies: &Bodies, touch: &Event) -> bool {
    let both = bodies.get(touch.a.id).zip(bodies.get(touch.b.id));
    both.is_some_and(|(a, b)| touch.is_sensor == (a.sensor || b.sensor))
}

/// Whether a touch goes on although the step skipped its pair, because one body is frozen, or is
/// asleep and not disturbed by the other.
fn is_dormant(bodies: &Bodies, sweeps: &Sweeps, touch: &Event, tolerance: f32) -> bool {
    let slots = [touch.a.id.slot, touch.b.id.slot];
    let [a, b] = slots.map(|slot| &sweeps[slot]);
    if !touch.is_sensor && slots.iter().any(|&slot| bodies[slot].frozen) {
        return a.matches_layers(b) && are_touching(bodies, touch, tolerance);
    }
    let is_passive = |sweep: &Sweep| {
        sweep.has(Sweep::ASLEEP | Sweep::FIXED)
            || (sweep.inverse_mass == 0.0 && !sweep.has(Sweep::SENSOR | Sweep::CHARACTER))
    };
    // A sleeping body that was hit in this step may have been knocked away.
    let is_in_place =
        || !a.either_has(b, Sweep::REDIRECTED) || are_touching(bodies, touch, tolerance);
    a.either_has(b, Sweep::ASLEEP) && is_passive(a) && is_passive(b) && is_in_place()
}

/// Whether two solid bodies still touch at their current positions.
fn are_touching(bodies: &Bodies, touch: &Event, tolerance: f32) -> bool {
    !touch.is_sensor && bodies[touch.a.id.slot].touches(&bodies[touch.b.id.slot], tolerance)
}
