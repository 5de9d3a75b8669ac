//! The time between frames.

use std::time::Duration;

use evenstep_time::{Clock, Limiter, ManualClock, Rate, Speed, Timestamp};

use super::{Session, Source};

/// How often a replay that is waiting looks for a stop.
const REPLAY_NAP: Duration = Duration::from_millis(20);

impl Session {
    fn limiter(&self) -> &Limiter {
        match &self.source {
            Source::Live(_) => self.core.steering.game_loop.limiter(),
            Source::Replay(replay) => &replay.limiter,
        }
    }

    /// Marks the end of a frame's work. Time past the next frame's deadline is then oversleep.
    pub(crate) fn begin_wait(&mut self) {
        self.begin_wait_until(self.limiter().deadline());
    }

    /// As [`begin_wait`](Self::begin_wait), for a host that paces frames itself. With no deadline,
    /// a late frame is blamed on `outside`.
    pub(crate) fn begin_wait_until(&mut self, deadline: Option<Duration>) {
        let period = self.core.status.settings.frame_cap.map(Rate::period);
        self.core.meter.profiler.set_budget(self.core.budget.or(period));
        self.core.meter.begin_wait(deadline);
    }

    /// Lets `length` pass on a simulated clock: as a wait up to the budget, and the rest outside.
    pub(crate) fn pass(&mut self, clock: &ManualClock, length: Duration) {
        self.begin_wait_until(None);
        let profiler = &mut self.core.meter.profiler;
        let waited = profiler.budget().map_or(length, |budget| budget.min(length));
        clock.advance(waited);
        profiler.end_phase(clock.now());
        clock.advance(length - waited);
    }

    /// Judges frames against this length and not the frame cap's, as when a display is slower than
    /// the cap.
    pub(crate) fn set_budget(&mut self, budget: Option<Duration>) {
        self.core.budget = budget;
    }

    /// When a host in an event loop should leave it and call [`wait`](Self::wait), on the
    /// session's clock. `None` means at once.
    pub(crate) fn handover(&self) -> Option<Duration> {
        self.limiter().handover()
    }

    /// Blocks until the next frame is due. `None` if a command came first: ask again, unless the
    /// run is over.
    pub(crate) fn wait(&mut self) -> Option<Timestamp> {
        let rate = self.limiter().rate();
        let (clock, game_loop) = (&*self.core.meter.clock, &mut self.core.steering.game_loop);
        let wake = match &mut self.source {
            Source::Live(_) => game_loop.wait(clock),
            Source::Replay(_) if game_loop.apply_commands() => None,
            Source::Replay(replay) => replay.limiter.wait_or(clock, |timeout| {
                clock.sleep(timeout.min(REPLAY_NAP));
                game_loop.apply_commands()
            }),
        };
        if self.limiter().rate() != rate {
            // A command has moved the deadline, so the frame cannot be judged against either.
            self.core.meter.profiler.abandon_frame();
        }
        wake.map(Timestamp::from)
    }

    /// For a host that is called at the display's rate: the timestamp, if a call at `now` should
    /// be a frame.
    #[cfg(target_family = "wasm")]
    pub(crate) fn poll(&mut self, now: Duration) -> Option<Timestamp> {
        self.apply_commands();
        let wake = match &mut self.source {
            Source::Live(_) => self.core.steering.game_loop.poll(now),
            Source::Replay(replay) => replay.limiter.poll(now),
        };
        wake.map(Timestamp::from)
    }

    /// Whether game time stands still. While it does and nothing is drawn, frames may come as
    /// seldom as the host likes; they are still needed for limits, scripts and the recording.
    pub(crate) fn is_still(&self) -> bool {
        let game_loop = &self.core.steering.game_loop;
        self.core.steering.is_paused() || game_loop.speed() == Speed::ZERO
    }

    /// The elapsed time at which the script's next timed line is due.
    pub(crate) fn next_script_time(&self) -> Option<Duration> {
        match &self.source {
            Source::Live(live) => live.script.due_time(),
            Source::Replay(_) => None,
        }
    }

    /// Whether the script has lines left.
    pub(crate) fn has_script_left(&self) -> bool {
        self.next_script_time().is_some()
            || matches!(&self.source, Source::Live(live) if live.script.due_tick().is_some())
    }

    /// In a replay, the length of the next frame.
    pub(crate) fn next_recorded_length(&self) -> Option<Duration> {
        match &self.source {
            Source::Live(_) => None,
            Source::Replay(replay) => replay.next_length(),
        }
    }
}
