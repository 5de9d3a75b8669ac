//! The times of refreshes, from X11's Present extension.

use std::time::Duration;

use evenstep_time::RealClock;
use rustix::time::ClockId;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ConnectionError;
use x11rb::protocol::Event;
use x11rb::protocol::present::{ConnectionExt, EventMask};
use x11rb::xcb_ffi::XCBConnection;

use super::{BeatFeed, system_clock};
use crate::host::display::BeatEvent;

/// How many refreshes are asked for in advance: more than the longest locked frame lasts.
const LOOKAHEAD: u64 = 16;

pub(super) struct PresentFeed {
    /// A connection of our own, because winit would take the events from its own.
    connection: XCBConnection,
    window: u32,
    clock: RealClock,
    /// The media stream counter (MSC) of the last refresh that was reported, and that was asked for.
    reported: u64,
    requested: u64,
}

impl PresentFeed {
    /// `None` if this is no X window, or its server has no beat to tell.
    pub(super) fn open(window: &Window, clock: RealClock) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        let (connection, window) = (XCBConnection::connect(None).ok()?.0, handle.window as u32);
        // Xwayland counts with a timer of its own, unless pictures go through Present too.
        if connection.extension_information("XWAYLAND").ok()?.is_some() {
            return None;
        }
        connection.present_query_version(1, 0).ok()?.reply().ok()?;
        let id = connection.generate_id().ok()?;
        connection.present_select_input(id, window, EventMask::COMPLETE_NOTIFY).ok()?;
        let feed = Self { connection, window, clock, reported: 0, requested: 0 };
        feed.request(0..=0).ok()?;
        Some(feed)
    }

    fn request(&self, counters: impl Iterator<Item = u64>) -> Result<(), ConnectionError> {
        for msc in counters {
            // With a divisor of 1, a refresh that is past stands for the next one.
            self.connection.present_notify_msc(self.window, 0, msc, 1, 0)?;
        }
        self.connection.flush()
    }
}

impl BeatFeed for PresentFeed {
    fn drain(&mut self, report: &mut dyn FnMut(BeatEvent)) {
        let before = self.reported;
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            if let Event::PresentCompleteNotify(refresh) = event
                && std::mem::replace(&mut self.reported, refresh.msc) != refresh.msc
            {
                let ust = Duration::from_micros(refresh.ust);
                let time = system_clock::convert(ust, ClockId::Monotonic, self.clock);
                time.map(BeatEvent::Refresh).into_iter().for_each(&mut *report);
            }
        }
        if self.reported != before {
            let last = self.reported.saturating_add(LOOKAHEAD);
            let first = self.requested.clamp(self.reported, last).saturating_add(1);
            self.requested = last;
            // A lost connection is noticed on winit's.
            let _ = self.request(first..=last);
        }
    }
}
