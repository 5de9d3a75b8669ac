//! One step, phase by phase.
//!
//! Each moving body is given the path that it would take alone. The solver bends the paths of
//! bodies that rest or slide on each other. Bounces and fast hits are then played out along the
//! paths in the order of time. Characters move last, through the world as it then stands.

mod character;
mod contacts;
mod impacts;
mod loads;
mod motion;
mod sensors;
mod sleep;
mod solver;
mod touches;

use fearless_simd::Level;
use glam::Vec2;
use tracing::{field::Empty, trace_span};

pub(crate) use loads::Loads;

use crate::aabb::Aabb;
use crate::error::{Error, MAX_COORDINATE, MAX_SPEED, check, limited};
use crate::fetch::{CHUNK, fetch};
use crate::grid::PairFinder;
use crate::settings::{StepLength, Tolerances};
use crate::space::{Group, Space};
use crate::world::{State, World};
use contacts::Contacts;
use impacts::Impacts;
use motion::{Motion, Motions};
use sleep::Islands;
use solver::Solver;
use touches::Sightings;

const TARGET: &str = "evenstep::physics";

/// In seconds. A longer step is far more likely to be milliseconds by mistake than meant.
const LONGEST_STEP: f32 = 1.0;
/// In seconds. Nothing moves in a shorter step, whose reciprocal would swamp the solver.
const SHORTEST_STEP: f32 = 1e-6;

/// What steps keep between them only so as not to allocate or work it out again.
pub(crate) struct Workspace {
    simd: Level,
    motions: Motions,
    contacts: Contacts,
    solver: Solver,
    impacts: Impacts,
    sightings: Sightings,
    islands: Islands,
    has_warned: bool,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            simd: Level::new(),
            motions: Motions::default(),
            contacts: Contacts::default(),
            solver: Solver::default(),
            impacts: Impacts::default(),
            sightings: Sightings::default(),
            islands: Islands::default(),
            has_warned: false,
        }
    }
}

impl Clone for Workspace {
    /// The motions of fixed and sleeping bodies go with their grids. The rest is scratch.
    fn clone(&self) -> Self {
        let Self { simd, has_warned, .. } = *self;
        Self { simd, has_warned, motions: self.motions.clone(), ..Self::default() }
    }
}

/// What every phase works on.
struct Step<'a> {
    state: &'a mut State,
    space: &'a mut Space,
    motions: &'a mut Motions,
    sightings: &'a mut Sightings,
    finder: PairFinder,
    dt: f32,
    tolerances: Tolerances,
}

impl World {
    /// Advances the world by a [`Duration`](std::time::Duration), or by seconds as an `f32`, and
    /// replaces its [events](Self::events). In a step of under a microsecond nothing happens.
    ///
    /// Any length is stable, but only equal steps give the same game at every frame rate.
    ///
    /// # Errors
    /// If `dt` is negative, over a second, or NaN.
    pub fn step(&mut self, dt: impl StepLength) -> Result<(), Error> {
        let dt = dt.seconds();
        check("dt in seconds", dt, 0.0..=LONGEST_STEP)?;
        self.state.events.clear();
        self.state.events_taken = 0;
        if dt >= SHORTEST_STEP {
            self.advance(dt);
        }
        Ok(())
    }

    fn advance(&mut self, dt: f32) {
        let span = trace_span!(
            target: TARGET, "step", bodies = self.len(), awake = Empty, contacts = Empty, impacts = Empty
        );
        let _entered = span.enter();
        let is_quiet = |group| !self.space.has_changed(group);
        if self.space.count(Group::Awake) + self.space.count(Group::Driven) == 0
            && Group::ALL.into_iter().all(is_quiet)
            && self.state.disturbed.is_empty()
        {
            return;
        }
        let Workspace { simd, motions, contacts, solver, impacts, sightings, islands, has_warned } =
            &mut self.workspace;
        let mut step = Step {
            tolerances: self.state.settings.tolerances(),
            state: &mut self.state,
            space: &mut self.space,
            motions,
            sightings,
            finder: PairFinder(*simd),
            dt,
        };
        trace_span!(target: TARGET, "index").in_scope(|| step.index());
        trace_span!(target: TARGET, "collide").in_scope(|| contacts.find(&mut step));
        trace_span!(target: TARGET, "solve").in_scope(|| solver.solve(&mut step, contacts, *simd));
        trace_span!(target: TARGET, "impacts")
            .in_scope(|| impacts.play(&mut step, contacts, solver.slots()));
        trace_span!(target: TARGET, "sensors").in_scope(|| step.sense(impacts.bent()));
        trace_span!(target: TARGET, "commit").in_scope(|| step.commit(impacts.bent()));
        trace_span!(target: TARGET, "characters").in_scope(|| step.move_characters());
        trace_span!(target: TARGET, "events").in_scope(|| step.report(contacts));
        trace_span!(target: TARGET, "sleep").in_scope(|| islands.settle(&mut step, contacts));

        if !span.is_disabled() {
            span.record("awake", step.space.members(Group::Awake).len());
            span.record("contacts", contacts.len());
            span.record("impacts", impacts.count());
        }
        let is_crowded = std::mem::take(&mut step.sightings.overflowed) || contacts.is_crowded();
        if is_crowded && !std::mem::replace(has_warned, true) {
            tracing::warn!(target: TARGET, "so many bodies overlap that some pairs are left out");
        }
    }
}

impl Step<'_> {
    /// Brings the grids and motions up to date, waking the sleepers that are about to be met.
    fn index(&mut self) {
        /// Sleepers that wake may wake others in turn. Any that are left hold still for a step.
        const WAKING_ROUNDS: usize = 4;

        self.motions.cover(self.state.bodies.slots());
        self.rebuild_if_changed(Group::Fixed);
        self.wake_disturbed();
        for round in 1.. {
            self.wake_islands();
            self.rebuild_if_changed(Group::Asleep);
            self.rebuild(Group::Awake);
            self.rebuild(Group::Driven);
            if round == WAKING_ROUNDS || !self.find_sleepers_to_wake() {
                break;
            }
        }
        self.space.finish_rebuilding();
    }

    fn rebuild_if_changed(&mut self, group: Group) {
        if self.space.has_changed(group) {
            self.rebuild(group);
        }
    }

    fn rebuild(&mut self, group: Group) {
        let (margin, gravity, dt) =
            (0.5 * self.tolerances.near, self.state.settings.gravity, self.dt);
        let (bodies, motions) = (&self.state.bodies, &mut *self.motions);
        self.space.rebuild(group, bodies, |slot, body| {
            let motion = Motion::free(body, gravity, dt);
            motions[slot] = motion;
            motion.bounds_at(0.0).swept(motion.travel).grown(margin)
        });
    }

    /// Moves the bodies to the ends of their paths, all but the characters.
    fn commit(&mut self, bent: &[u32]) {
        for group in [Group::Awake, Group::Driven] {
            let count = self.space.members(group).len();
            for first in (0..count).step_by(CHUNK) {
                let chunk = first..count.min(first + CHUNK);
                let slots = self.space.members(group)[chunk.clone()].iter();
                fetch(
                    slots.map(|&slot| self.state.bodies[slot].ends() ^ self.motions[slot].ends()),
                );
                chunk.for_each(|index| self.commit_one(self.space.members(group)[index]));
            }
        }
        for &slot in bent {
            if self.state.bodies[slot].is_asleep() {
                self.state.wake(self.space, slot);
                self.commit_one(slot);
            }
        }
    }

    #[inline(always)]
    fn commit_one(&mut self, slot: u32) {
        let (body, motion) = (&mut self.state.bodies[slot], &self.motions[slot]);
        body.previous = body.position;
        body.force = Vec2::ZERO;
        if !motion.is(Motion::CHARACTER) {
            body.position = limited(motion.position_at(1.0), MAX_COORDINATE);
            body.velocity = limited(motion.velocity_at(1.0), MAX_SPEED);
            (body.jammed, body.loaded) = (motion.is(Motion::HALTED), motion.solver_index != 0);
            let bounds = Aabb::around(body.position, motion.half);
            self.space.moved(slot, bounds, self.tolerances.slack);
        }
    }
}

#[cfg(test)]
mod tests;
