//! Where the game is at an instant inside a recorded frame.

/// How many of a frame's ticks are due, and the alpha to draw with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Sample {
    pub(crate) ticks: u32,
    pub(crate) alpha: f32,
}

/// The sample at `fraction`, from 0 to 1, of the way through a frame of so many ticks. Game time is
/// taken to pass evenly. `alphas` are those at the frame's start and end, if the steps are fixed.
///
/// ```text
/// fixed steps      │0.6      │1        │2   2.3│   progress, in ticks
///                  ▲ start   ▲ a tick  ▲ a tick ▲ end, alpha 0.3
/// ```
pub(crate) fn sample(ticks: u32, alphas: Option<(f32, f32)>, fraction: f64) -> Sample {
    let count = f64::from(ticks);
    let (ticks, alpha) = if let Some((start_alpha, end_alpha)) = alphas {
        let (start, end) = (f64::from(start_alpha), count + f64::from(end_alpha));
        let progress = start + (end - start) * fraction;
        (progress.floor().min(count), progress.fract())
    } else {
        // Other steps leave no time over, so the tick under way is run early, and drawn in part.
        let progress = count * fraction;
        (progress.ceil(), 1.0 - (progress.ceil() - progress))
    };
    Sample { ticks: ticks as u32, alpha: alpha as f32 }
}
