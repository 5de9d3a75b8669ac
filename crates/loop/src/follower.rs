//! Keeping a loop in step with a clock that is not its own.
//!
//! A proportional-integral controller, critically damped. With `lag` low-pass filtered, and `T` the
//! response time:
//!
//! ```text
//! skew += lag / T² * dt
//! speed = 1 + skew + 2 * lag / T
//! ```

use std::time::Duration;

use evenstep_time::Speed;

use crate::{Command, Error, Loop, State};

/// Speeds are rounded to one part in this many.
const SPEED_STEPS: f64 = 1e6;
/// The filter on the lag is this many times as quick as the controller, so that it adds no swing.
const FILTER_RATIO: f64 = 8.0;

/// Keeps a loop in step with an outside clock, such as a server's or a sound card's, by nudging its
/// speed. No tick is skipped or repeated, and the outside clock may be coarse or noisy.
///
/// It owns the loop's [`speed`](Loop::speed). A lag too large to nudge away, as when joining a game,
/// is for [`Loop::seek`].
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_loop::{Follower, Loop, Timestamp};
/// let (mut game_loop, mut follower) = (Loop::builder().build()?, Follower::new());
/// game_loop.start()?;
/// for frame in 0..3000 {
///     let now = Duration::from_millis(frame * 10);
///     game_loop.begin_frame(Timestamp::exact(now));
///     while game_loop.next_tick(now).is_some() {}
///     game_loop.end_frame();
///     follower.follow(&mut game_loop, now.mul_f64(1.01)); // a clock that runs 1% fast
/// }
/// assert!(follower.lag().abs() < 0.001);
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    max_nudge: f64,
    response_seconds: f64,
    lag: f64,
    /// How much faster the outside clock runs than ours, as a fraction.
    skew: f64,
    /// The loop's elapsed time at the last call.
    elapsed: Option<Duration>,
}

impl Follower {
    /// A follower that changes the speed by at most 5%, with a response time of 2 s.
    pub fn new() -> Self {
        Self { max_nudge: 0.05, response_seconds: 2.0, lag: 0.0, skew: 0.0, elapsed: None }
    }

    /// Sets the most that the speed may differ from 1. It must exceed the difference between the
    /// clocks' rates.
    ///
    /// # Errors
    /// Unless it is above 0 and at most 0.5.
    pub fn with_max_nudge(self, max_nudge: f64) -> Result<Self, Error> {
        if !(max_nudge > 0.0 && max_nudge <= 0.5) {
            return Err(Error::invalid("max nudge", max_nudge, "above 0 and at most 0.5"));
        }
        Ok(Self { max_nudge, ..self })
    }

    /// Sets about how long a small lag takes to be made up. A longer time passes on less of the
    /// outside clock's noise. Call [`follow`](Self::follow) at least four times within it.
    ///
    /// # Errors
    /// Unless it is from 10 ms to an hour.
    pub fn with_response_time(self, time: Duration) -> Result<Self, Error> {
        if !(0.01..=3600.0).contains(&time.as_secs_f64()) {
            return Err(Error::invalid("response time", time, "from 10 ms to 1 hour"));
        }
        Ok(Self { response_seconds: time.as_secs_f64(), ..self })
    }

    /// Sets the loop's speed, given what its [`game_time`](Loop::game_time) should have been at the
    /// latest frame. A loop that is not running is left alone.
    pub fn follow(&mut self, game_loop: &mut Loop, outside: Duration) {
        let elapsed = game_loop.ledger().elapsed;
        let dt = self.elapsed.replace(elapsed).map(|last| elapsed.saturating_sub(last));
        if game_loop.state() != State::Running {
            return;
        }
        let response = self.response_seconds;
        let lag = outside.as_secs_f64() - game_loop.unaligned_game_time().as_secs_f64();
        let dt = dt.map_or(0.0, |dt| dt.as_secs_f64().min(response / 4.0));
        self.lag += (lag - self.lag) * (dt * FILTER_RATIO / response).min(1.0);

        let nudge = self.skew + 2.0 * self.lag / response;
        // A lag that is being made up at the limit says nothing about the clocks' rates.
        if nudge.abs() < self.max_nudge {
            self.skew += self.lag / (response * response) * dt;
        }
        let speed = 1.0 + nudge.clamp(-self.max_nudge, self.max_nudge);
        let speed = Speed::new((speed * SPEED_STEPS).round() as u64, SPEED_STEPS as u64);
        // It is from 0.5 to 1.5, and a speed is never refused.
        let _ = game_loop.apply(Command::SetSpeed(speed.unwrap_or_default()));
    }

    /// How many seconds the loop is behind the outside clock, with the noise filtered out. It is
    /// negative if the loop is ahead.
    pub fn lag(&self) -> f64 {
        self.lag
    }

    /// Forgets the lag, as after a [`seek`](Loop::seek). What it has learned of the clocks' rates stays.
    pub fn reset(&mut self) {
        self.lag = 0.0;
    }
}

impl Default for Follower {
    fn default() -> Self {
        Self::new()
    }
}
