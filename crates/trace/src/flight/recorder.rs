//! The flight recorder's handle and layer.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::Context;

use super::shared::Shared;
use super::{Dump, FlightRecorderBuilder};

/// A layer that keeps the latest spans and events in a ring, and writes them out when asked. Clones
/// share the ring.
///
/// | To ask for a dump | Use |
/// |---|---|
/// | From anywhere | An event with `flight.dump = "reason"`, and perhaps `flight.severity` |
/// | With more files, or past the rate limit | [`dump`](Self::dump) |
/// | At every error | [`trigger_level`](FlightRecorderBuilder::trigger_level) |
/// | At a panic | [`dump_on_panic`](Self::dump_on_panic) |
///
/// Recording neither formats numbers nor, once warm, allocates. The exception is a part of the ring
/// that a dump has yet to read when its turn comes: the dump keeps it, and a new part is allocated.
///
/// Dropping the last clone waits for the queued dumps. A global subscriber is never dropped, so
/// with one, call [`flush`](Self::flush) before the program ends.
#[derive(Clone)]
pub struct FlightRecorder(pub(super) Arc<Shared>);

impl FlightRecorder {
    /// The settings for a recorder that writes its dumps into `dir`.
    pub fn builder(dir: impl Into<PathBuf>) -> FlightRecorderBuilder {
        FlightRecorderBuilder::new(dir.into())
    }

    /// Asks for a dump of what has happened up to now. Spans that are still entered, on any thread,
    /// end here. It does no I/O, and neither copies the ring nor waits.
    ///
    /// Returns `false` if it is refused: by the rate limit, because four dumps are unfinished, or
    /// because it comes from a dump's own callback.
    pub fn dump(&self, dump: Dump) -> bool {
        self.0.request(dump, Instant::now())
    }

    /// Whether a dump that is not urgent would be accepted, so that a caller can skip preparing it.
    /// `at` is as for [`Dump::with_time`].
    pub fn would_dump(&self, severity: u32, at: Duration) -> bool {
        self.0.can_queue() && self.0.collector.lock().sink.rate_limit.allows(severity, at)
    }

    /// Waits until the dumps accepted so far are written and reported. Meanwhile they are written
    /// at full speed. In a dump's own callback it returns at once.
    pub fn flush(&self) {
        self.flush_timeout(Duration::MAX);
    }

    /// Like [`flush`](Self::flush), but gives up after `timeout`. Returns whether they finished.
    pub fn flush_timeout(&self, timeout: Duration) -> bool {
        self.0.worker.flush(timeout)
    }

    /// Adds a panic hook that records the message as an event, makes an urgent dump and waits for
    /// it, for 10 s at most. The earlier hook runs after that, since it may end the process.
    pub fn dump_on_panic(&self) {
        // A hook is never dropped, so it must not keep the recorder alive.
        let recorder = Arc::downgrade(&self.0);
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            if let Some(recorder) = recorder.upgrade() {
                recorder.on_panic(info);
            }
            earlier(info);
        }));
    }
}

impl fmt::Debug for FlightRecorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlightRecorder").finish_non_exhaustive()
    }
}

impl<S: Subscriber> Layer<S> for FlightRecorder {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, _: Context<'_, S>) {
        self.0.collector.new_span(attributes, id);
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, _: Context<'_, S>) {
        self.0.collector.record(id, values);
    }

    fn on_enter(&self, id: &Id, _: Context<'_, S>) {
        self.0.collector.enter(id);
    }

    fn on_exit(&self, id: &Id, _: Context<'_, S>) {
        self.0.collector.exit(id);
    }

    fn on_close(&self, id: Id, _: Context<'_, S>) {
        self.0.collector.close(&id);
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        self.0.on_event(event);
    }
}
