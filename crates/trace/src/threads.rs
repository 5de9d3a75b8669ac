//! Numbers and names of threads.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, Thread};

/// Bounds the memory of a program that starts threads without end.
const MAX_NAMES: usize = 256;

/// Smaller than a `ThreadId`, and cheaper to get. No thread has the default, 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ThreadNumber(u32);

impl ThreadNumber {
    #[inline]
    pub(crate) fn current() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        thread_local!(static NUMBER: Cell<u32> = const { Cell::new(0) });
        if NUMBER.get() == 0 {
            NUMBER.set(NEXT.fetch_add(1, Ordering::Relaxed));
        }
        Self(NUMBER.get())
    }
}

impl fmt::Display for ThreadNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The threads that a layer has seen. A clone shares the list, so a dump takes one in O(1).
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    sorted: Arc<Vec<(ThreadNumber, Thread)>>,
    latest: ThreadNumber,
}

impl Threads {
    /// The calling thread's number. Its name is known from here on.
    #[inline]
    pub(crate) fn register_current(&mut self) -> ThreadNumber {
        let number = ThreadNumber::current();
        if number != self.latest {
            self.switch_to(number);
        }
        number
    }

    pub(crate) fn name(&self, number: ThreadNumber) -> Option<&str> {
        self.sorted[self.find(number).ok()?].1.name()
    }

    fn switch_to(&mut self, number: ThreadNumber) {
        self.latest = number;
        let Err(index) = self.find(number) else { return };
        let sorted = Arc::make_mut(&mut self.sorted);
        sorted.insert(index, (number, thread::current()));
        if sorted.len() > MAX_NAMES {
            // A program's first threads tend to last, and its newest are the ones at work.
            let middle = MAX_NAMES / 2;
            sorted.remove(if index == middle { middle + 1 } else { middle });
        }
    }

    fn find(&self, number: ThreadNumber) -> Result<usize, usize> {
        self.sorted.binary_search_by_key(&number, |(number, _)| *number)
    }
}
