//! What the game asks of the window's size and fullscreen, and what drawing is told of them.

use std::mem;

use crate::game::{RunKind, WindowRequests, WindowState};
use crate::sim::Sim;

pub(crate) struct Window {
    /// For drawing. The host sets it.
    pub(crate) state: WindowState,
    /// The scale that was last asked for, until the host takes it.
    pub(crate) wanted_scale: Option<u32>,
    last_tick: WindowRequests,
    last_update: WindowRequests,
}

/// Which of the game's methods has just returned.
#[derive(Clone, Copy)]
pub(super) enum Caller {
    Tick,
    Update,
}

impl Window {
    pub(super) fn new() -> Self {
        Self {
            state: WindowState::HEADLESS,
            wanted_scale: None,
            last_tick: WindowRequests::default(),
            last_update: WindowRequests::default(),
        }
    }

    /// A request that only repeats the call before is dropped. Otherwise a game that states its
    /// settings in every tick would undo whatever the player did to the window.
    pub(super) fn apply_requests(&mut self, sim: &mut Sim, caller: Caller) {
        let asked = mem::take(&mut sim.control.window_requests);
        if sim.run_kind() == RunKind::Rerun {
            return;
        }
        let last = match caller {
            Caller::Tick => mem::replace(&mut self.last_tick, asked),
            Caller::Update => mem::replace(&mut self.last_update, asked),
        };
        let fullscreen = &mut sim.control.window.fullscreen;
        if asked.fullscreen != last.fullscreen {
            *fullscreen = asked.fullscreen.unwrap_or(*fullscreen);
        }
        *fullscreen ^= asked.toggles_fullscreen;
        if asked.scale != last.scale {
            self.wanted_scale = asked.scale.or(self.wanted_scale);
        }
    }
}
