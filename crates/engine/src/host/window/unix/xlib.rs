//! Calls on the Xlib display that winit has opened.

#![allow(unsafe_code, reason = "calls into Xlib")]

use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use winit::raw_window_handle::XlibDisplayHandle;
use x11rb::xcb_ffi::XCBConnection;

pub(super) const XLIB: &str = "libX11.so.6";
pub(super) const XLIB_XCB: &str = "libX11-xcb.so.1";

type Pointer = *mut c_void;
type GetXcbConnection = unsafe extern "C" fn(Pointer) -> Pointer;
type SetErrorHandler = unsafe extern "C" fn(extern "C" fn(Pointer) -> c_int) -> Pointer;
type SetExitHandler =
    unsafe extern "C" fn(Pointer, unsafe extern "C" fn(Pointer, Pointer), Pointer);

/// The connection beneath the display.
pub(super) fn xcb_connection(handle: XlibDisplayHandle) -> Option<XCBConnection> {
    let (display, library) = (handle.display?, super::load(XLIB_XCB)?);
    // SAFETY: the type is that of `Xlib-xcb.h`. winit keeps its display in a static, so that and the
    // connection stay open, and this wrapper does not close it.
    unsafe {
        let get = library.get::<GetXcbConnection>(b"XGetXCBConnection").ok()?;
        XCBConnection::from_raw_xcb_connection(get(display.as_ptr()), false).ok()
    }
}

/// Returns a flag that is set when the X server has gone. By default Xlib then ends the process at
/// once, which loses the report and the end of the recording. `None` before Xlib 1.7, which must.
pub(super) fn watch_server(handle: XlibDisplayHandle) -> Option<&'static AtomicBool> {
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
