//! Requests to stop that come from outside: Ctrl-C and its kin.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::time::{Duration, Instant};
use std::{process, thread};

use evenstep_loop::Handle;
use evenstep_trace::TraceWriter;

use super::NOTICES;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
/// Signals this soon after the first are the same request. `timeout` signals the process and then
/// its group, a closing terminal hangs up twice, and systemd can follow SIGTERM with SIGHUP.
const SAME_REQUEST: Duration = Duration::from_millis(500);
/// How long a forced exit waits for the trace, which may be the very thing that hangs.
const TRACE_TIMEOUT: Duration = Duration::from_secs(1);

/// The first signal stops the loop. A later one means that the run hangs, and ends the process.
pub(super) fn install(handle: Handle, trace: TraceWriter) {
    let mut first = None;
    let stopper = handle.clone();
    let on_signal = move || {
        if first.get_or_insert_with(Instant::now).elapsed() >= SAME_REQUEST {
            force_exit(trace.clone());
        }
        // If the loop is gone, the run is ending by itself.
        stopper.stop().ok();
    };
    match system::set_handler(on_signal, handle) {
        // A program with a handler of its own keeps it.
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => {}
        Err(error) => NOTICES.warn(format_args!("Ctrl-C will not stop the run cleanly: {error}")),
    }
}

fn force_exit(trace: TraceWriter) -> ! {
    let (done, finished) = crossbeam_channel::bounded(1);
    // With no thread the sender is dropped, which ends the wait.
    thread::Builder::new().spawn(move || done.send(trace.finish().is_ok())).ok();
    finished.recv_timeout(TRACE_TIMEOUT).ok();
    process::exit(INTERRUPTED)
}
