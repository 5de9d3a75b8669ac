//! A device that is fed by a thread of its own, so that a slow frame is not heard.

#[cfg_attr(all(unix, not(target_vendor = "apple")), path = "pulse.rs")]
#[cfg_attr(any(windows, target_vendor = "apple"), path = "cpal.rs")]
mod backend;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use super::Errors;
use crate::{Batch, Error, Mixer, Sample};

/// A device that takes nothing for this long has gone.
const MAX_STALL: Duration = Duration::from_secs(30);

pub(super) struct Device {
    /// `None` once the device has gone.
    shared: Option<Arc<Shared>>,
    pub(super) errors: Errors,
}

/// What the two threads pass to each other. Neither holds the lock for longer than it takes to move that.
#[derive(Default)]
struct Shared(Mutex<Mailbox>);

#[derive(Default)]
struct Mailbox {
    batch: Option<Batch>,
    /// How many frames the batch holds.
    frames: u32,
    damage: Option<Error>,
    failure: Option<String>,
    is_closed: bool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fail(&self, cause: impl ToString) {
        self.lock().failure.get_or_insert(cause.to_string());
    }

    /// Whether the device should still be fed.
    fn is_open(&self) -> bool {
        !self.lock().is_closed
    }

    /// Fills a block for the device. It never waits for the game's thread.
    fn mix(&self, mixer: &mut Mixer, out: &mut [Sample]) {
        let batch = self.0.try_lock().ok().and_then(|mut mailbox| {
            mailbox.damage = mailbox.damage.take().or_else(|| mixer.take_error());
            mailbox.frames = 0;
            mailbox.batch.take()
        });
        batch.into_iter().for_each(|batch| mixer.receive(batch));
        mixer.mix(out);
    }
}

impl Device {
    pub(super) fn open(name: &str) -> Self {
        let shared = Arc::<Shared>::default();
        let (name, theirs) = (name.to_owned(), Arc::clone(&shared));
        // It is never joined, since a device that hangs would hang the game's exit.
        let thread = thread::Builder::new().name("speaker".to_owned()).spawn(move || {
            let ended = panic::catch_unwind(|| backend::run(&name, &theirs));
            let ended = ended.unwrap_or_else(|_| Err("its thread has panicked".to_owned()));
            ended.unwrap_or_else(|cause| theirs.fail(cause));
        });
        thread.map(drop).unwrap_or_else(|cause| shared.fail(cause));
        Self { shared: Some(shared), errors: Errors::default() }
    }

    pub(super) fn send(&mut self, batch: Batch) {
        let Some(shared) = &self.shared else { return };
        let mut mailbox = shared.lock();
        mailbox.frames = mailbox.frames.saturating_add(1);
        match &mut mailbox.batch {
            Some(waiting) => waiting.append(batch),
            None => mailbox.batch = Some(batch),
        }
        // One long frame is the game's own stall.
        let is_stalled = mailbox.frames > 100
            && mailbox.batch.as_ref().is_some_and(|batch| batch.length > MAX_STALL);
        let stall = is_stalled.then(|| "the device has stopped taking samples".to_owned());
        let (damage, failure) = (mailbox.damage.take(), mailbox.failure.take().or(stall));
        drop(mailbox);
        self.errors.add(damage);
        if let Some(cause) = failure {
            self.errors.add(Some(Error::Device { cause }));
            self.close();
        }
    }

    fn close(&mut self) {
        self.shared.take().into_iter().for_each(|shared| shared.lock().is_closed = true);
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.close();
    }
}
