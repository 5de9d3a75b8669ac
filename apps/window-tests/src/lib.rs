//! Runs real programs on a private desktop, sends them real keys and reads their pixels.
//!
//! It needs Linux with `Xvfb`, `xdotool`, `openbox`, `weston`, `pulseaudio` and `parec`. The tests run with
//! `cargo test -p window-tests -- --ignored`, and the measurements with
//! `cargo run --release -p window-tests --bin measure`. `.ci/run wine` runs those of the
//! Windows builds. Every failure here is a panic.

mod desktop;
mod picture;
mod process;
mod program;
mod sound;
mod wait;
mod wine;

pub use desktop::{Desktop, Manager};
pub use picture::{Area, Picture};
pub use program::{Outcome, Program, Run};
pub use sound::{Capture, SoundServer};
pub use wait::{eventually, until};
pub use wine::Wine;
