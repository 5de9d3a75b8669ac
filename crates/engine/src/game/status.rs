//! The loop's state as a game sees it, which is the same in a live run and in its replay.

use evenstep_loop::{Ledger, Loop, PauseReason};
use evenstep_time::{Rate, Speed};

/// The settings of the loop that a game can read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct LoopSettings {
    /// After a stop, whether the loop was paused just before.
    pub(crate) paused: bool,
    pub(crate) speed: Speed,
    pub(crate) tick_rate: Option<Rate>,
    pub(crate) frame_cap: Option<Rate>,
}

/// What drawing and the report need from the loop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Status {
    pub(crate) alpha: f32,
    pub(crate) ledger: Ledger,
    pub(crate) settings: LoopSettings,
}

impl LoopSettings {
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
    /// The status before the first frame.
    pub(crate) fn initial(settings: LoopSettings) -> Self {
        Self { alpha: 0.0, ledger: Ledger::default(), settings }
    }

    pub(crate) fn of(game_loop: &Loop) -> Self {
        Self {
            alpha: game_loop.moment().alpha(),
            ledger: game_loop.ledger(),
            settings: LoopSettings::of(game_loop),
        }
    }
}
