//! The waits between frames.

use std::time::Duration;

use evenstep_time::{Clock, Limiter, Wake};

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
        let blocks_on_channel = CAN_BLOCK && !clock.is_simulated() && self.state() != State::Idle;
        let mut command = None;
        let wake = self.limiter.wait_or(clock, |timeout| {
            if blocks_on_channel {
                command = self.endpoint.receive(timeout);
            } else {
                clock.sleep(timeout);
            }
            command.is_some()
        });
        if let Some(command) = command {
            self.apply_from_handle(command);
        }
        wake
    }

    /// For a host that is called at the display's rate: whether this call should be a frame. See
    /// [`Limiter::poll`]. Commands from handles apply first.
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
