//! Holding resting and sliding bodies apart.
//!
//! The method is Erin Catto's soft step. A step is cut into substeps. In each, contacts first
//! apply the impulse that they ended the last one with, then push as stiff, damped springs. The
//! bodies move, and a last pass takes back the speed that the springs added and applies friction.
//! Contacts are coloured so that none of a colour share a body, and solved eight at a time.

mod batch;

use std::f32::consts::TAU;

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::Step;
use super::motion::{Motion, Motions};
use crate::loads::Loads;
use crate::math::{greater, lesser};

use batch::{Batch, LANES, Mobile, Spring};

/// Substeps a second, so four in a step at 60 Hz. With fewer, tall piles sag and quiver.
const SUBSTEP_RATE: f32 = 240.0;
/// One substep cannot both push and settle. The most is reached in a step of an eighth of a second.
const SUBSTEPS: std::ops::RangeInclusive<u32> = 2..=30;
/// A contact spring's frequency as a share of the substep rate. Much above it, stacks ring.
const STIFFNESS: f32 = 0.15;
/// Nothing gives way on the far side of a support, so its spring can be this much stiffer.
const SUPPORT_STIFFNESS: f32 = 2.0;
/// How much of its half width a body can be pressed into a support, whatever weighs on it.
const MOST_SUNK: f32 = 0.25;

/// A bit for each in a `u64`. Contacts that find no free colour get a batch to themselves.
const COLOURS: usize = 64;
/// Supports take colours from the top, so that they are solved last and have the last word.
const SUPPORT_COLOURS: u64 = 0xff << 56;

#[derive(Debug, Default)]
pub(super) struct Solver {
    /// The first is shared by all that does not move, and by lanes that are not in use.
    mobiles: Vec<Mobile>,
    /// For each mobile: its slot, the velocity that it gains in a substep, and its colours.
    slots: Vec<u32>,
    gains: Vec<Mobile>,
    colours_taken: Vec<u64>,
    /// For each contact: its two mobiles, and its colour or, once packed, its lane.
    places: Vec<Place>,
    batches: Vec<Batch>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    mobiles: [u32; 2],
    lane: u32,
}

/// The numbers that all of a step's substeps share.
#[derive(Clone, Copy)]
struct Substeps {
    count: u32,
    length: f32,
    push_speed: f32,
    /// For contacts between bodies, and for supports.
    springs: [Spring; 2],
}

impl Substeps {
    fn new(dt: f32, push_speed: f32) -> Self {
        let count = ((dt * SUBSTEP_RATE + 0.75) as u32).clamp(*SUBSTEPS.start(), *SUBSTEPS.end());
        let length = dt / count as f32;
        // Short substeps keep the usual springs, so that a pile's height does not follow the rate.
        let frequency = TAU * STIFFNESS * lesser(length.recip(), SUBSTEP_RATE);
        let springs = [1.0, SUPPORT_STIFFNESS].map(|it| Spring::new(it * frequency, length));
        Self { count, length, push_speed, springs }
    }
}

impl Solver {
    pub(super) fn solve(&mut self, step: &mut Step<'_>, contacts: &mut Contacts, simd: Level) {
        let substeps = Substeps::new(step.dt, step.tolerances.push_speed);
        let counts = self.colour(step.motions, contacts, substeps);
        self.pack(step.motions, contacts, counts, substeps);
        dispatch!(simd, simd => self.run(simd, substeps));
        self.keep_loads(step, contacts, substeps);
        self.set_paths(step.motions, substeps);
        keep_out_of_supports(step, contacts);
    }

    /// The bodies that took part.
    pub(super) fn slots(&self) -> &[u32] {
        &self.slots[1..]
    }

    /// Gives each contact its mobiles and its colour, and counts each colour.
    fn colour(
        &mut self,
        motions: &mut Motions,
        contacts: &Contacts,
        substeps: Substeps,
    ) -> [u32; COLOURS + 1] {
        self.slots.clear();
        self.slots.push(u32::MAX);
        for list in [&mut self.mobiles, &mut self.gains] {
            list.clear();
            list.push(Mobile::default());
        }
        self.colours_taken.clear();
        self.colours_taken.push(0);
        self.places.clear();

        let mut counts = [0; COLOURS + 1];
        let share = (substeps.count as f32).recip();
        for contact in &contacts.between_bodies {
            let mobiles =
                [self.enlist(motions, contact.a, share), self.enlist(motions, contact.b, share)];
            let [a, b] = mobiles.map(|index| index as usize);
            let free = !(self.colours_taken[a] | self.colours_taken[b] | SUPPORT_COLOURS);
            let lowest = free & free.wrapping_neg();
            self.colours_taken[a] |= lowest;
            self.colours_taken[b] |= lowest;
            counts[free.trailing_zeros() as usize] += 1;
            self.places.push(Place { mobiles, lane: free.trailing_zeros() });
        }
        for support in contacts.supports.iter().filter(|support| support.is_solved()) {
            let Contact { a, b, .. } = support.contact;
            let is_moving = motions[b].travel != Vec2::ZERO;
            let b = if is_moving { self.enlist(motions, b, share) } else { 0 };
            let a = self.enlist(motions, a, share);
            let taken = &mut self.colours_taken[a as usize];
            let colour = (!*taken).checked_ilog2().unwrap_or(COLOURS as u32);
            *taken |= 1u64.checked_shl(colour).unwrap_or(0);
            counts[colour as usize] += 1;
            self.places.push(Place { mobiles: [a, b], lane: colour });
        }
        counts
    }

    /// The body's mobile, which is made when first asked for. So neighbours in the world are
    /// neighbours in memory.
    #[inline(always)]
    fn enlist(&mut self, motions: &mut Motions, slot: u32, substep_share: f32) -> u32 {
        let motion = &mut motions[slot];
        if motion.solver_index == 0 {
            motion.solver_index = self.mobiles.len() as u32;
            self.mobiles.push(Mobile::new(motion.velocity));
            self.gains.push(Mobile::new(motion.gain * substep_share));
            self.slots.push(slot);
            self.colours_taken.push(0);
        }
        motion.solver_index
    }

    /// Lays the contacts out in batches, colour after colour.
    fn pack(
        &mut self,
        motions: &Motions,
        contacts: &Contacts,
        counts: [u32; COLOURS + 1],
        substeps: Substeps,
    ) {
        let stride = |colour: usize| if colour == COLOURS { LANES as u32 } else { 1 };
        let mut next_lane = [0; COLOURS + 1];
        let mut lanes = 0;
        for (colour, count) in counts.into_iter().enumerate() {
            next_lane[colour] = lanes;
            lanes += (count * stride(colour)).next_multiple_of(LANES as u32);
        }
        self.batches.clear();
        self.batches.resize(lanes as usize / LANES, Batch::default());

        let (for_bodies, for_supports) = self.places.split_at_mut(contacts.between_bodies.len());
        let mut put = |contact: &Contact, place: &mut Place, other_inverse_mass| {
            let colour = place.lane as usize;
            place.lane = next_lane[colour];
            next_lane[colour] += stride(colour);
            let inverse_masses = [motions[contact.a].inverse_mass, other_inverse_mass];
            let (batch, lane) = (place.lane as usize / LANES, place.lane as usize % LANES);
            let batch = &mut self.batches[batch];
            batch.set(lane, contact, place.mobiles, inverse_masses, substeps.length);
        };
        for (contact, place) in contacts.between_bodies.iter().zip(for_bodies) {
            put(contact, place, motions[contact.b].inverse_mass);
        }
        let supports = contacts.supports.iter().filter(|support| support.is_solved());
        for (support, place) in supports.zip(for_supports) {
            put(&support.contact, place, 0.0);
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, substeps: Substeps) {
        let Substeps { count, length, push_speed, springs } = substeps;
        let (mobiles, batches) = (&mut self.mobiles[..], &mut self.batches[..]);
        for batch in batches.iter_mut() {
            batch.prepare(simd);
        }
        for _ in 0..count {
            for (mobile, gain) in mobiles.iter_mut().zip(&self.gains) {
                mobile.accelerate(gain);
            }
            for batch in batches.iter() {
                batch.warm_start(simd, mobiles);
            }
            for batch in batches.iter_mut() {
                batch.push(simd, mobiles, springs, length.recip(), push_speed);
            }
            for mobile in mobiles.iter_mut() {
                mobile.advance(length);
            }
            for batch in batches.iter_mut() {
                batch.relax(simd, mobiles, length.recip());
            }
        }
    }

    fn keep_loads(&self, step: &mut Step<'_>, contacts: &mut Contacts, substeps: Substeps) {
        let loads = &mut step.state.loads;
        for &slot in self.slots() {
            loads[slot as usize].clear();
        }
        let per_second = substeps.length.recip();
        let mut keep = |contact: &mut Contact, place: &Place, key| {
            let batch = &self.batches[place.lane as usize / LANES];
            contact.load = batch.impulse(place.lane as usize % LANES) * per_second;
            loads[contact.a as usize].keep(key, contact.load);
        };
        // Supports first: they bear the most, and a body may not have room for all.
        let (for_bodies, for_supports) = self.places.split_at(contacts.between_bodies.len());
        let supports = contacts.supports.iter_mut().filter(|support| support.is_solved());
        for (support, place) in supports.zip(for_supports) {
            let key = Loads::support_key(support.contact.gap.normal);
            keep(&mut support.contact, place, key);
        }
        for (contact, place) in contacts.between_bodies.iter_mut().zip(for_bodies) {
            let key = contact.b;
            keep(contact, place, key);
        }
    }

    fn set_paths(&self, motions: &mut Motions, substeps: Substeps) {
        let solved = self.slots.iter().zip(self.mobiles.iter().zip(&self.gains));
        for (&slot, (mobile, gain)) in solved.skip(1) {
            let motion = &mut motions[slot];
            if motion.inverse_mass == 0.0 {
                continue;
            }
            // Substeps only approximate a free fall. Along an axis on which no contact acted, the
            // exact path is kept, so that a ball beside a smooth wall bounces as high as any other.
            let mut alone = Mobile::new(motion.velocity);
            for _ in 0..substeps.count {
                alone.accelerate(gain);
                alone.advance(substeps.length);
            }
            let is_free =
                alone.velocity().cmpeq(mobile.velocity()) & alone.travel().cmpeq(mobile.travel());
            if !is_free.all() {
                motion.travel = Vec2::select(is_free, motion.travel, mobile.travel());
                motion.velocity = mobile.velocity();
                motion.mark(Motion::SOLVED);
            }
        }
    }
}

/// A spring gives way under enough weight. This does not, so nothing is squeezed through a wall.
/// A body caught between supports ends in one that moves, or failing that in one that is not fixed.
fn keep_out_of_supports(step: &mut Step<'_>, contacts: &Contacts) {
    let firmness = |it: &Motion| u8::from(it.travel == Vec2::ZERO) + u8::from(it.is(Motion::FIXED));
    for turn in 0..=2 {
        for support in contacts.supports.iter().filter(|support| support.is_solved()) {
            let Contact { a, b, gap, .. } = support.contact;
            let obstacle = &step.motions[b];
            let (their_travel, their_velocity) = (obstacle.travel, obstacle.velocity_at(1.0));
            if firmness(obstacle) != turn {
                continue;
            }
            let body = &mut step.motions[a];
            let mut allowed = MOST_SUNK * body.half.min_element();
            if support.piece.one_way {
                allowed = lesser(allowed, 0.5 * step.tolerances.one_way);
            }
            let end = gap.distance + gap.normal.dot(body.travel - their_travel);
            let excess = lesser(gap.distance, -allowed) - end;
            if excess > 0.0 {
                let velocity = body.velocity_at(1.0);
                let approach = greater(gap.normal.dot(their_velocity - velocity), 0.0);
                body.travel += gap.normal * excess;
                body.velocity = velocity + gap.normal * approach;
                body.mark(Motion::SOLVED);
            }
        }
    }
}
