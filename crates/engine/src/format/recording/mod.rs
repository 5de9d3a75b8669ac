//! Recordings: a timeline as bytes. `docs/formats.md` describes them.

mod block;
mod encoder;
mod overview;
mod reader;
mod records;
#[cfg(test)]
mod tests;

pub(crate) use block::BlockWriter;
pub(crate) use encoder::{Encoder, append};
pub(crate) use overview::Overview;
pub(crate) use reader::{Reader, RecordedFrame};
pub(crate) use records::{InputTrack, SettingsRecord, add_delta, delta};
