//! The flight recorder.
//!
//! The program's threads fill the `ring`. A request that passes the `rate_limit` takes a `snapshot`
//! of it, which the `worker` thread writes into the `folder`, and `retention` then deletes from.

mod builder;
mod dump;
mod folder;
mod name;
mod pacer;
mod panic;
mod rate_limit;
mod recorder;
mod retention;
mod ring;
mod shared;
mod snapshot;
mod subscriber;
mod trigger;
mod worker;

pub use builder::FlightRecorderBuilder;
pub use dump::Dump;
pub use recorder::FlightRecorder;

/// A [`FlightRecorder`] keeps this many bytes of a field's text. Longer text is cut at a character
/// boundary, and ends in `…`.
pub const MAX_TEXT_BYTES: usize = 1024;
