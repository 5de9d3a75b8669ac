//! Where the game is at an instant inside a recorded frame.

use crate::format::recording::RecordedFrame;

/// How many of a frame's ticks are due, and the alpha to draw with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Sample {
    pub(super) ticks: u32,
    pub(super) alpha: f32,
}

/// The sample at `fraction`, from 0 to 1, of the way through `frame`. Game time is taken to pass
/// evenly, from `start_alpha` to the frame's own alpha.
///
/// ```text
/// fixed steps      │0.6      │1        │2   2.3│   progress, in ticks
///                  ▲ start   ▲ a tick  ▲ a tick ▲ end, alpha 0.3
/// ```
pub(super) fn sample(frame: &RecordedFrame, start_alpha: f32, fraction: f64) -> Sample {
    let count = f64::from(frame.ticks);
    let (ticks, alpha) = if frame.status.settings.tick_rate.is_some() {
        let (start, end) = (f64::from(start_alpha), count + f64::from(frame.status.alpha));
        let progress = start + (end - start) * fraction;
        (progress.floor().min(count), progress.fract())
    } else {
        // Other steps leave no time over, so the tick under way is run early, and drawn in part.
        let progress = count * fraction;
        (progress.ceil(), 1.0 - (progress.ceil() - progress))
    };
    Sample { ticks: ticks as u32, alpha: alpha as f32 }
}
