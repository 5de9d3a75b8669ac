//! Tests of the public API, in pixels at 60 Hz with y down.

mod bounces;
mod characters;
mod resting;
mod seams;
mod support;
