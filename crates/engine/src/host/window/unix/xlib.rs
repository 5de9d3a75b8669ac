//! Two things that an X11 window needs, and that neither winit nor softbuffer does.

#![allow(unsafe_code, reason = "calls into Xlib and XCB")]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

pub(super) const XLIB: &str = "libX11.so.6";
pub(super) const XLIB_XCB: &str = "libX11-xcb.so.1";
pub(super) const XCB: &str = "libxcb.so.1";

type Pointer = *mut c_void;
type GetXcbConnection = unsafe extern "C" fn(display: Pointer) -> Pointer;
type Flush = unsafe extern "C" fn(connection: Pointer) -> c_int;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn(Pointer) -> c_int) -> Pointer;
type SetExitHandler =
    unsafe extern "C" fn(Pointer, unsafe extern "C" fn(Pointer, Pointer), Pointer);

/// The connection to an X server. Under Wayland it does nothing.
#[derive(Default)]
pub(in crate::host::window) struct Link {
    flush: Option<(Flush, Pointer)>,
    lost: Option<&'static AtomicBool>,
}

impl Link {
    pub(in crate::host::window) fn of(event_loop: &impl HasDisplayHandle) -> Link {
        let display = match event_loop.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Xlib(handle)) => handle.display,
            _ => None,
        };
        // SAFETY: the display is winit's, which stays open for the life of the process.
        display.map_or_else(Link::default, |display| unsafe {
            Link { flush: flusher(display.as_ptr()), lost: survive_loss(display.as_ptr()) }
        })
    }

    /// Sends the picture now. softbuffer leaves it in XCB's queue until the next one is begun,
    /// which is a whole frame later.
    pub(in crate::host::window) fn flush(&self) {
        if let Some((flush, connection)) = self.flush {
            // SAFETY: the connection lives as long as its display.
            unsafe { flush(connection) };
        }
    }

    /// Whether the server has gone.
    pub(in crate::host::window) fn is_lost(&self) -> bool {
        self.lost.is_some_and(|lost| lost.load(Ordering::Relaxed))
    }
}

/// # Safety
/// `display` must be an open Xlib display.
unsafe fn flusher(display: Pointer) -> Option<(Flush, Pointer)> {
    // SAFETY: the types are those of `Xlib-xcb.h` and `xcb.h`.
    unsafe {
        let connection = function::<GetXcbConnection>(XLIB_XCB, "XGetXCBConnection")?(display);
        Some((function(XCB, "xcb_flush")?, connection))
    }
}

/// When its server dies, Xlib ends the process on the spot, and the report and the end of the
/// recording with it. From version 1.7 it can be told to set a flag and return.
///
/// # Safety
/// `display` must be an open Xlib display.
unsafe fn survive_loss(display: Pointer) -> Option<&'static AtomicBool> {
    extern "C" fn carry_on(_display: Pointer) -> c_int {
        0
    }
    unsafe extern "C" fn set_flag(_display: Pointer, lost: Pointer) {
        // SAFETY: `lost` is the flag that is leaked below.
        unsafe { &*lost.cast::<AtomicBool>() }.store(true, Ordering::Relaxed);
    }

    // SAFETY: the types are those of `Xlib.h`. The flag is leaked because Xlib keeps its address.
    unsafe {
        let set_exit_handler: SetExitHandler = function(XLIB, "XSetIOErrorExitHandler")?;
        function::<SetErrorHandler>(XLIB, "XSetIOErrorHandler")?(carry_on);
        let lost: &AtomicBool = Box::leak(Box::default());
        set_exit_handler(display, set_flag, lost.as_ptr().cast());
        Some(lost)
    }
}

/// # Safety
/// `F` must be the function's type.
unsafe fn function<F: Copy>(library: &str, name: &str) -> Option<F> {
    let library = super::load(library)?;
    // SAFETY: the caller vouches for the type, and `load` never unloads a library.
    unsafe { library.get::<F>(name.as_bytes()) }.ok().map(|symbol| *symbol)
}
