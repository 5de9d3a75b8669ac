//! Windows and macOS, which have one window system each and always its libraries.

use std::sync::atomic::AtomicBool;

use winit::event_loop::EventLoopBuilder;
use winit::raw_window_handle::HasDisplayHandle;
use winit::window::WindowAttributes;

use crate::game::Error;

#[cfg(windows)]
pub(super) fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), Error> {
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(builder, true);
    Ok(())
}

#[cfg(not(windows))]
pub(super) fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), Error> {
    // The Quit of winit's menu ends the process before the report and the recording are complete.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
    match std::thread::current().name() {
        Some("main") => Ok(()),
        _ => Err(super::window_error("on this system only the main thread can open a window")),
    }
}

pub(super) fn identify(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// There is no server that could go away.
pub(super) fn watch_server(_: &impl HasDisplayHandle) -> Option<&'static AtomicBool> {
    None
}
