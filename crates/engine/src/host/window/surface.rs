//! The window itself, and its pixels.

use std::mem;
use std::rc::Rc;

use evenstep_render::{Image, Presenter, Target};
use evenstep_time::{Rate, RealClock};
use glam::{IVec2, UVec2, ivec2, uvec2};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Icon, Window};

use super::beat::{self, BeatFeed};
use super::modal_loop::ModalLoop;
use super::system::Server;
use super::{CONNECTION_LOST, cause, refresh, system, window_error};
use crate::game::{Error, WindowSettings};
use crate::host::display::{Surface, Vsync, WindowChange};

pub(super) struct WindowSurface {
    window: Rc<Window>,
    presenter: Presenter<Rc<Window>>,
    server: Option<Server>,
    pub(super) modal_loop: Rc<ModalLoop>,
    /// Updated from events. On X11 a query is a round trip, and panics once the window is gone.
    pub(super) size: UVec2,
    pub(super) scale_factor: f64,
    is_fullscreen: bool,
    /// A size that waits until the window is no longer maximised.
    pending_size: Option<UVec2>,
    /// Whether winit has yet to draw the title bar and borders at a size that we asked for. It does
    /// so before its next redraw, and they show with the picture after that.
    pub(super) awaits_decorations: bool,
    pub(super) vsync: Vsync,
    pub(super) is_x11: bool,
}

impl WindowSurface {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        server: Option<Server>,
        settings: &WindowSettings,
        (width, height): (u32, u32),
        icon: Option<&Image>,
    ) -> Result<Self, Error> {
        let error = |cause: String| window_error(format_args!("cannot open a window: {cause}"));
        let icon = icon.and_then(|it| Icon::from_rgba(it.to_rgba(), it.width(), it.height()).ok());
        let attributes = system::identify(Window::default_attributes().with_window_icon(icon))
            .with_title(title(&settings.title))
            .with_inner_size(LogicalSize::new(width, height))
            .with_fullscreen(fullscreen(settings.fullscreen));
        let window = Rc::new(event_loop.create_window(attributes).map_err(cause).map_err(error)?);
        window.set_cursor_visible(settings.cursor_visible);
        let display = event_loop.display_handle().map(|handle| handle.as_raw());
        let is_wayland = matches!(display, Ok(RawDisplayHandle::Wayland(_)));
        let is_x11 = matches!(display, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)));
        let presenter = Presenter::new(window.clone()).map_err(cause).map_err(error)?;
        Ok(Self {
            presenter: presenter.with_partial_presents(),
            server,
            modal_loop: ModalLoop::watch(&window),
            size: pixels(window.inner_size()),
            scale_factor: window.scale_factor(),
            is_fullscreen: false,
            pending_size: None,
            awaits_decorations: false,
            vsync: if is_wayland { Vsync::Throttled } else { Vsync::Off },
            is_x11,
            window,
        })
    }

    pub(super) fn beat_feed(&self, clock: RealClock) -> Option<Box<dyn BeatFeed>> {
        beat::open(&self.window, clock)
    }

    pub(super) fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// The window may have lost its pixels.
    pub(super) fn expose(&mut self) {
        self.presenter.expose();
    }

    pub(super) fn cancel_modal_loop(&self) {
        self.modal_loop.cancel(&self.window);
    }

    pub(super) fn is_minimized(&self) -> bool {
        self.window.is_minimized().unwrap_or(false)
    }

    /// Asks whether the window fills the screen, and returns the answer if it is a new one.
    pub(super) fn query_fullscreen(&mut self) -> Option<bool> {
        let is_fullscreen = match &self.server {
            Some(server) => server.is_fullscreen(&self.window)?,
            None => self.window.fullscreen().is_some(),
        };
        let was_fullscreen = mem::replace(&mut self.is_fullscreen, is_fullscreen);
        (is_fullscreen != was_fullscreen).then_some(is_fullscreen)
    }

    fn set_fullscreen(&self, on: bool) {
        match &self.server {
            // On X11 winit knows only what it has asked for, and does not ask twice.
            Some(server) if self.window.fullscreen().is_some() == on => {
                server.set_fullscreen(&self.window, on);
            }
            _ => self.window.set_fullscreen(fullscreen(on)),
        }
    }

    pub(super) fn apply_pending_size(&mut self) {
        let Some(size) = self.pending_size.take_if(|_| !self.window.is_maximized()) else { return };
        if let Some(corner) = self.corner_on_monitor(size) {
            self.window.set_outer_position(PhysicalPosition::new(corner.x, corner.y));
        }
        // Wayland grants it at once, and no event follows.
        if let Some(granted) = self.window.request_inner_size(PhysicalSize::new(size.x, size.y)) {
            self.size = pixels(granted);
            self.awaits_decorations = true;
            self.window.request_redraw();
        }
    }

    /// Where the window must move for all of it to be on its monitor at this size, if it must and can.
    fn corner_on_monitor(&self, size: UVec2) -> Option<IVec2> {
        let point = |position: PhysicalPosition<i32>| ivec2(position.x, position.y);
        let corner = point(self.window.outer_position().ok()?);
        let first = point(self.window.current_monitor()?.position());
        let last = first + self.max_size()?.saturating_sub(size).as_ivec2();
        Some(corner.clamp(first, last)).filter(|&moved| moved != corner)
    }

    /// The rate of the monitor that the window is on now, if that is known yet.
    pub(super) fn display_rate(&self) -> Option<Rate> {
        refresh::rate(match &self.server {
            Some(server) => server.millihertz(&self.window),
            None => self.window.current_monitor()?.refresh_rate_millihertz(),
        })
    }

    pub(super) fn check_connection(&self) -> Result<(), Error> {
        let is_lost = self.server.as_ref().is_some_and(Server::is_gone);
        if is_lost { Err(window_error(CONNECTION_LOST)) } else { Ok(()) }
    }
}

impl Surface for WindowSurface {
    fn size(&self) -> UVec2 {
        self.size
    }

    fn pixel_ratio(&self) -> f64 {
        self.scale_factor
    }

    fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    fn max_size(&self) -> Option<UVec2> {
        let monitor = pixels(self.window.current_monitor()?.size());
        let frame =
            pixels(self.window.outer_size()).saturating_sub(pixels(self.window.inner_size()));
        Some(monitor.saturating_sub(frame))
    }

    fn resize(&mut self, size: UVec2) {
        if self.window.is_maximized() {
            self.window.set_maximized(false);
        }
        self.pending_size = Some(size);
        self.apply_pending_size();
    }

    fn apply(&mut self, change: WindowChange<'_>) {
        match change {
            WindowChange::Title(text) => self.window.set_title(&title(text)),
            WindowChange::Fullscreen(on) => self.set_fullscreen(on),
            WindowChange::CursorVisible(visible) => self.window.set_cursor_visible(visible),
        }
    }

    fn present(&mut self, size: UVec2, raster: impl FnOnce(Target<'_>)) -> Result<(), Error> {
        let error = |cause| window_error(format_args!("cannot draw in the window: {cause}"));
        let Some(mut buffer) = self.presenter.buffer(size).map_err(error)? else { return Ok(()) };
        raster(buffer.target());
        self.window.pre_present_notify();
        buffer.present().map_err(error)
    }
}

/// Enough for any title bar. A Wayland message of over 4 KiB ends the connection.
const MAX_TITLE_CHARS: usize = 250;

/// A title that every system accepts. winit panics on a NUL.
fn title(text: &str) -> String {
    text.chars().take(MAX_TITLE_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

fn fullscreen(on: bool) -> Option<Fullscreen> {
    on.then_some(Fullscreen::Borderless(None))
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    uvec2(size.width, size.height)
}
