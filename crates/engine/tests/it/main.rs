//! The engine through its public API, on a simulated clock.

mod clock;
mod control;
mod export;
mod files;
mod input;
mod playback;
mod probe;
mod replay;
