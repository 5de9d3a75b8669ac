//! When each picture was shown, from Wayland's presentation-time protocol.

use std::rc::Rc;
use std::time::Duration;

use evenstep_time::{RealClock, Timestamp};
use rustix::time::ClockId;
use wayland_client::backend::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, WEnum};
use wayland_protocols::wp::presentation_time::client::wp_presentation::{self, WpPresentation};
use wayland_protocols::wp::presentation_time::client::wp_presentation_feedback::{
    self as feedback, Kind, WpPresentationFeedback,
};
use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use winit::window::Window;

use super::{BeatFeed, system_clock};
use crate::host::display::BeatEvent;

/// An event queue of our own on winit's connection. winit reads the socket, which fills it.
pub(super) struct PresentationFeed {
    queue: EventQueue<Inbox>,
    presentation: WpPresentation,
    surface: WlSurface,
    inbox: Inbox,
    /// Keeps the display and the surface alive, so it is dropped last.
    _window: Rc<Window>,
}

struct Inbox {
    clock: RealClock,
    /// The compositor's clock.
    clock_id: Option<ClockId>,
    events: Vec<BeatEvent>,
    /// Whether the last picture was shown at a refresh of a constant rate.
    has_vsync: Option<bool>,
}

impl PresentationFeed {
    /// `None` if this is no Wayland window, or its compositor lacks the protocol.
    #[allow(unsafe_code, reason = "sharing winit's connection and surface")]
    pub(super) fn open(window: &Rc<Window>, clock: RealClock) -> Option<Self> {
        let handles =
            (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles
        else {
            return None;
        };
        // SAFETY: these are a live `wl_display` and `wl_surface`, which stay so as long as the window.
        // The feed holds on to that.
        let (backend, surface) = unsafe {
            (
                Backend::from_foreign_display(display.display.as_ptr().cast()),
                ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast()).ok()?,
            )
        };
        let connection = Connection::from_backend(backend);
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        Some(Self {
            presentation: globals.bind(&queue.handle(), 1..=1, ()).ok()?,
            surface: WlSurface::from_id(&connection, surface).ok()?,
            queue,
            inbox: Inbox { clock, clock_id: None, events: Vec::new(), has_vsync: None },
            _window: window.clone(),
        })
    }
}

impl BeatFeed for PresentationFeed {
    fn will_present(&mut self, frame: Timestamp) {
        self.presentation.feedback(&self.surface, &self.queue.handle(), frame);
    }

    fn drain(&mut self, report: &mut dyn FnMut(BeatEvent)) {
        // winit reports a lost connection.
        let _ = self.queue.dispatch_pending(&mut self.inbox);
        self.inbox.events.drain(..).for_each(report);
    }
}

impl Inbox {
    fn receive(&mut self, frame: Timestamp, event: feedback::Event) -> Option<()> {
        let feedback::Event::Presented { tv_sec_hi, tv_sec_lo, tv_nsec, refresh, flags, .. } =
            event
        else {
            return None;
        };
        // Without vsync, or at a variable rate, the times follow our frames and cannot lead them.
        let vsync = refresh > 0 && matches!(flags, WEnum::Value(it) if it.contains(Kind::Vsync));
        if self.has_vsync.replace(vsync) != Some(vsync) {
            tracing::debug!(target: crate::TARGET, vsync, "presentation feedback");
        }
        let seconds = Duration::from_secs(u64::from(tv_sec_hi) << 32 | u64::from(tv_sec_lo));
        let time = seconds.saturating_add(Duration::from_nanos(tv_nsec.into()));
        let shown = system_clock::convert(time, self.clock_id.filter(|_| vsync)?, self.clock)?;
        self.events.push(BeatEvent::Presented { frame, shown });
        Some(())
    }
}

impl Dispatch<WpPresentationFeedback, Timestamp> for Inbox {
    fn event(
        inbox: &mut Self,
        _: &WpPresentationFeedback,
        event: feedback::Event,
        frame: &Timestamp,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        inbox.receive(*frame, event);
    }
}

impl Dispatch<WpPresentation, ()> for Inbox {
    fn event(
        inbox: &mut Self,
        _: &WpPresentation,
        event: wp_presentation::Event,
        (): &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wp_presentation::Event::ClockId { clk_id } = event {
            inbox.clock_id = ClockId::try_from(clk_id.cast_signed()).ok();
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Inbox {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

#[cfg(test)]
mod tests {
    use evenstep_time::Clock;
    use rustix::time::clock_gettime;

    use super::*;

    #[test]
    fn only_a_picture_shown_at_a_constant_refresh_is_reported() {
        let (clock, frame) = (RealClock::new(), Timestamp::exact(Duration::from_millis(7)));
        let clock_id = Some(ClockId::Realtime);
        let mut inbox = Inbox { clock, clock_id, events: Vec::new(), has_vsync: None };
        let now = clock_gettime(ClockId::Realtime);
        for (refresh, kind) in [(16_666_667, Kind::empty()), (0, Kind::Vsync), (1, Kind::all())] {
            let event = feedback::Event::Presented {
                tv_sec_hi: (now.tv_sec >> 32) as u32,
                tv_sec_lo: now.tv_sec as u32,
                tv_nsec: now.tv_nsec as u32,
                refresh,
                seq_hi: 0,
                seq_lo: 0,
                flags: WEnum::Value(kind),
            };
            inbox.receive(frame, event);
        }
        inbox.receive(frame, feedback::Event::Discarded);
        let [BeatEvent::Presented { frame: reported, shown }] = inbox.events[..] else {
            panic!("{:?}", inbox.events);
        };
        assert!(reported == frame && shown <= clock.now());
    }
}
