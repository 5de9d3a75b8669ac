//! Running each tick in the frame that shows it.
//!
//! When frames and ticks keep step, every frame has the same alpha, and chance picks it. At 0 a
//! tick's result is first seen a frame after it ran; just under 1 it is seen at once. The motion is
//! the same. So game time is shifted, a little in each frame, until ticks end just after frames:
//!
//! ```text
//! frames      ▲           ▲           ▲
//! by chance  ┤├──────────┤├──────────┤├─   alpha 0.1
//! aligned    ─┤├──────────┤├──────────┤├   alpha 0.999
//! ```

use std::time::Duration;

use crate::nanos::{to_duration, to_nanos};

/// A frame keeps step if it is within this fraction of a whole number of ticks, or the reverse.
const STEP_TOLERANCE: f64 = 0.01;
/// Beyond this many ticks to a frame, or frames to a tick, there is little to gain.
const MAX_RATIO: f64 = 8.0;
/// The shift changes by at most this fraction of a frame, which cannot be seen.
const SLEW: f64 = 0.02;
/// Frames that keep step add one to the confidence, and others take this off. So alignment
/// outlasts a late frame and the short one that follows it.
const MISSTEP_PENALTY: u32 = 4;
const CONFIDENCE_TO_ALIGN: u32 = 8;
const MAX_CONFIDENCE: u32 = CONFIDENCE_TO_ALIGN + 2 * MISSTEP_PENALTY;
/// The weight of a frame in the mean drift.
const DRIFT_WEIGHT: f64 = 1.0 / 64.0;
/// Rates that differ by less than this are the same. 59.94 and 60 differ by twice as much.
const MAX_DRIFT: f64 = 0.0005;

/// How far game time may be shifted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alignment {
    Off,
    /// Only as far as the noise in timestamps, which would otherwise choose between 0 and 1.
    WithinNoise,
    /// From any phase.
    Full,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TickAligner {
    /// How far game time is ahead of the clock, in nanoseconds.
    shift: i128,
    /// The shorter of a frame and a tick, when they last kept step.
    unit: i128,
    confidence: u32,
    /// The mean fraction by which frames that keep step are too long.
    drift: f64,
    is_aligned: bool,
}

impl TickAligner {
    /// The time to give a stepper for a frame of `dt`, if it has `pending` nanoseconds and steps of
    /// `step`. `None` if that is not for the aligner to say.
    pub(crate) fn align(
        &mut self,
        alignment: Alignment,
        dt: Duration,
        pending: i128,
        step: Duration,
    ) -> Option<Duration> {
        if dt.is_zero() {
            return None;
        }
        let keeps_step = self.observe(dt, step);
        let was_aligned = std::mem::take(&mut self.is_aligned);
        let wanted = self.wanted_shift(alignment, pending + to_nanos(dt));
        if wanted.is_none() && self.shift == 0 {
            return None;
        }
        let error = wanted.unwrap_or(0) - self.shift;
        // A frame that is a little late would run two ticks, and the next one none.
        let is_near = error.abs() <= self.unit / 4 && to_nanos(dt) > self.unit / 2;
        let is_blip = was_aligned && !keeps_step && is_near;
        let slew = (to_nanos(dt) as f64 * SLEW) as i128;
        let change = if is_blip { error } else { error.clamp(-slew, slew) }.max(-to_nanos(dt));
        self.shift += change;
        self.is_aligned = wanted.is_some() && change == error;
        Some(to_duration(to_nanos(dt) + change))
    }

    pub(crate) fn shift_ns(&self) -> i128 {
        self.shift
    }

    /// Whether this frame keeps step.
    fn observe(&mut self, dt: Duration, step: Duration) -> bool {
        let ratio = dt.max(step).div_duration_f64(dt.min(step));
        let whole = ratio.round();
        let drift = ratio / whole - 1.0;
        let keeps_step = whole <= MAX_RATIO && drift.abs() <= STEP_TOLERANCE;
        if !keeps_step {
            self.confidence = self.confidence.saturating_sub(MISSTEP_PENALTY);
            return false;
        }
        self.unit = to_nanos(step) / if dt < step { whole as i128 } else { 1 };
        self.confidence = (self.confidence + 1).min(MAX_CONFIDENCE);
        if self.confidence == MAX_CONFIDENCE {
            self.drift += DRIFT_WEIGHT * (if dt < step { -drift } else { drift } - self.drift);
        }
        true
    }

    /// The shift that would leave a stepper with `pending` nanoseconds just short of a tick.
    fn wanted_shift(&self, alignment: Alignment, pending: i128) -> Option<i128> {
        let reach = match alignment {
            _ if self.confidence < CONFIDENCE_TO_ALIGN => return None,
            // Over half, so that a phase near the middle is not pulled both ways in turn.
            Alignment::Full => self.unit * 5 / 8,
            Alignment::WithinNoise if self.drift.abs() < MAX_DRIFT => self.unit / 16,
            Alignment::WithinNoise | Alignment::Off => return None,
        };
        let wrap = |time: i128| (time + self.unit / 2).rem_euclid(self.unit) - self.unit / 2;
        let guard = self.unit / 1024 + 1;
        let nearest = self.shift + wrap(-guard - pending);
        // Rates that differ a little use up the reach. The shift then moves on by a whole unit.
        [nearest, wrap(nearest)].into_iter().find(|shift| shift.abs() <= reach)
    }
}
