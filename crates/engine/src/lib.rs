//! A GPU-free 2D engine skeleton whose subject is time. Units are pixels and seconds, and y points
//! down.
//!
//! A [`Game`] is written once. An [`App`] runs it in a window, in a browser, in a test, on a server
//! or into a video, with the same ticks in each.
//!
//! | To | See |
//! |---|---|
//! | Write a game | [`Game`], and what it is shown: [`Tick`], [`Update`], [`Frame`] |
//! | Set it up and run it | [`App`], [`Setup`], [`Flag`], [`Options`] |
//! | Pause it, or change its speed | [`Control`], [`App::handle`] |
//! | Rewind it | [`App::with_rewind`], [`Control::rewind`], [`Tick::rewind_then`], [`StandardKey`] |
//! | Test it | [`TestRun`], [`Report`], [`Checksum`] |
//! | Play sound | `Tick::audio`, `audio` |
//! | Keep a save | [`Setup::load`], [`Control::store`], [`RunKind`] |
//! | Name actions, or feed in events of its own | [`App::with_bindings`], [`App::inbox`] |
//! | Draw, read input, animate | [`render`], [`input`], [`anim`], [`ui`] |
//! | Load a level | `level` |
//! | Simulate | [`physics`], [`pool`], [`Rng`] |
//! | Catch a stutter | [`App::with_flight_recorder`], [`Options::with_profile`] |
//! | Work with time itself | [`time`], [`game_loop`] |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `window` | yes | The desktop window and the browser canvas. Without it no window system is linked |
//! | `cli` | yes | `App::main`: the shared flags, the log, `--trace`, the flight recorder, a clean stop on Ctrl-C |
//! | `threads` | yes | Rasterizing on several threads |
//! | `system-fonts` | yes | Installed fonts, for characters that the chosen font lacks |
//! | `shaping` | no | Kerning, ligatures, marks, and right-to-left and other complex scripts |
//! | `image-formats` | no | Loading JPEG, GIF and BMP images, beside PNG |
//! | `sound` | no | Sound, its files and `--audio` |
//! | `gamepad` | no | Real gamepads. On Linux it needs libudev's headers |
//! | `tiled` | no | Levels from the Tiled editor |
//! | `serde` | no | Saving and loading worlds, pools, animations and [`Rng`] |

// Each module imports only from those above it. `docs/architecture.md` says what each is for.
mod game;

mod timeline;

mod sim;

mod format;

mod history;

mod source;

mod sink;

mod session;

mod host;

mod launch;

#[cfg(feature = "tiled")]
pub mod level;

pub mod prelude;

#[cfg(feature = "sound")]
pub use evenstep_audio as audio;
#[cfg(command_line)]
pub use evenstep_trace as trace;
pub use {
    evenstep_anim as anim, evenstep_input as input, evenstep_loop as game_loop,
    evenstep_physics as physics, evenstep_pool as pool, evenstep_render as render,
    evenstep_time as time, evenstep_ui as ui, glam, tracing,
};

pub use game::{
    Checksum, Checksummed, Control, Error, ErrorKind, FieldValue, Fields, Flag, FlagValue, Frame,
    Game, IntoGame, Rng, Rumble, RunKind, Setup, Tick, Update,
};
pub use host::{Inbox, SendError};
pub use launch::{App, Options, TestRun};
pub use session::{Report, StandardKey};

/// Compiles the README's program as a test.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

/// The target of this crate's spans and events.
const TARGET: &str = "evenstep::engine";
const VERSION: &str = env!("CARGO_PKG_VERSION");
