//! The controls and overlays, through their public API.

mod controls;
mod focus;
mod overlays;
mod scale;
mod timeline;
mod touch_controls;
mod typewriter;
