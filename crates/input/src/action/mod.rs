//! The state of named actions, such as "jump". `bindings` works it out from the devices.

mod name;
mod state;

use arrayvec::ArrayVec;
use glam::Vec2;

pub(crate) use self::state::MAX_AGE;
pub use self::{
    name::{ActionId, ActionName},
    state::ActionState,
};
use crate::{Binding, Input};

impl Input {
    /// The most actions, 64, over all players.
    pub const MAX_ACTIONS: usize = 64;

    /// The state of an action, such as `"jump"` or `(1, "jump")`, as
    /// [`Bindings::resolve`](crate::Bindings::resolve) left it. An unknown action is never held.
    pub fn action(&self, action: impl Into<ActionId>) -> ActionState {
        self.actions.get(action.into())
    }

    /// The value of `positive` minus that of `negative`: from -1 to 1.
    pub fn action_axis(&self, negative: impl Into<ActionId>, positive: impl Into<ActionId>) -> f32 {
        self.action(positive).value() - self.action(negative).value()
    }

    /// The direction that `[left, right, up, down]` make, with a length of at most 1.
    pub fn action_vector(&self, [left, right, up, down]: [impl Into<ActionId>; 4]) -> Vec2 {
        let vector = Vec2::new(self.action_axis(left, right), self.action_axis(up, down));
        let limited = vector / vector.length().max(1.0);
        // Rounding can leave it one bit too long.
        if limited.length() > 1.0 { limited * (1.0 - f32::EPSILON) } else { limited }
    }

    /// Drops the edges of a key or a button, so that the press which chose a binding does not also fire it.
    pub fn forget_press(&mut self, binding: Binding) {
        match binding {
            Binding::Key(key) => self.keys[key as usize].clear_edges(),
            Binding::Mouse(button) => self.buttons[button as usize].clear_edges(),
            Binding::Pad(button) => {
                self.pads.0.iter_mut().for_each(|pad| pad.buttons[button as usize].clear_edges());
            }
            Binding::Stick(..) | Binding::TouchButton(_) | Binding::TouchStick(..) => {}
        }
    }

    /// Replaces the actions' states with those of `from`. To resolve a run of snapshots that have
    /// none, carry them from each view, with its edges cleared, to the next.
    pub fn carry_actions(&mut self, from: &Input) {
        self.actions.0.clone_from(&from.actions.0);
    }
}

/// The actions that are not idle, in order of ID.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ActionStates(
    pub(crate) ArrayVec<(ActionId, ActionState), { Input::MAX_ACTIONS }>,
);

impl ActionStates {
    fn find(&self, id: ActionId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |&(id, _)| id)
    }

    pub(crate) fn get(&self, id: ActionId) -> ActionState {
        self.find(id).map(|index| self.0[index].1).unwrap_or_default()
    }

    pub(crate) fn set(&mut self, id: ActionId, state: ActionState) {
        match self.find(id) {
            Ok(index) if state.is_idle() => _ = self.0.remove(index),
            Ok(index) => self.0[index].1 = state,
            Err(_) if state.is_idle() => {}
            Err(index) => _ = self.0.try_insert(index, (id, state)),
        }
    }

    pub(crate) fn clear_edges(&mut self) {
        self.0.retain(|(_, state)| {
            state.clear_edges();
            !state.is_idle()
        });
    }
}
