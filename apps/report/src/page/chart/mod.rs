//! The charts. None of them averages frames, so a single long one always shows.

mod axis;
mod close_up;
mod columns;
mod histogram;
mod over_time;
mod percentiles;
mod plot;

pub(super) use close_up::close_up;
pub(super) use histogram::histogram;
pub(super) use over_time::{frame_times, hitch_times, phases};
pub(super) use percentiles::{Width, percentiles};

use crate::series::Frame;
use crate::text::{ms, run_time};

/// A frame's tooltip.
fn describe(frame: &Frame) -> String {
    let title = format!("Frame {} at {}: {}", frame.number, run_time(frame.start_s), ms(frame.ms));
    let phases =
        frame.named_phases().into_iter().map(|(name, time)| format!("\n{name} {}", ms(time)));
    title + &String::from_iter(phases)
}
