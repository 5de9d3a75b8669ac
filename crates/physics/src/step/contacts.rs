//! Sorting the pairs that may meet into contacts for the solver and pairs to watch for impacts.

use glam::Vec2;

use super::context::Step;
use super::motion::{Motion, Motions};
use crate::bodies::Bodies;
use crate::body::BodyKind;
use crate::fetch::fetch;
use crate::grid::Pair;
use crate::loads::Loads;
use crate::math::{SAME_DIRECTION, greater};
use crate::piece::{Gap, Piece};
use crate::settings::Tolerances;
use crate::space::Group;

/// The most contacts that the smaller body of each pair takes on. Only bodies that overlap deeply
/// can have more, and leaving those out bounds the time and memory of a step.
const MOST_OWNED: u8 = 12;

/// The most pairs that are watched, for each awake body. Past it, bodies search for themselves.
const WATCHED_PER_BODY: usize = 16;

/// A plane that the solver keeps two bodies from crossing. Its normal points from `b` to `a`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    /// A dynamic body, which keeps the contact's load.
    pub(super) a: u32,
    pub(super) b: u32,
    pub(super) gap: Gap,
    pub(super) friction: f32,
    /// The force along the normal and across it: the last step's, until it is solved.
    pub(super) load: Vec2,
    /// How fast they are closing when the step starts.
    pub(super) approach: f32,
}

impl Contact {
    #[inline(always)]
    fn new(motions: &Motions, [a, b]: Pair, gap: Gap, load: Vec2) -> Self {
        let (first, second) = (&motions[a], &motions[b]);
        let approach = gap.normal.dot(second.velocity_at(0.0) - first.velocity_at(0.0));
        Self { a, b, gap, friction: first.grip * second.grip, load, approach }
    }
}

/// A contact with something that a collision does not move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub(super) contact: Contact,
    pub(super) piece: Piece,
    /// The plane is behind another of the same body's, so the body cannot reach it.
    hidden: bool,
    /// It is left to the impacts, which can bounce.
    bounces: bool,
    /// One more than the index of the same body's support before this one, or zero.
    previous: u32,
}

impl Support {
    pub(super) fn is_solved(&self) -> bool {
        !self.hidden && !self.bounces
    }

    /// Whether all of `other` lies behind this plane. This is what removes seams: the edge of the
    /// next tile is behind the top of the one that the body is on.
    fn hides(&self, other: &Self, tolerance: f32) -> bool {
        let normal = self.contact.gap.normal;
        let ahead = normal.dot(other.piece.center - self.piece.center) + other.piece.reach(normal);
        ahead <= self.piece.reach(normal) + tolerance
    }
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    pub(super) between_bodies: Vec<Contact>,
    pub(super) supports: Vec<Support>,
    /// Pairs that the solver does not hold apart. The first of each is an awake body.
    pub(super) watched: Vec<Pair>,
    /// Pairs that need watching only if the solver changes the path of one of them.
    pub(super) passing: Vec<Pair>,
    /// The awake bodies of pairs that there was no room to watch. They must search for themselves.
    pub(super) unwatched: Vec<u32>,
    watch_limit: usize,
    crowded: bool,
}

/// How a pair of pieces is kept apart.
enum Verdict {
    /// By the solver, across this gap.
    Hold(Gap),
    /// By an impact, which will bounce off this gap.
    Bounce(Gap),
    /// By an impact, if it comes to that.
    Watch,
}

/// What judging a pair needs, apart from the pair.
struct Judge<'a> {
    bodies: &'a Bodies,
    loads: &'a [Loads],
    tolerances: Tolerances,
}

impl Judge<'_> {
    #[inline(always)]
    fn load(&self, slot: u32, motion: &Motion, key: u32) -> Vec2 {
        if motion.is(Motion::LOADED) { self.loads[slot as usize].get(key) } else { Vec2::ZERO }
    }

    /// `load` gives the force that the pair bore in the last step.
    #[inline(always)]
    fn verdict(
        &self,
        (a, b): (&Motion, &Motion),
        obstacle: &Piece,
        load: impl FnOnce(Vec2) -> Vec2,
    ) -> Verdict {
        let Tolerances { near, graze, bounce_speed, .. } = self.tolerances;
        let visitor = a.piece_at(0.0);
        let gap = obstacle.gap_to(&visitor);
        let travel = a.travel - b.travel;
        let end = gap.distance + gap.normal.dot(travel);
        let is_diagonal = obstacle.is_diagonal_to(&visitor, graze);
        let is_near = gap.distance <= near && !is_diagonal;

        if greater(a.restitution, b.restitution) > 0.0 && !a.either_is(b, Motion::JAMMED) {
            if !is_near {
                return Verdict::Watch;
            }
            let parting = gap.normal.dot(a.velocity_at(0.0) - b.velocity_at(0.0));
            if parting.abs() > a.least_bounce(b, bounce_speed) {
                let stays_deep = parting > 0.0 && end < -near;
                if !stays_deep && load(gap.normal).x == 0.0 {
                    return Verdict::Bounce(gap);
                }
            }
        }
        if is_near {
            return Verdict::Hold(gap);
        }
        if end > 0.0 || is_diagonal && end > -graze {
            // On their present paths they stay apart. But one may be stopped by a third body, and
            // a plane that is not reached does no harm.
            let reach = greater(a.travel.abs().max_element(), b.travel.abs().max_element());
            let may_close = gap.distance < reach && b.inverse_mass > 0.0 && !is_diagonal;
            let is_slow = reach < a.thinner_half(b);
            return if may_close && is_slow { Verdict::Hold(gap) } else { Verdict::Watch };
        }
        let is_slow = travel.abs().max_element() <= 2.0 * a.thinner_half(b);
        let meeting = if is_slow { obstacle.cast(&visitor, travel, graze) } else { None };
        meeting.map_or(Verdict::Watch, |meeting| Verdict::Hold(meeting.gap))
    }
}

impl Contacts {
    pub(super) fn len(&self) -> usize {
        self.between_bodies.len() + self.supports.iter().filter(|it| it.is_solved()).count()
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.crowded
    }

    pub(super) fn find(&mut self, step: &mut Step<'_>) {
        self.between_bodies.clear();
        self.supports.clear();
        self.watched.clear();
        self.passing.clear();
        self.unwatched.clear();
        self.watch_limit = WATCHED_PER_BODY * step.space.count(Group::Awake);
        self.crowded = false;

        let Step { state, space, motions, finder, tolerances, .. } = step;
        let judge = Judge { bodies: &state.bodies, loads: &state.loads, tolerances: *tolerances };
        let awake = space.grid(Group::Awake);
        finder.within(awake, &mut |pairs| {
            fetch(pairs.as_flattened().iter().map(|&slot| motions[slot].ends()));
            pairs.iter().for_each(|&pair| self.add_between_bodies(&judge, motions, pair));
            pairs.last().is_some_and(|&[seeker, _]| motions[seeker].is(Motion::CROWDED))
        });
        for group in [Group::Fixed, Group::Driven, Group::Asleep] {
            finder.between(awake, space.grid(group), &mut |pairs| {
                fetch(pairs.as_flattened().iter().map(|&slot| motions[slot].ends()));
                pairs.iter().for_each(|&pair| self.add_supports(&judge, motions, pair));
                false
            });
        }
    }

    #[inline(always)]
    fn add_between_bodies(&mut self, judge: &Judge<'_>, motions: &mut Motions, pair: Pair) {
        // The smaller body keeps the load, as it has room for fewer neighbours.
        let size = |slot: u32| u64::from(motions[slot].half.x.to_bits()) << 32 | u64::from(slot);
        let swap = usize::from(size(pair[1]) < size(pair[0]));
        let (a, b) = (pair[swap], pair[1 - swap]);
        let (first, second) = (&motions[a], &motions[b]);
        if !first.meets(second) {
            return;
        }
        // A shortcut for bouncing balls, most of which will miss each other.
        let reach = first.half.x + second.half.x + judge.tolerances.near;
        let is_apart = (first.origin - second.origin).length_squared() > reach * reach;
        if first.is_a_ball() && second.is_a_ball() && is_apart {
            let travel = first.travel - second.travel;
            let misses = second.disc().cast(&first.disc(), travel, 0.0).is_none();
            if misses && self.passing.len() < self.watch_limit {
                return self.passing.push([a, b]);
            }
            return self.watch(motions, [a, b]);
        }
        let load = |_| judge.load(a, first, b);
        match judge.verdict((first, second), &second.piece_at(0.0), load) {
            Verdict::Hold(gap) if first.owned < MOST_OWNED => {
                self.between_bodies.push(Contact::new(motions, [a, b], gap, load(gap.normal)));
                motions[a].owned += 1;
            }
            Verdict::Hold(gap) | Verdict::Bounce(gap)
                if gap.distance < -first.thinner_half(second) && first.owned >= MOST_OWNED =>
            {
                motions[a].mark(Motion::CROWDED);
                self.crowded = true;
            }
            Verdict::Bounce(gap) if gap.distance < -first.thinner_half(second) => {
                motions[a].owned += 1;
                self.watch(motions, [a, b]);
            }
            _ => self.watch(motions, [a, b]),
        }
    }

    fn add_supports(&mut self, judge: &Judge<'_>, motions: &mut Motions, [a, b]: Pair) {
        let (body, obstacle) = (&motions[a], &motions[b]);
        if !body.collides_with(obstacle) {
            return;
        }
        let Tolerances { near, graze, one_way, .. } = judge.tolerances;
        let travel = body.travel - obstacle.travel;
        let load = |normal| judge.load(a, body, Loads::support_key(normal));
        let (mut last, mut sunk, mut watch) = (body.last_support, body.sunk, false);
        let path = (body.bounds_at(0.0).grown(near), travel);
        motions.pieces(judge.bodies, (b, 0.0), path, |piece| {
            let (gap, bounces) = match judge.verdict((body, obstacle), &piece, load) {
                Verdict::Hold(gap) => (gap, false),
                Verdict::Bounce(gap) => (gap, true),
                Verdict::Watch => return watch = true,
            };
            watch |= bounces;
            let is_passing_up =
                piece.one_way && gap.distance < 0.0 && gap.normal.dot(travel) > graze;
            if is_passing_up
                || !piece.blocks(gap, one_way)
                || (obstacle.is(Motion::CHARACTER) && is_riding(judge.bodies, b, gap, near))
            {
                return;
            }
            if gap.distance < -body.half.min_element() && self.is_buried(body, last, b) {
                self.crowded = true;
                return;
            }
            let contact = Contact::new(motions, [a, b], gap, load(gap.normal));
            let mut support = Support { contact, piece, hidden: false, bounces, previous: last };
            if self.hide_and_be_hidden(&mut support, motions, 0.5 * graze) {
                self.supports.push(support);
                last = self.supports.len() as u32;
                sunk = greater(sunk, if bounces { 0.0 } else { -gap.distance });
            }
        });
        // A grid may have tiles beside the path, which the solver can steer the body into.
        watch |= obstacle.is(Motion::INTRICATE);
        (motions[a].last_support, motions[a].sunk) = (last, sunk);
        if watch {
            self.watch(motions, [a, b]);
        }
    }

    /// Whether a body's centre is inside as many supports as are followed, apart from `obstacle`.
    #[cold]
    fn is_buried(&self, body: &Motion, last_support: u32, obstacle: u32) -> bool {
        let support = |index: u32| index.checked_sub(1).map(|at| &self.supports[at as usize]);
        std::iter::successors(support(last_support), |it| support(it.previous))
            .map(|it| &it.contact)
            .filter(|it| it.b != obstacle && it.gap.distance < -body.half.min_element())
            .nth(usize::from(MOST_OWNED) - 1)
            .is_some()
    }

    /// Compares a new support with the body's others. Returns whether it is worth listing.
    fn hide_and_be_hidden(&mut self, new: &mut Support, motions: &Motions, tolerance: f32) -> bool {
        let mut index = new.previous;
        while let Some(at) = index.checked_sub(1) {
            let old = &mut self.supports[at as usize];
            index = old.previous;
            if old.hidden || motions[old.contact.b].travel != motions[new.contact.b].travel {
                continue;
            }
            // Of two on one plane the nearer stays, so that a circle rests on a face, not an edge.
            let (old_hides, new_hides) = (old.hides(new, tolerance), new.hides(old, tolerance));
            let is_flush = old.contact.gap.normal.dot(new.contact.gap.normal) > SAME_DIRECTION;
            let new_is_nearer = new.contact.gap.distance < old.contact.gap.distance;
            if old_hides && !(new_hides && is_flush && new_is_nearer) {
                new.hidden = true;
                // It is listed only to report the touch, and one for each body is enough.
                let (body, obstacle) = (&motions[new.contact.a], &motions[new.contact.b]);
                return new.contact.b != old.contact.b && body.either_is(obstacle, Motion::EVENTS);
            }
            old.hidden = new_hides;
        }
        true
    }

    #[inline(always)]
    fn watch(&mut self, motions: &mut Motions, pair: Pair) {
        if self.watched.len() < self.watch_limit {
            self.watched.push(pair);
        } else if !motions[pair[0]].is(Motion::UNWATCHED) {
            motions[pair[0]].mark(Motion::UNWATCHED);
            self.unwatched.push(pair[0]);
        }
    }
}

/// Whether a character stands on the dynamic body that lies across this gap from it. It then goes
/// where that body goes, and does not hold it down: a lift would rise through a crate that it did.
pub(super) fn is_riding(bodies: &Bodies, character: u32, gap: Gap, near: f32) -> bool {
    let Some(ground) = bodies[character].ground() else { return false };
    bodies.get(ground.body).is_some_and(|body| body.kind == BodyKind::Dynamic)
        && gap.distance <= near
        && gap.normal.dot(ground.normal) < -SAME_DIRECTION
}
