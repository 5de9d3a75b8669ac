//! Windows and macOS, which have one window system each and always its libraries.

use winit::event_loop::EventLoopBuilder;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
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

/// The taskbar and Alt-Tab have an icon apart from the title bar's.
#[cfg(windows)]
pub(super) fn identify(attributes: WindowAttributes) -> WindowAttributes {
    let icon = attributes.window_icon.clone();
    winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon)
}

#[cfg(not(windows))]
pub(super) fn identify(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// There is no X server.
#[derive(Clone)]
pub(super) enum Server {}

impl Server {
    pub(super) fn watch(_: &impl HasDisplayHandle) -> Option<Self> {
        None
    }

    pub(super) fn is_gone(&self) -> bool {
        match *self {}
    }

    pub(super) fn millihertz(&self, _: &impl HasWindowHandle) -> Option<u32> {
        match *self {}
    }

    pub(super) fn is_fullscreen(&self, _: &impl HasWindowHandle) -> Option<bool> {
        match *self {}
    }

    pub(super) fn set_fullscreen(&self, _: &impl HasWindowHandle, _: bool) {
        match *self {}
    }

    pub(super) fn survive<T>(&self, _: impl FnOnce() -> T) -> Option<T> {
        match *self {}
    }
}
