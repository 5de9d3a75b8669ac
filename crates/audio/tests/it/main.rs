//! Tests of the public API, on simulated clocks.

mod files;
mod mixer;
mod rig;
mod timeline;
mod voices;
