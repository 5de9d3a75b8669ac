//! The contact solver, which holds resting and sliding bodies apart.
//!
//! The method is Erin Catto's soft step: sequential impulses, with substeps and with contacts that
//! act as stiff, damped springs. Each substep, of length `h`, does this:
//!
//! ```text
//! for each body:     velocity += acceleration * h
//! for each contact:  warm start: apply the impulses that the last substep ended with
//! for each contact:  solve with a velocity bias, which pushes an overlap apart
//! for each body:     travel += velocity * h
//! for each contact:  relax: remove the speed that the bias added, and apply friction
//! ```
//!
//! Graph colouring sorts the contacts so that no two of one colour move the same body. They can
//! then be solved eight at a time. [`batch`] has the formulas.

mod batch;
mod shocks;
mod transpose;

use std::f32::consts::TAU;

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::StepContext;
use super::penetration::limit_static_penetration;
use super::sweep::{Sweep, Sweeps};
use crate::contact_cache::{CacheWriter, ContactCache};
use crate::math::min_f32;

use batch::{ContactBatch, LANES, Softness, SolverBody};
use shocks::Shocks;

/// Substeps per second, so four in a step at 60 Hz. With fewer, tall piles sag and jitter.
const SUBSTEP_RATE: f32 = 240.0;
/// A single substep cannot both push bodies apart and let them settle. The upper limit is reached
/// in a step of an eighth of a second.
const SUBSTEP_RANGE: std::ops::RangeInclusive<u32> = 2..=30;
/// A contact spring's frequency as a fraction of the substep rate. Much above this, stacks
/// oscillate.
const FREQUENCY_RATIO: f32 = 0.15;
/// Only one body of a static contact moves, so its spring can have this many times the frequency.
const STATIC_FREQUENCY_SCALE: f32 = 2.0;

/// Each colour is a bit in a `u64`. A contact that finds no free colour gets a batch to itself.
const COLOURS: usize = 64;
/// Reserved for static contacts, which take the highest colours. They are solved last, so they win
/// over dynamic contacts.
const STATIC_COLOURS: u64 = 0xff << 56;

#[derive(Debug, Default)]
pub(super) struct Solver {
    /// The first is a dummy, shared by all obstacles that stand still and by unused lanes.
    bodies: Vec<SolverBody>,
    /// For each solver body: its slot, the velocity that it gains in a substep, its inverse mass,
    /// and the colours of its contacts.
    slots: Vec<u32>,
    delta_velocities: Vec<SolverBody>,
    inverse_masses: Vec<f32>,
    colours_taken: Vec<u64>,
    cache_writers: Vec<CacheWriter>,
    /// One for each solved contact: the dynamic ones, then the static ones.
    assignments: Vec<Assignment>,
    batches: Vec<ContactBatch>,
    shocks: Shocks,
}

#[derive(Clone, Copy, Debug)]
struct Assignment {
    /// The indices of the contact's two solver bodies.
    bodies: [u32; 2],
    /// The contact's colour at first. After packing, its lane, counted across all the batches.
    lane: u32,
}

/// The numbers that all of a step's substeps share.
#[derive(Clone, Copy)]
struct Substeps {
    count: u32,
    length: f32,
    max_push_speed: f32,
    /// For dynamic contacts, and for static ones.
    softness: [Softness; 2],
}

impl Substeps {
    fn new(dt: f32, max_push_speed: f32) -> Self {
        let count =
            ((dt * SUBSTEP_RATE + 0.75) as u32).clamp(*SUBSTEP_RANGE.start(), *SUBSTEP_RANGE.end());
        let length = dt / count as f32;
        // Shorter substeps do not get stiffer springs, or a pile's height would depend on the step
        // rate.
        let omega = TAU * FREQUENCY_RATIO * min_f32(length.recip(), SUBSTEP_RATE);
        let softness =
            [1.0, STATIC_FREQUENCY_SCALE].map(|scale| Softness::new(scale * omega, length));
        Self { count, length, max_push_speed, softness }
    }
}

impl Solver {
    pub(super) fn solve(
        &mut self,
        step: &mut StepContext<'_>,
        contacts: &mut Contacts,
        simd: Level,
    ) {
        let substeps = Substeps::new(step.dt, step.tolerances.max_push_speed);
        let counts = self.assign_colours(step.sweeps, contacts);
        self.load_bodies(step.sweeps, substeps);
        let solved = contacts.dynamic_contacts.iter().chain(&contacts.solved_static);
        let solved = solved.zip(self.assignments.iter().map(|assignment| assignment.bodies));
        self.shocks.absorb(solved, &mut self.bodies, &self.inverse_masses, step);
        self.pack_batches(contacts, counts, substeps);
        dispatch!(simd, simd => self.run(simd, substeps));
        self.store_forces(step, contacts, substeps);
        self.write_sweeps(step.sweeps, substeps);
        limit_static_penetration(step, contacts);
    }

    /// The slots of the bodies that took part.
    pub(super) fn slots(&self) -> &[u32] {
        &self.slots[1..]
    }

    /// Gives each contact its solver bodies and, greedily, a colour. Returns the number of contacts
    /// of each colour, and last the number that found none.
    fn assign_colours(&mut self, sweeps: &mut Sweeps, contacts: &Contacts) -> [u32; COLOURS + 1] {
        self.slots.clear();
        self.slots.push(u32::MAX);
        // A body is added on first use, so that neighbours in the world are neighbours in memory.
        let mut body_index = |sweeps: &mut Sweeps, slot: u32| {
            let index = &mut sweeps.notes_mut(slot).solver_index;
            if *index == 0 {
                *index = self.slots.len() as u32;
                self.slots.push(slot);
            }
            *index
        };
        self.assignments.clear();
        self.assignments.extend(contacts.dynamic_contacts.iter().map(
            |&Contact { a, b, .. }| Assignment {
                bodies: [body_index(sweeps, a), body_index(sweeps, b)],
                lane: 0,
            },
        ));
        self.assignments.extend(contacts.solved_static.iter().map(|&Contact { a, b, .. }| {
            let b = if sweeps[b].travel == Vec2::ZERO { 0 } else { body_index(sweeps, b) };
            Assignment { bodies: [body_index(sweeps, a), b], lane: 0 }
        }));

        self.colours_taken.clear();
        self.colours_taken.resize(self.slots.len(), 0);
        let taken = &mut self.colours_taken[..];
        let (for_dynamic, for_static) =
            self.assignments.split_at_mut(contacts.dynamic_contacts.len());
        for assignment in for_dynamic {
            let [a, b] = assignment.bodies.map(|index| index as usize);
            let free = !(taken[a] | taken[b] | STATIC_COLOURS);
            let lowest = free & free.wrapping_neg();
            taken[a] |= lowest;
            taken[b] |= lowest;
            assignment.lane = free.trailing_zeros();
        }
        for assignment in for_static {
            let taken = &mut taken[assignment.bodies[0] as usize];
            assignment.lane = (!*taken).checked_ilog2().unwrap_or(COLOURS as u32);
            *taken |= 1u64.checked_shl(assignment.lane).unwrap_or(0);
        }
        let mut counts = [0; COLOURS + 1];
        self.assignments.iter().for_each(|assignment| counts[assignment.lane as usize] += 1);
        counts
    }

    fn load_bodies(&mut self, sweeps: &Sweeps, substeps: Substeps) {
        let substep_fraction = (substeps.count as f32).recip();
        let len = self.slots.len();
        self.bodies.resize(len, SolverBody::default());
        self.delta_velocities.resize(len, SolverBody::default());
        self.inverse_masses.resize(len, 0.0);
        self.bodies[0] = SolverBody::default();
        for index in 1..len {
            let sweep = &sweeps[self.slots[index]];
            self.bodies[index] = SolverBody::new(sweep.velocity);
            self.delta_velocities[index] = SolverBody::new(sweep.delta_velocity * substep_fraction);
            self.inverse_masses[index] = sweep.inverse_mass;
        }
    }

    /// Lays the contacts out in batches, colour after colour.
    fn pack_batches(
        &mut self,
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
        // Only the batches with unused lanes need to be cleared.
        self.batches.resize(lanes as usize / LANES, ContactBatch::default());
        for (first, count) in next_lane.into_iter().zip(counts).take(COLOURS) {
            if !(count as usize).is_multiple_of(LANES) {
                self.batches[(first + count) as usize / LANES] = ContactBatch::default();
            }
        }
        self.batches[next_lane[COLOURS] as usize / LANES..].fill(ContactBatch::default());

        let (batches, inverse_masses) = (&mut self.batches[..], &self.inverse_masses[..]);
        let (for_dynamic, for_static) =
            self.assignments.split_at_mut(contacts.dynamic_contacts.len());
        for (contacts, assignments) in
            [(&contacts.dynamic_contacts, for_dynamic), (&contacts.solved_static, for_static)]
        {
            for (contact, assignment) in contacts.iter().zip(assignments) {
                let colour = assignment.lane as usize;
                assignment.lane = next_lane[colour];
                next_lane[colour] += stride(colour);
                let inverse_masses = assignment.bodies.map(|index| inverse_masses[index as usize]);
                let batch = &mut batches[assignment.lane as usize / LANES];
                let lane = assignment.lane as usize % LANES;
                batch.set(lane, contact, assignment.bodies, inverse_masses, substeps.length);
            }
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, substeps: Substeps) {
        let Substeps { count, length, max_push_speed, softness } = substeps;
        let (bodies, batches) = (&mut self.bodies[..], &mut self.batches[..]);
        for _ in 0..count {
            for (body, delta_velocity) in bodies.iter_mut().zip(&self.delta_velocities) {
                body.integrate_velocity(simd, delta_velocity);
            }
            for batch in batches.iter() {
                batch.warm_start(simd, bodies);
            }
            for batch in batches.iter_mut() {
                batch.solve_with_bias(simd, bodies, softness, length.recip(), max_push_speed);
            }
            for body in bodies.iter_mut() {
                body.integrate_position(simd, length);
            }
            for batch in batches.iter_mut() {
                batch.relax(simd, bodies, length.recip());
            }
        }
    }

    /// Stores `force = impulse / h` for each contact, to warm-start the next step.
    fn store_forces(
        &mut self,
        step: &mut StepContext<'_>,
        contacts: &mut Contacts,
        substeps: Substeps,
    ) {
        let bodies = &mut step.state.bodies;
        self.cache_writers.clear();
        self.cache_writers.push(CacheWriter::default());
        self.cache_writers
            .extend(self.slots[1..].iter().map(|&slot| CacheWriter::new(bodies.place(slot))));
        let (writers, caches) = (&mut self.cache_writers[..], bodies.contact_caches_mut());
        let inverse_substep = substeps.length.recip();
        let force = |assignment: &Assignment| {
            let batch = &self.batches[assignment.lane as usize / LANES];
            batch.impulse(assignment.lane as usize % LANES) * inverse_substep
        };
        // Static contacts first: they carry the most weight, and a cache may not have room for all.
        let (for_dynamic, for_static) = self.assignments.split_at(contacts.dynamic_contacts.len());
        for (contact, assignment) in contacts.solved_static.iter_mut().zip(for_static) {
            contact.force = force(assignment);
            let key = ContactCache::static_key(contact.separation.normal);
            writers[assignment.bodies[0] as usize].push(caches, key, contact.force);
        }
        for (contact, assignment) in contacts.dynamic_contacts.iter_mut().zip(for_dynamic) {
            contact.force = force(assignment);
        }
        for (contact, assignment) in contacts.dynamic_contacts.iter().zip(for_dynamic) {
            writers[assignment.bodies[0] as usize].push(caches, contact.b, contact.force);
        }
        writers[1..].iter().for_each(|writer| writer.finish(caches));
    }

    fn write_sweeps(&self, sweeps: &mut Sweeps, substeps: Substeps) {
        let solved = self.slots.iter().zip(self.bodies.iter().zip(&self.delta_velocities));
        for (&slot, (body, delta_velocity)) in solved.skip(1) {
            let sweep = &mut sweeps[slot];
            if sweep.inverse_mass == 0.0 {
                continue;
            }
            // Substeps only approximate a free fall. Along an axis on which no contact acted, the
            // exact path is kept, so that a ball beside a smooth wall bounces as high as any other.
            let (mut velocity, mut travel) = (sweep.velocity, Vec2::ZERO);
            for _ in 0..substeps.count {
                velocity += delta_velocity.velocity();
                travel += velocity * substeps.length;
            }
            let is_free = velocity.cmpeq(body.velocity()) & travel.cmpeq(body.travel());
            if !is_free.all() {
                sweep.travel = Vec2::select(is_free, sweep.travel, body.travel());
                sweep.velocity = body.velocity();
                sweep.set(Sweep::SOLVED);
            }
        }
    }
}
