//! The window itself, and the way to its pixels.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use evenstep_render::{MAX_SIDE, Presenter, Viewport};
use evenstep_time::Rate;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Window};

use super::{CONNECTION_LOST, cause, failure, refresh, system};
use crate::Error;
use crate::api::control::WindowWishes;
use crate::session::Session;

pub(super) struct Screen {
    window: Rc<Window>,
    presenter: Presenter<Rc<Window>>,
    server_gone: Option<&'static AtomicBool>,
    granted: WindowWishes,
    /// Kept from events. On X11 asking is a round trip, and panics once the window is gone.
    pub(super) size: PhysicalSize<u32>,
    pub(super) scale_factor: f64,
    /// Whether the window system takes at most one picture for each refresh.
    pub(super) is_paced: bool,
}

impl Screen {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        wishes: &WindowWishes,
        (width, height): (u32, u32),
    ) -> Result<Self, Error> {
        let refused = |cause: String| failure(format_args!("cannot open a window: {cause}"));
        let server_gone = system::watch_server(event_loop);
        let attributes = system::identify(Window::default_attributes())
            .with_title(title(wishes))
            .with_inner_size(LogicalSize::new(width, height))
            .with_fullscreen(fullscreen(wishes));
        let window = Rc::new(event_loop.create_window(attributes).map_err(cause).map_err(refused)?);
        window.set_cursor_visible(wishes.cursor_visible);
        let display = event_loop.display_handle().map(|handle| handle.as_raw());
        Ok(Self {
            presenter: Presenter::new(window.clone()).map_err(cause).map_err(refused)?,
            server_gone,
            granted: wishes.clone(),
            size: window.inner_size(),
            scale_factor: window.scale_factor(),
            is_paced: matches!(display, Ok(RawDisplayHandle::Wayland(_))),
            window,
        })
    }

    /// Changes what differs from the last wishes.
    pub(super) fn grant(&mut self, wishes: &WindowWishes) {
        if wishes.title != self.granted.title {
            self.window.set_title(&title(wishes));
            self.granted.title.clone_from(&wishes.title);
        }
        if wishes.fullscreen != self.granted.fullscreen {
            self.window.set_fullscreen(fullscreen(wishes));
            self.granted.fullscreen = wishes.fullscreen;
        }
        if wishes.cursor_visible != self.granted.cursor_visible {
            self.window.set_cursor_visible(wishes.cursor_visible);
            self.granted.cursor_visible = wishes.cursor_visible;
        }
    }

    /// The game's scene, fitted to this window.
    pub(super) fn viewport(&self, session: &Session) -> Viewport {
        let (width, height) = (self.size.width.min(MAX_SIDE), self.size.height.min(MAX_SIDE));
        session.viewport().with_physical_size(width, height).unwrap_or(session.viewport())
    }

    /// Draws the game as it stands, over every pixel, and shows it.
    pub(super) fn paint(&mut self, session: &mut Session) -> Result<(), Error> {
        let refused = |error| failure(format_args!("cannot draw in the window: {error}"));
        let viewport = self.viewport(session);
        session.draw(viewport);
        session.begin_present();
        let Some(mut buffer) = self.presenter.buffer(viewport.physical_size()).map_err(refused)?
        else {
            return Ok(());
        };
        session.raster(buffer.target());
        session.begin_present();
        self.window.pre_present_notify();
        buffer.present().map_err(refused)
    }

    pub(super) fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub(super) fn is_minimized(&self) -> bool {
        self.window.is_minimized().unwrap_or(false)
    }

    /// The rate of the monitor that the window is on now, if that is known yet.
    pub(super) fn display_rate(&self) -> Option<Rate> {
        refresh::rate(self.window.current_monitor()?.refresh_rate_millihertz())
    }

    pub(super) fn check_connection(&self) -> Result<(), Error> {
        let is_lost = self.server_gone.is_some_and(|gone| gone.load(Ordering::Relaxed));
        if is_lost { Err(failure(CONNECTION_LOST)) } else { Ok(()) }
    }
}

/// Enough for any title bar. A Wayland message of over 4 KiB ends the connection.
const MAX_TITLE_CHARS: usize = 250;

/// A title that every system takes: winit panics over a NUL.
fn title(wishes: &WindowWishes) -> String {
    wishes
        .title
        .chars()
        .take(MAX_TITLE_CHARS)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}

fn fullscreen(wishes: &WindowWishes) -> Option<Fullscreen> {
    wishes.fullscreen.then_some(Fullscreen::Borderless(None))
}
