//! Paths, in two passes that all the threads share.
//!
//! 1. [`scan`] flattens, dashes and strokes each path, once, and sorts its edges into bands.
//! 2. In each band, [`coverage`] adds up the edges' areas, and [`paint`] blends through them.

mod columns;
mod coverage;
mod edge;
mod paint;
mod scan;
mod strip_edge;
mod union;

pub(super) use coverage::Coverage;
#[cfg(feature = "text")]
pub(super) use paint::write_mask;
pub(super) use paint::{draw, lerp_through};
#[cfg(feature = "text")]
pub(super) use scan::Batch;
pub(crate) use scan::ScannedPaths;
pub(super) use scan::{BandShape, ScanBuffers};
