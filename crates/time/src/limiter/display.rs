//! What a limiter is told of a display, and what it can then say.

use std::time::Duration;

use super::Limiter;
use crate::{Beat, DisplayStats, Pacing, Rate, Timestamp};

/// Locking to a display. All times are on the clock that the limiter waits on.
impl Limiter {
    /// Takes the time of one of the display's refreshes.
    ///
    /// Once these make a steady [`Beat`], and the limit is within 1% of its rate, or of a half, a
    /// third and so on to a twelfth, each frame is aimed at a refresh, and takes that as its
    /// timestamp. It begins a whole frame earlier, or as late as its work allows if you call
    /// [`finish_picture`](Self::finish_picture). If the beat is lost, or nothing is reported for a
    /// second, the timer takes over again.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use evenstep_time::{Clock, Limiter, ManualClock, Pacing, Rate};
    /// let (clock, display) = (ManualClock::new(), Rate::new(60_000, 1001)?);
    /// let mut limiter = Limiter::new(Rate::HZ_60);
    /// for _ in 0..600 {
    ///     limiter.observe_refresh(display.time_of(display.count_in(clock.now())));
    ///     limiter.wait(&clock);
    ///     clock.advance(Duration::from_millis(2)); // read input, tick, draw and present
    ///     limiter.finish_picture(clock.now());
    /// }
    /// let stats = limiter.display_stats().unwrap();
    /// assert_eq!((limiter.pacing(), stats.missed_refreshes), (Pacing::Display, 0));
    /// assert!(stats.last_latency < Duration::from_millis(4));
    /// # Ok::<(), evenstep_time::Error>(())
    /// ```
    pub fn observe_refresh(&mut self, time: Duration) {
        self.lock.beat.observe(time);
    }

    /// Takes the time at which the picture of the frame with this timestamp was `shown`, in place of
    /// [`observe_refresh`](Self::observe_refresh). From these it also learns how early a compositor
    /// needs its pictures. Returns how many refreshes were missed before this one.
    pub fn observe_presentation(&mut self, frame: Timestamp, shown: Duration) -> u64 {
        self.lock.observe_presentation(frame.time(), shown)
    }

    /// Notes that the frame's picture has been handed to the display. Leave it out for a frame that
    /// draws nothing.
    ///
    /// Returns how many refreshes were missed before the first one after `now`. If presentations are
    /// observed, they say that instead, and this returns 0.
    pub fn finish_picture(&mut self, now: Duration) -> u64 {
        self.lock.finish_picture(now)
    }

    /// Notes that no picture is due for a while, as in a hidden window, so that the refreshes before
    /// the next one do not count as missed.
    pub fn skip_pictures(&mut self) {
        self.lock.skip_pictures();
    }

    /// See [`Beat::set_nominal_rate`].
    pub fn set_nominal_rate(&mut self, rate: impl Into<Option<Rate>>) {
        self.lock.beat.set_nominal_rate(rate);
    }

    /// What paces the next frame.
    pub fn pacing(&self) -> Pacing {
        if self.plan().is_some() { Pacing::Display } else { Pacing::Timer }
    }

    /// The display's beat.
    pub fn beat(&self) -> &Beat {
        &self.lock.beat
    }

    /// Missed refreshes and latency. `None` until a locked frame has been shown.
    pub fn display_stats(&self) -> Option<DisplayStats> {
        Some(self.lock.stats).filter(|stats| stats.pictures > 0)
    }
}
