//! Stopping hard hits that must pass through several contacts, before the soft solver runs.
//!
//! ```text
//!   [ 10 ]  |          The soft solver passes on only a part of this hit in each substep. Its warm
//!   [  1 ]  v          start adds up those parts, and goes on applying the sum once the heavy box
//! ==========           has stopped, which throws the box back up.
//! ```
//!
//! So such a hit is first solved rigidly, on velocities alone, with impulses that no warm start
//! sees. The method is projected Gauss-Seidel, sped up by parallel tangents: after each sweep, an
//! exact line search goes on along the change of the last two.
//!
//! It is solved twice. The first time gives the travel, which closes each gap that the hit reaches.
//! The second gives the velocity after that, so that nothing is left for the soft solver to stop.

use glam::Vec2;

use super::batch::SolverBody;
use crate::math::{max_f32, min_f32};
use crate::step::contacts::Contact;
use crate::step::context::StepContext;
use crate::step::sweep::Sweeps;
use crate::step::union_find::UnionFind;

/// A hit is left to the soft solver, which does as well, if this many plain sweeps absorb it, or
/// nearly do and it passes through only two contacts.
const PLAIN_SWEEPS: usize = 4;
/// Enough for a stack of about 20 bodies.
const MAX_SWEEPS: usize = 64;
/// The most sweeps times contacts for an island, so a large one gets fewer sweeps.
const MAX_UPDATES: usize = 12_288;
/// The most contacts that are solved together, which bounds the cost of a pile. A larger island is
/// left to the soft solver, except around one heavy body that hits it.
const MAX_ISLAND_CONTACTS: usize = 512;
/// A body is heavy if it has this many times the mass of the one that it hits.
const HEAVY: f32 = 2.0;
/// How far around a heavy body is solved, in its widths.
const HEAVY_REACH: f32 = 8.0;
/// A hit is absorbed when a sweep changes no speed by more than this fraction of the least shock.
const TOLERANCE: f32 = 1.0 / 128.0;

/// Where a kinematic body crushes others there is no solution, and speeds grow without bound. A
/// result that changes one by more than this many times the hit's is thrown away.
const MAX_CHANGE: f32 = 4.0;

/// The bias of a contact whose gap stays open: faster than any body.
const OPEN: f32 = 1e12;

/// Tells which gaps close in this step. A gap is measured as the speed that would just close it.
#[derive(Clone, Copy)]
struct Closing {
    dt: f32,
    min_speed: f32,
    /// The most that gravity adds to a mean velocity, which is with two substeps.
    fall: Vec2,
    least_gap: f32,
}

impl Closing {
    fn new(step: &StepContext<'_>) -> Self {
        Self {
            dt: step.dt,
            min_speed: step.tolerances.min_shock_speed,
            fall: 0.75 * step.state.settings.gravity * step.dt,
            least_gap: 0.5 * step.tolerances.slop / step.dt,
        }
    }

    fn velocity_bias(&self, contact: &Contact) -> f32 {
        max_f32(contact.separation.distance, 0.0) / self.dt
    }

    /// A gap of no more than this counts as closed: gravity alone may close it.
    fn margin(&self, normal: Vec2) -> f32 {
        normal.dot(self.fall).abs() + self.least_gap
    }

    #[inline]
    fn is_hard(&self, contact: &Contact) -> bool {
        let speed = contact.approach_speed;
        speed > self.min_speed
            && speed + self.margin(contact.separation.normal) > self.velocity_bias(contact)
    }
}

/// A contact, with the terms of [`batch`](super::batch).
#[derive(Clone, Copy, Debug)]
struct Row {
    /// Its island, its distance from the heavy body if the island is large, and its place among
    /// the contacts.
    order: [u32; 3],
    bodies: [usize; 2],
    inverse_masses: [f32; 2],
    effective_mass: f32,
    normal: Vec2,
    friction: f32,
    /// The approach speed that just closes the gap in this step.
    velocity_bias: f32,
    normal_impulse: f32,
    tangent_impulse: f32,
    /// The normal impulse at the start of this sweep, and of the one before.
    earlier: [f32; 2],
}

impl Row {
    fn relative(&self, velocities: &[Vec2]) -> Vec2 {
        velocities[self.bodies[0]] - velocities[self.bodies[1]]
    }

    fn apply(&self, velocities: &mut [Vec2], impulse: Vec2) {
        velocities[self.bodies[0]] += impulse * self.inverse_masses[0];
        velocities[self.bodies[1]] -= impulse * self.inverse_masses[1];
    }

    /// How much faster the bodies close than the gap allows.
    fn excess_speed(&self, velocities: &[Vec2]) -> f32 {
        -self.normal.dot(self.relative(velocities)) - self.velocity_bias
    }

    /// One Gauss-Seidel update. Returns by how much it changed the normal velocity.
    fn solve(&mut self, velocities: &mut [Vec2]) -> f32 {
        let normal_impulse =
            max_f32(self.normal_impulse + self.effective_mass * self.excess_speed(velocities), 0.0);
        let max_friction = self.friction * normal_impulse;
        let sliding = self.normal.perp().dot(self.relative(velocities));
        let unclamped = self.tangent_impulse - self.effective_mass * sliding;
        let tangent_impulse = max_f32(min_f32(unclamped, max_friction), -max_friction);
        let change = normal_impulse - self.normal_impulse;
        self.apply(
            velocities,
            self.normal * change + self.normal.perp() * (tangent_impulse - self.tangent_impulse),
        );
        self.earlier = [self.normal_impulse, self.earlier[0]];
        self.normal_impulse = normal_impulse;
        self.tangent_impulse = tangent_impulse;
        change.abs() * (self.inverse_masses[0] + self.inverse_masses[1])
    }

    /// The direction of the line search. A contact that has opened stays open.
    fn direction(&self) -> f32 {
        if self.normal_impulse > 0.0 { self.normal_impulse - self.earlier[1] } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct IslandTotals {
    contacts: usize,
    is_hit: bool,
    /// The slot of the first heavy body that hits it.
    heavy: Option<u32>,
}

/// Buffers, indexed as the solver's bodies are, apart from `rows`.
#[derive(Debug, Default)]
pub(super) struct Shocks {
    islands: UnionFind,
    /// For each island's root.
    totals: Vec<IslandTotals>,
    rows: Vec<Row>,
    velocities: Vec<Vec2>,
    /// The result of the first solve: each travel, over the length of the step.
    mean_velocities: Vec<Vec2>,
    /// How the line search's direction changes each velocity. All zero between searches.
    responses: Vec<Vec2>,
}

impl Shocks {
    /// Changes the velocities of `bodies`. Each contact comes with the indices of its two.
    pub(super) fn absorb<'a>(
        &mut self,
        contacts: impl Iterator<Item = (&'a Contact, [u32; 2])> + Clone,
        bodies: &mut [SolverBody],
        inverse_masses: &[f32],
        step: &StepContext<'_>,
    ) {
        // Sized in every step, so that the first hit in a world at rest does not allocate.
        self.islands.grow_to(bodies.len());
        self.totals.resize(bodies.len(), IslandTotals::default());
        self.velocities.resize(bodies.len(), Vec2::ZERO);
        self.mean_velocities.resize(bodies.len(), Vec2::ZERO);
        self.responses.resize(bodies.len(), Vec2::ZERO);
        self.rows.clear();
        self.rows.reserve(contacts.size_hint().0);
        let closing = Closing::new(step);
        if contacts.clone().any(|(contact, _)| closing.is_hard(contact)) {
            self.list_rows(contacts, inverse_masses, step.sweeps, closing);
            self.solve_rows(bodies, closing);
        }
    }

    /// Lists the contacts of the islands that are hit hard, island by island.
    fn list_rows<'a>(
        &mut self,
        contacts: impl Iterator<Item = (&'a Contact, [u32; 2])> + Clone,
        inverse_masses: &[f32],
        sweeps: &Sweeps,
        closing: Closing,
    ) {
        (0..inverse_masses.len() as u32).for_each(|body| self.islands.isolate(body));
        for (_, [a, b]) in contacts.clone() {
            if inverse_masses[b as usize] > 0.0 {
                self.islands.join(a, b);
            }
        }
        self.totals.fill(IslandTotals::default());
        for (contact, pair) in contacts.clone() {
            let totals = &mut self.totals[self.islands.root(pair[0]) as usize];
            totals.contacts += 1;
            if closing.is_hard(contact) {
                let [a, b] = pair.map(|body| inverse_masses[body as usize]);
                let is_uneven = b > 0.0 && max_f32(a, b) >= HEAVY * min_f32(a, b);
                totals.is_hit = true;
                totals.heavy =
                    totals.heavy.or(is_uneven.then_some(if a < b { contact.a } else { contact.b }));
            }
        }
        for (index, (contact, pair)) in (0..).zip(contacts) {
            let island = self.islands.root(pair[0]);
            let distance = match self.totals[island as usize] {
                IslandTotals { contacts: 2..=MAX_ISLAND_CONTACTS, is_hit: true, .. } => Some(0.0),
                IslandTotals { contacts: 2.., heavy: Some(heavy), .. } => {
                    let (heavy, body) = (&sweeps[heavy], &sweeps[contact.a]);
                    let reach = HEAVY_REACH * 2.0 * heavy.half_size.max_element();
                    Some(heavy.origin.distance(body.origin)).filter(|&distance| distance <= reach)
                }
                _ => None,
            };
            if let Some(distance) = distance {
                let bodies = pair.map(|body| body as usize);
                let inverse_masses = bodies.map(|body| inverse_masses[body]);
                self.rows.push(Row {
                    order: [island, distance.to_bits(), index],
                    bodies,
                    inverse_masses,
                    effective_mass: (inverse_masses[0] + inverse_masses[1]).recip(),
                    normal: contact.separation.normal,
                    friction: contact.friction,
                    velocity_bias: closing.velocity_bias(contact),
                    normal_impulse: 0.0,
                    tangent_impulse: 0.0,
                    earlier: [0.0; 2],
                });
            }
        }
        self.rows.sort_unstable_by_key(|row| row.order);
    }

    fn solve_rows(&mut self, bodies: &mut [SolverBody], closing: Closing) {
        let Self { rows, velocities, mean_velocities, responses, .. } = self;
        velocities
            .iter_mut()
            .zip(&*bodies)
            .for_each(|(velocity, body)| *velocity = body.velocity());
        for island in rows.chunk_by_mut(|a, b| a.order[0] == b.order[0]) {
            let len = island.len().min(MAX_ISLAND_CONTACTS);
            let island = &mut island[..len];
            let approach_speed = |row: &Row| -row.normal.dot(row.relative(velocities));
            let max_change = MAX_CHANGE * island.iter().map(approach_speed).fold(0.0, max_f32);
            let mut is_hard = solve_island(island, velocities, responses, closing.min_speed);
            for row in &mut *island {
                row.bodies.into_iter().for_each(|body| mean_velocities[body] = velocities[body]);
                let left = max_f32(-row.excess_speed(velocities), 0.0);
                let margin = closing.margin(row.normal);
                let is_closed = row.normal_impulse > 0.0 || left <= margin;
                row.velocity_bias = if is_closed { min_f32(left, margin) } else { OPEN };
            }
            is_hard |= solve_island(island, velocities, responses, closing.min_speed);

            let members = || island.iter().flat_map(|row| row.bodies);
            let is_sound = |body: usize| {
                let is_near =
                    |velocity: Vec2| velocity.distance(bodies[body].velocity()) <= max_change;
                is_near(velocities[body]) && is_near(mean_velocities[body])
            };
            if is_hard && members().all(is_sound) {
                for body in members() {
                    let head_start = (mean_velocities[body] - velocities[body]) * closing.dt;
                    bodies[body] = SolverBody::new(velocities[body]).with_travel(head_start);
                }
            }
        }
    }
}

/// Returns whether the hit is too hard for plain sweeps.
fn solve_island(
    rows: &mut [Row],
    velocities: &mut [Vec2],
    responses: &mut [Vec2],
    min_speed: f32,
) -> bool {
    let mut is_hard = false;
    let max_sweeps = MAX_SWEEPS.min(MAX_UPDATES / rows.len());
    for sweep in 1..=max_sweeps {
        let change = rows.iter_mut().fold(0.0, |most, row| max_f32(most, row.solve(velocities)));
        if change <= TOLERANCE * min_speed || sweep == max_sweeps {
            break;
        }
        if sweep == PLAIN_SWEEPS {
            let loaded = rows.iter().filter(|row| row.normal_impulse > 0.0).count();
            is_hard =
                loaded > 2 || rows.iter().any(|row| row.excess_speed(velocities) > 0.5 * min_speed);
        }
        if sweep >= PLAIN_SWEEPS {
            search_line(rows, velocities, responses);
        }
    }
    is_hard
}

/// Moves the normal impulses along their directions `p`, to where the bodies have the least energy:
///
/// ```text
/// length = sum(p * excess_speed) / sum(p * the change in normal velocity that all of p causes)
/// ```
///
/// It stops short of making an impulse negative.
fn search_line(rows: &mut [Row], velocities: &mut [Vec2], responses: &mut [Vec2]) {
    rows.iter().for_each(|row| row.apply(responses, row.normal * row.direction()));
    let (mut slope, mut curvature, mut max_length) = (0.0, 0.0, f32::MAX);
    for row in &*rows {
        let direction = row.direction();
        slope += direction * row.excess_speed(velocities);
        curvature += direction * row.normal.dot(row.relative(responses));
        if direction < 0.0 {
            max_length = min_f32(max_length, row.normal_impulse / -direction);
        }
    }
    let length =
        if slope > 0.0 && curvature > 0.0 { min_f32(slope / curvature, max_length) } else { 0.0 };
    for row in rows {
        let change = row.direction() * length;
        row.apply(velocities, row.normal * change);
        row.normal_impulse += change;
        row.bodies.into_iter().for_each(|body| responses[body] = Vec2::ZERO);
    }
}
