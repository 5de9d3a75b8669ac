//! No window, on a simulated clock: headless runs, exports and tests.

use std::time::Duration;
use std::vec;

use evenstep_time::{Clock, Limiter, ManualClock, Rate, Timestamp};

use super::Driver;
use super::watchdog::Watchdog;

/// What decides the length of each frame.
pub(crate) enum Schedule {
    /// The session's pace. With no frame cap, it is this rate.
    Session(Rate),
    /// This rate, whatever the game asks for.
    Constant(Rate),
    /// These lengths, which stand for readings of a real clock. The run ends with them.
    Listed { lengths: vec::IntoIter<Duration>, budget: Option<Duration> },
}

/// Gives a session frames on a simulated clock.
pub(crate) struct SimulatedHost {
    clock: ManualClock,
    schedule: Schedule,
    limiter: Limiter,
    watchdog: Watchdog,
}

impl SimulatedHost {
    /// Starts the session's clock. `clock` is the driver's.
    pub(crate) fn new(clock: ManualClock, schedule: Schedule, driver: &mut Driver) -> Self {
        let mut limiter = Limiter::new(None).with_eco(true);
        limiter.restart(Duration::ZERO);
        let host = Self { clock, schedule, limiter, watchdog: Watchdog::default() };
        driver.frame(host.timestamp());
        host
    }

    pub(crate) fn clock(&self) -> &ManualClock {
        &self.clock
    }

    /// Moves the clock to the next frame, and runs it. Returns false if the run ended first.
    pub(crate) fn frame(&mut self, driver: &mut Driver) -> bool {
        let rate = match (&mut self.schedule, driver.session.pace().length) {
            (Schedule::Listed { lengths, .. }, _) => {
                let length = lengths.next().unwrap_or_default();
                let is_last = lengths.len() == 0;
                let has_run = self.frame_of(driver, length);
                if is_last {
                    driver.session.stop();
                }
                return has_run;
            }
            (_, Some(length)) => {
                let deadline = self.clock.now() + length;
                driver.begin_wait(Some(deadline), None);
                self.clock.set(deadline);
                self.limiter.restart(deadline);
                return self.run_frame(driver, self.timestamp());
            }
            (Schedule::Session(rate), None) => {
                driver.session.status().settings.frame_cap.unwrap_or(*rate)
            }
            (Schedule::Constant(rate), None) => *rate,
        };
        self.limiter.set_rate(rate);
        driver.begin_wait(self.limiter.deadline(), None);
        let wake = self.limiter.wait(&self.clock);
        self.run_frame(driver, wake.timestamp())
    }

    /// As [`frame`](Self::frame), for a frame of just this length. That counts as a wait up to the
    /// budget, and the rest as `outside`.
    pub(crate) fn frame_of(&mut self, driver: &mut Driver, length: Duration) -> bool {
        let budget = match self.schedule {
            Schedule::Listed { budget, .. } => budget,
            _ => None,
        };
        driver.begin_wait(None, budget);
        let tracer = &mut driver.session.meter.tracer;
        let wait = tracer.profiler().budget().map_or(length, |budget| budget.min(length));
        self.clock.advance(wait);
        tracer.end_phase(self.clock.now());
        self.clock.advance(length - wait);
        self.limiter.restart(self.clock.now());
        self.run_frame(driver, self.timestamp())
    }

    /// Listed lengths have a real clock's noise. All others are exact.
    fn timestamp(&self) -> Timestamp {
        let now = self.clock.now();
        if self.is_listed() { now.into() } else { Timestamp::exact(now) }
    }

    fn run_frame(&mut self, driver: &mut Driver, at: Timestamp) -> bool {
        driver.session.transport.apply_commands();
        if driver.session.is_over() {
            return false;
        }
        driver.frame(at);
        self.watchdog.observe(&driver.session, at.time());
        true
    }

    fn is_listed(&self) -> bool {
        matches!(self.schedule, Schedule::Listed { .. })
    }

    /// Why frames would go on for ever with no new tick, if they would.
    pub(crate) fn why_stuck(&self, driver: &Driver) -> Option<&'static str> {
        self.watchdog.verdict(&driver.session, self.clock.now()).filter(|_| !self.is_listed())
    }

    /// Gives the run the whole time again before it counts as stuck.
    pub(crate) fn reset_stuck_timer(&mut self) {
        self.watchdog.reset(self.clock.now());
    }
}
