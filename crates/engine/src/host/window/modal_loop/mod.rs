//! The loops that Windows runs in place of ours while the user handles the window's frame.
//!
//! That of a move, a resize or the window's menu still calls us to redraw, so frames can go on. Those
//! that track a held button of the title bar do not call us at all. Other systems have neither.

#[cfg(windows)]
mod subclass;

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use winit::window::Window;

/// A press on the frame that keeps us out for this long counts as a pause. It is under the default
/// clamps, so that no game time is dropped.
const MIN_STALL: Duration = Duration::from_millis(30);

#[derive(Debug, Default)]
pub(super) struct ModalLoop {
    is_running: Cell<bool>,
    /// When a mouse button went down on the frame, unless we have been called since.
    pressed_at: Cell<Option<Instant>>,
}

#[cfg_attr(not(windows), expect(unused_variables, reason = "only Windows has such loops"))]
impl ModalLoop {
    pub(super) fn watch(window: &Window) -> Rc<Self> {
        let modal_loop = Rc::default();
        #[cfg(windows)]
        subclass::install(window, &modal_loop);
        modal_loop
    }

    /// Whether we are called only to redraw.
    pub(super) fn is_running(&self) -> bool {
        self.is_running.get()
    }

    /// Whether a press on the frame has kept us out since the last call.
    pub(super) fn take_stall(&self) -> bool {
        self.pressed_at.take().is_some_and(|at| at.elapsed() >= MIN_STALL)
    }

    /// Ends the loop without waiting for the user.
    pub(super) fn cancel(&self, window: &Window) {
        #[cfg(windows)]
        subclass::cancel(window);
    }
}
