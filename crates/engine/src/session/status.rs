//! How a run stands, in the same terms whether it is live or replayed.

use evenstep_loop::{Ledger, Loop, PauseReason};
use evenstep_time::{Moment, Rate, Speed};

/// The loop's settings and state, as far as a game can see them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Settings {
    /// After a stop, whether the loop was paused just before.
    pub(crate) paused: bool,
    pub(crate) speed: Speed,
    pub(crate) tick_rate: Option<Rate>,
    pub(crate) frame_cap: Option<Rate>,
}

/// All that drawing and the report need to know of the loop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Status {
    pub(crate) ticks: u64,
    pub(crate) alpha: f32,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Settings,
}

impl Settings {
    pub(crate) fn of(game_loop: &Loop) -> Self {
        // A stopped loop still holds the reasons that it was paused for.
        let reasons = [PauseReason::User, PauseReason::Hidden, PauseReason::Unfocused];
        Self {
            paused: reasons.into_iter().any(|reason| game_loop.is_paused_for(reason)),
            speed: game_loop.speed(),
            tick_rate: game_loop.tick_rate(),
            frame_cap: game_loop.frame_cap(),
        }
    }
}

impl Status {
    pub(crate) fn start(settings: Settings) -> Self {
        Self { ticks: 0, alpha: 0.0, ledger: Ledger::default(), settings }
    }

    pub(crate) fn follow(&mut self, game_loop: &Loop) {
        *self = Self {
            ticks: game_loop.ticks(),
            alpha: game_loop.moment().alpha(),
            ledger: game_loop.ledger(),
            settings: Settings::of(game_loop),
        };
    }

    pub(crate) fn moment(&self) -> Moment {
        match self.ticks.checked_sub(1) {
            Some(last) => Moment::new(last, self.alpha),
            None => Moment::START.with_alpha(self.alpha),
        }
    }
}
