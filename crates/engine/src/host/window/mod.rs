//! The desktop window. Only this module knows winit.

mod beat;
mod keyboard;
mod keys;
mod modal_loop;
#[cfg(gamepads)]
mod pads;
mod refresh;
mod scheduler;
mod surface;
#[cfg_attr(all(unix, not(target_vendor = "apple")), path = "unix/mod.rs")]
#[cfg_attr(not(all(unix, not(target_vendor = "apple"))), path = "other.rs")]
mod system;
mod translate;
mod visibility;

use std::fmt;

use evenstep_render::Image;
use evenstep_time::{Pacing, RealClock};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::Driver;
use crate::game::{Error, ErrorKind};

use keyboard::Keyboard;
use scheduler::WindowScheduler;
use surface::WindowSurface;
use system::Server;

const CONNECTION_LOST: &str = "the connection to the display was lost";

/// A connection to the window system.
pub(crate) struct Desktop(EventLoop<()>);

impl Desktop {
    pub(crate) fn connect() -> Result<Self, Error> {
        let mut builder = EventLoop::builder();
        system::prepare(&mut builder)?;
        builder.build().map(Self).map_err(|error| match error {
            EventLoopError::RecreationAttempt => {
                window_error("a process can open a window only once; later runs must be headless")
            }
            _ => Error::new(ErrorKind::NoDisplay, format!("there is no display: {}", cause(error))),
        })
    }

    /// Opens a window of `size` logical pixels, and runs the session in it until that is over.
    /// `clock` is the driver's.
    pub(crate) fn run(
        self,
        driver: &mut Driver,
        clock: RealClock,
        size: (u32, u32),
        icon: Option<&Image>,
    ) {
        let proxy = self.0.create_proxy();
        driver.session.transport.set_waker(move || _ = proxy.send_event(()));
        let server = Server::watch(&self.0);
        let run = || {
            let server = server.clone();
            self.0.run_app(&mut Handler { driver, clock, size, icon, server, scheduler: None })
        };
        let ended = match &server {
            Some(server) => server.survive(run),
            None => Some(run()),
        };
        let session = &mut driver.session;
        if !session.is_over() {
            session.fail(match ended {
                Some(Ok(())) => return session.stop(),
                None | Some(Err(EventLoopError::ExitFailure(_))) => window_error(CONNECTION_LOST),
                Some(Err(error)) => window_error(cause(error)),
            });
        }
    }
}

fn window_error(message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Window, message)
}

/// winit's message, without the place in winit's source that it begins with.
fn cause(error: impl fmt::Display) -> String {
    let message = error.to_string();
    let bare = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    bare.map_or(&*message, |(_place, cause)| cause).to_owned()
}

/// Passes winit's calls to a [`WindowScheduler`], once a window can be opened.
struct Handler<'a> {
    driver: &'a mut Driver,
    clock: RealClock,
    size: (u32, u32),
    icon: Option<&'a Image>,
    server: Option<Server>,
    scheduler: Option<WindowScheduler>,
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.scheduler.is_none() {
            let settings = self.driver.session.window();
            match WindowSurface::open(
                event_loop,
                self.server.take(),
                settings,
                self.size,
                self.icon,
            ) {
                Ok(surface) => {
                    let keyboard = Keyboard::new(event_loop);
                    let wants_beat = self.driver.pacing == Pacing::Display;
                    let feed = wants_beat.then(|| surface.beat_feed(self.clock)).flatten();
                    self.scheduler =
                        Some(WindowScheduler::new(surface, keyboard, feed, self.driver));
                }
                Err(error) => self.driver.session.fail(error),
            }
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(scheduler) = &mut self.scheduler {
            scheduler.handle(self.driver, &event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(scheduler) = &mut self.scheduler {
            let wake = scheduler.idle(self.driver);
            event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.origin() + wake));
        }
        if self.driver.session.is_over() {
            event_loop.set_control_flow(ControlFlow::Poll);
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The window must go while its event loop is still there to tell the window system.
        self.scheduler = None;
    }
}
