//! The shared command line, through a real process.

mod flags;
mod logs;
mod rig;
#[cfg(unix)]
mod signals;
