//! Where the game is on its timeline.

use std::mem;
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
    is_time_released: bool,
    direction: Direction,
}

/// How the game last moved.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Direction {
    #[default]
    Forward,
    /// It jumped back between ticks.
    Back,
    /// A tick sent it back. Its motion is then drawn in reverse, so that it is smooth at any frame
    /// rate if every tick does.
    Reverse,
}

impl Position {
    /// Counts a tick.
    pub(crate) fn advance(&mut self, step: Step) {
        self.ticks += 1;
        self.tick_end = self.tick_end.saturating_add(step.span());
        self.tick_length = step.duration();
        self.direction = Direction::Forward;
    }

    pub(crate) fn set_direction(&mut self, direction: Direction) {
        self.direction = direction;
    }

    /// Lets the next alpha lower the time.
    pub(crate) fn release_time(&mut self) {
        self.is_time_released = true;
    }

    /// Sets how far into the last tick the drawing is: `time = tick_end - (1 - alpha) * tick_length`.
    pub(crate) fn set_alpha(&mut self, mut alpha: f32) {
        if self.direction == Direction::Reverse {
            alpha = 1.0 - alpha;
            self.release_time();
        }
        let behind = self.tick_length.mul_f32((1.0 - alpha).max(0.0));
        self.alpha = alpha;
        // A lower tick rate makes the same pending time a smaller alpha. Time then waits for it.
        let least = if mem::take(&mut self.is_time_released) { Duration::ZERO } else { self.time };
        self.time = least.max(self.tick_end.saturating_sub(behind));
    }

    pub(crate) fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The game time at the end of the last tick.
    pub(crate) fn tick_end(&self) -> Duration {
        self.tick_end
    }

    pub(crate) fn is_rewinding(&self) -> bool {
        self.direction != Direction::Forward
    }

    /// The game time that is drawn. Only a rewind lowers it.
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
