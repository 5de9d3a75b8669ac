//! The engine through its public API, on a simulated clock.

mod clock;
mod control;
mod export;
mod files;
mod input;
mod keys;
mod playback;
mod probe;
mod replay;
mod rewind;
mod self_check;
mod time_flags;
