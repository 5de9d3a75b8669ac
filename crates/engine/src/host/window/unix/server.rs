//! The X server, through winit's own connection to it.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use winit::raw_window_handle::{
    HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle,
};
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::xcb_ffi::XCBConnection;

use super::fullscreen::{self, Atoms};
use super::{randr, xlib};

/// The crates that send requests for us.
const CLIENTS: [&str; 2] = ["winit", "softbuffer"];

#[derive(Clone)]
pub(in crate::host::window) struct Server {
    connection: Arc<XCBConnection>,
    atoms: Atoms,
    /// Set by Xlib, unless it is too old.
    is_gone: Option<&'static AtomicBool>,
}

impl Server {
    /// `None` under Wayland, where winit reports a lost connection and a new mode itself.
    pub(in crate::host::window) fn watch(event_loop: &impl HasDisplayHandle) -> Option<Self> {
        let RawDisplayHandle::Xlib(handle) = event_loop.display_handle().ok()?.as_raw() else {
            return None;
        };
        let is_gone = xlib::watch_server(handle);
        let connection = Arc::new(xlib::xcb_connection(handle)?);
        let atoms = Atoms::new(&*connection).ok()?.reply().ok()?;
        Some(Self { connection, atoms, is_gone })
    }

    pub(in crate::host::window) fn is_gone(&self) -> bool {
        self.is_gone.is_some_and(|gone| gone.load(Ordering::Relaxed))
    }

    /// The refresh rate of the monitor that shows most of `window`.
    pub(in crate::host::window) fn millihertz(&self, window: &impl HasWindowHandle) -> Option<u32> {
        randr::millihertz(&*self.connection, id(window)?).ok()?
    }

    pub(in crate::host::window) fn is_fullscreen(
        &self,
        window: &impl HasWindowHandle,
    ) -> Option<bool> {
        fullscreen::get(&*self.connection, &self.atoms, id(window)?).ok()
    }

    pub(in crate::host::window) fn set_fullscreen(&self, window: &impl HasWindowHandle, on: bool) {
        if let Some(window) = id(window) {
            // It fails only if the window or the server is gone, and either ends the run.
            _ = fullscreen::set(&*self.connection, &self.atoms, window, on);
        }
    }

    /// Runs `event_loop`, and returns `None` if the loss of the server made it panic.
    ///
    /// winit unwraps the results of many requests, and makes some in answer to the events that a
    /// dying server sends last. Only a panic hook can tell whose panic it is, and keep it quiet.
    pub(in crate::host::window) fn survive<T>(&self, event_loop: impl FnOnce() -> T) -> Option<T> {
        // The hook outlives this call, and then only passes panics on.
        let watch = Arc::new((self.clone(), AtomicBool::new(false)));
        let (watched, next_hook) = (Arc::downgrade(&watch), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            let is_client = panic.location().is_some_and(|place| is_client(place.file()));
            match watched.upgrade().as_deref() {
                Some((server, is_to_blame)) if is_client && !server.answers() => {
                    is_to_blame.store(true, Ordering::Relaxed);
                }
                _ => next_hook(panic),
            }
        }));
        let (_, is_to_blame) = &*watch;
        match panic::catch_unwind(AssertUnwindSafe(event_loop)) {
            Ok(result) => Some(result),
            Err(_) if is_to_blame.load(Ordering::Relaxed) => None,
            Err(panic) => panic::resume_unwind(panic),
        }
    }

    /// Makes a round trip, since Xlib learns of the loss only at its own next call.
    fn answers(&self) -> bool {
        self.connection.get_input_focus().is_ok_and(|request| request.reply().is_ok())
    }
}

fn id(window: &impl HasWindowHandle) -> Option<u32> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Xlib(handle) => Some(handle.window as u32),
        _ => None,
    }
}

/// Whether a source file is in a folder such as `winit-0.30.13`, or `winit` if it is vendored.
fn is_client(file: &str) -> bool {
    Path::new(file).iter().filter_map(|folder| folder.to_str()).any(|folder| {
        CLIENTS.contains(&folder.trim_end_matches(|c: char| c.is_ascii_digit() || ".-".contains(c)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_placed_by_its_crate() {
        assert!(is_client("/cargo/registry/src/index/winit-0.30.13/src/platform_impl/mod.rs"));
        assert!(is_client("vendor/softbuffer/src/backends/x11.rs"));
        assert!(!is_client("apps/plain-winit/src/main.rs"));
        assert!(!is_client("winit-game/src/winit.rs"));
    }
}
