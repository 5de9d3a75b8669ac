//! The narrow phase: turns each pair from the broad phase into a contact for the solver, or leaves
//! it to continuous collision detection (CCD).

use glam::Vec2;

use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use crate::bodies::Bodies;
use crate::body::BodyKind;
use crate::broad_phase::Group;
use crate::collider::{Collider, Separation};
use crate::contact_cache::ContactCache;
use crate::filter::Filter;
use crate::hash_grid::{Pair, Wanted};
use crate::math::{SAME_DIRECTION, max_f32};
use crate::prefetch::prefetch;
use crate::settings::Tolerances;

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
    fn new(sweeps: &Sweeps, [a, b]: Pair, separation: Separation, force: Vec2) -> Self {
        let (first, second) = (&sweeps[a], &sweeps[b]);
        let approach_speed =
            separation.normal.dot(second.velocity_at(0.0) - first.velocity_at(0.0));
        let friction = first.sqrt_friction * second.sqrt_friction;
        Self { a, b, separation, friction, force, approach_speed }
    }
}

/// A contact with a body that the solver cannot move: a fixed, kinematic or sleeping one, or a
/// character.
#[derive(Clone, Copy, Debug)]
pub(super) struct StaticContact {
    pub(super) contact: Contact,
    pub(super) collider: Collider,
    /// The collider is behind the plane of another of the body's contacts, so the body cannot reach
    /// it.
    hidden: bool,
    /// The solver skips it, and CCD handles it as a bounce.
    bounces: bool,
    /// The link to the same body's previous static contact: an index plus one, or zero for none.
    previous: u32,
}

impl StaticContact {
    pub(super) fn is_solved(&self) -> bool {
        !self.hidden && !self.bounces
    }

    /// Whether all of the other contact's collider lies behind this contact's plane.
    ///
    /// This prevents ghost collisions at seams. The body's contact with tile 1 hides tile 2, so the
    /// edge between them cannot stop it:
    ///
    /// ```text
    ///    +------+
    ///    | body | -->
    /// - -+------+-+---------+- -  the plane of the contact with tile 1
    ///   | tile 1  | tile 2  |
    ///   +---------+---------+
    /// ```
    fn hides(&self, other: &Self, tolerance: f32) -> bool {
        let normal = self.contact.separation.normal;
        let ahead = normal.dot(other.collider.center - self.collider.center)
            + other.collider.extent_along(normal);
        ahead <= self.collider.extent_along(normal) + tolerance
    }
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    pub(super) dynamic_contacts: Vec<Contact>,
    pub(super) static_contacts: Vec<StaticContact>,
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

/// How a pair of colliders is kept apart.
enum PairAction {
    /// By the solver, with a contact on this plane.
    Solve(Separation),
    /// By CCD, as a bounce off this plane.
    Bounce(Separation),
    /// By CCD, if they hit at all.
    Ccd,
}

/// What is needed to classify any pair.
struct PairClassifier<'a> {
    bodies: &'a Bodies,
    tolerances: Tolerances,
}

impl PairClassifier<'_> {
    #[inline(always)]
    fn cached_force(&self, slot: u32, sweep: &Sweep, key: u32) -> Vec2 {
        if sweep.has(Sweep::WARM_START) {
            self.bodies.contact_cache(slot).get(key)
        } else {
            Vec2::ZERO
        }
    }

    /// `cached_force` gives the pair's force in the last step, for a contact normal.
    #[inline(always)]
    fn classify(
        &self,
        (a, b): (&Sweep, &Sweep),
        obstacle: &Collider,
        cached_force: impl FnOnce(Vec2) -> Vec2,
    ) -> PairAction {
        let Tolerances { contact_margin, slop, min_bounce_speed, .. } = self.tolerances;
        let moving = a.collider_at(0.0);
        let separation = obstacle.separation_to(&moving);
        let travel = a.travel - b.travel;
        let end_distance = separation.distance + separation.normal.dot(travel);
        let is_corner_to_corner = obstacle.is_corner_to_corner(&moving, slop);
        let is_near = separation.distance <= contact_margin && !is_corner_to_corner;

        if max_f32(a.restitution, b.restitution) > 0.0 && !a.either_has(b, Sweep::NO_BOUNCE) {
            if !is_near {
                return PairAction::Ccd;
            }
            let normal_velocity = separation.normal.dot(a.velocity_at(0.0) - b.velocity_at(0.0));
            if normal_velocity.abs() > a.bounce_threshold(b, min_bounce_speed) {
                let stays_deep = normal_velocity > 0.0 && end_distance < -contact_margin;
                if !stays_deep && cached_force(separation.normal).x == 0.0 {
                    return PairAction::Bounce(separation);
                }
            }
        }
        if is_near {
            return PairAction::Solve(separation);
        }
        if end_distance > 0.0 || is_corner_to_corner && end_distance > -slop {
            // On their present paths they stay apart. But a third body may stop one of them, and a
            // speculative contact that is never reached does no harm.
            let reach = max_f32(a.travel.abs().max_element(), b.travel.abs().max_element());
            let may_close =
                separation.distance < reach && b.inverse_mass > 0.0 && !is_corner_to_corner;
            let is_slow = reach < a.min_half_size(b);
            return if may_close && is_slow {
                PairAction::Solve(separation)
            } else {
                PairAction::Ccd
            };
        }
        let is_slow = travel.abs().max_element() <= 2.0 * a.min_half_size(b);
        let hit = if is_slow { obstacle.cast(&moving, travel, slop) } else { None };
        hit.map_or(PairAction::Ccd, |hit| PairAction::Solve(hit.separation))
    }
}

impl Contacts {
    pub(super) fn len(&self) -> usize {
        self.dynamic_contacts.len()
            + self.static_contacts.iter().filter(|entry| entry.is_solved()).count()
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
        awake.pairs(*finder, Filter::collides_with, &mut |pairs| {
            prefetch(pairs.as_flattened().iter().map(|&slot| sweeps[slot].prefetch_word()));
            pairs.iter().for_each(|&pair| self.add_dynamic_pair(&classifier, sweeps, pair));
            match pairs.last() {
                Some(&[query, _]) if sweeps[query].has(Sweep::CONTACT_OVERFLOW) => Wanted::Others,
                _ => Wanted::All,
            }
        });
        for group in [Group::Fixed, Group::Driven, Group::Asleep] {
            awake.pairs_with(
                broad_phase.grid(group),
                *finder,
                Filter::collides_with,
                &mut |pairs| {
                    prefetch(pairs.as_flattened().iter().map(|&slot| sweeps[slot].prefetch_word()));
                    pairs.iter().for_each(|&pair| self.add_static_pair(&classifier, sweeps, pair));
                    Wanted::All
                },
            );
        }
    }

    #[inline(always)]
    fn add_dynamic_pair(
        &mut self,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        pair: Pair,
    ) {
        // The smaller body owns the contact, because fewer neighbours fit around it.
        let size =
            |slot: u32| u64::from(sweeps[slot].half_size.x.to_bits()) << 32 | u64::from(slot);
        let swap = usize::from(size(pair[1]) < size(pair[0]));
        let (a, b) = (pair[swap], pair[1 - swap]);
        let (first, second) = (&sweeps[a], &sweeps[b]);
        if !first.matches_layers(second) {
            return;
        }
        // A fast path for bouncing balls, most of which will miss each other.
        let reach = first.half_size.x + second.half_size.x + classifier.tolerances.contact_margin;
        let is_apart = (first.origin - second.origin).length_squared() > reach * reach;
        if first.is_bouncy_circle() && second.is_bouncy_circle() && is_apart {
            let travel = first.travel - second.travel;
            let misses = second.circle().cast(&first.circle(), travel, 0.0).is_none();
            if misses && self.near_misses.len() < self.max_ccd_pairs {
                return self.near_misses.push([a, b]);
            }
            return self.add_ccd_pair(sweeps, [a, b]);
        }
        let cached_force = |_| classifier.cached_force(a, first, b);
        match classifier.classify((first, second), &second.collider_at(0.0), cached_force) {
            PairAction::Solve(separation) if first.owned_contacts < MAX_OWNED_CONTACTS => {
                let force = cached_force(separation.normal);
                self.dynamic_contacts.push(Contact::new(sweeps, [a, b], separation, force));
                sweeps[a].owned_contacts += 1;
            }
            PairAction::Solve(separation) | PairAction::Bounce(separation)
                if separation.distance < -first.min_half_size(second)
                    && first.owned_contacts >= MAX_OWNED_CONTACTS =>
            {
                sweeps[a].set(Sweep::CONTACT_OVERFLOW);
                self.overflowed = true;
            }
            PairAction::Bounce(separation)
                if separation.distance < -first.min_half_size(second) =>
            {
                sweeps[a].owned_contacts += 1;
                self.add_ccd_pair(sweeps, [a, b]);
            }
            _ => self.add_ccd_pair(sweeps, [a, b]),
        }
    }

    fn add_static_pair(
        &mut self,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        [a, b]: Pair,
    ) {
        let (body, obstacle) = (&sweeps[a], &sweeps[b]);
        if !body.collides_with(obstacle) {
            return;
        }
        let Tolerances { contact_margin, slop, one_way_depth, .. } = classifier.tolerances;
        let travel = body.travel - obstacle.travel;
        let cached_force =
            |normal| classifier.cached_force(a, body, ContactCache::static_key(normal));
        let mut last = body.last_static_contact;
        let mut penetration = body.penetration;
        let mut needs_ccd = false;
        let path = (body.bounds_at(0.0).expanded(contact_margin), travel);
        sweeps.for_each_collider(classifier.bodies, (b, 0.0), path, |collider| {
            let (separation, bounces) =
                match classifier.classify((body, obstacle), &collider, cached_force) {
                    PairAction::Solve(separation) => (separation, false),
                    PairAction::Bounce(separation) => (separation, true),
                    PairAction::Ccd => return needs_ccd = true,
                };
            needs_ccd |= bounces;
            let is_passing_up = collider.one_way
                && separation.distance < 0.0
                && separation.normal.dot(travel) > slop;
            if is_passing_up
                || !collider.blocks(separation, one_way_depth)
                || (obstacle.has(Sweep::CHARACTER)
                    && is_riding(classifier.bodies, b, separation, contact_margin))
            {
                return;
            }
            if separation.distance < -body.half_size.min_element()
                && self.is_at_overlap_limit(body, last, b)
            {
                self.overflowed = true;
                return;
            }
            let contact = Contact::new(sweeps, [a, b], separation, cached_force(separation.normal));
            let mut entry =
                StaticContact { contact, collider, hidden: false, bounces, previous: last };
            if self.update_hidden(&mut entry, sweeps, 0.5 * slop) {
                self.static_contacts.push(entry);
                last = self.static_contacts.len() as u32;
                penetration =
                    max_f32(penetration, if bounces { 0.0 } else { -separation.distance });
            }
        });
        // A tile grid may have tiles beside the path, and the solver can push the body into those.
        needs_ccd |= obstacle.has(Sweep::COMPLEX_SHAPE);
        sweeps[a].last_static_contact = last;
        sweeps[a].penetration = penetration;
        if needs_ccd {
            self.add_ccd_pair(sweeps, [a, b]);
        }
    }

    /// Whether the body's centre is already inside [`MAX_OWNED_CONTACTS`] static colliders, not
    /// counting those of `obstacle`.
    #[cold]
    fn is_at_overlap_limit(&self, body: &Sweep, last_static_contact: u32, obstacle: u32) -> bool {
        let follow = |link: u32| link.checked_sub(1).map(|at| &self.static_contacts[at as usize]);
        std::iter::successors(follow(last_static_contact), |entry| follow(entry.previous))
            .map(|entry| &entry.contact)
            .filter(|contact| {
                contact.b != obstacle && contact.separation.distance < -body.half_size.min_element()
            })
            .nth(usize::from(MAX_OWNED_CONTACTS) - 1)
            .is_some()
    }

    /// Compares a new static contact with the body's others, and marks whichever is hidden. Returns
    /// whether the new one should be stored.
    fn update_hidden(&mut self, new: &mut StaticContact, sweeps: &Sweeps, tolerance: f32) -> bool {
        let mut index = new.previous;
        while let Some(at) = index.checked_sub(1) {
            let old = &mut self.static_contacts[at as usize];
            index = old.previous;
            if old.hidden || sweeps[old.contact.b].travel != sweeps[new.contact.b].travel {
                continue;
            }
            // Of two contacts on one plane the nearer is kept, so that a circle rests on a face,
            // not on an edge.
            let (old_hides, new_hides) = (old.hides(new, tolerance), new.hides(old, tolerance));
            let is_flush =
                old.contact.separation.normal.dot(new.contact.separation.normal) > SAME_DIRECTION;
            let new_is_nearer = new.contact.separation.distance < old.contact.separation.distance;
            if old_hides && !(new_hides && is_flush && new_is_nearer) {
                new.hidden = true;
                // A hidden contact is stored only to report the touch, and one for each obstacle is
                // enough.
                let (body, obstacle) = (&sweeps[new.contact.a], &sweeps[new.contact.b]);
                return new.contact.b != old.contact.b && body.either_has(obstacle, Sweep::EVENTS);
            }
            old.hidden = new_hides;
        }
        true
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

/// Whether a character stands on the dynamic body at this separation from it.
///
/// The character then follows that body, and must not block it. If it held a crate down, a lift
/// would rise through the crate.
pub(super) fn is_riding(
    bodies: &Bodies,
    character: u32,
    separation: Separation,
    contact_margin: f32,
) -> bool {
    let Some(ground) = bodies[character].ground() else { return false };
    bodies.get(ground.body).is_some_and(|body| body.kind == BodyKind::Dynamic)
        && separation.distance <= contact_margin
        && separation.normal.dot(ground.normal) < -SAME_DIRECTION
}
