//! Two [`tracing_subscriber`] layers that write spans and events as Trace Event JSON, which
//! [Perfetto](https://ui.perfetto.dev) opens. They need nothing else from evenstep.
//!
//! - [`TraceWriter`] writes a whole run to one file.
//! - [`FlightRecorder`] keeps the last seconds in a ring of fixed size, and writes them when asked.
//!   Each such request, and the files that it makes, is a [`Dump`].
//!
//! ```
//! use evenstep_trace::TraceWriter;
//! use tracing_subscriber::prelude::*;
//!
//! # let dir = tempfile::tempdir()?;
//! # let path = dir.path().join("trace.json");
//! let (writer, guard) = TraceWriter::create(&path, "my game")?;
//! tracing_subscriber::registry().with(writer).init();
//!
//! tracing::info_span!("frame", counter.bullets = 12).in_scope(|| tracing::info!("fired"));
//! guard.finish()?;
//! # assert!(std::fs::read_to_string(path)?.contains(r#""ph":"C","name":"bullets""#));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! # What is written
//!
//! | In the program | In the file |
//! |---|---|
//! | A span | A slice for each time that it is entered, with the fields that it has at the exit |
//! | An event | An instant, named by its message |
//! | A number in a field `counter.NAME` | A point on the counter track NAME, at the span's start or the event's time. NaN and infinities are left out |
//! | An event with only counters | Only the counters |
//! | An event whose only field is `tracy.frame_mark` | Nothing |
//! | A thread | A track with the thread's name, or one such as `thread 3` |
//!
//! Span ids mean nothing outside their subscriber, so a layer and its clones belong in one
//! subscriber at a time.

mod collector;
mod entry;
mod fields;
mod flight;
mod json;
mod packer;
mod span_map;
mod spans;
mod threads;
mod writer;

pub use flight::{Dump, FlightRecorder, FlightRecorderBuilder, MAX_TEXT_BYTES};
pub use writer::{FinishGuard, TraceWriter};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
