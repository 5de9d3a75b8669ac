//! Turning what touched in this step, and what was touching before it, into events.

use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::Step;
use super::motion::{Motion, Motions};
use super::sightings::{Sighting, Sightings, key};
use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::BodyKind;
use crate::event::{Event, EventKind, Party};
use crate::math::greater;

impl Step<'_> {
    pub(super) fn report(&mut self, contacts: &Contacts) {
        for contact in &contacts.between_bodies {
            self.note_contact(contact, |other| other.bounds_at(1.0));
        }
        for support in &contacts.supports {
            let load = if support.is_solved() { support.contact.load } else { Vec2::ZERO };
            // Of a tile grid, only the one tile counts.
            self.note_contact(&Contact { load, ..support.contact }, |other| {
                support.piece.at(support.piece.center + other.travel).bounds()
            });
        }
        self.sightings.overlaps = 0;
        self.sightings.sort(self.state.bodies.slots());
        self.merge();
        self.sightings.list.clear();
    }

    /// `ends_in` gives the box in which the part of `b` that is touched ends the step.
    #[inline(always)]
    fn note_contact(&mut self, contact: &Contact, ends_in: impl FnOnce(&Motion) -> Aabb) {
        let &Contact { a, b, gap, load, approach, .. } = contact;
        let (first, second) = (&self.motions[a], &self.motions[b]);
        if !first.either_is(second, Motion::EVENTS) {
            return;
        }
        let ends_near =
            gap.distance + gap.normal.dot(first.travel - second.travel) <= self.tolerances.touch;
        if ends_near || load.x > 0.0 {
            // A plane says little about a body that has since gone another way, or off its end.
            let lasts = ends_near
                && !first.either_is(second, Motion::BENT | Motion::CHARACTER)
                && first.bounds_at(1.0).grown(self.tolerances.touch).overlaps(ends_in(second));
            self.sightings.note([a, b], gap.normal, greater(approach, 0.0), lasts);
        }
    }

    /// Walks the old touches and the sightings together, both in the order of their slots.
    fn merge(&mut self) {
        let (state, motions) = (&mut *self.state, &*self.motions);
        let (bodies, touches, events) = (&state.bodies, &mut state.touches, &mut state.events);
        let Sightings { list, earlier, .. } = self.sightings;
        std::mem::swap(touches, earlier);
        touches.clear();
        let is_whole = |touch: &Event| bodies.contains(touch.a.id) && bodies.contains(touch.b.id);
        let has_sensors = self.space.has_sensors();
        // A touch with a body that has become a sensor, or has ceased to be one, is a new touch.
        let is_same = |touch: &Event| {
            let is_sensor = |party: Party| has_sensors && motions[party.id.slot].is(Motion::SENSOR);
            is_whole(touch) && touch.is_sensor == (is_sensor(touch.a) || is_sensor(touch.b))
        };
        // A sleeper that was struck in this step may have been knocked away.
        let stays = |touch: &Event| {
            !motions[touch.a.id.slot].either_is(&motions[touch.b.id.slot], Motion::BENT)
                || (!touch.is_sensor && are_touching(bodies, touch, self.tolerances.touch))
        };
        let key_of = |touch: &Event| key(touch.a.id.slot, touch.b.id.slot);
        let ended = |touch: &Event| {
            let now = |it: Party| bodies.get(it.id).map_or(it, |_| Party::new(bodies, it.id.slot));
            Event { kind: EventKind::End, a: now(touch.a), b: now(touch.b), ..*touch }
        };

        let mut earlier = earlier.iter().peekable();
        let mut pairs = list.chunk_by(|a, b| a.key == b.key);
        loop {
            let sightings = pairs.next();
            let key = sightings.map_or(u64::MAX, |sightings| sightings[0].key);
            while let Some(unseen) = earlier.next_if(|touch| key_of(touch) < key) {
                if is_whole(unseen) && is_dormant(motions, unseen) && stays(unseen) {
                    touches.push(*unseen);
                } else {
                    events.push(ended(unseen));
                }
            }
            let Some(sightings) = sightings else { break };
            let mut known = earlier.next_if(|touch| key_of(touch) == key);
            events.extend(known.take_if(|touch| !is_same(touch)).map(ended));
            let touch = known.copied().unwrap_or_else(|| begun(bodies, &sightings[0]));
            events.extend(known.is_none().then_some(touch));
            let lasts = sightings.iter().any(|sighting| sighting.lasts)
                || (!touch.is_sensor && are_touching(bodies, &touch, self.tolerances.touch));
            if lasts { touches.push(touch) } else { events.push(ended(&touch)) }
        }
    }
}

fn begun(bodies: &Bodies, &Sighting { key, normal, speed, .. }: &Sighting) -> Event {
    let (a, b) = ((key >> 32) as u32, key as u32);
    let is_sensor = bodies[a].sensor || bodies[b].sensor;
    let (a, b) = (Party::new(bodies, a), Party::new(bodies, b));
    Event { kind: EventKind::Begin, a, b, normal, speed, is_sensor }
}

/// Whether the step did not look at a pair because one sleeps and the other leaves it in peace.
fn is_dormant(motions: &Motions, touch: &Event) -> bool {
    let [a, b] = [touch.a, touch.b].map(|party| &motions[party.id.slot]);
    let is_passive = |it: &Motion| {
        it.is(Motion::ASLEEP | Motion::FIXED)
            || (it.inverse_mass == 0.0 && !it.is(Motion::SENSOR | Motion::CHARACTER))
    };
    a.either_is(b, Motion::ASLEEP) && is_passive(a) && is_passive(b)
}

/// Whether two bodies that hit are still touching where they now are.
fn are_touching(bodies: &Bodies, touch: &Event, tolerance: f32) -> bool {
    let [a, b] = [touch.a, touch.b].map(|party| &bodies[party.id.slot]);
    let (visitor, obstacle) = if a.kind == BodyKind::Fixed { (b, a) } else { (a, b) };
    let (visitor, mut touches) = (visitor.piece(), false);
    obstacle.pieces(visitor.bounds().grown(tolerance), Vec2::ZERO, |piece| {
        touches |= piece.gap_to(&visitor).distance <= tolerance;
    });
    touches
}
