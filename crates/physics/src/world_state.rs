//! The state that a world carries from one step to the next.

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::{BodyKind, SleepState};
use crate::broad_phase::{BroadPhase, Group};
use crate::clone_from::clone_by_field;
use crate::event::Event;
use crate::settings::WorldSettings;
use crate::touches::Touches;

/// Everything that later steps depend on. The rest of a world can be rebuilt from it.
#[derive(Debug, Default)]
pub(crate) struct WorldState {
    pub(crate) settings: WorldSettings,
    pub(crate) bodies: Bodies,
    pub(crate) touches: Touches,
    pub(crate) events: Vec<Event>,
    pub(crate) events_taken: usize,
    /// Sleeping bodies in these areas wake at the start of the next step.
    pub(crate) areas_to_wake: Vec<Aabb>,
    /// So do the bodies of these islands.
    pub(crate) islands_to_wake: Vec<u32>,
    /// Seconds since the last search for bodies that can sleep.
    pub(crate) since_sleep_check: f32,
    /// The tick of the last step, if it was given. Only drawing uses it, so it is not saved.
    pub(crate) last_tick: Option<u64>,
}

clone_by_field!(WorldState {
    settings,
    bodies,
    touches,
    events,
    events_taken,
    areas_to_wake,
    islands_to_wake,
    since_sleep_check,
    last_tick
});

impl WorldState {
    /// Wakes a body now, and the rest of its island when the next step begins.
    pub(crate) fn wake(&mut self, broad_phase: &mut BroadPhase, slot: u32) {
        // To write to a fixed body would end the sharing of its page.
        if self.bodies[slot].kind == BodyKind::Fixed {
            return;
        }
        let body = &mut self.bodies[slot];
        let sleep = std::mem::replace(&mut body.sleep, SleepState::awake_at(body.position));
        if let Some(island) = sleep.island {
            broad_phase.regroup(slot, Group::Asleep, Group::Awake);
            if self.islands_to_wake.last() != Some(&island) {
                self.islands_to_wake.push(island);
            }
        }
    }

    /// Wakes the sleeping bodies in an area when the next step begins.
    pub(crate) fn wake_area(&mut self, broad_phase: &BroadPhase, area: Aabb) {
        /// Further areas are merged into the last, or a game that edits and never steps would fill
        /// memory.
        const MAX_AREAS: usize = 4096;
        if broad_phase.count(Group::Asleep) == 0 {
            return;
        }
        match self.areas_to_wake.get_mut(MAX_AREAS - 1) {
            Some(last) => *last = last.union(area),
            None => self.areas_to_wake.push(area),
        }
    }
}
