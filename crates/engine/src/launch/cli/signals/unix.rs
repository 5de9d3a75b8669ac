//! A signal that the process ignores stays ignored. That is how `nohup` shields a program from
//! SIGHUP, and a shell its background jobs from Ctrl-C.

#![allow(unsafe_code, reason = "calls into libc")]

use std::ffi::c_int;
use std::{mem, ptr};

use evenstep_loop::Handle;

/// The signals that ctrlc takes over, whatever was set for them.
const HANDLED: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

pub(super) fn set_handler(
    on_signal: impl FnMut() + Send + 'static,
    _: Handle,
) -> Result<(), ctrlc::Error> {
    let ignored: Vec<_> = HANDLED.into_iter().filter(|&signal| is_ignored(signal)).collect();
    // One that comes meanwhile stays pending, and ignoring it again discards it.
    while_blocked(&ignored, || {
        let installed = ctrlc::set_handler(on_signal);
        for &signal in &ignored {
            // SAFETY: no handler is given, so no code runs on the signal.
            unsafe { libc::signal(signal, libc::SIG_IGN) };
        }
        installed
    })
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

fn while_blocked<T>(signals: &[c_int], work: impl FnOnce() -> T) -> T {
    // SAFETY: all zeros are a valid `sigset_t`, and both sets outlive the calls.
    let old_mask = unsafe {
        let (mut blocked, mut old_mask) = (mem::zeroed(), mem::zeroed());
        libc::sigemptyset(&mut blocked);
        for &signal in signals {
            libc::sigaddset(&mut blocked, signal);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, &mut old_mask);
        old_mask
    };
    let result = work();
    // SAFETY: the set is the one that the system filled in.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &old_mask, ptr::null_mut()) };
    result
}
