//! Running one job on the caller's thread and on a private pool at once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, TRACING};

/// How long the caller spins, waiting for the other threads' last bands, before it sleeps. Being
/// woken can take as long as this, which is a tenth of a light frame.
const MAX_SPIN: Duration = Duration::from_micros(100);

/// Threads that each keep a `T` between jobs.
#[derive(Default)]
pub(super) struct Workers<T> {
    caller: T,
    pool: Option<(ThreadPool, Vec<T>)>,
}

impl<T: Default + Send> Workers<T> {
    pub(super) fn count(&self) -> usize {
        1 + self.pool.as_ref().map_or(0, |(_, others)| others.len())
    }

    pub(super) fn set_count(&mut self, threads: usize) -> Result<(), Error> {
        if threads == self.count() {
            return Ok(());
        }
        let start = |others: usize| {
            let builder = ThreadPoolBuilder::new().num_threads(others);
            let pool = builder.thread_name(|index| format!("render-{}", index + 1)).build();
            let pool = pool.map_err(|error| Error::ThreadStart { cause: error.to_string() })?;
            Ok((pool, (0..others).map(|_| T::default()).collect()))
        };
        self.pool = (threads > 1).then(|| start(threads - 1)).transpose()?;
        tracing::debug!(target: TRACING, threads, "render threads set");
        Ok(())
    }

    /// Runs the job on every thread, telling it whether that is the caller's, and waits for them
    /// all. The caller works too, so that the time which the others take to wake is not lost.
    pub(super) fn run(&mut self, wakes_others: bool, job: &(dyn Fn(&mut T, bool) + Sync)) {
        let Some((pool, others)) = self.pool.as_mut().filter(|_| wakes_others) else {
            return job(&mut self.caller, true);
        };
        let unfinished = &AtomicUsize::new(others.len());
        pool.in_place_scope(|scope| {
            for other in others {
                scope.spawn(move |_| {
                    job(other, false);
                    unfinished.fetch_sub(1, Ordering::Relaxed);
                });
            }
            job(&mut self.caller, true);
            let done_at = Instant::now();
            while unfinished.load(Ordering::Relaxed) > 0 && done_at.elapsed() < MAX_SPIN {
                std::hint::spin_loop();
            }
        });
    }
}
