//! The layers, through their public API.

mod allocations;
mod files;
mod format;
mod recording;
mod requests;
mod retention;
mod support;
mod writer;
