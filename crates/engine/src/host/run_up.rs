//! The first ticks of a run, at once and unseen.

use std::time::Duration;

use evenstep_time::{Limiter, ManualClock, Rate, Timestamp};

use super::Driver;
use super::watchdog::Watchdog;
use crate::game::Error;
use crate::session::RunUp;

/// Runs the ticks before `goal`. A live run gets the frames that a headless run at `rate` would. Its
/// limits count them only if `is_counted`.
pub(crate) fn run(driver: &mut Driver, goal: RunUp, rate: Rate, is_counted: bool) {
    let outcome = driver.session.begin_run_up(goal, is_counted).and_then(|()| {
        if let (RunUp::Tick { tick, .. }, true) = (goal, driver.session.is_live()) {
            return simulate(driver, tick, rate);
        }
        driver.finish_seek();
        Ok(())
    });
    driver.session.end_run_up();
    outcome.unwrap_or_else(|error| driver.session.fail(error));
}

fn simulate(driver: &mut Driver, tick: u64, rate: Rate) -> Result<(), Error> {
    let (clock, mut watchdog) = (ManualClock::new(), Watchdog::default());
    let mut limiter = Limiter::new(None).with_eco(true);
    limiter.restart(Duration::ZERO);
    let mut at = Timestamp::exact(Duration::ZERO);
    while driver.session.ticks() < tick && !driver.session.is_over() {
        driver.frame_without_clock(at);
        watchdog.observe(&driver.session, at.time());
        if let Some(cause) = watchdog.verdict(&driver.session, at.time()) {
            let reached = driver.session.ticks();
            let message = format!("the run does not reach tick {tick}: after {reached}, {cause}");
            return Err(Error::setting(message));
        }
        limiter.set_rate(driver.session.status().settings.frame_cap.unwrap_or(rate));
        at = limiter.wait(&clock).timestamp();
    }
    match driver.session.ticks() {
        reached if reached < tick => Err(Error::setting(format!(
            "the run does not reach tick {tick}: it ends after {reached}"
        ))),
        _ => Ok(()),
    }
}
