//! Reads other tools' frame-time logs into a list of frame lengths.
//!
//! ```
//! use std::time::Duration;
//!
//! let fraps = "Frame, Time (ms)\n1, 0.000\n2, 16.500\n3, 50.000\n";
//! let log = evenstep_frame_log::parse(fraps, None)?;
//! assert_eq!(log.lengths, [16_500, 33_500].map(Duration::from_micros));
//! # Ok::<(), evenstep_frame_log::Error>(())
//! ```
//!
//! A file's [`Layout`] is recognised by its header. A log that does not hold every frame, such as
//! one with a sample a second, is refused with the cause.
//!
//! A *stream* is the frames of one swap chain of one process. A PresentMon capture has several.

mod column;
mod error;
mod fraps;
mod header;
mod list;
mod log;
mod mangohud;
mod numbers;
mod rows;
mod stream;
mod table;

pub use error::Error;
pub use log::{FrameLog, Layout, parse};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
