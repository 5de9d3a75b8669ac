//! Where a run starts: `--from`, `--take-over` and `--paused`.

use evenstep_time::Rate;

use super::Options;
use crate::host::{Driver, run_up};

/// What happens before the first frame.
#[derive(Clone, Copy)]
pub(super) struct Start {
    from: Option<u64>,
    take_over: Option<u64>,
    is_paused: bool,
    rate: Rate,
}

impl Start {
    /// `rate` is that of the frames that a script's run-up simulates.
    pub(super) fn new(options: &Options, rate: Rate) -> Self {
        // An export is of the whole run, unless it says where to start.
        let take_over =
            options.take_over.filter(|_| options.export.is_none() || options.from.is_some());
        Self { from: options.from, take_over, is_paused: options.paused, rate }
    }

    /// This calls into the game, so it can panic.
    pub(super) fn apply(self, driver: &mut Driver) {
        let replayed = self.take_over.filter(|&tick| self.from.is_none_or(|from| tick < from));
        for tick in replayed.into_iter().chain(self.from) {
            run_up::run(driver, tick, self.rate, self.from.is_none());
        }
        if self.is_paused {
            driver.session.pause();
        }
    }
}
