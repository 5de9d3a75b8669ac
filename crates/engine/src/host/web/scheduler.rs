//! When a page's frames run, and when they are drawn.
//!
//! The browser calls once for each refresh of the display, and a limiter picks the calls that are
//! frames. A hidden page gets no such calls, so a slow timer takes their place.

use std::time::Duration;

use evenstep_input::{Action, Event};

use super::refresh::RateEstimator;
use super::surface::CanvasSurface;
use crate::game::Error;
use crate::host::Driver;
use crate::host::display::{self, BeatEvent, Display, Surface, Vsync, WindowChange};
use crate::session::Report;

pub(crate) struct PageScheduler {
    pub(super) driver: Driver,
    pub(super) surface: CanvasSurface,
    /// Whether the game has had a key or a click since a key last went elsewhere on the page.
    pub(super) is_played: bool,
    display: Display,
    /// The page's time when the driver's clock read zero.
    origin_ms: f64,
    /// The latest timestamp. An animation frame's can be earlier than a timer's before it.
    now: Duration,
    estimator: RateEstimator,
    /// When the last animation frame began, and when our work in it ended.
    last_refresh: Option<(Duration, Duration)>,
}

impl PageScheduler {
    pub(crate) fn new(mut driver: Driver, surface: CanvasSurface, origin_ms: f64) -> Self {
        // A canvas starts out in the page, with a cursor.
        let mut applied = driver.session.window().clone();
        applied.fullscreen = false;
        applied.cursor_visible = true;
        let display = Display::new(Vsync::Callback, applied, true);
        #[cfg(gamepads)]
        let display = display.with_pads(Some(super::pads::open(&mut driver, &surface.page)));
        Self {
            driver,
            surface,
            is_played: false,
            display,
            origin_ms,
            now: Duration::ZERO,
            estimator: RateEstimator::new(),
            last_refresh: None,
        }
    }

    /// The browser wants a picture, for the refresh at `page_ms`.
    pub(super) fn animate(&mut self, page_ms: f64) {
        self.now = self.now.max(self.time_at(page_ms));
        if let Some((began, ended)) = self.last_refresh
            && let Some(rate) =
                self.estimator.observe(self.now - began, ended.saturating_sub(began))
        {
            self.display.set_rate(&mut self.driver, rate);
        }
        self.display.observe(&mut self.driver, BeatEvent::Refresh(self.now));
        let is_resized = self.query_page();
        if (self.frame_if_due() || is_resized) && !self.display.is_hidden() {
            display::paint(&mut self.driver, &mut self.surface);
            self.display.finish_picture(&mut self.driver);
        }
        self.display.begin_wait(&mut self.driver);
        self.last_refresh = Some((self.now, self.time_at(self.surface.page.now_ms())));
    }

    /// Keeps a hidden page's handles, limits and script going, and its game if that does not pause.
    pub(super) fn idle(&mut self) {
        if self.surface.page.document.hidden() {
            self.query_page();
            self.now = self.now.max(self.time_at(self.surface.page.now_ms()));
            self.last_refresh = None;
            self.frame_if_due();
            self.display.begin_wait(&mut self.driver);
        }
    }

    /// Finds out whether the canvas can be seen, and returns whether it was resized.
    pub(super) fn query_page(&mut self) -> bool {
        let is_resized = self.surface.measure();
        let hidden = self.surface.page.document.hidden() || self.surface.size().min_element() == 0;
        self.display.set_hidden(&mut self.driver, hidden);
        is_resized
    }

    pub(super) fn input(&mut self, event: Event) {
        self.driver.session.act(Action::Input(event));
    }

    pub(super) fn set_focused(&mut self, focused: bool) {
        self.display.set_focused(&mut self.driver, focused);
    }

    pub(super) fn fullscreen_changed(&mut self) {
        let fullscreen = self.surface.fullscreen_changed();
        self.display.set_fullscreen(&mut self.driver, fullscreen);
    }

    pub(super) fn send_recording(&self) {
        self.surface.page.send_recording(self.driver.recording_bytes());
    }

    fn frame_if_due(&mut self) -> bool {
        let Some(at) = self.display.poll(&mut self.driver, self.now) else { return false };
        self.display.frame(&mut self.driver, &mut self.surface, at);
        true
    }

    fn time_at(&self, page_ms: f64) -> Duration {
        Duration::try_from_secs_f64((page_ms - self.origin_ms) / 1e3).unwrap_or_default()
    }

    /// Ends the run, leaves fullscreen, and shows the cursor again.
    pub(super) fn finish(mut self) -> Result<Report, Error> {
        self.surface.apply(WindowChange::Fullscreen(false));
        self.surface.apply(WindowChange::CursorVisible(true));
        let (report, result) = self.driver.finish(None);
        self.send_recording();
        result.map(|()| report)
    }
}
