//! Continuous collision detection: bounces and fast hits, resolved in time order.
//!
//! Each impact is an exact impulse between two bodies at their time of impact. So a bounce keeps
//! its energy and its height, and nothing tunnels, however fast it goes.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use glam::Vec2;

use super::bounce::{bounce_velocity, is_pressed};
use super::contacts::{Contacts, is_riding};
use super::context::StepContext;
use super::sweep::Sweep;
use crate::broad_phase::Group;
use crate::collider::CastHit;
use crate::filter::Filter;
use crate::limits::MAX_SPEED;
use crate::math::{clamp_axes, max_f32, min_f32};
use crate::prefetch::{PREFETCH_CHUNK, prefetch};

/// The most impacts that a body has in a step. After the last it waits where it is, with its
/// velocity, for the next step. Without a limit a squeezed body would have infinitely many.
const MAX_IMPACTS: u8 = 16;

/// An overlap of up to this fraction of the thinner body's half width is left to the next step's
/// solver. That is far cheaper in a pile, and too shallow for a body to come out on the other side.
const HARMLESS_OVERLAP: f32 = 0.25;

/// A fraction of a step that is too short to see, but enough to order one impact after another.
const TIME_EPSILON: f32 = 1e-6;

/// The most bodies flagged [`Sweep::OFF_GRID`]. Every search for an impact scans them all.
const MAX_OFF_GRID: usize = 128;

#[derive(Clone, Copy, Debug)]
struct Impact {
    time: f32,
    /// A dynamic body, and what it hits.
    slots: [u32; 2],
    /// Each body's impact count when this was computed. If either has changed, this is stale.
    impact_counts: [u8; 2],
    /// From the second to the first.
    normal: Vec2,
    /// It was queued as the earliest of all the first body's impacts, and the later ones were
    /// dropped. So if the second body changes course, the first must search again.
    is_earliest: bool,
}

impl Ord for Impact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let tie_break = |it: &Self| (it.slots, it.impact_counts, it.is_earliest);
        let by_time = self.time.to_bits().cmp(&other.time.to_bits());
        by_time.then_with(|| tie_break(self).cmp(&tie_break(other)))
    }
}

impl PartialOrd for Impact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Impact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Impact {}

#[derive(Debug, Default)]
pub(super) struct Impacts {
    /// The impacts on the paths that this phase began with, sorted with the earliest last.
    initial: Vec<Impact>,
    /// The impacts found after that.
    queue: BinaryHeap<Reverse<Impact>>,
    redirected: Vec<u32>,
    off_grid: Vec<u32>,
    count: usize,
}

impl Impacts {
    /// The bodies that an impact has redirected, or that the solver has pushed far outside their
    /// indexed boxes.
    pub(super) fn redirected(&self) -> &[u32] {
        &self.redirected
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn solve(
        &mut self,
        step: &mut StepContext<'_>,
        contacts: &Contacts,
        solved: &[u32],
    ) {
        self.redirected.clear();
        self.off_grid.clear();
        self.off_grid.reserve(MAX_OFF_GRID);
        self.count = 0;
        let is_solved = |slot: u32| !solved.is_empty() && step.sweeps[slot].has(Sweep::SOLVED);
        let changed = contacts.near_misses.iter().filter(|&&[a, b]| is_solved(a) || is_solved(b));
        self.initial.extend(changed.filter_map(|&pair| time_of_impact(step, pair, 0.0)));
        for pairs in contacts.ccd_pairs.chunks(PREFETCH_CHUNK) {
            prefetch(pairs.as_flattened().iter().map(|&slot| step.sweeps[slot].prefetch_word()));
            self.initial.extend(pairs.iter().filter_map(|&pair| time_of_impact(step, pair, 0.0)));
        }
        self.initial.sort_unstable_by(|a, b| b.cmp(a));
        for &slot in solved {
            if step.sweeps[slot].has(Sweep::SOLVED) && is_off_grid(step, slot) {
                self.mark_redirected(step, slot);
                self.queue_earliest(step, slot, 0.0);
            }
        }
        for &slot in &contacts.ccd_overflow {
            self.queue_earliest(step, slot, 0.0);
        }
        while let Some(impact) = self.pop_earliest(step) {
            let is_current = |side: usize| {
                step.sweeps[impact.slots[side]].impact_count == impact.impact_counts[side]
            };
            let (a_is_current, b_is_current) = (is_current(0), is_current(1));
            if a_is_current && b_is_current {
                self.resolve(step, impact);
            } else if a_is_current && impact.is_earliest {
                self.queue_earliest(step, impact.slots[0], impact.time);
            }
        }
    }

    /// Takes the earliest impact. Impacts that are close in time involve sweeps that are far apart
    /// in memory, so it prefetches those of the next few.
    fn pop_earliest(&mut self, step: &StepContext<'_>) -> Option<Impact> {
        /// Few enough that their sweeps are still in the L1 cache when they are used.
        const PREFETCH_AHEAD: usize = 16;
        let found = self.queue.peek().map(|Reverse(impact)| impact);
        if self.initial.last().is_none_or(|initial| found.is_some_and(|found| found < initial)) {
            return self.queue.pop().map(|Reverse(impact)| impact);
        }
        if self.initial.len().is_multiple_of(PREFETCH_AHEAD) {
            let upcoming = &self.initial[self.initial.len() - PREFETCH_AHEAD..];
            let sweeps = &*step.sweeps;
            let slots = upcoming.iter().flat_map(|impact| impact.slots);
            prefetch(slots.map(|slot| sweeps[slot].prefetch_word()));
        }
        self.initial.pop()
    }

    fn mark_redirected(&mut self, step: &mut StepContext<'_>, slot: u32) {
        if !step.sweeps[slot].has(Sweep::REDIRECTED) {
            step.sweeps[slot].set(Sweep::REDIRECTED);
            self.redirected.push(slot);
        }
        let is_new = !step.sweeps[slot].has(Sweep::OFF_GRID) && self.off_grid.len() < MAX_OFF_GRID;
        let sweep = &step.sweeps[slot];
        let is_fast = sweep.travel.abs().max_element() > 2.0 * sweep.half_size.min_element();
        if is_new && is_fast && is_off_grid(step, slot) {
            step.sweeps[slot].set(Sweep::OFF_GRID);
            self.off_grid.push(slot);
        }
    }

    /// Queues the first impact on the rest of a body's path.
    fn queue_earliest(&mut self, step: &StepContext<'_>, slot: u32, now: f32) {
        let sweep = &step.sweeps[slot];
        let area = sweep.bounds_at(now).union(sweep.bounds_at(1.0));
        let mut earliest: Option<Impact> = None;
        let mut consider = |other: u32| {
            if other != slot
                && sweep.collides_with(&step.sweeps[other])
                && let Some(impact) = time_of_impact(step, [slot, other], now)
                && earliest.is_none_or(|earliest| impact < earliest)
            {
                earliest = Some(impact);
            }
        };
        let wanted = |other: Filter| sweep.may_collide_with(other);
        for group in Group::ALL {
            if group != Group::Awake || !sweep.has(Sweep::CONTACT_OVERFLOW) {
                step.broad_phase.grid(group).query(area, wanted, &mut consider);
            }
        }
        for &candidate in &self.off_grid {
            let other = &step.sweeps[candidate];
            if other.bounds_at(now).union(other.bounds_at(1.0)).overlaps(area) {
                consider(candidate);
            }
        }
        self.queue.extend(earliest.map(|impact| Reverse(Impact { is_earliest: true, ..impact })));
    }

    /// Applies an impact's impulse, and finds each body's next impact. With the normal `n`, its
    /// perpendicular `t`, and inverse masses `w`:
    ///
    /// ```text
    /// v   = v_a - v_b                         at the time of impact
    /// u   = max(-dot(v, n), 0)                the approach speed
    /// e   = the greater restitution, or 0 unless u is over the bounce threshold
    /// dvn = (1 + e) * u
    /// dvt = -dot(v, t), clamped to ±friction * (1 - e) * dvn
    /// dv  = n * dvn + t * dvt
    ///
    /// v_a += dv * w_a / (w_a + w_b)
    /// v_b -= dv * w_b / (w_a + w_b)
    /// ```
    fn resolve(&mut self, step: &mut StepContext<'_>, Impact { time, slots, normal, .. }: Impact) {
        self.count += 1;
        let (a, b) = (&step.sweeps[slots[0]], &step.sweeps[slots[1]]);
        let (restitution, velocity) = match bounce_velocity(step, [a, b], time, normal) {
            Some(velocity) => (max_f32(a.restitution, b.restitution), velocity),
            None => (0.0, a.velocity_at(time) - b.velocity_at(time)),
        };
        let approach_speed = max_f32(-normal.dot(velocity), 0.0);

        // The change in relative velocity, which the bodies share by inverse mass.
        let normal_change = (1.0 + restitution) * approach_speed;
        let max_friction = a.sqrt_friction * b.sqrt_friction * (1.0 - restitution) * normal_change;
        let tangent_change =
            max_f32(min_f32(-normal.perp().dot(velocity), max_friction), -max_friction);
        let change = normal * normal_change + normal.perp() * tangent_change;
        let shares =
            |[a, b]: [f32; 2]| if a + b > 0.0 { [a / (a + b), -b / (a + b)] } else { [0.0; 2] };
        let velocity_shares = shares([a.inverse_mass, b.inverse_mass]);

        // A sweep's travel does not always match its velocity. So after the same change is applied
        // to the travels, any approach that is left in them is removed too.
        let path_weights = [a, b]
            .map(|sweep| if sweep.has(Sweep::AT_IMPACT_LIMIT) { 0.0 } else { sweep.inverse_mass });
        let mut travels = [a.travel, b.travel];
        for side in (0..2).filter(|&side| path_weights[side] > 0.0) {
            travels[side] += change * (velocity_shares[side] * step.dt);
        }
        let closing = max_f32(normal.dot(travels[1] - travels[0]), 0.0);
        let path_shares = shares(path_weights);
        let is_jammed = a.either_has(b, Sweep::AT_IMPACT_LIMIT);

        if a.either_has(b, Sweep::EVENTS) {
            step.touch_log.record_hit(slots, normal, approach_speed);
        }
        for (side, slot) in slots.into_iter().enumerate() {
            let sweep = &mut step.sweeps[slot];
            if sweep.inverse_mass > 0.0 {
                sweep.velocity =
                    clamp_axes(sweep.velocity + change * velocity_shares[side], MAX_SPEED);
            }
            if path_weights[side] > 0.0 {
                let travel = travels[side] + normal * (closing * path_shares[side]);
                self.redirect(step, slot, time, travel);
                let sweep = &mut step.sweeps[slot];
                if is_jammed || sweep.has(Sweep::AT_IMPACT_LIMIT) {
                    sweep.pay_for_detour((sweep.travel - travels[side]) * (1.0 - time), step.dt);
                }
            }
        }
        for side in (0..2).filter(|&side| path_weights[side] > 0.0) {
            self.queue_earliest(step, slots[side], time);
        }
    }

    /// Gives a body a new travel from `time` on. The origin moves so that the position at `time`,
    /// `origin + travel * time`, stays the same.
    fn redirect(&mut self, step: &mut StepContext<'_>, slot: u32, time: f32, mut travel: Vec2) {
        step.detect_sensors_until(slot, time);
        let sweep = &mut step.sweeps[slot];
        sweep.impact_count += 1;
        if sweep.impact_count == MAX_IMPACTS {
            sweep.set(Sweep::AT_IMPACT_LIMIT);
            travel = Vec2::ZERO;
        }
        sweep.origin += (sweep.travel - travel) * time;
        sweep.travel = travel;
        step.sweeps.notes_mut(slot).start_time = time;
        self.mark_redirected(step, slot);
    }
}

/// Whether the body's path ends so far outside its indexed box that the broad phase could have
/// missed one of its pairs.
fn is_off_grid(step: &StepContext<'_>, slot: u32) -> bool {
    let sweep = &step.sweeps[slot];
    step.sweeps.excess(slot, sweep.bounds_at(1.0))
        > HARMLESS_OVERLAP * sweep.half_size.min_element()
}

/// A body that is pressed into a floor must not catch on its seams, so it gets more slop. But one
/// that is crushed deep into a kinematic body must not be let that far into a fixed one.
#[inline(always)]
fn slop_between(step: &StepContext<'_>, [a, b]: [u32; 2]) -> f32 {
    let mut penetration = step.sweeps.notes(a).penetration;
    if step.sweeps[b].has(Sweep::FIXED) {
        penetration =
            min_f32(penetration, HARMLESS_OVERLAP * step.sweeps[a].half_size.min_element());
    }
    step.tolerances.slop + penetration
}

/// The first impact of two bodies after `now` on their present paths, if any. It casts `a` at `b`,
/// as seen from `b`:
///
/// ```text
/// travel    = (travel_a - travel_b) * (1 - now)
/// time      = the fraction of that travel before the hit
/// step_time = now + time * (1 - now)
/// depth     = -dot(normal, travel) * (1 - time)     the overlap if nothing were done
/// ```
///
/// A hit counts only if it bounces, or if `depth` is too much to leave to the solver.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn time_of_impact(step: &StepContext<'_>, slots: [u32; 2], now: f32) -> Option<Impact> {
    let (a, b) = (&step.sweeps[slots[0]], &step.sweeps[slots[1]]);
    let can_move = |sweep: &Sweep| sweep.inverse_mass > 0.0 && !sweep.has(Sweep::AT_IMPACT_LIMIT);
    if !can_move(a) && !can_move(b) {
        return None;
    }
    let tolerances = &step.tolerances;
    let time_left = 1.0 - now;
    let moving = a.collider_at(now);
    let travel = (a.travel - b.travel) * time_left;
    // Two circles use no slop, and working it out would cost a cache miss.
    let slop = if a.both_have(b, Sweep::CIRCLE) { 0.0 } else { slop_between(step, slots) };
    let mut first: Option<(f32, Vec2)> = None;
    let path = (moving.bounds().expanded(tolerances.slop), travel);
    step.sweeps.for_each_collider(
        &step.state.bodies,
        (slots[1], now),
        path,
        #[inline(always)]
        |collider| {
            let Some(CastHit { mut time, separation, sort_key }) =
                collider.cast(&moving, travel, slop)
            else {
                return;
            };
            let at_hit = moving.at(moving.center + travel * time);
            if !collider.is_face_normal(separation.normal)
                || collider.is_corner_to_corner(&at_hit, tolerances.slop)
            {
                // A corner is hit one slop late, so that a face that is flush with it is hit first.
                time = max_f32(sort_key, TIME_EPSILON);
            }
            let step_time = min_f32(now + time * time_left, 1.0);
            let bounces = bounce_velocity(step, [a, b], step_time, separation.normal).is_some();
            let allowed_depth = if b.inverse_mass > 0.0 {
                HARMLESS_OVERLAP * a.min_half_size(b)
            } else if separation.distance > tolerances.contact_margin {
                0.0
            } else {
                min_f32(tolerances.slop, HARMLESS_OVERLAP * a.half_size.min_element())
            };
            let depth = -separation.normal.dot(travel) * (1.0 - time);
            let matters = time <= 1.0
                && (bounces
                    || depth > allowed_depth
                    || is_pressed(step, [a, b], separation.normal))
                && collider.blocks(separation, tolerances.one_way_depth)
                && !(b.has(Sweep::CHARACTER)
                    && is_riding(
                        &step.state.bodies,
                        slots[1],
                        separation,
                        tolerances.contact_margin,
                    ));
            if matters && first.is_none_or(|(first, _)| step_time < first) {
                first = Some((step_time, separation.normal));
            }
        },
    );
    let impact_counts = [a.impact_count, b.impact_count];
    first.map(|(time, normal)| Impact { time, slots, impact_counts, normal, is_earliest: false })
}
