//! The system's sound device.

#[cfg_attr(target_family = "wasm", path = "web.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod system;

use std::fmt;

use crate::{Batch, Error};

/// Plays a soundtrack on the system's default device: PulseAudio or PipeWire on Linux, WASAPI, Core
/// Audio, or Web Audio once the user has clicked or pressed a key.
///
/// Nothing here waits for the device. If there is none, or it goes away, the speaker is silent from then
/// on, and [`take_error`](Self::take_error) says why.
pub struct Speaker(system::Device);

impl Speaker {
    /// Starts to open the device. The system's volume control shows `name`, if it can.
    pub fn open(name: &str) -> Self {
        Self(system::Device::open(name))
    }

    /// Takes a frame's cues. Call it as soon as the frame's ticks and its update have run.
    pub fn send(&mut self, batch: Batch) {
        self.0.send(batch);
    }

    /// The next thing that has gone wrong: the loss of the device, or damage in a streamed sound. Each is
    /// given once.
    pub fn take_error(&mut self) -> Option<Error> {
        self.0.errors.take()
    }
}

impl fmt::Debug for Speaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Speaker").finish_non_exhaustive()
    }
}

/// Different errors, in order.
#[derive(Default)]
struct Errors {
    all: Vec<Error>,
    taken: usize,
}

impl Errors {
    fn add(&mut self, error: Option<Error>) {
        self.all.extend(error.filter(|error| !self.all.contains(error)));
    }

    fn take(&mut self) -> Option<Error> {
        self.all.get(self.taken).cloned().inspect(|_| self.taken += 1)
    }
}
