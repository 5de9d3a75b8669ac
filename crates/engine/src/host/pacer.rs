//! The wait between frames, for every host that runs in real time.

use std::time::Duration;

use evenstep_time::{Limiter, Rate, Timestamp};

use super::Driver;
use crate::session::Pace;

/// A limiter that follows the session's pace.
pub(crate) struct Pacer {
    pub(super) limiter: Limiter,
    /// The rate of a display that frames cannot outrun. Any higher cap then locks to its beat too.
    pub(super) ceiling: Option<Rate>,
}

impl Pacer {
    pub(crate) fn new() -> Self {
        Self { limiter: Limiter::new(None), ceiling: None }
    }

    /// Takes up the pace that a frame has left, and returns when the next is due.
    pub(crate) fn schedule(&mut self, driver: &Driver) -> Option<Duration> {
        self.set_pace(driver.session.pace());
        self.limiter.deadline()
    }

    /// Applies the commands that handles have sent, and takes up any change of pace between frames.
    /// Returns whether there were commands.
    pub(super) fn reschedule(&mut self, driver: &mut Driver) -> bool {
        let had_commands = driver.session.transport.apply_commands();
        let old_rate = self.limiter.rate();
        self.set_pace(driver.session.pace());
        if self.limiter.rate() != old_rate {
            // The deadline has moved, so the frame cannot be judged against the old or the new.
            driver.session.meter.tracer.abandon_frame();
        }
        had_commands
    }

    fn set_pace(&mut self, Pace { length, rate, eco }: Pace) {
        let rate = rate.into_iter().chain(self.ceiling).min();
        self.limiter.set_rate(length.map_or(rate, |length| Rate::from_period(length).ok()));
        self.limiter.set_eco(eco);
    }

    /// Blocks until the next frame is due. `sleep` does the long part of the wait, and may return
    /// early. The result is `None` if a command came first: ask again, unless the run is over.
    pub(crate) fn wait(
        &mut self,
        driver: &mut Driver,
        sleep: impl Fn(Duration),
    ) -> Option<Timestamp> {
        if self.reschedule(driver) {
            return None;
        }
        let transport = &mut driver.session.transport;
        let wake = self.limiter.wait_or(&*driver.clock, |timeout| {
            sleep(timeout);
            transport.apply_commands()
        });
        if wake.is_none() {
            self.reschedule(driver);
        }
        wake.map(Timestamp::from)
    }
}
