//! Noticing a run that nobody watches and that will never get further.

use std::time::Duration;

use crate::session::Session;

/// A run that has been halted for this long counts as stuck. It does not count so at once, because
/// an update can end a pause, as after a countdown.
const STUCK_AFTER: Duration = Duration::from_secs(5);
/// So does one that has played this many ticks, 4.6 hours at 60 Hz, without reaching a new one.
const MAX_REPEATED_TICKS: u64 = 1_000_000;

#[derive(Default)]
pub(crate) struct Watchdog {
    /// When a tick last ran, or game time last passed.
    last_progress: Duration,
    ticks_played: u64,
    /// The furthest tick, and how many had been played when it was reached.
    furthest: (u64, u64),
}

impl Watchdog {
    /// Takes the state after a frame at `now`.
    pub(crate) fn observe(&mut self, session: &Session, now: Duration) {
        let played = session.ticks_played();
        if !session.transport.is_halted() || played > self.ticks_played {
            self.last_progress = now;
        }
        self.ticks_played = played;
        if session.furthest_tick() > self.furthest.0 {
            self.furthest = (session.furthest_tick(), played);
        }
    }

    /// Gives the run the whole time again.
    pub(crate) fn reset(&mut self, now: Duration) {
        self.last_progress = now;
        self.furthest.1 = self.ticks_played;
    }

    /// Why frames would go on for ever with no new tick, if they would.
    pub(crate) fn verdict(&self, session: &Session, now: Duration) -> Option<&'static str> {
        if session.script().is_some_and(|script| script.due_time().is_some()) {
            None
        } else if now.saturating_sub(self.last_progress) >= STUCK_AFTER {
            Some("it is paused or at speed 0, with nothing left to resume it")
        } else {
            let is_circling = self.ticks_played - self.furthest.1 >= MAX_REPEATED_TICKS;
            (is_circling && session.is_live()).then_some("it keeps rewinding, and gets no further")
        }
    }
}
