//! What version 0.1.0 stored still reads the same. Each demo checks its own recording and script.

mod input;
mod serde;
