//! The thread that writes dumps.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use crossbeam_channel::Sender;

use super::dump::Dump;
use super::folder::{Folder, Output, TIMELINE};
use super::name::Name;
use super::pacer::Pacer;
use super::retention::Retention;
use super::snapshot::{Snapshot, TimelineSettings};

/// Dumps that may be unfinished at once. Each can hold a ring's worth of memory, and more files.
const QUEUE: usize = 4;

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

/// A worker neither asks for dumps nor waits for them. Otherwise its own log line or panic would
/// start a loop, or have it wait for itself.
pub(super) fn is_worker_thread() -> bool {
    IS_WORKER.get()
}

pub(super) struct Job {
    pub(super) dump: Dump,
    pub(super) snapshot: Snapshot,
    pub(super) wall_time: SystemTime,
}

/// Where and how dumps are written.
pub(super) struct Destination {
    pub(super) folder: Folder,
    pub(super) retention: Retention,
    pub(super) timeline: TimelineSettings,
    /// Those of the companions so far. Any other file of a dump's name is someone's notes on it.
    pub(super) extensions: BTreeSet<String>,
}

/// Dropping it waits for the queued dumps, and lets the thread end.
pub(super) struct Worker {
    jobs: Sender<Job>,
    queued: AtomicU64,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    finished: AtomicU64,
    waiters: AtomicUsize,
    /// Only for waiting, so that a request never meets a lock that the worker holds.
    lock: Mutex<()>,
    changed: Condvar,
}

impl Worker {
    pub(super) fn spawn(mut destination: Destination) -> io::Result<Self> {
        let (jobs, queue) = crossbeam_channel::bounded(QUEUE);
        let progress = Arc::new(Progress::default());
        let worker = Self { jobs, queued: AtomicU64::new(0), progress: Arc::clone(&progress) };
        thread::Builder::new().name("flight recorder".into()).spawn(move || {
            IS_WORKER.set(true);
            for job in queue {
                // The program's callbacks may panic, and later dumps are still wanted.
                catch_unwind(AssertUnwindSafe(|| destination.run(job, &progress.waiters))).ok();
                let _lock = progress.lock.lock();
                progress.finished.fetch_add(1, Ordering::Release);
                progress.changed.notify_all();
            }
        })?;
        Ok(worker)
    }

    pub(super) fn has_room(&self) -> bool {
        self.queued.load(Ordering::Relaxed) < self.progress.finished() + QUEUE as u64
    }

    /// Call it under the same lock as `has_room`, and it never waits.
    pub(super) fn queue(&self, job: Job) {
        self.queued.fetch_add(1, Ordering::Relaxed);
        self.jobs.send(job).expect("the thread lives as long as its sender");
    }

    /// Waits for the dumps queued so far, and returns whether they finished in time.
    pub(super) fn flush(&self, timeout: Duration) -> bool {
        let (progress, queued) = (&*self.progress, self.queued.load(Ordering::Relaxed));
        let is_busy = || progress.finished() < queued;
        if is_busy() && !is_worker_thread() {
            progress.waiters.fetch_add(1, Ordering::Relaxed);
            let lock = progress.lock.lock().unwrap_or_else(PoisonError::into_inner);
            drop(progress.changed.wait_timeout_while(lock, timeout, |()| is_busy()));
            progress.waiters.fetch_sub(1, Ordering::Relaxed);
        }
        !is_busy()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.flush(Duration::MAX);
    }
}

impl Progress {
    fn finished(&self) -> u64 {
        self.finished.load(Ordering::Acquire)
    }
}

impl Destination {
    fn run(&mut self, mut job: Job, waiters: &AtomicUsize) {
        let pacer = Pacer::new(waiters);
        // Waking this thread may have taken the core from the one that asked.
        pacer.pause();
        let report = job.dump.on_written.take().unwrap_or_else(|| Box::new(log));
        match catch_unwind(AssertUnwindSafe(|| self.write(job, &pacer))) {
            Ok(Ok(path)) => report(Ok(&path)),
            Ok(Err(error)) => report(Err(error)),
            Err(_) => report(Err(io::Error::other("writing one of the dump's files panicked"))),
        }
    }

    fn write(&mut self, job: Job, pacer: &Pacer<'_>) -> io::Result<PathBuf> {
        let Job { dump, snapshot, wall_time } = job;
        let mut name = Name::new(wall_time, &dump.reason, dump.severity, dump.urgent);
        let timeline = |out: &mut Output<'_>| snapshot.write(out, &self.timeline, pacer);
        self.extensions.extend(dump.companions.iter().map(|it| it.extension.clone()));
        let path = self.folder.write(&mut name, timeline, dump.companions, pacer)?;
        let mut files = self.folder.list().unwrap_or_default();
        files.retain(|file| {
            file.is_temporary
                || file.extension == TIMELINE
                || self.extensions.contains(&file.extension)
        });
        self.retention.enforce(files, &name, pacer);
        Ok(path)
    }
}

fn log(result: io::Result<&Path>) {
    match result {
        Ok(path) => tracing::warn!(target: "evenstep::flight", "wrote {}", path.display()),
        Err(error) => tracing::warn!(target: "evenstep::flight", "a dump is lost: {error}"),
    }
}
