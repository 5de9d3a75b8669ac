use arrayvec::ArrayVec;
use glam::Vec2;

use crate::button_state::{ButtonState, EdgeMode};

pub(crate) const MAX_CLICKS: usize = 8;

/// A whole press of the [`Pointer`]. A control is clicked if both ends are inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Click {
    /// Where it went down, however long ago.
    pub pressed_at: Vec2,
    /// Where it came up.
    pub released_at: Vec2,
}

/// The left mouse button and the first finger as one, so that a control works with both.
///
/// Whichever goes down first has the pointer until it comes up.
///
/// ```
/// use evenstep_input::{Event, Input, Vec2};
///
/// let (id, position) = (7, Vec2::new(40.0, 30.0));
/// let mut input = Input::default();
/// input.apply(&Event::TouchStart { id, position });
/// input.apply(&Event::TouchEnd { id, position });
/// assert_eq!(input.pointer().clicks()[0].released_at, position);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pointer {
    pub(crate) state: ButtonState,
    /// The finger that drives it, or `None` for the mouse.
    pub(crate) finger: Option<u64>,
    pub(crate) position: Option<Vec2>,
    pub(crate) pressed_at: Option<Vec2>,
    pub(crate) clicks: ArrayVec<Click, MAX_CLICKS>,
}

impl Pointer {
    /// Where it is: `None` when the mouse is outside the window, or the finger is gone.
    pub fn position(&self) -> Option<Vec2> {
        self.position
    }

    /// Whether it is down now.
    pub fn held(&self) -> bool {
        self.state.held
    }

    /// Whether it went down since the edges were cleared.
    pub fn pressed(&self) -> bool {
        self.state.presses > 0
    }

    /// Whether it came up, or was cancelled, since the edges were cleared.
    pub fn released(&self) -> bool {
        self.state.releases > 0
    }

    /// Where the latest press began. Known while it is held, and until its release is cleared.
    pub fn pressed_at(&self) -> Option<Vec2> {
        self.pressed_at
    }

    /// Where the latest of the [`clicks`](Self::clicks) ended.
    pub fn released_at(&self) -> Option<Vec2> {
        self.clicks.last().map(|click| click.released_at)
    }

    /// The presses that the user ended since the edges were cleared, oldest first. A cancelled
    /// touch or a loss of focus is not among them.
    pub fn clicks(&self) -> &[Click] {
        &self.clicks
    }

    /// Whether a finger drives it, and not the mouse.
    pub fn is_touch(&self) -> bool {
        self.finger.is_some()
    }

    /// A held pointer moves only with the finger or mouse that holds it. Otherwise it follows the
    /// mouse.
    pub(crate) fn move_to(&mut self, finger: Option<u64>, position: Option<Vec2>) {
        let is_owner = if self.held() { self.finger == finger } else { finger.is_none() };
        if is_owner {
            self.finger = finger;
            self.position = position;
        }
    }

    pub(crate) fn press(&mut self, finger: Option<u64>, position: Option<Vec2>, edges: EdgeMode) {
        if self.state.set(true, edges) {
            self.finger = finger;
            self.position = position;
            self.pressed_at = position;
        }
    }

    pub(crate) fn release(&mut self, finger: Option<u64>, edges: EdgeMode) {
        if self.cancel(finger, edges)
            && edges == EdgeMode::Record
            && let (Some(pressed_at), Some(released_at)) = (self.pressed_at, self.position)
            && !self.clicks.is_full()
        {
            self.clicks.push(Click { pressed_at, released_at });
        }
    }

    /// Releases with no click. Returns whether `finger` had been holding it.
    pub(crate) fn cancel(&mut self, finger: Option<u64>, edges: EdgeMode) -> bool {
        self.finger == finger && self.state.set(false, edges)
    }

    pub(crate) fn clear_edges(&mut self) {
        self.state.clear_edges();
        self.clicks.clear();
        if !self.held() {
            self.pressed_at = None;
            if self.finger.take().is_some() {
                self.position = None;
            }
        }
    }
}
