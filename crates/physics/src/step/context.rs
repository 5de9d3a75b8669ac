//! The data that the phases of a step share.

use super::motion::Motions;
use super::sightings::Sightings;
use crate::grid::PairFinder;
use crate::settings::Tolerances;
use crate::space::Space;
use crate::state::State;

/// What every phase works on.
pub(super) struct Step<'a> {
    pub(super) state: &'a mut State,
    pub(super) space: &'a mut Space,
    pub(super) motions: &'a mut Motions,
    pub(super) sightings: &'a mut Sightings,
    pub(super) finder: PairFinder,
    pub(super) dt: f32,
    pub(super) tolerances: Tolerances,
}
