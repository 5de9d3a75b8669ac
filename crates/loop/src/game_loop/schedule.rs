//! When ticks fall due, for hosts that wake for them and not for a display.

use std::mem;
use std::time::Duration;

use evenstep_time::{Rate, Speed, Timestamp};

use super::{FrameStage, Loop};
use crate::State;
use crate::nanos::to_nanos;

/// Ticks on time, in a host that does its own waiting, such as an async task.
impl Loop {
    /// The timestamp at which a frame would run the next tick, at the present speed. Sleep until
    /// then, and call [`poll_tick`](Self::poll_tick). Ask again after a command.
    ///
    /// It is `None` if no tick will come until a command does: the loop is not running, or its speed
    /// is 0. It is in the past if a frame is needed now, as after a start or a resume. It is always
    /// well within the clamp of the last frame, so that slow motion loses no time. Steps that are
    /// not fixed are due at the frame cap, or at 60 Hz. A new speed counts from the last frame,
    /// unless the old one was 0.
    pub fn next_tick_due(&self) -> Option<Duration> {
        let latest = self.run.time_filter.latest();
        let is_running = self.state() == State::Running;
        if self.run.single_steps > 0 || (is_running && (latest.is_none() || self.run.gap_is_paused))
        {
            return Some(latest.unwrap_or_default());
        }
        let speed = self.scaled_speed();
        let latest = latest.filter(|_| is_running && speed != Speed::ZERO)?;
        if self.run.gap_is_frozen {
            return Some(latest);
        }
        let wait = match self.stepper.time_to_step(1) {
            Some(game_time) => self.run.time_filter.real_time_for(game_time, speed),
            None => self.frame_cap().unwrap_or(Rate::HZ_60).period(),
        };
        Some(latest.saturating_add(wait.min(self.longest_wait())))
    }

    /// The timestamp for [`begin_frame`](Self::begin_frame), if a tick is due at `now`. Call it as
    /// often as you like, such as for each packet. Commands from handles apply first.
    ///
    /// ```
    /// # use evenstep_loop::{Clock, Loop, ManualClock};
    /// let clock = ManualClock::new();
    /// let mut game_loop = Loop::builder().tick_rate(64).speed(2).build()?;
    /// game_loop.start()?;
    /// while game_loop.ticks() < 128 {
    ///     clock.set(game_loop.next_tick_due().unwrap()); // or wait for that, or for a packet
    ///     if let Some(timestamp) = game_loop.poll_tick(clock.now()) {
    ///         game_loop.begin_frame(timestamp);
    ///         while let Some(step) = game_loop.next_tick(clock.now()) {}
    ///         game_loop.end_frame();
    ///     }
    /// }
    /// assert_eq!(clock.now().as_secs_f64(), 1.0);
    /// # Ok::<(), evenstep_loop::Error>(())
    /// ```
    pub fn poll_tick(&mut self, now: Duration) -> Option<Timestamp> {
        self.apply_commands();
        self.endpoint.flush();
        self.skip_frozen_gap(now);
        self.next_tick_due().filter(|&due| due <= now)?;
        self.run.is_tick_polled = true;
        Some(Timestamp::exact(now))
    }

    /// No frames run at speed 0, so the next would take all that time at the new speed.
    fn skip_frozen_gap(&mut self, now: Duration) {
        let is_thawed = self.state() == State::Running && self.scaled_speed() != Speed::ZERO;
        let run = &mut self.run;
        let is_between_frames = run.stage == FrameStage::BetweenFrames;
        if !is_thawed || !is_between_frames || !mem::take(&mut run.gap_is_frozen) {
            return;
        }
        if run.time_filter.latest().is_some() && !run.gap_is_paused {
            let gap = run.time_filter.measure(now, false).map_or(Duration::ZERO, |gap| gap.length);
            run.ledger.elapsed += gap;
            run.ledger.gained_ns -= to_nanos(gap);
        }
    }

    /// It leaves room for waking late.
    fn longest_wait(&self) -> Duration {
        self.clamp * 3 / 4
    }

    /// Whether this is a runner whose frames begin as ticks fall due.
    pub(super) fn is_paced_by_ticks(&self) -> bool {
        self.settings.always_paced && self.frame_cap().is_none()
    }

    /// Has a runner's next frame begin as a tick falls due, whatever the speed and the time dropped.
    pub(super) fn pace_by_ticks(&mut self) {
        if self.settings.always_paced {
            self.limiter.set_deadline(self.next_frame_due());
        }
    }

    /// Frames stay near the tick rate: fast-forward runs several ticks in each, and slow motion has
    /// several to a tick.
    fn next_frame_due(&self) -> Option<Duration> {
        let (speed, step) = (self.scaled_speed(), self.stepper.rate()?.period());
        let is_free = self.frame_cap().is_some() || self.run.gap_is_paused || speed == Speed::ZERO;
        if is_free || self.state() != State::Running || self.run.stage != FrameStage::BetweenFrames
        {
            return None;
        }
        let ticks = speed.as_f64().round().max(1.0) as u64;
        let wait = self.run.time_filter.real_time_for(self.stepper.time_to_step(ticks)?, speed);
        let frames = wait.div_duration_f64(step).round().max(1.0);
        let wait = if frames > 1.0 { wait.div_f64(frames) } else { wait };
        Some(self.run.time_filter.latest()?.saturating_add(wait.min(self.longest_wait())))
    }
}
