//! The layer that writes a whole run.

mod file;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;
use std::{fmt, io};

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::Context;

use crate::collector::Collector;
use file::TraceFile;

/// A layer that writes every span and event to a file or a pipe. Clones share that file.
///
/// Another thread does the writing, through a bounded queue: a slow disk slows the program, and
/// neither loses entries nor fills memory. A regular file is whole JSON after every write, so a
/// process that is killed loses only its last entries. Dropping the last clone finishes the file.
#[derive(Clone, Default)]
pub struct TraceWriter(Arc<Collector<Option<TraceFile>>>);

impl TraceWriter {
    /// A writer that writes nothing until it is [started](Self::start).
    pub fn new() -> Self {
        Self::default()
    }

    /// A started writer, and a guard that finishes it. A global subscriber is never dropped, so
    /// keep the guard until the end of `main`.
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start).
    pub fn create(path: impl AsRef<Path>, process_name: &str) -> io::Result<(Self, FinishGuard)> {
        let writer = Self::new();
        writer.start(path.as_ref(), process_name)?;
        Ok((writer.clone(), FinishGuard(writer)))
    }

    /// Creates or empties the file at `path`, and writes to it from now on. An earlier file is
    /// finished first.
    ///
    /// # Errors
    ///
    /// If the file cannot be created, or finishing the earlier one fails.
    pub fn start(&self, path: impl AsRef<Path>, process_name: &str) -> io::Result<()> {
        let path = path.as_ref();
        self.finish()?;
        let file = TraceFile::create(path, process_name)?;
        self.0.lock().sink = Some(file);
        Ok(())
    }

    /// Writes what is left, waits for it, and makes the writer idle again.
    ///
    /// # Errors
    ///
    /// The first failure to write, if there was one.
    pub fn finish(&self) -> io::Result<()> {
        let file = self.0.lock().sink.take();
        file.map_or(Ok(()), |mut file| file.finish())
    }
}

impl fmt::Debug for TraceWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceWriter").finish_non_exhaustive()
    }
}

impl<S: Subscriber> Layer<S> for TraceWriter {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, _: Context<'_, S>) {
        self.0.new_span(attributes, id);
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, _: Context<'_, S>) {
        self.0.record(id, values);
    }

    fn on_enter(&self, id: &Id, _: Context<'_, S>) {
        self.0.enter(id);
    }

    fn on_exit(&self, id: &Id, _: Context<'_, S>) {
        self.0.exit(id);
    }

    fn on_close(&self, id: Id, _: Context<'_, S>) {
        self.0.close(&id);
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if let Some(packer) = Collector::<Option<TraceFile>>::pack_event(event) {
            let now = Instant::now();
            self.0.lock().event(event.metadata(), packer.fields(), now);
        }
    }
}

/// Finishes a [`TraceWriter`] when it is dropped, which a panic does too.
#[derive(Debug)]
#[must_use = "dropping the guard ends the trace"]
pub struct FinishGuard(TraceWriter);

impl FinishGuard {
    /// Finishes the writer now.
    ///
    /// # Errors
    ///
    /// The first failure to write. A drop can only log it.
    pub fn finish(self) -> io::Result<()> {
        self.0.finish()
    }
}

impl Drop for FinishGuard {
    fn drop(&mut self) {
        if let Err(error) = self.0.finish() {
            tracing::warn!(target: "evenstep::trace", "the trace is incomplete: {error}");
        }
    }
}
