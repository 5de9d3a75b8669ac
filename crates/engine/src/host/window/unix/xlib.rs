//! Surviving the loss of the X server. By default Xlib then ends the process at once, which loses the
//! report and the end of the recording. From version 1.7 it can set a flag and return instead.

#![allow(unsafe_code, reason = "calls into Xlib")]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

pub(super) const XLIB: &str = "libX11.so.6";

type Pointer = *mut c_void;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn(Pointer) -> c_int) -> Pointer;
type SetExitHandler =
    unsafe extern "C" fn(Pointer, unsafe extern "C" fn(Pointer, Pointer), Pointer);

/// Returns a flag that is set when the X server has gone. `None` under Wayland, where winit
/// reports that itself, and with an older Xlib.
pub(in crate::host::window) fn watch_server(
    event_loop: &impl HasDisplayHandle,
) -> Option<&'static AtomicBool> {
    let RawDisplayHandle::Xlib(handle) = event_loop.display_handle().ok()?.as_raw() else {
        return None;
    };
    let (display, xlib) = (handle.display?, super::load(XLIB)?);
    // SAFETY: the types are those of `Xlib.h`, and the display is winit's, which is open. The flag
    // is leaked because Xlib keeps its address.
    unsafe {
        let set_exit_handler = xlib.get::<SetExitHandler>(b"XSetIOErrorExitHandler").ok()?;
        xlib.get::<SetErrorHandler>(b"XSetIOErrorHandler").ok()?(ignore_error);
        let gone: &AtomicBool = Box::leak(Box::default());
        set_exit_handler(display.as_ptr(), set_flag, gone.as_ptr().cast());
        Some(gone)
    }
}

/// Replaces Xlib's own handler, which exits.
extern "C" fn ignore_error(_display: Pointer) -> c_int {
    0
}

unsafe extern "C" fn set_flag(_display: Pointer, gone: Pointer) {
    // SAFETY: `gone` is the flag that `watch_server` leaked.
    unsafe { &*gone.cast::<AtomicBool>() }.store(true, Ordering::Relaxed);
}
