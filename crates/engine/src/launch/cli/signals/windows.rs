//! Closing the console. Windows ends the process as soon as a handler has returned from that event,
//! and ctrlc's returns at once, before any output is complete.

#![allow(unsafe_code, reason = "calls into Windows")]

use std::sync::OnceLock;
use std::{io, thread};

use evenstep_loop::Handle;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

/// The run to stop. Windows passes a handler nothing but the event.
static RUN: OnceLock<Handle> = OnceLock::new();

pub(super) fn set_handler(
    on_signal: impl FnMut() + Send + 'static,
    run: Handle,
) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(on_signal)?;
    RUN.get_or_init(|| run);
    // SAFETY: the handler has the right type, and may run on any thread. As the last one added, it
    // is called first.
    match unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) } {
        0 => Err(ctrlc::Error::System(io::Error::last_os_error())),
        _ => Ok(()),
    }
}

/// Leaves the keys to ctrlc. The other events are a closed console, a logoff and a shutdown.
extern "system" fn on_console_event(event: u32) -> BOOL {
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return false.into();
    }
    if let Some(run) = RUN.get() {
        // If the loop is gone, the run is ending by itself.
        run.stop().ok();
    }
    // The process ends when `main` returns, or when Windows stops waiting, after 5 s.
    loop {
        thread::park();
    }
}
