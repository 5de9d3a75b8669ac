//! Linux's timer slack: it may end a sleep up to 50 µs late on purpose, to merge wake-ups.

use std::ffi::{c_int, c_ulong};

// From `linux/prctl.h`. They are the same on every architecture.
const PR_SET_TIMERSLACK: c_int = 29;
const PR_GET_TIMERSLACK: c_int = 30;

/// In nanoseconds. Zero would mean the thread's default.
const MIN_SLACK: c_ulong = 1;

/// Turns the thread's timer slack off, and restores it when dropped.
pub(crate) struct NoSlackGuard {
    previous: c_ulong,
}

impl NoSlackGuard {
    /// `None` if the thread has no slack, or may not change it.
    pub(crate) fn new() -> Option<Self> {
        let previous = call(Operation::Get).filter(|&slack| slack > 0)?;
        call(Operation::Set(MIN_SLACK))?;
        Some(Self { previous })
    }
}

impl Drop for NoSlackGuard {
    fn drop(&mut self) {
        // The same call has just succeeded, and there is no remedy if it now fails.
        let _ = call(Operation::Set(self.previous));
    }
}

enum Operation {
    Get,
    Set(c_ulong),
}

/// The result of `prctl`, or `None` if it failed.
#[expect(unsafe_code, reason = "a system call; crates that wrap it take longer to build than ours")]
fn call(operation: Operation) -> Option<c_ulong> {
    // `std` links the C library.
    unsafe extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
    }
    const UNUSED: c_ulong = 0;
    let (option, nanos) = match operation {
        Operation::Get => (PR_GET_TIMERSLACK, UNUSED),
        Operation::Set(nanos) => (PR_SET_TIMERSLACK, nanos),
    };
    // SAFETY: Neither option takes a pointer, and the C library reads four `unsigned long`s.
    unsafe { prctl(option, nanos, UNUSED, UNUSED, UNUSED) }.try_into().ok()
}
