//! The result of a frame.

use std::time::Duration;

use evenstep_time::{Moment, Speed};

use crate::State;

/// The result of a frame. It is plain data: to make one, change the fields of the default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The frame's number, from 0.
    pub number: u64,
    /// The real time since the frame before, neither clamped nor smoothed. Statistics take this.
    pub length: Duration,
    /// The real time, clamped and smoothed. It runs on during a pause, so menus animate by it.
    pub real_duration: Duration,
    /// The game time that passed: `real_duration` at the loop's speed and time scale, minus any
    /// dropped steps. Zero while paused.
    pub duration: Duration,
    /// How many ticks ran.
    pub steps: u64,
    /// The time that was dropped.
    pub dropped: Duration,
    /// The point in game time to draw.
    pub moment: Moment,
    /// The loop's state.
    pub state: State,
    /// The loop's speed.
    pub speed: Speed,
}

impl Frame {
    /// The game time that passed, in seconds.
    pub const fn dt(&self) -> f32 {
        self.duration.as_secs_f32()
    }

    /// The real time, clamped and smoothed, in seconds.
    pub const fn real_dt(&self) -> f32 {
        self.real_duration.as_secs_f32()
    }

    /// How far to blend from the state before the last tick to the state after it.
    pub const fn alpha(&self) -> f32 {
        self.moment.alpha()
    }
}
