//! A window procedure in front of winit's, which does not pass these messages on.

#![allow(unsafe_code, reason = "calls into Windows")]

use std::ptr;
use std::rc::Rc;
use std::time::Instant;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::InvalidateRect;
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    PostMessageW, WM_CANCELMODE, WM_ENTERMENULOOP, WM_ENTERSIZEMOVE, WM_EXITMENULOOP,
    WM_EXITSIZEMOVE, WM_NCLBUTTONDOWN, WM_NCRBUTTONDOWN, WM_PAINT,
};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::ModalLoop;

pub(super) fn install(window: &Window, modal_loop: &Rc<ModalLoop>) {
    let Some(hwnd) = hwnd(window) else { return };
    // Leaked, because winit destroys a window some time after it is dropped.
    let data = Rc::into_raw(Rc::clone(modal_loop)).expose_provenance();
    // SAFETY: the window is open and is this thread's, and `data` is what the procedure expects.
    unsafe { SetWindowSubclass(hwnd, Some(window_procedure), 0, data) };
}

pub(super) fn cancel(window: &Window) {
    let Some(hwnd) = hwnd(window) else { return };
    // SAFETY: the window is open, and the message has no parameters.
    unsafe { PostMessageW(hwnd, WM_CANCELMODE, 0, 0) };
}

fn hwnd(window: &Window) -> Option<HWND> {
    match window.window_handle().ok()?.as_raw() {
        RawWindowHandle::Win32(handle) => Some(handle.hwnd.get() as HWND),
        _ => None,
    }
}

unsafe extern "system" fn window_procedure(
    hwnd: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    data: usize,
) -> LRESULT {
    // SAFETY: `install` leaked it, on the thread that the window's messages come to.
    let modal_loop = unsafe { &*ptr::with_exposed_provenance::<ModalLoop>(data) };
    match message {
        WM_NCLBUTTONDOWN | WM_NCRBUTTONDOWN => modal_loop.pressed_at.set(Some(Instant::now())),
        WM_ENTERSIZEMOVE | WM_ENTERMENULOOP => modal_loop.is_running.set(true),
        WM_EXITSIZEMOVE | WM_EXITMENULOOP => modal_loop.is_running.set(false),
        _ => {}
    }
    // SAFETY: the message is passed on as it came.
    let result = unsafe { DefSubclassProc(hwnd, message, wparam, lparam) };
    if modal_loop.is_running() && matches!(message, WM_ENTERSIZEMOVE | WM_ENTERMENULOOP | WM_PAINT)
    {
        // Each redraw calls for the next. winit's own request would not do: a menu's loop can peek at
        // it, and thereby clear it. An invalid pixel stays so until it is painted.
        let pixel = RECT { left: 0, top: 0, right: 1, bottom: 1 };
        // SAFETY: the rectangle outlives the call.
        unsafe { InvalidateRect(hwnd, &pixel, false.into()) };
    }
    result
}
