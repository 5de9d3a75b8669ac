//! The canvas, tested through its public API.

mod allocation;
mod circles;
mod extremes;
mod images;
mod invalid;
mod paints;
mod paths;
mod png_files;
mod shapes;
mod state;
mod support;
mod targets;
#[cfg(feature = "text")]
mod text;
