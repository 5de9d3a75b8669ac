//! When a window's frames run, and when they are drawn.
//!
//! softbuffer's `present` does not wait for the display, so a limiter sets the pace, on the display's
//! beat if a feed tells it. Most of the wait is spent in the event loop, where input still arrives.
//! Each picture is followed by a request for a redraw, whose answer means that the window system wants
//! another.

use std::mem;
use std::time::Duration;

use evenstep_input::Action;
use evenstep_time::Timestamp;
use glam::uvec2;
use winit::event::WindowEvent;

use super::beat::BeatFeed;
use super::keyboard::Keyboard;
use super::surface::WindowSurface;
use super::translate;
use super::visibility::Visibility;
use crate::host::Driver;
use crate::host::display::{self, Display};

/// How often we ask whether the window is minimised or fills the screen, which no event tells.
const STATE_INTERVAL: Duration = Duration::from_millis(100);
/// How often we ask for the display's rate, which may be unknown at first, and differs by monitor.
const RATE_INTERVAL: Duration = Duration::from_secs(1);
/// The longest that a frame waits for the window system to want it, before it runs undrawn. It is
/// under the default clamps, so that no game time is dropped.
const MAX_THROTTLE: Duration = Duration::from_millis(70);
/// A damaged window is repainted at once, unless the next frame comes within this time.
const MAX_REPAINT_DELAY: Duration = Duration::from_millis(20);
/// The longest sleep in a modal loop, which cannot follow the mouse meanwhile.
const MAX_MODAL_SLEEP: Duration = Duration::from_millis(4);

pub(super) struct WindowScheduler {
    feed: Option<Box<dyn BeatFeed>>,
    surface: WindowSurface,
    display: Display,
    visibility: Visibility,
    keyboard: Keyboard,
    /// Whether the window lacks the latest picture.
    is_damaged: bool,
    /// A frame that is due. It runs once the input that came during the wait has been read.
    due_frame: Option<Timestamp>,
    /// Whether the next frame is already waiting for the window system.
    is_throttled: bool,
    next_state_check: Duration,
    next_rate_check: Duration,
}

impl WindowScheduler {
    pub(super) fn new(
        surface: WindowSurface,
        keyboard: Keyboard,
        feed: Option<Box<dyn BeatFeed>>,
        driver: &mut Driver,
    ) -> Self {
        let display = Display::new(surface.vsync, driver.session.window().clone(), false);
        #[cfg(gamepads)]
        let display = display.with_pads(super::pads::open(driver));
        Self {
            display,
            feed,
            surface,
            visibility: Visibility::default(),
            keyboard,
            is_damaged: false,
            due_frame: None,
            is_throttled: false,
            next_state_check: Duration::ZERO,
            next_rate_check: Duration::ZERO,
        }
    }

    pub(super) fn handle(&mut self, driver: &mut Driver, event: &WindowEvent) {
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => driver.session.stop(),
            WindowEvent::Resized(size) => {
                self.surface.size = uvec2(size.width, size.height);
                self.visibility.empty = size.width == 0 || size.height == 0;
                self.next_state_check = Duration::ZERO;
                self.is_damaged = true;
            }
            // A new size follows, if the scale calls for one.
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.surface.scale_factor = scale_factor;
            }
            WindowEvent::Occluded(occluded) => {
                self.visibility.occluded = occluded;
                self.next_state_check = Duration::ZERO;
            }
            WindowEvent::Focused(focused) => {
                self.display.set_focused(driver, focused);
                self.next_state_check = Duration::ZERO;
            }
            WindowEvent::ModifiersChanged(_) | WindowEvent::KeyboardInput { .. } => {
                self.keyboard.handle(&mut driver.session, event);
            }
            WindowEvent::RedrawRequested => {
                self.is_damaged |= !self.visibility.redraw_came();
                self.surface.awaits_decorations = false;
                self.surface.expose();
                if self.surface.modal_loop.is_running() {
                    self.run_in_modal_loop(driver);
                }
            }
            _ => {
                let viewport = display::viewport(driver, &self.surface);
                translate::input(event, viewport, self.surface.scale_factor, |input| {
                    driver.session.act(Action::Input(input));
                });
            }
        }
    }

    /// The event loop has run out of events. Returns the latest time at which to call again.
    pub(super) fn idle(&mut self, driver: &mut Driver) -> Duration {
        self.run_due_work(driver)
    }

    /// Stands in for the event loop, while Windows calls us only to redraw.
    fn run_in_modal_loop(&mut self, driver: &mut Driver) {
        let time_left = self.run_due_work(driver).saturating_sub(driver.clock.now());
        if driver.session.is_over() {
            self.surface.cancel_modal_loop();
            return driver.clock.sleep(MAX_MODAL_SLEEP);
        }
        driver.clock.sleep(time_left.min(MAX_MODAL_SLEEP));
        self.request_redraw(driver);
    }

    /// Does what is due, and returns when something next is.
    fn run_due_work(&mut self, driver: &mut Driver) -> Duration {
        driver.session.transport.apply_commands();
        if let Err(error) = self.surface.check_connection() {
            driver.session.fail(error);
        }
        if driver.session.is_over() {
            return Duration::ZERO;
        }
        if self.surface.modal_loop.take_stall() {
            // A gap between frames counts as hidden if the window was hidden at any point in it.
            self.display.set_hidden(driver, true);
            self.due_frame = None;
        }
        if let Some(at) = self.due_frame.take() {
            self.frame(driver, at);
            return self.display.handover(driver).min(self.next_state_check);
        }
        self.query_window(driver);

        let handover = self.display.handover(driver);
        let now = driver.clock.now();
        if now < handover {
            if self.is_damaged && self.wants_picture() && now + MAX_REPAINT_DELAY < handover {
                self.paint(driver);
                self.display.begin_wait(driver);
            }
            return handover.min(self.next_state_check);
        }
        let throttled_until = self.visibility.unanswered_since().map(|since| since + MAX_THROTTLE);
        if let Some(until) =
            throttled_until.filter(|&until| now < until && !self.display.is_hidden())
        {
            if !mem::replace(&mut self.is_throttled, true) {
                driver.begin_present();
            }
            return until;
        }
        self.due_frame = self.display.wait(driver);
        Duration::ZERO
    }

    fn frame(&mut self, driver: &mut Driver, at: Timestamp) {
        self.display.frame(driver, &mut self.surface, at);
        if driver.session.is_over() {
            return;
        }
        self.is_damaged = true;
        self.is_throttled = false;
        if self.wants_picture() {
            self.feed.iter_mut().for_each(|feed| feed.will_present(at));
            self.paint(driver);
            self.display.finish_picture(driver);
        }
        // Only here, so that the deadline stays put during the wait.
        if let Some(feed) = self.feed.as_mut().filter(|_| !self.display.is_hidden()) {
            feed.drain(&mut |event| self.display.observe(driver, event));
        }
        self.display.begin_wait(driver);
    }

    fn wants_picture(&self) -> bool {
        !self.display.is_hidden()
            && self.visibility.unanswered_since().is_none()
            && !self.surface.awaits_decorations
    }

    fn paint(&mut self, driver: &mut Driver) {
        self.is_damaged = false;
        display::paint(driver, &mut self.surface);
        // On X11 the answer would tell nothing, and could not be told from an exposure.
        if !driver.session.is_over() && !self.surface.is_x11 {
            self.request_redraw(driver);
        }
    }

    fn request_redraw(&mut self, driver: &Driver) {
        self.visibility.redraw_requested(driver.clock.now());
        self.surface.request_redraw();
    }

    /// Asks the window system what no event tells.
    fn query_window(&mut self, driver: &mut Driver) {
        let now = driver.clock.now();
        if now >= self.next_state_check {
            self.next_state_check = now + STATE_INTERVAL;
            self.visibility.minimized = self.surface.is_minimized();
            if let Some(fullscreen) = self.surface.query_fullscreen() {
                tracing::debug!(target: crate::TARGET, fullscreen, "window mode");
                self.display.set_fullscreen(driver, fullscreen);
                self.is_damaged = true;
            }
            self.surface.apply_pending_size();
            self.keyboard.follow_layout(&mut driver.session);
        }
        if now >= self.next_rate_check {
            self.next_rate_check = now + RATE_INTERVAL;
            if let Some(rate) = self.surface.display_rate() {
                self.display.set_rate(driver, rate);
            }
        }
        self.display.set_hidden(driver, self.visibility.is_hidden(now));
    }
}
