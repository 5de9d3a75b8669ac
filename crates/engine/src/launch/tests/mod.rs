//! Whole runs on a manual clock, through parts that the public API does not reach.

mod display;
mod flags;
mod hitches;
