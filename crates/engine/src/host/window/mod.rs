//! The desktop window.
//!
//! TO BE WRITTEN. `connect` runs before any output is created: it checks the sockets and libraries
//! and makes the event loop (`ErrorKind::NoDisplay` lets demos fall back; `ErrorKind::Window` does
//! not). `run` drives the session as `session/mod.rs` describes (see also `session/pacing.rs` and
//! `session/painter.rs`) until `session.is_over()`. Errors go to `session.fail`. A panic may unwind
//! out of it; the caller then completes the report and the recording. While hidden, keep calling
//! `session.frame` without drawing: a few times a second if `session.is_still()`, else as usual.
//! Hide, show, blur, focus and quit go through `session.act`.

use evenstep_time::RealClock;

use crate::session::Session;
use crate::{Error, ErrorKind};

/// A connection to the window system.
pub(crate) enum Display {}

impl Display {
    pub(crate) fn connect() -> Result<Self, Error> {
        Err(Error::new(ErrorKind::NoDisplay, "there is no display"))
    }

    /// Opens a window of `size` logical pixels, and runs the session in it. `clock` is the session's.
    pub(crate) fn run(self, _session: &mut Session, _clock: RealClock, _size: (u32, u32)) {
        match self {}
    }
}
