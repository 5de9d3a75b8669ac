//! The data that the phases of a step share.

use super::sweep::Sweeps;
use super::touch_log::TouchLog;
use crate::broad_phase::BroadPhase;
use crate::hash_grid::PairFinder;
use crate::settings::Tolerances;
use crate::world_state::WorldState;

/// What every phase works on.
pub(super) struct StepContext<'a> {
    pub(super) state: &'a mut WorldState,
    pub(super) broad_phase: &'a mut BroadPhase,
    pub(super) sweeps: &'a mut Sweeps,
    pub(super) touch_log: &'a mut TouchLog,
    pub(super) finder: PairFinder,
    pub(super) dt: f32,
    pub(super) tolerances: Tolerances,
}
