//! Recordings: a timeline as bytes. `docs/formats.md` describes them.

mod block;
mod encoder;
mod reader;
#[cfg(test)]
mod tests;
mod v1;

pub(crate) use block::BlockWriter;
pub(crate) use encoder::Encoder;
pub(crate) use reader::{Reader, RecordedFrame};
