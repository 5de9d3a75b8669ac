//! The waits between frames.

use std::time::Duration;

use evenstep_time::{Clock, Limiter, Rate, Timestamp, Wake};

use super::Loop;
use crate::State;

/// A browser's thread cannot block on a channel.
const CAN_BLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Pacing, by the frame cap. While paused with no cap, frames are paced at 60 Hz.
impl Loop {
    /// Blocks until the next frame is due, or a command comes from a handle.
    ///
    /// A command is applied and gives `None`: look at the state, and wait again. A paused loop
    /// never spins here.
    pub fn wait(&mut self, clock: &(impl Clock + ?Sized)) -> Option<Wake> {
        if self.apply_commands() {
            return None;
        }
        let takes_commands = self.state() != State::Idle;
        let blocks_on_channel = CAN_BLOCK && !clock.is_simulated() && takes_commands;
        let mut command = None;
        let wake = self.limiter.wait_or(clock, |timeout| {
            if blocks_on_channel {
                command = self.endpoint.receive(timeout);
            } else {
                clock.sleep(timeout);
                command = takes_commands.then(|| self.endpoint.inbox.try_recv().ok()).flatten();
            }
            command.is_some()
        });
        if let Some(command) = command {
            self.apply_from_handle(command);
        }
        wake
    }

    /// For a host that is called at the display's rate: whether this call should be a frame. See
    /// [`Limiter::poll`]. Commands from handles apply first. For calls at odd times, use
    /// [`poll_tick`](Self::poll_tick).
    pub fn poll(&mut self, now: Duration) -> Option<Wake> {
        self.apply_commands();
        self.limiter.poll(now)
    }

    /// The limiter, to read the next [`deadline`](Limiter::deadline) and the time of the
    /// [`handover`](Limiter::handover) from an event loop.
    pub fn limiter(&self) -> &Limiter {
        &self.limiter
    }

    pub(crate) fn set_always_paced(&mut self) {
        self.settings.always_paced = true;
        self.update_clamp_and_limiter();
    }
}

/// Following a display: [`wait`](Self::wait) then aims each frame at a refresh, and ends as late as
/// the frame's work allows. The frame cap must be the display's rate, or a half, a third and so on.
impl Loop {
    /// Takes the time of a refresh, as [`Limiter::observe_refresh`].
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use evenstep_loop::{Clock, Loop, ManualClock, Pacing, Rate};
    /// let (clock, display) = (ManualClock::new(), Rate::HZ_60);
    /// let mut game_loop = Loop::builder().frame_cap(display).build()?;
    /// game_loop.start()?;
    /// while game_loop.frames() < 120 {
    ///     game_loop.observe_refresh(display.time_of(display.count_in(clock.now())));
    ///     let Some(wake) = game_loop.wait(&clock) else { continue };
    ///     game_loop.begin_frame(wake);
    ///     while let Some(step) = game_loop.next_tick(clock.now()) {}
    ///     game_loop.end_frame();
    ///     clock.advance(Duration::from_millis(2)); // draw and present
    ///     game_loop.finish_picture(clock.now());
    /// }
    /// assert_eq!(game_loop.limiter().pacing(), Pacing::Display);
    /// assert!(game_loop.frame().alpha() > 0.99);
    /// # Ok::<(), evenstep_loop::Error>(())
    /// ```
    pub fn observe_refresh(&mut self, time: Duration) {
        self.limiter.observe_refresh(time);
    }

    /// Takes the time at which a frame was shown, as [`Limiter::observe_presentation`].
    pub fn observe_presentation(&mut self, frame: Timestamp, shown: Duration) -> u64 {
        self.limiter.observe_presentation(frame, shown)
    }

    /// Notes that the frame's picture has been handed over, as [`Limiter::finish_picture`].
    pub fn finish_picture(&mut self, now: Duration) -> u64 {
        self.limiter.finish_picture(now)
    }

    /// Gives the rate that the display claims, as [`Limiter::set_nominal_rate`].
    pub fn set_nominal_rate(&mut self, rate: impl Into<Option<Rate>>) {
        self.limiter.set_nominal_rate(rate);
    }
}
