//! Work on files that is kept off the frame's thread.

use std::io;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender};

/// Threads that take jobs from a bounded queue. A full queue makes the sender wait, so a slow
/// disk slows the run, and neither loses data nor fills memory.
#[derive(Debug)]
pub(crate) struct Background<T> {
    jobs: Option<Sender<T>>,
    threads: Vec<JoinHandle<()>>,
    failure: Arc<OnceLock<io::Error>>,
}

impl<T: Send + 'static> Background<T> {
    /// Starts a thread for each worker. With one worker, jobs are done in order.
    pub(crate) fn spawn<W>(
        name: &str,
        queue: usize,
        workers: impl IntoIterator<Item = W>,
    ) -> io::Result<Self>
    where
        W: FnMut(T) -> io::Result<()> + Send + 'static,
    {
        let (jobs, queued) = crossbeam_channel::bounded(queue);
        let failure = Arc::new(OnceLock::new());
        let spawn = |mut work: W| {
            let (queued, failure): (Receiver<T>, _) = (queued.clone(), Arc::clone(&failure));
            thread::Builder::new().name(name.to_owned()).spawn(move || {
                if let Err(error) = queued.iter().try_for_each(&mut work) {
                    failure.get_or_init(|| error);
                }
            })
        };
        let threads = workers.into_iter().map(spawn).collect::<io::Result<_>>()?;
        Ok(Self { jobs: Some(jobs), threads, failure })
    }

    /// Queues a job. An error is that of an earlier job.
    pub(crate) fn send(&self, job: T) -> io::Result<()> {
        let taken = self.jobs.as_ref().is_some_and(|jobs| jobs.send(job).is_ok());
        self.check()?;
        if taken { Ok(()) } else { Err(io::Error::other("its writer has stopped")) }
    }

    /// Waits until every job is done.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.jobs = None;
        for thread in self.threads.drain(..) {
            thread.join().map_err(|_| io::Error::other("its writer panicked"))?;
        }
        self.check()
    }

    fn check(&self) -> io::Result<()> {
        self.failure
            .get()
            .map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }
}

/// Queued jobs are done even if the run ends by a panic.
impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.jobs = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_job_is_reported_and_never_blocks_the_sender() {
        let full = |_: u32| Err(io::Error::from(io::ErrorKind::StorageFull));
        let mut background = Background::spawn("test", 1, [full]).unwrap();
        let error = (0..10).try_for_each(|job| background.send(job)).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::StorageFull);
        assert_eq!(background.finish().unwrap_err().kind(), io::ErrorKind::StorageFull);
    }
}
