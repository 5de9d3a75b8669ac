//! Where the game is on its timeline.

use std::time::Duration;

use evenstep_loop::Step;
use evenstep_time::Moment;

/// The ticks that the game has run, and the point between the last two that is drawn. It follows
/// from the ticks alone, whereas the ledger accounts for real time.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Position {
    ticks: u64,
    /// The game time at the end of the last tick, and that tick's length.
    tick_end: Duration,
    tick_length: Duration,
    alpha: f32,
    time: Duration,
}

impl Position {
    /// Counts a tick.
    pub(crate) fn advance(&mut self, step: Step) {
        self.ticks += 1;
        self.tick_end = self.tick_end.saturating_add(step.span());
        self.tick_length = step.duration();
    }

    /// Sets how far into the last tick the drawing is: `time = tick_end - (1 - alpha) * tick_length`.
    pub(crate) fn set_alpha(&mut self, alpha: f32) {
        let behind = self.tick_length.mul_f32((1.0 - alpha).max(0.0));
        self.alpha = alpha;
        // A lower tick rate makes the same pending time a smaller alpha. Time then waits for it.
        self.time = self.time.max(self.tick_end.saturating_sub(behind));
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The game time that is drawn. Neither a tick nor a new alpha ever lowers it.
    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    pub(crate) fn moment(&self) -> Moment {
        match self.ticks.checked_sub(1) {
            Some(last) => Moment::new(last, self.alpha),
            None => Moment::START.with_alpha(self.alpha),
        }
    }
}
