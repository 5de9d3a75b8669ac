//! What each window system tells of its display's beat.

#[cfg(windows)]
mod dwm;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod present;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod presentation_time;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod system_clock;

use std::rc::Rc;

use evenstep_time::{RealClock, Timestamp};
use winit::window::Window;

use crate::host::display::BeatEvent;

/// A source of the times of refreshes or presentations. If it fails it falls silent, and the timer
/// takes over.
pub(super) trait BeatFeed {
    /// Called just before the picture of this frame is presented.
    fn will_present(&mut self, _frame: Timestamp) {}

    /// Passes on what has been reported since the last call. It never blocks.
    fn drain(&mut self, report: &mut dyn FnMut(BeatEvent));
}

/// The feed for this window, with its times on `clock`. `None` if the system has none.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub(super) fn open(window: &Rc<Window>, clock: RealClock) -> Option<Box<dyn BeatFeed>> {
    match present::PresentFeed::open(window, clock) {
        Some(feed) => Some(Box::new(feed)),
        None => Some(Box::new(presentation_time::PresentationFeed::open(window, clock)?)),
    }
}

#[cfg(windows)]
pub(super) fn open(_: &Rc<Window>, clock: RealClock) -> Option<Box<dyn BeatFeed>> {
    Some(Box::new(dwm::DwmFeed::open(clock)?))
}

#[cfg(not(any(windows, all(unix, not(target_vendor = "apple")))))]
pub(super) fn open(_: &Rc<Window>, _: RealClock) -> Option<Box<dyn BeatFeed>> {
    None
}
