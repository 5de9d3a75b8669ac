//! Tests of the public API, in pixels at 60 Hz with y down.

mod bodies;
mod bounces;
mod characters;
mod crowds;
mod events;
mod limits;
mod queries;
mod resting;
#[cfg(feature = "serde")]
mod saves;
mod seams;
mod snapshots;
mod support;
