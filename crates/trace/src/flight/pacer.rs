//! Spreads a dump's work over time, so that on one core it does not take a frame's share.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

/// The worker runs for about a burst, then sleeps for a pause: a quarter of a core, in pieces that
/// are small beside a frame.
const BURST: Duration = Duration::from_micros(400);
const PAUSE: Duration = Duration::from_micros(1200);
/// The most that is written between two looks at the clock.
pub(super) const WRITE_BYTES: usize = 16 << 10;

pub(super) struct Pacer<'a> {
    /// Threads that wait for the dump. While there is one, sleeping only holds it up.
    waiters: &'a AtomicUsize,
    burst_start: Cell<Instant>,
}

impl<'a> Pacer<'a> {
    pub(super) fn new(waiters: &'a AtomicUsize) -> Self {
        Self { waiters, burst_start: Cell::new(Instant::now()) }
    }

    pub(super) fn pause(&self) {
        if self.waiters.load(Ordering::Relaxed) == 0 {
            thread::sleep(PAUSE);
        }
        self.burst_start.set(Instant::now());
    }

    pub(super) fn pause_if_due(&self) {
        if self.burst_start.get().elapsed() >= BURST {
            self.pause();
        }
    }
}

/// Writes in small pieces, with pauses between them.
pub(super) struct Paced<'a, W> {
    pub(super) inner: W,
    pub(super) pacer: &'a Pacer<'a>,
}

impl<W: Write> Write for Paced<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pacer.pause_if_due();
        self.inner.write(&bytes[..bytes.len().min(WRITE_BYTES)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
