//! The engine through its public API, on a simulated clock.

mod actions;
mod clock;
mod control;
mod export;
mod files;
#[cfg(feature = "cli")]
mod flight;
mod input;
mod keys;
#[cfg(feature = "tiled")]
mod level;
mod messages;
mod playback;
mod probe;
mod profile;
mod replay;
mod rewind;
mod saves;
mod self_check;
#[cfg(feature = "sound")]
mod sound;
mod time_flags;
mod tutorial;
