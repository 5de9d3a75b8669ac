//! The state that a world carries from one step to the next.

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::Rest;
use crate::event::Event;
use crate::loads::Loads;
use crate::settings::Settings;
use crate::space::{Group, Space};

/// All that the future depends on. The rest of a world can be worked out from it.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub(crate) settings: Settings,
    pub(crate) bodies: Bodies,
    /// For each slot, the forces that its contacts bore in the last step.
    pub(crate) loads: Vec<Loads>,
    /// The `Begin` of each touch that has not ended, sorted by slots.
    pub(crate) touches: Vec<Event>,
    pub(crate) events: Vec<Event>,
    pub(crate) events_taken: usize,
    /// Places where sleepers must wake in the next step, and islands that must.
    pub(crate) disturbed: Vec<Aabb>,
    pub(crate) waking: Vec<u32>,
    /// Seconds since the last search for bodies that can sleep.
    pub(crate) since_sleep_check: f32,
}

impl State {
    /// Wakes a body now, and the rest of its island when the next step begins.
    pub(crate) fn wake(&mut self, space: &mut Space, slot: u32) {
        let body = &mut self.bodies[slot];
        let rest = std::mem::replace(&mut body.rest, Rest::awake_at(body.position));
        if let Some(island) = rest.island {
            space.regroup(slot, Group::Asleep, Group::Awake);
            if self.waking.last() != Some(&island) {
                self.waking.push(island);
            }
        }
    }

    /// Wakes the sleepers in an area when the next step begins.
    pub(crate) fn disturb(&mut self, space: &Space, area: Aabb) {
        /// A game that edits and never steps must not fill memory; past this, areas are merged.
        const MOST_AREAS: usize = 4096;
        if space.count(Group::Asleep) == 0 {
            return;
        }
        match self.disturbed.get_mut(MOST_AREAS - 1) {
            Some(last) => *last = last.union(area),
            None => self.disturbed.push(area),
        }
    }
}
