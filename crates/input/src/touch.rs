use arrayvec::ArrayVec;
use glam::Vec2;

use crate::button_state::EdgeMode;

pub(crate) const MAX_TOUCHES: usize = 16;

/// One finger on the screen, from [`Input::touches`](crate::Input::touches).
///
/// A finger that has lifted stays listed until the edges are cleared, so no tap is missed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub(crate) id: u64,
    pub(crate) position: Vec2,
    pub(crate) pressed_at: Vec2,
    pub(crate) pressed: bool,
    pub(crate) released: bool,
    pub(crate) cancelled: bool,
}

impl Touch {
    /// Tells this finger from the others that are down. A later touch may have the same id.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Where it is, or where it lifted.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Where it came down.
    pub fn pressed_at(&self) -> Vec2 {
        self.pressed_at
    }

    /// Whether it is still down.
    pub fn held(&self) -> bool {
        !self.released
    }

    /// Whether it came down since the edges were cleared.
    pub fn pressed(&self) -> bool {
        self.pressed
    }

    /// Whether it lifted, or was cancelled, since the edges were cleared.
    pub fn released(&self) -> bool {
        self.released
    }

    /// Whether the system or a loss of focus ended it, and not the user.
    pub fn cancelled(&self) -> bool {
        self.cancelled
    }
}

/// The fingers, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Touches(pub(crate) ArrayVec<Touch, MAX_TOUCHES>);

impl Touches {
    fn held_mut(&mut self, id: u64) -> Option<&mut Touch> {
        self.0.iter_mut().find(|touch| touch.id == id && touch.held())
    }

    /// Returns whether this finger is now the only one down.
    pub(crate) fn start(&mut self, id: u64, position: Vec2, edges: EdgeMode) -> bool {
        if self.held_mut(id).is_some() {
            return false;
        }
        if self.0.is_full() {
            let Some(lifted) = self.0.iter().position(Touch::released) else { return false };
            self.0.remove(lifted);
        }
        let alone = !self.0.iter().any(Touch::held);
        let pressed = edges == EdgeMode::Record;
        self.0.push(Touch {
            id,
            position,
            pressed_at: position,
            pressed,
            released: false,
            cancelled: false,
        });
        alone
    }

    pub(crate) fn move_to(&mut self, id: u64, position: Vec2) {
        if let Some(touch) = self.held_mut(id) {
            touch.position = position;
        }
    }

    /// Ends the fingers that `should_end` picks.
    pub(crate) fn end(
        &mut self,
        should_end: impl Fn(u64) -> bool,
        cancelled: bool,
        edges: EdgeMode,
    ) {
        self.0.retain(|touch| {
            if touch.released || !should_end(touch.id) {
                return true;
            }
            touch.released = true;
            touch.cancelled = cancelled;
            // Even when edges are ignored, keep a touch whose start no reader has seen yet.
            edges == EdgeMode::Record || touch.pressed
        });
    }

    pub(crate) fn clear_edges(&mut self) {
        self.0.retain(|touch| {
            touch.pressed = false;
            touch.held()
        });
    }
}
