//! One step, phase by phase.
//!
//! Each moving body is given the path that it would take alone. The solver bends the paths of
//! bodies that rest or slide on each other. Bounces and fast hits are then played out along the
//! paths in the order of time. Characters move last, through the world as it then stands.

mod character;
mod commit;
mod contacts;
mod context;
mod events;
mod impacts;
mod index;
mod motion;
mod sensors;
mod sightings;
mod sleep;
mod solver;

use fearless_simd::Level;
use tracing::{field::Empty, trace_span};

use crate::grid::PairFinder;
use crate::space::{Group, Space};
use crate::state::State;
use contacts::Contacts;
use context::Step;
use impacts::Impacts;
use motion::Motions;
use sightings::Sightings;
use sleep::Islands;
use solver::Solver;

const TARGET: &str = "evenstep::physics";

/// What steps keep between them only so as not to allocate or work it out again.
pub(crate) struct Workspace {
    pub(crate) simd: Level,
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

impl Workspace {
    pub(crate) fn advance(&mut self, state: &mut State, space: &mut Space, dt: f32) {
        let span = trace_span!(
            target: TARGET, "step", bodies = space.len(), awake = Empty, contacts = Empty, impacts = Empty
        );
        let _entered = span.enter();
        let is_quiet = |group| !space.has_changed(group);
        if space.count(Group::Awake) + space.count(Group::Driven) == 0
            && Group::ALL.into_iter().all(is_quiet)
            && state.disturbed.is_empty()
        {
            return;
        }
        let Self { simd, motions, contacts, solver, impacts, sightings, islands, has_warned } =
            self;
        let mut step = Step {
            tolerances: state.settings.tolerances(),
            state,
            space,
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
