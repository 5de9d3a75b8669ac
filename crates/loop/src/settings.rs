//! A loop's settings, once they are checked.

use std::time::Duration;

use evenstep_time::{Rate, Speed};

/// Every setting but the stepper.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopConfig {
    pub(crate) speed: Speed,
    pub(crate) time_scale: Speed,
    pub(crate) frame_cap: Option<Rate>,
    pub(crate) max_steps: Option<u32>,
    pub(crate) clamp: Option<Duration>,
    pub(crate) tick_budget: Option<Duration>,
    pub(crate) smoothing: bool,
    /// `None` leaves it to the kind of timestamps.
    pub(crate) align_ticks: Option<bool>,
    pub(crate) eco: bool,
    /// With no cap, pace frames at the tick rate. A runner has no display to slow it down.
    pub(crate) always_paced: bool,
}
