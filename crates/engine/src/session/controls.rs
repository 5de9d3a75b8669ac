//! The player's bindings, and the touch controls that they call for.

use evenstep_input::{Bindings, DeadZone, Input, ScriptPlayer, Touch};
use evenstep_render::Canvas;
use evenstep_ui::TouchControls;

use crate::source::LiveInput;

/// How the player's devices become actions. This is the player's, so it does not go back in time.
pub(crate) struct Controls {
    pub(super) defaults: Bindings,
    pub(super) bindings: Bindings,
    pub(super) dead_zone: DeadZone,
    /// While a finger is what was last used, those that the last update saw.
    touches: Option<Vec<Touch>>,
}

impl Controls {
    /// The save that holds how the bindings differ from the app's.
    pub(crate) const SAVE: &str = "bindings";

    pub(crate) fn new(defaults: Bindings, bindings: Bindings, dead_zone: DeadZone) -> Self {
        Self { defaults, bindings, dead_zone, touches: None }
    }

    pub(crate) fn live_input(&self, script: ScriptPlayer) -> LiveInput {
        LiveInput { script, bindings: self.bindings.clone(), dead_zone: self.dead_zone }
    }

    /// Takes each update's input.
    pub(super) fn observe(&mut self, input: &Input) {
        if !input.touches().is_empty() {
            input.touches().clone_into(self.touches.get_or_insert_default());
        } else if let Some(touches) = &mut self.touches {
            touches.clear();
            let has_button = input.pads().any(|pad| pad.pressed_buttons().next().is_some());
            self.touches.take_if(|_| has_button || input.pressed_keys().next().is_some());
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        if let Some(touches) = &self.touches {
            TouchControls::new(&self.bindings).draw(canvas, touches);
        }
    }
}
