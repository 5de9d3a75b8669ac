use arrayvec::ArrayVec;
use glam::Vec2;

use crate::{
    Input,
    switch::{Edges, Switch},
};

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
    pub(crate) switch: Switch,
    /// The finger that drives it, or `None` for the mouse.
    pub(crate) finger: Option<u64>,
    pub(crate) position: Option<Vec2>,
    pub(crate) pressed_at: Option<Vec2>,
    pub(crate) clicks: ArrayVec<Click, { Input::MAX_CLICKS }>,
}

impl Pointer {
    /// Where it is: `None` when the mouse is outside the window, or the finger is gone.
    pub fn position(&self) -> Option<Vec2> {
        self.position
    }

    /// Whether it is down now.
    pub fn held(&self) -> bool {
        self.switch.held
    }

    /// Whether it went down since the edges were cleared.
    pub fn pressed(&self) -> bool {
        self.switch.presses > 0
    }

    /// Whether it came up, or was cancelled, since the edges were cleared.
    pub fn released(&self) -> bool {
        self.switch.releases > 0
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

    /// Follows a finger or the mouse. A free pointer goes back to the mouse when that moves.
    pub(crate) fn follow(&mut self, finger: Option<u64>, position: Option<Vec2>) {
        let drives = if self.held() { self.finger == finger } else { finger.is_none() };
        if drives {
            (self.finger, self.position) = (finger, position);
        }
    }

    pub(crate) fn press(&mut self, finger: Option<u64>, position: Option<Vec2>, edges: Edges) {
        if self.switch.set(true, edges) {
            (self.finger, self.position, self.pressed_at) = (finger, position, position);
        }
    }

    pub(crate) fn release(&mut self, finger: Option<u64>, edges: Edges) {
        if self.cancel(finger, edges)
            && edges == Edges::Keep
            && let (Some(pressed_at), Some(released_at)) = (self.pressed_at, self.position)
            && !self.clicks.is_full()
        {
            self.clicks.push(Click { pressed_at, released_at });
        }
    }

    /// Lets go with no click. Returns whether `finger` had been holding it.
    pub(crate) fn cancel(&mut self, finger: Option<u64>, edges: Edges) -> bool {
        self.finger == finger && self.switch.set(false, edges)
    }

    pub(crate) fn clear_edges(&mut self) {
        self.switch.clear_edges();
        self.clicks.clear();
        if !self.held() {
            self.pressed_at = None;
            if self.finger.take().is_some() {
                self.position = None;
            }
        }
    }
}
