//! The narrow phase: turns each pair from the broad phase into a contact for the solver, or leaves
//! it to continuous collision detection (CCD).

mod circles;
mod classify;
mod statics;

use fearless_simd::{Simd, dispatch};
use glam::Vec2;

pub(super) use statics::is_riding;

use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use crate::broad_phase::Group;
use crate::collider::Separation;
use crate::filter::Filter;
use crate::hash_grid::{Pair, Wanted};
use crate::prefetch::prefetch;
use crate::slot_set::set_bits;
use circles::CirclePairs;
use classify::{PairAction, PairClassifier};
use statics::StaticContact;

/// The most dynamic contacts that a body owns. The smaller body of a pair is the owner, so only
/// bodies that overlap deeply can have more. Dropping those bounds a step's time and memory.
const MAX_OWNED_CONTACTS: u8 = 12;

/// The size of the CCD list, per awake body. When it is full, bodies query the grids instead.
const CCD_PAIRS_PER_BODY: usize = 16;

/// A plane that the solver keeps two bodies from crossing. Its normal points from `b` to `a`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// The owner: a dynamic body, whose cache stores the contact's force.
    pub(super) a: u32,
    pub(super) b: u32,
    pub(super) separation: Separation,
    pub(super) friction: f32,
    /// The normal force in x, and the friction force in y. Until the solver has run, it is the last
    /// step's.
    pub(super) force: Vec2,
    /// How fast they are closing when the step starts.
    pub(super) approach_speed: f32,
}

impl Contact {
    #[inline(always)]
    fn new(sweeps: &Sweeps, [a, b]: Pair, separation: Separation) -> Self {
        let (first, second) = (&sweeps[a], &sweeps[b]);
        let approach_speed = separation.normal.dot(second.start_velocity() - first.velocity);
        let friction = first.sqrt_friction * second.sqrt_friction;
        Self { a, b, separation, friction, force: Vec2::ZERO, approach_speed }
    }
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    pub(super) dynamic_contacts: Vec<Contact>,
    pub(super) static_contacts: Vec<StaticContact>,
    /// Copies of those of them that the solver works on, in their order.
    pub(super) solved_static: Vec<Contact>,
    /// Pairs that CCD must test, because the solver does not hold them apart. The first of each is
    /// an awake body.
    pub(super) ccd_pairs: Vec<Pair>,
    /// Pairs that miss each other, and need CCD only if the solver changes either's path.
    pub(super) near_misses: Vec<Pair>,
    /// The awake bodies of pairs that did not fit in `ccd_pairs`. Each must query the grids for its
    /// impacts.
    pub(super) ccd_overflow: Vec<u32>,
    max_ccd_pairs: usize,
    overflowed: bool,
}

impl Contacts {
    pub(super) fn len(&self) -> usize {
        self.dynamic_contacts.len() + self.solved_static.len()
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    pub(super) fn find(&mut self, step: &mut StepContext<'_>) {
        self.dynamic_contacts.clear();
        self.static_contacts.clear();
        self.ccd_pairs.clear();
        self.near_misses.clear();
        self.ccd_overflow.clear();
        self.max_ccd_pairs = CCD_PAIRS_PER_BODY * step.broad_phase.count(Group::Awake);
        self.overflowed = false;

        let StepContext { state, broad_phase, sweeps, finder, tolerances, .. } = step;
        let classifier = PairClassifier { bodies: &state.bodies, tolerances: *tolerances };
        let awake = broad_phase.grid(Group::Awake);
        let mut circles = CirclePairs::EMPTY;
        awake.pairs(*finder, Filter::collides_with, &mut |pairs| {
            let last = pairs.last().copied();
            dispatch!(finder.0, simd => for pairs in pairs.chunks_mut(circles::CAPACITY) {
                self.add_dynamic_pairs(simd, &classifier, sweeps, &mut circles, pairs);
            });
            match last {
                Some([query, _]) if sweeps[query].has(Sweep::CONTACT_OVERFLOW) => Wanted::Others,
                _ => Wanted::All,
            }
        });
        let mut add_static_pairs = |pairs: &mut [Pair]| {
            prefetch(pairs.as_flattened().iter().map(|&slot| sweeps[slot].prefetch_word()));
            dispatch!(finder.0, _ => for &mut pair in pairs {
                self.add_static_pair(&classifier, sweeps, pair);
            });
            Wanted::All
        };
        for group in [Group::Fixed, Group::Driven, Group::Asleep] {
            let others = broad_phase.grid(group);
            awake.pairs_with(others, *finder, Filter::collides_with, &mut add_static_pairs);
        }
        self.list_solved_static(&classifier, sweeps);
    }

    #[inline(always)]
    fn add_dynamic_pairs<S: Simd>(
        &mut self,
        simd: S,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        circles: &mut CirclePairs,
        pairs: &mut [Pair],
    ) {
        for pair in &mut *pairs {
            // The smaller body owns the contact, because fewer neighbours fit around it.
            let size =
                |slot: u32| u64::from(sweeps[slot].half_size.x.to_bits()) << 32 | u64::from(slot);
            let [a, b] = *pair;
            *pair = std::hint::select_unpredictable(size(b) < size(a), [b, a], [a, b]);
        }
        let (mut colliding, mut in_circles) = (0u64, 0u64);
        for (index, &[a, b]) in pairs.iter().enumerate().take(circles::CAPACITY) {
            let (first, second) = (&sweeps[a], &sweeps[b]);
            colliding |= u64::from(first.matches_layers(second)) << index;
            if CirclePairs::suits(first, second) {
                circles.set(index, first, second);
                in_circles |= 1 << index;
            }
        }
        let [solve, ccd] = match in_circles & colliding {
            0 => [0; 2],
            known => {
                circles.classify(simd, classifier.tolerances.contact_margin).map(|it| it & known)
            }
        };
        let first_new = self.dynamic_contacts.len();
        for index in set_bits(colliding & !ccd).map(|bit| bit as usize) {
            let pair = pairs[index];
            if solve >> index & 1 == 1 {
                self.act(sweeps, pair, PairAction::Solve(circles.separation(index)));
            } else {
                self.add_any_pair(classifier, sweeps, pair);
            }
        }
        // In a short loop of their own, the cache misses overlap.
        for contact in &mut self.dynamic_contacts[first_new..] {
            contact.force = classifier.cached_force(contact.a, &sweeps[contact.a], contact.b);
        }
        set_bits(ccd).for_each(|index| self.add_ccd_pair(sweeps, pairs[index as usize]));
    }

    #[inline(always)]
    fn add_any_pair(&mut self, classifier: &PairClassifier<'_>, sweeps: &mut Sweeps, pair: Pair) {
        let (first, second) = (&sweeps[pair[0]], &sweeps[pair[1]]);
        let are_circles = first.both_have(second, Sweep::CIRCLE);
        if are_circles
            && first.is_bouncy()
            && second.is_bouncy()
            && self.add_distant_balls(classifier, sweeps, pair)
        {
            return;
        }
        let (first, second) = (&sweeps[pair[0]], &sweeps[pair[1]]);
        let cached_force = |_| classifier.cached_force(pair[0], first, pair[1]);
        // The compiler makes much shorter code for boxes when it knows that they are.
        let action = if first.either_has(second, Sweep::CIRCLE) {
            classifier.classify(
                (first, second),
                [first.collider_at(0.0), second.collider_at(0.0)],
                cached_force,
            )
        } else {
            classifier.classify((first, second), [first.rect(), second.rect()], cached_force)
        };
        self.act(sweeps, pair, action);
    }

    /// A fast path for bouncing balls, most of which will miss each other. Returns false if they
    /// are near.
    #[inline(always)]
    fn add_distant_balls(
        &mut self,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        [a, b]: Pair,
    ) -> bool {
        let (first, second) = (&sweeps[a], &sweeps[b]);
        let reach = first.half_size.x + second.half_size.x + classifier.tolerances.contact_margin;
        if (first.origin - second.origin).length_squared() <= reach * reach {
            return false;
        }
        let misses =
            second.circle().cast(&first.circle(), first.travel - second.travel, 0.0).is_none();
        if misses && self.near_misses.len() < self.max_ccd_pairs {
            self.near_misses.push([a, b]);
        } else {
            self.add_ccd_pair(sweeps, [a, b]);
        }
        true
    }

    #[inline(always)]
    fn act(&mut self, sweeps: &mut Sweeps, [a, b]: Pair, action: PairAction) {
        let (first, second) = (&sweeps[a], &sweeps[b]);
        let is_full = first.owned_contacts >= MAX_OWNED_CONTACTS;
        let is_deep = |separation: Separation| separation.distance < -first.min_half_size(second);
        match action {
            PairAction::Solve(separation) if !is_full => {
                self.dynamic_contacts.push(Contact::new(sweeps, [a, b], separation));
                sweeps[a].owned_contacts += 1;
            }
            PairAction::Solve(separation) | PairAction::Bounce(separation)
                if is_full && is_deep(separation) =>
            {
                sweeps[a].set(Sweep::CONTACT_OVERFLOW);
                self.overflowed = true;
            }
            PairAction::Bounce(separation) if is_deep(separation) => {
                sweeps[a].owned_contacts += 1;
                self.add_ccd_pair(sweeps, [a, b]);
            }
            _ => self.add_ccd_pair(sweeps, [a, b]),
        }
    }

    #[inline(always)]
    fn add_ccd_pair(&mut self, sweeps: &mut Sweeps, pair: Pair) {
        if self.ccd_pairs.len() < self.max_ccd_pairs {
            self.ccd_pairs.push(pair);
        } else if !sweeps[pair[0]].has(Sweep::CCD_OVERFLOW) {
            sweeps[pair[0]].set(Sweep::CCD_OVERFLOW);
            self.ccd_overflow.push(pair[0]);
        }
    }
}
