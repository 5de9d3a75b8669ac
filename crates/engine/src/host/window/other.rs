//! Windows and macOS, which have one window system each and always its libraries.

use winit::event_loop::EventLoopBuilder;
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::WindowAttributes;

use crate::Error;

#[cfg(windows)]
pub(super) fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), Error> {
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
    Ok(())
}

/// Says in an error what winit would say in a panic.
#[cfg(not(windows))]
pub(super) fn prepare(_: &mut EventLoopBuilder<()>) -> Result<(), Error> {
    if std::thread::current().name() == Some("main") {
        return Ok(());
    }
    Err(Error::new(
        crate::ErrorKind::Window,
        "on this system only the main thread can open a window",
    ))
}

pub(super) fn identify(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// The connection to the window system, which needs no care here.
pub(super) struct Link;

impl Link {
    pub(super) fn of(_: &impl HasDisplayHandle) -> Link {
        Link
    }

    pub(super) fn flush(&self) {}

    pub(super) fn is_lost(&self) -> bool {
        false
    }
}
