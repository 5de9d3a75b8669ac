//! Bounces and fast hits, played out in the order in which they happen.
//!
//! Each impact is an exact exchange between two bodies at the moment they meet. So a bounce keeps
//! its energy and its height, and nothing passes through anything, however fast it goes.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use glam::Vec2;

use super::contacts::{Contacts, is_riding};
use super::context::Step;
use super::motion::Motion;
use crate::fetch::{CHUNK, fetch};
use crate::limits::MAX_SPEED;
use crate::math::limited;
use crate::math::{greater, lesser};
use crate::piece::Meeting;
use crate::space::Group;

/// The most impacts that a body has in a step. After the last it waits where it is, with its
/// velocity, for the next step. Without a limit a squeezed body would have infinitely many.
const MOST_IMPACTS: u8 = 16;

/// An overlap of up to this share of the thinner body's half width is left to the next step's
/// solver, which is far cheaper in a pile, and is never enough to come out on the other side.
const HARMLESS_OVERLAP: f32 = 0.25;

/// A share of a step too short to matter, but which puts one impact after another.
const MOMENT: f32 = 1e-6;

/// How many bodies that have left their place in the grid are compared one by one with others.
const MOST_STRAYS: usize = 128;

#[derive(Clone, Copy, Debug)]
struct Impact {
    time: f32,
    /// A dynamic body, and what it meets.
    slots: [u32; 2],
    /// How many impacts each had had. If either has had another since, this one is void.
    counts: [u8; 2],
    /// From the second to the first.
    normal: Vec2,
    /// Whether it stands for all that the first body might meet, as the earliest of them.
    is_earliest: bool,
}

impl Impact {
    fn rank(&self) -> u128 {
        let ([a, b], [a_count, b_count]) = (self.slots, self.counts);
        let rest = u32::from_be_bytes([0, a_count, b_count, u8::from(self.is_earliest)]);
        [self.time.to_bits(), a, b, rest]
            .into_iter()
            .fold(0, |rank, it| rank << 32 | u128::from(it))
    }
}

impl Ord for Impact {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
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
    /// The impacts on the paths that the step began with, the latest first.
    foreseen: Vec<Impact>,
    /// Those found since.
    queue: BinaryHeap<Reverse<Impact>>,
    bent: Vec<u32>,
    strays: Vec<u32>,
    count: usize,
}

impl Impacts {
    /// The bodies whose paths an impact has changed, or the solver has led far from where the
    /// grid has them.
    pub(super) fn bent(&self) -> &[u32] {
        &self.bent
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn play(&mut self, step: &mut Step<'_>, contacts: &Contacts, solved: &[u32]) {
        self.bent.clear();
        self.strays.clear();
        self.strays.reserve(MOST_STRAYS);
        self.count = 0;
        let is_solved = |slot: u32| !solved.is_empty() && step.motions[slot].is(Motion::SOLVED);
        let upset = contacts.passing.iter().filter(|&&[a, b]| is_solved(a) || is_solved(b));
        self.foreseen.extend(upset.filter_map(|&pair| foresee(step, pair, 0.0)));
        for pairs in contacts.watched.chunks(CHUNK) {
            fetch(pairs.as_flattened().iter().map(|&slot| step.motions[slot].ends()));
            self.foreseen.extend(pairs.iter().filter_map(|&pair| foresee(step, pair, 0.0)));
        }
        self.foreseen.sort_unstable_by_key(|impact| Reverse(impact.rank()));
        for &slot in solved {
            if step.motions[slot].is(Motion::SOLVED) && has_strayed(step, slot) {
                self.note_bent(step, slot);
                self.search(step, slot, 0.0);
            }
        }
        for &slot in &contacts.unwatched {
            self.search(step, slot, 0.0);
        }
        while let Some(impact) = self.next(step) {
            let holds = |end: usize| step.motions[impact.slots[end]].impacts == impact.counts[end];
            let (a_holds, b_holds) = (holds(0), holds(1));
            if a_holds && b_holds {
                self.strike(step, impact);
            } else if a_holds && impact.is_earliest {
                self.search(step, impact.slots[0], impact.time);
            }
        }
    }

    /// Takes the earliest impact. Those that follow each other in time are far apart in memory, so
    /// every so often it reads ahead for the next few.
    fn next(&mut self, step: &Step<'_>) -> Option<Impact> {
        /// Few enough that their motions are still in the nearest cache when their turn comes.
        const AHEAD: usize = 16;
        let found = self.queue.peek().map(|Reverse(impact)| impact);
        if self.foreseen.last().is_none_or(|foreseen| found.is_some_and(|found| found < foreseen)) {
            return self.queue.pop().map(|Reverse(impact)| impact);
        }
        if self.foreseen.len().is_multiple_of(AHEAD) {
            let (coming, motions) = (&self.foreseen[self.foreseen.len() - AHEAD..], &*step.motions);
            fetch(coming.iter().flat_map(|impact| impact.slots).map(|slot| motions[slot].ends()));
        }
        self.foreseen.pop()
    }

    fn note_bent(&mut self, step: &mut Step<'_>, slot: u32) {
        if !step.motions[slot].is(Motion::BENT) {
            step.motions[slot].mark(Motion::BENT);
            self.bent.push(slot);
        }
        let is_new = !step.motions[slot].is(Motion::STRAY) && self.strays.len() < MOST_STRAYS;
        let motion = &step.motions[slot];
        let is_fast = motion.travel.abs().max_element() > 2.0 * motion.half.min_element();
        if is_new && is_fast && has_strayed(step, slot) {
            step.motions[slot].mark(Motion::STRAY);
            self.strays.push(slot);
        }
    }

    /// Queues the first impact on the rest of a body's path.
    fn search(&mut self, step: &Step<'_>, slot: u32, now: f32) {
        let motion = &step.motions[slot];
        let area = motion.bounds_at(now).union(motion.bounds_at(1.0));
        let mut earliest: Option<Impact> = None;
        let mut consider = |other: u32| {
            if other != slot
                && motion.collides_with(&step.motions[other])
                && let Some(impact) = foresee(step, [slot, other], now)
                && earliest.is_none_or(|earliest| impact < earliest)
            {
                earliest = Some(impact);
            }
        };
        for group in Group::ALL {
            if group != Group::Awake || !motion.is(Motion::CROWDED) {
                step.space.grid(group).query(area, &mut consider);
            }
        }
        for &stray in &self.strays {
            let other = &step.motions[stray];
            if other.bounds_at(now).union(other.bounds_at(1.0)).overlaps(area) {
                consider(stray);
            }
        }
        self.queue.extend(earliest.map(|impact| Reverse(Impact { is_earliest: true, ..impact })));
    }

    fn strike(&mut self, step: &mut Step<'_>, Impact { time, slots, normal, .. }: Impact) {
        self.count += 1;
        let (a, b) = (&step.motions[slots[0]], &step.motions[slots[1]]);
        let velocity = a.velocity_at(time) - b.velocity_at(time);
        let approach = greater(-normal.dot(velocity), 0.0);
        let can_bounce = approach > a.least_bounce(b, step.tolerances.bounce_speed);
        let restitution = if can_bounce { greater(a.restitution, b.restitution) } else { 0.0 };

        // The change in their relative velocity, of which each takes a share by its lightness.
        let along = (1.0 + restitution) * approach;
        let grip = a.grip * b.grip * (1.0 - restitution) * along;
        let across = greater(lesser(-normal.perp().dot(velocity), grip), -grip);
        let change = normal * along + normal.perp() * across;
        let shares =
            |[a, b]: [f32; 2]| if a + b > 0.0 { [a / (a + b), -b / (a + b)] } else { [0.0; 2] };
        let velocity_shares = shares([a.inverse_mass, b.inverse_mass]);

        // A path is not always in step with its velocity, so see to it that the paths part too.
        let mobility = [a, b].map(|it| if it.is(Motion::HALTED) { 0.0 } else { it.inverse_mass });
        let mut travels = [a.travel, b.travel];
        for end in (0..2).filter(|&end| mobility[end] > 0.0) {
            travels[end] += change * (velocity_shares[end] * step.dt);
        }
        let closing = greater(normal.dot(travels[1] - travels[0]), 0.0);
        let path_shares = shares(mobility);

        if a.either_is(b, Motion::EVENTS) {
            step.sightings.hit(slots, normal, approach);
        }
        for (end, slot) in slots.into_iter().enumerate() {
            let motion = &mut step.motions[slot];
            if motion.inverse_mass > 0.0 {
                motion.velocity =
                    limited(motion.velocity + change * velocity_shares[end], MAX_SPEED);
            }
            if mobility[end] > 0.0 {
                self.redirect(
                    step,
                    slot,
                    time,
                    travels[end] + normal * (closing * path_shares[end]),
                );
            }
        }
        for end in (0..2).filter(|&end| mobility[end] > 0.0) {
            self.search(step, slots[end], time);
        }
    }

    fn redirect(&mut self, step: &mut Step<'_>, slot: u32, time: f32, mut travel: Vec2) {
        step.sense_leg(slot, time);
        let motion = &mut step.motions[slot];
        motion.impacts += 1;
        if motion.impacts == MOST_IMPACTS {
            motion.mark(Motion::HALTED);
            travel = Vec2::ZERO;
        }
        motion.origin += (motion.travel - travel) * time;
        (motion.travel, motion.since) = (travel, time);
        self.note_bent(step, slot);
    }
}

/// Whether the body's path ends so far outside its box in the grid that it could miss something.
fn has_strayed(step: &Step<'_>, slot: u32) -> bool {
    let motion = &step.motions[slot];
    let excess = motion.bounds_at(1.0).excess_over(step.space.indexed_box(slot));
    excess > HARMLESS_OVERLAP * motion.half.min_element()
}

/// The impact that two bodies will have after `now` on their present paths, if any.
#[inline(always)]
fn foresee(step: &Step<'_>, slots: [u32; 2], now: f32) -> Option<Impact> {
    let (a, b) = (&step.motions[slots[0]], &step.motions[slots[1]]);
    let can_yield = |it: &Motion| it.inverse_mass > 0.0 && !it.is(Motion::HALTED);
    if !can_yield(a) && !can_yield(b) {
        return None;
    }
    let (tolerances, left) = (&step.tolerances, 1.0 - now);
    let (visitor, travel) = (a.piece_at(now), (a.travel - b.travel) * left);
    let graze = tolerances.graze + a.sunk;
    let mut first: Option<(f32, Vec2)> = None;
    let path = (visitor.bounds().grown(tolerances.graze), travel);
    step.motions.pieces(
        &step.state.bodies,
        (slots[1], now),
        path,
        #[inline(always)]
        |piece| {
            let Some(Meeting { mut time, gap, rank }) = piece.cast(&visitor, travel, graze) else {
                return;
            };
            if !piece.has_side(gap.normal) {
                // A corner is met a graze late, so that a side that is flush with it comes first.
                time = greater(rank, MOMENT);
            }
            let when = lesser(now + time * left, 1.0);
            let approach = gap.normal.dot(b.velocity_at(when) - a.velocity_at(when));
            let bounces = greater(a.restitution, b.restitution) > 0.0
                && approach > a.least_bounce(b, tolerances.bounce_speed);
            let harmless = if b.inverse_mass > 0.0 {
                HARMLESS_OVERLAP * a.thinner_half(b)
            } else if gap.distance > tolerances.near {
                0.0
            } else {
                lesser(tolerances.graze, HARMLESS_OVERLAP * a.half.min_element())
            };
            let depth = -gap.normal.dot(travel) * (1.0 - time);
            let matters = time <= 1.0
                && (bounces || depth > harmless)
                && piece.blocks(gap, tolerances.one_way)
                && !(b.is(Motion::CHARACTER)
                    && is_riding(&step.state.bodies, slots[1], gap, tolerances.near));
            if matters && first.is_none_or(|(first, _)| when < first) {
                first = Some((when, gap.normal));
            }
        },
    );
    let counts = [a.impacts, b.impacts];
    first.map(|(time, normal)| Impact { time, slots, counts, normal, is_earliest: false })
}
