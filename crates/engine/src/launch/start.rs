//! Where a run starts: `--from`, `--from-frame`, `--take-over` and `--paused`.

use evenstep_time::Rate;

use super::Options;
use crate::game::Error;
use crate::host::{Driver, run_up};
use crate::session::RunUp;

pub(super) type Hook = Box<dyn FnOnce() -> Result<(), Error>>;

/// What happens before the first frame.
pub(super) struct Start {
    from: Option<u64>,
    from_frame: Option<u64>,
    take_over: Option<u64>,
    is_paused: bool,
    rate: Rate,
    after_run_up: Option<Hook>,
}

impl Start {
    /// `rate` is that of the frames that a script's run-up simulates.
    pub(super) fn new(options: &Options, rate: Rate, after_run_up: Option<Hook>) -> Self {
        // An export is of the whole run, unless it says where to start.
        let is_whole = options.export.is_some() && options.from.is_none() && !options.paused;
        let take_over = options.take_over.filter(|_| !is_whole);
        Self {
            from: options.from,
            from_frame: options.from_frame,
            take_over,
            is_paused: options.paused,
            rate,
            after_run_up,
        }
    }

    /// This calls into the game, so it can panic.
    pub(super) fn apply(self, driver: &mut Driver) {
        let is_counted = self.from.is_none();
        if self.take_over.is_some_and(|tick| self.from.is_none_or(|from| tick <= from)) {
            run_up::run(driver, RunUp::TakeOver, self.rate, is_counted);
        }
        if let Some(tick) = self.from {
            run_up::run(
                driver,
                RunUp::Tick { tick, is_exact: self.is_paused },
                self.rate,
                is_counted,
            );
        }
        if let Some(frame) = self.from_frame {
            run_up::run(driver, RunUp::Frame(frame), self.rate, false);
        }
        if let Some(Err(error)) = self.after_run_up.map(|hook| hook()) {
            driver.session.fail(error);
        }
        if self.is_paused {
            driver.session.pause();
        }
    }
}
