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

use std::f32::consts::TAU;

use fearless_simd::{Level, Simd, dispatch};
use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use crate::contact_cache::ContactCache;
use crate::math::{max_f32, min_f32};

use batch::{ContactBatch, LANES, Softness, SolverBody};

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
/// How deep a body can be pressed into a static contact under any weight, as a fraction of its half
/// width.
const MAX_STATIC_PENETRATION: f32 = 0.25;

/// Each colour is a bit in a `u64`. A contact that finds no free colour gets a batch to itself.
const COLOURS: usize = 64;
/// Reserved for static contacts, which take the highest colours. They are solved last, so they win
/// over dynamic contacts.
const STATIC_COLOURS: u64 = 0xff << 56;

#[derive(Debug, Default)]
pub(super) struct Solver {
    /// The first is a dummy, shared by all obstacles that stand still and by unused lanes.
    bodies: Vec<SolverBody>,
    /// For each solver body: its slot, the velocity that it gains in a substep, and the colours of
    /// its contacts.
    slots: Vec<u32>,
    delta_velocities: Vec<SolverBody>,
    colours_taken: Vec<u64>,
    /// One for each solved contact: the dynamic ones, then the static ones.
    assignments: Vec<Assignment>,
    batches: Vec<ContactBatch>,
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
        let counts = self.assign_colours(step.sweeps, contacts, substeps);
        self.pack_batches(step.sweeps, contacts, counts, substeps);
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
    fn assign_colours(
        &mut self,
        sweeps: &mut Sweeps,
        contacts: &Contacts,
        substeps: Substeps,
    ) -> [u32; COLOURS + 1] {
        self.slots.clear();
        self.slots.push(u32::MAX);
        for list in [&mut self.bodies, &mut self.delta_velocities] {
            list.clear();
            list.push(SolverBody::default());
        }
        self.colours_taken.clear();
        self.colours_taken.push(0);
        self.assignments.clear();

        let mut counts = [0; COLOURS + 1];
        let substep_fraction = (substeps.count as f32).recip();
        for contact in &contacts.dynamic_contacts {
            let bodies = [
                self.body_index(sweeps, contact.a, substep_fraction),
                self.body_index(sweeps, contact.b, substep_fraction),
            ];
            let [a, b] = bodies.map(|index| index as usize);
            let free = !(self.colours_taken[a] | self.colours_taken[b] | STATIC_COLOURS);
            let lowest = free & free.wrapping_neg();
            self.colours_taken[a] |= lowest;
            self.colours_taken[b] |= lowest;
            counts[free.trailing_zeros() as usize] += 1;
            self.assignments.push(Assignment { bodies, lane: free.trailing_zeros() });
        }
        for entry in contacts.static_contacts.iter().filter(|entry| entry.is_solved()) {
            let Contact { a, b, .. } = entry.contact;
            let is_moving = sweeps[b].travel != Vec2::ZERO;
            let b = if is_moving { self.body_index(sweeps, b, substep_fraction) } else { 0 };
            let a = self.body_index(sweeps, a, substep_fraction);
            let taken = &mut self.colours_taken[a as usize];
            let colour = (!*taken).checked_ilog2().unwrap_or(COLOURS as u32);
            *taken |= 1u64.checked_shl(colour).unwrap_or(0);
            counts[colour as usize] += 1;
            self.assignments.push(Assignment { bodies: [a, b], lane: colour });
        }
        counts
    }

    /// The index of a slot's solver body, which is added on first use. So neighbours in the world
    /// are neighbours in memory.
    #[inline(always)]
    fn body_index(&mut self, sweeps: &mut Sweeps, slot: u32, substep_fraction: f32) -> u32 {
        let sweep = &mut sweeps[slot];
        if sweep.solver_index == 0 {
            sweep.solver_index = self.bodies.len() as u32;
            self.bodies.push(SolverBody::new(sweep.velocity));
            self.delta_velocities.push(SolverBody::new(sweep.delta_velocity * substep_fraction));
            self.slots.push(slot);
            self.colours_taken.push(0);
        }
        sweep.solver_index
    }

    /// Lays the contacts out in batches, colour after colour.
    fn pack_batches(
        &mut self,
        sweeps: &Sweeps,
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
        self.batches.resize(lanes as usize / LANES, ContactBatch::default());

        let (for_dynamic, for_static) =
            self.assignments.split_at_mut(contacts.dynamic_contacts.len());
        let mut put = |contact: &Contact, assignment: &mut Assignment, other_inverse_mass| {
            let colour = assignment.lane as usize;
            assignment.lane = next_lane[colour];
            next_lane[colour] += stride(colour);
            let inverse_masses = [sweeps[contact.a].inverse_mass, other_inverse_mass];
            let batch = &mut self.batches[assignment.lane as usize / LANES];
            let lane = assignment.lane as usize % LANES;
            batch.set(lane, contact, assignment.bodies, inverse_masses, substeps.length);
        };
        for (contact, assignment) in contacts.dynamic_contacts.iter().zip(for_dynamic) {
            put(contact, assignment, sweeps[contact.b].inverse_mass);
        }
        let static_contacts = contacts.static_contacts.iter().filter(|entry| entry.is_solved());
        for (entry, assignment) in static_contacts.zip(for_static) {
            put(&entry.contact, assignment, 0.0);
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, substeps: Substeps) {
        let Substeps { count, length, max_push_speed, softness } = substeps;
        let (bodies, batches) = (&mut self.bodies[..], &mut self.batches[..]);
        for batch in batches.iter_mut() {
            batch.prepare(simd);
        }
        for _ in 0..count {
            for (body, delta_velocity) in bodies.iter_mut().zip(&self.delta_velocities) {
                body.integrate_velocity(delta_velocity);
            }
            for batch in batches.iter() {
                batch.warm_start(simd, bodies);
            }
            for batch in batches.iter_mut() {
                batch.solve_with_bias(simd, bodies, softness, length.recip(), max_push_speed);
            }
            for body in bodies.iter_mut() {
                body.integrate_position(length);
            }
            for batch in batches.iter_mut() {
                batch.relax(simd, bodies, length.recip());
            }
        }
    }

    /// Stores `force = impulse / h` for each contact, to warm-start the next step.
    fn store_forces(
        &self,
        step: &mut StepContext<'_>,
        contacts: &mut Contacts,
        substeps: Substeps,
    ) {
        let bodies = &mut step.state.bodies;
        for &slot in self.slots() {
            bodies.contact_cache_mut(slot).clear();
        }
        let inverse_substep = substeps.length.recip();
        let mut store = |contact: &mut Contact, assignment: &Assignment, key| {
            let batch = &self.batches[assignment.lane as usize / LANES];
            contact.force = batch.impulse(assignment.lane as usize % LANES) * inverse_substep;
            bodies.contact_cache_mut(contact.a).insert(key, contact.force);
        };
        // Static contacts first: they carry the most weight, and a cache may not have room for all.
        let (for_dynamic, for_static) = self.assignments.split_at(contacts.dynamic_contacts.len());
        let static_contacts = contacts.static_contacts.iter_mut().filter(|entry| entry.is_solved());
        for (entry, assignment) in static_contacts.zip(for_static) {
            let key = ContactCache::static_key(entry.contact.separation.normal);
            store(&mut entry.contact, assignment, key);
        }
        for (contact, assignment) in contacts.dynamic_contacts.iter_mut().zip(for_dynamic) {
            let key = contact.b;
            store(contact, assignment, key);
        }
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
            let mut free = SolverBody::new(sweep.velocity);
            for _ in 0..substeps.count {
                free.integrate_velocity(delta_velocity);
                free.integrate_position(substeps.length);
            }
            let is_free =
                free.velocity().cmpeq(body.velocity()) & free.travel().cmpeq(body.travel());
            if !is_free.all() {
                sweep.travel = Vec2::select(is_free, sweep.travel, body.travel());
                sweep.velocity = body.velocity();
                sweep.set(Sweep::SOLVED);
            }
        }
    }
}

/// A hard limit on depth in static contacts. A spring yields under enough weight, so without this a
/// body could be squeezed through a wall.
///
/// ```text
/// end_distance = distance + dot(normal, travel_a - travel_b)
/// excess       = min(distance, -allowed) - end_distance
/// if excess > 0:
///     travel_a   += normal * excess
///     velocity_a += normal * max(dot(normal, velocity_b - velocity_a), 0)
/// ```
///
/// Later passes win: moving obstacles come first, then still ones, then fixed ones. So a crushed
/// body ends up inside one that moves or, failing that, inside one that is not fixed.
fn limit_static_penetration(step: &mut StepContext<'_>, contacts: &Contacts) {
    let priority =
        |sweep: &Sweep| u8::from(sweep.travel == Vec2::ZERO) + u8::from(sweep.has(Sweep::FIXED));
    for pass in 0..=2 {
        for entry in contacts.static_contacts.iter().filter(|entry| entry.is_solved()) {
            let Contact { a, b, separation, .. } = entry.contact;
            let obstacle = &step.sweeps[b];
            let (obstacle_travel, obstacle_velocity) = (obstacle.travel, obstacle.velocity_at(1.0));
            if priority(obstacle) != pass {
                continue;
            }
            let body = &mut step.sweeps[a];
            let mut allowed = MAX_STATIC_PENETRATION * body.half_size.min_element();
            if entry.collider.one_way {
                allowed = min_f32(allowed, 0.5 * step.tolerances.one_way_depth);
            }
            let end_distance =
                separation.distance + separation.normal.dot(body.travel - obstacle_travel);
            let excess = min_f32(separation.distance, -allowed) - end_distance;
            if excess > 0.0 {
                let velocity = body.velocity_at(1.0);
                let approach_speed =
                    max_f32(separation.normal.dot(obstacle_velocity - velocity), 0.0);
                body.travel += separation.normal * excess;
                body.velocity = velocity + separation.normal * approach_speed;
                body.set(Sweep::SOLVED);
            }
        }
    }
}
