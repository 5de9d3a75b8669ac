//! Contacts with the bodies that the solver cannot move.

use super::classify::{PairAction, PairClassifier};
use super::{Contact, Contacts, MAX_OWNED_CONTACTS};
use crate::bodies::Bodies;
use crate::body::Body;
use crate::collider::{Collider, Separation};
use crate::contact_cache::ContactCache;
use crate::hash_grid::Pair;
use crate::math::{SAME_DIRECTION, max_f32};
use crate::settings::Tolerances;
use crate::step::sweep::{Sweep, Sweeps};

/// A contact with a body that the solver cannot move: a fixed, kinematic or sleeping one, or a
/// character.
#[derive(Clone, Copy, Debug)]
pub(in crate::step) struct StaticContact {
    pub(in crate::step) contact: Contact,
    pub(in crate::step) collider: Collider,
    /// The collider is behind the plane of another of the body's contacts, so the body cannot reach
    /// it.
    pub(in crate::step) hidden: bool,
    /// The solver skips it, and CCD handles it as a bounce.
    bounces: bool,
    /// The link to the same body's previous static contact: an index plus one, or zero for none.
    previous: u32,
}

impl StaticContact {
    pub(in crate::step) fn is_solved(&self) -> bool {
        !(self.hidden | self.bounces)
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
    #[inline(always)]
    fn hides(&self, other: &Self, sweeps: &Sweeps, tolerances: &Tolerances) -> bool {
        // A body can be crushed through one that is not fixed, and so reach what is behind.
        let is_fixed = |entry: &Self| sweeps[entry.contact.b].has(Sweep::FIXED);
        if self.contact.separation.distance < -tolerances.touch_distance
            && !is_fixed(self)
            && is_fixed(other)
        {
            return false;
        }
        let normal = self.contact.separation.normal;
        let ahead = normal.dot(other.collider.center - self.collider.center)
            + other.collider.extent_along(normal);
        ahead <= self.collider.extent_along(normal) + 0.5 * tolerances.slop
    }
}

impl Contacts {
    #[inline(always)]
    pub(super) fn add_static_pair(
        &mut self,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        [a, b]: Pair,
    ) {
        let (body, obstacle) = (&sweeps[a], &sweeps[b]);
        if !body.collides_with(obstacle) {
            return;
        }
        let needs_ccd =
            if body.either_has(obstacle, Sweep::CIRCLE | Sweep::COMPLEX_SHAPE | Sweep::ONE_WAY) {
                self.add_static_colliders(classifier, sweeps, [a, b])
            } else {
                let colliders = [body.rect(), obstacle.rect()];
                self.add_static_collider(classifier, sweeps, [a, b], colliders)
            };
        if needs_ccd {
            self.add_ccd_pair(sweeps, [a, b]);
        }
    }

    /// For any shapes. Returns whether the pair needs CCD.
    fn add_static_colliders(
        &mut self,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        [a, b]: Pair,
    ) -> bool {
        let (body, obstacle) = (&sweeps[a], &sweeps[b]);
        let moving = body.collider_at(0.0);
        if !obstacle.has(Sweep::COMPLEX_SHAPE) {
            let colliders = [moving, obstacle.collider_at(0.0)];
            return self.add_static_collider(classifier, sweeps, [a, b], colliders);
        }
        let area = body.bounds_at(0.0).expanded(classifier.tolerances.contact_margin);
        classifier.bodies[b].for_each_collider(area, body.travel, |collider| {
            self.add_static_collider(classifier, sweeps, [a, b], [moving, collider]);
        });
        // A tile grid may have tiles beside the path, and the solver can push the body into those.
        true
    }

    /// Returns whether the pair needs CCD.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_static_collider(
        &mut self,
        classifier: &PairClassifier<'_>,
        sweeps: &mut Sweeps,
        [a, b]: Pair,
        [moving, collider]: [Collider; 2],
    ) -> bool {
        let (body, obstacle) = (&sweeps[a], &sweeps[b]);
        let Tolerances { contact_margin, slop, one_way_depth, .. } = classifier.tolerances;
        let cached_force =
            |normal| classifier.cached_force(a, body, ContactCache::static_key(normal));
        let (separation, bounces) =
            match classifier.classify((body, obstacle), [moving, collider], cached_force) {
                PairAction::Solve(separation) => (separation, false),
                PairAction::Bounce(separation) => (separation, true),
                PairAction::Ccd => return true,
            };
        let is_passing_up = collider.one_way
            && separation.distance < 0.0
            && separation.normal.dot(body.travel - obstacle.travel) > slop;
        if is_passing_up
            || !collider.blocks(separation, one_way_depth)
            || (obstacle.has(Sweep::CHARACTER)
                && is_riding(classifier.bodies, b, separation, contact_margin))
        {
            return bounces;
        }
        let previous = sweeps.notes(a).last_static_contact;
        if separation.distance < -body.half_size.min_element()
            && self.is_at_overlap_limit(body, previous, b)
        {
            self.overflowed = true;
            return bounces;
        }
        let contact = Contact::new(sweeps, [a, b], separation);
        let entry = StaticContact { contact, collider, hidden: false, bounces, previous };
        let hider = self.update_hidden(&entry, sweeps, &classifier.tolerances);
        // A hidden contact is stored only to report the touch, and one for each obstacle is enough.
        if hider.is_none_or(|hider| hider != b && body.either_has(obstacle, Sweep::EVENTS)) {
            self.static_contacts.push(StaticContact { hidden: hider.is_some(), ..entry });
            let notes = sweeps.notes_mut(a);
            notes.last_static_contact = self.static_contacts.len() as u32;
            notes.penetration =
                max_f32(notes.penetration, if bounces { 0.0 } else { -separation.distance });
        }
        bounces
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

    /// Compares a new static contact with the body's others, and marks those that it hides. Returns
    /// the obstacle that hides the new one, if any does.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn update_hidden(
        &mut self,
        new: &StaticContact,
        sweeps: &Sweeps,
        tolerances: &Tolerances,
    ) -> Option<u32> {
        let mut index = new.previous;
        while let Some(at) = index.checked_sub(1) {
            let old = &mut self.static_contacts[at as usize];
            index = old.previous;
            if old.hidden || sweeps[old.contact.b].travel != sweeps[new.contact.b].travel {
                continue;
            }
            // Of two contacts on one plane the nearer is kept, so that a circle rests on a face,
            // not on an edge.
            let (old_hides, new_hides) =
                (old.hides(new, sweeps, tolerances), new.hides(old, sweeps, tolerances));
            let is_flush =
                old.contact.separation.normal.dot(new.contact.separation.normal) > SAME_DIRECTION;
            let new_is_nearer = new.contact.separation.distance < old.contact.separation.distance;
            if old_hides && !(new_hides && is_flush && new_is_nearer) {
                return Some(old.contact.b);
            }
            old.hidden = new_hides;
        }
        None
    }

    /// Lists the static contacts that the solver works on, once all are known.
    pub(super) fn list_solved_static(&mut self, classifier: &PairClassifier<'_>, sweeps: &Sweeps) {
        self.solved_static.clear();
        for &StaticContact { contact, .. } in
            self.static_contacts.iter().filter(|it| it.is_solved())
        {
            let key = ContactCache::static_key(contact.separation.normal);
            let force = classifier.cached_force(contact.a, &sweeps[contact.a], key);
            self.solved_static.push(Contact { force, ..contact });
        }
    }
}

/// Whether a character stands on the dynamic body at this separation from it.
///
/// The character then follows that body, and must not block it. If it held a crate down, a lift
/// would rise through the crate.
pub(in crate::step) fn is_riding(
    bodies: &Bodies,
    character: u32,
    separation: Separation,
    contact_margin: f32,
) -> bool {
    let Some(ground) = bodies[character].ground() else { return false };
    bodies.get(ground.body).is_some_and(Body::is_pushable)
        && separation.distance <= contact_margin
        && separation.normal.dot(ground.normal) < -SAME_DIRECTION
}
