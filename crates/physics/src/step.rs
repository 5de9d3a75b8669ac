//! One step, phase by phase.
//!
//! Each moving body gets a sweep: the path that it would take if it hit nothing. The solver
//! corrects the sweeps of bodies that rest or slide on each other. Continuous collision detection
//! (CCD) then resolves bounces and fast hits along the sweeps, in time order. Characters move last,
//! among bodies that are already at their final positions.
//!
//! A few large functions are inlined wherever they are called, so that each copy is shortened for
//! the shapes there. They are not in a browser, where every copy adds to the download.

mod bounce;
mod character;
mod commit;
mod contacts;
mod context;
mod events;
mod impacts;
mod index;
mod penetration;
mod sensors;
mod sleep;
mod solver;
mod sweep;
mod touch_index;
mod touch_log;
mod union_find;

use fearless_simd::Level;
use tracing::{field::Empty, trace_span};

use crate::broad_phase::{BroadPhase, Group};
use crate::hash_grid::PairFinder;
use crate::world_state::WorldState;
use contacts::Contacts;
use context::StepContext;
use impacts::Impacts;
use sleep::Islands;
use solver::Solver;
use sweep::Sweeps;
use touch_index::TouchIndex;
use touch_log::TouchLog;

const TARGET: &str = "evenstep::physics";

/// Runs steps, and holds the buffers that they reuse. These are kept only to avoid allocating and
/// recomputing, so they are not saved.
pub(crate) struct Pipeline {
    pub(crate) simd: Level,
    sweeps: Sweeps,
    contacts: Contacts,
    solver: Solver,
    impacts: Impacts,
    touch_log: TouchLog,
    touch_index: TouchIndex,
    islands: Islands,
    has_warned: bool,
}

impl Default for Pipeline {
    fn default() -> Self {
        Self {
            simd: Level::new(),
            sweeps: Sweeps::default(),
            contacts: Contacts::default(),
            solver: Solver::default(),
            impacts: Impacts::default(),
            touch_log: TouchLog::default(),
            touch_index: TouchIndex::default(),
            islands: Islands::default(),
            has_warned: false,
        }
    }
}

impl Pipeline {
    /// A pipeline for a copy of its world.
    pub(crate) fn fresh(&self) -> Self {
        Self { simd: self.simd, has_warned: self.has_warned, ..Self::default() }
    }

    /// Keeps the buffers, but forgets what they say about a world that is about to be overwritten.
    pub(crate) fn reset(&mut self, has_same_fixed_bodies: bool) {
        self.sweeps.knows_fixed &= has_same_fixed_bodies;
        self.sweeps.knows_asleep = false;
        self.touch_index.is_current = false;
        self.forget_touches();
    }

    /// Call it when the bodies of the world's touches may be gone.
    pub(crate) fn forget_touches(&mut self) {
        self.touch_index.has_same_bodies = false;
    }

    pub(crate) fn advance(
        &mut self,
        state: &mut WorldState,
        broad_phase: &mut BroadPhase,
        dt: f32,
    ) {
        let span = trace_span!(
            target: TARGET, "step", bodies = broad_phase.len(), awake = Empty, contacts = Empty, impacts = Empty
        );
        let _entered = span.enter();
        let is_unchanged = |group| !broad_phase.has_changed(group);
        if broad_phase.count(Group::Awake) + broad_phase.count(Group::Driven) == 0
            && Group::ALL.into_iter().all(is_unchanged)
            && state.areas_to_wake.is_empty()
        {
            return;
        }
        let Self {
            simd,
            sweeps,
            contacts,
            solver,
            impacts,
            touch_log,
            touch_index,
            islands,
            has_warned,
        } = self;
        let mut step = StepContext {
            tolerances: state.settings.tolerances(),
            state,
            broad_phase,
            sweeps,
            touch_log,
            finder: PairFinder(*simd),
            dt,
        };
        trace_span!(target: TARGET, "index").in_scope(|| step.update_broad_phase());
        trace_span!(target: TARGET, "collide").in_scope(|| contacts.find(&mut step));
        trace_span!(target: TARGET, "solve").in_scope(|| solver.solve(&mut step, contacts, *simd));
        trace_span!(target: TARGET, "impacts").in_scope(|| {
            impacts.solve(&mut step, contacts, solver.slots());
            penetration::keep_out_of_fixed(&mut step, contacts);
        });
        trace_span!(target: TARGET, "sensors")
            .in_scope(|| step.detect_sensors(impacts.redirected()));
        trace_span!(target: TARGET, "commit").in_scope(|| step.commit(impacts.redirected()));
        trace_span!(target: TARGET, "characters").in_scope(|| step.move_characters());
        trace_span!(target: TARGET, "events").in_scope(|| step.emit_events(contacts, touch_index));
        trace_span!(target: TARGET, "sleep").in_scope(|| islands.update_sleep(&mut step, contacts));

        if !span.is_disabled() {
            span.record("awake", step.broad_phase.members(Group::Awake).len());
            span.record("contacts", contacts.len());
            span.record("impacts", impacts.count());
        }
        let has_overflowed = std::mem::take(&mut step.touch_log.overflowed)
            | std::mem::take(&mut step.touch_log.is_crowded)
            | contacts.has_overflowed();
        if has_overflowed && !std::mem::replace(has_warned, true) {
            tracing::warn!(target: TARGET, "so many bodies overlap that some pairs are left out");
        }
    }
}
