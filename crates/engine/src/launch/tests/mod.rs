//! Whole runs on a manual clock, through parts that the public API does not reach.

mod beat;
mod display;
mod fake_host;
mod flags;
mod hitches;
mod pads;
mod player;
mod timeline;
mod trail;
mod window;
