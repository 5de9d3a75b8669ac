//! Tests of the public API, in pixels at 60 Hz with y down.

mod assists;
mod bodies;
mod bounces;
mod characters;
mod checksums;
mod crowds;
mod drawing;
mod energy;
mod events;
mod freezing;
mod limits;
mod platforms;
mod queries;
mod random;
mod resting;
#[cfg(feature = "serde")]
mod saves;
mod seams;
mod snapshots;
mod support;
