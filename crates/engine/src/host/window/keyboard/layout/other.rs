//! Systems whose keyboard layout we do not read.

use evenstep_input::KeyLabels;
use winit::event_loop::ActiveEventLoop;

pub(super) enum LayoutWatcher {}

impl LayoutWatcher {
    pub(super) fn new(_: &ActiveEventLoop) -> Option<Self> {
        None
    }

    pub(super) fn poll(&mut self) -> Option<KeyLabels> {
        match *self {}
    }
}
