//! A program's own events, on their way from any thread to a tick.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::session::Session;

/// What a message counts for beyond its bytes, so that empty ones fill the inbox too.
const OVERHEAD: usize = 8;

/// Takes messages from any thread, such as network packets or MIDI notes, to the next tick. They are
/// input like any other: recorded, and ignored in a replay. Get one from [`App::inbox`](crate::App::inbox).
///
/// ```
/// use evenstep::prelude::*;
///
/// struct Notes(Vec<u8>);
///
/// impl Game for Notes {
///     fn tick(&mut self, tick: &mut Tick) {
///         self.0.extend(tick.input().messages().map(|midi| midi[1]));
///     }
/// }
///
/// let app = App::new("Notes", 8, 8);
/// let inbox = app.inbox();
/// std::thread::spawn(move || inbox.send(&[0x90, 60, 100])).join().unwrap()?;
/// assert_eq!(app.test(|_| Notes(Vec::new()))?.run_ticks(1).game().0, [60]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Inbox(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    queue: Mutex<Queue>,
    /// Whether the queue counts any bytes. It spares most frames the lock.
    is_in_use: AtomicBool,
}

#[derive(Debug, Default)]
struct Queue {
    messages: Vec<Vec<u8>>,
    /// Of those, and of the ones that the session holds for its next tick.
    bytes: usize,
    is_closed: bool,
}

/// Why [`Inbox::send`] did not take a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// It is over [`Inbox::MAX_MESSAGE_BYTES`].
    #[error("a message can have at most {} KiB", Inbox::MAX_MESSAGE_BYTES >> 10)]
    TooLarge,
    /// [`Inbox::MAX_WAITING_BYTES`] are waiting for a tick, as they may be in a long pause.
    #[error("{} KiB of messages are waiting for a tick already", Inbox::MAX_WAITING_BYTES >> 10)]
    Full,
    /// The run has ended.
    #[error("the run has ended")]
    Closed,
}

impl Inbox {
    /// The size of the largest message: that of a UDP packet.
    pub const MAX_MESSAGE_BYTES: usize = 64 << 10;
    /// The most that waits for a tick.
    pub const MAX_WAITING_BYTES: usize = 256 << 10;

    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    /// Adds a message. It never waits for the game. The first tick of a later frame finds it in
    /// [`Input::messages`](crate::input::Input::messages), in the order of sending.
    ///
    /// # Errors
    /// If it is too large, too much is waiting, or the run has ended.
    pub fn send(&self, message: &[u8]) -> Result<(), SendError> {
        let mut queue = self.lock();
        let bytes = queue.bytes + message.len() + OVERHEAD;
        if queue.is_closed {
            return Err(SendError::Closed);
        } else if message.len() > Self::MAX_MESSAGE_BYTES {
            return Err(SendError::TooLarge);
        } else if bytes > Self::MAX_WAITING_BYTES {
            return Err(SendError::Full);
        }
        queue.bytes = bytes;
        queue.messages.push(message.to_vec());
        self.0.is_in_use.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// Hands the session what has come. Call it between frames.
    pub(super) fn deliver(&self, session: &mut Session) {
        if self.0.is_in_use.load(Ordering::Relaxed) {
            let mut queue = self.lock();
            queue.messages.drain(..).for_each(|message| session.push_message(&message));
            queue.bytes = session.waiting_messages().map(|message| message.len() + OVERHEAD).sum();
            self.0.is_in_use.store(queue.bytes > 0, Ordering::Relaxed);
        }
    }

    pub(super) fn close(&self) {
        self.lock().is_closed = true;
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
