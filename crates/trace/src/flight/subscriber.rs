//! The flight recorder as a subscriber of its own.

use std::sync::atomic::Ordering;

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};
use tracing_core::span::Current;

use super::FlightRecorder;
use crate::threads::ThreadNumber;

/// The recorder can take the place of tracing-subscriber's registry, which is most of the cost of a
/// span. Filters can be layered on it, but nothing that looks spans up, such as the `fmt` layer.
///
/// ```
/// # use evenstep_trace::FlightRecorder;
/// # use tracing_subscriber::{filter::LevelFilter, prelude::*};
/// # let dir = tempfile::tempdir()?;
/// let recorder = FlightRecorder::builder(dir.path()).build()?;
/// recorder.clone().with(LevelFilter::DEBUG).init();
/// # Ok::<(), std::io::Error>(())
/// ```
impl Subscriber for FlightRecorder {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, attributes: &Attributes<'_>) -> Id {
        let id = Id::from_u64(self.0.last_span_id.fetch_add(1, Ordering::Relaxed) + 1);
        self.0.collector.new_span(attributes, &id);
        id
    }

    fn record(&self, id: &Id, values: &Record<'_>) {
        self.0.collector.record(id, values);
    }

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn event(&self, event: &Event<'_>) {
        self.0.on_event(event);
    }

    fn enter(&self, id: &Id) {
        self.0.collector.enter(id);
    }

    fn exit(&self, id: &Id) {
        self.0.collector.exit(id);
    }

    fn clone_span(&self, id: &Id) -> Id {
        self.0.collector.lock().spans.add_handle(id);
        id.clone()
    }

    fn try_close(&self, id: Id) -> bool {
        self.0.collector.lock().spans.drop_handle(&id)
    }

    fn current_span(&self) -> Current {
        let current = self.0.collector.lock().spans.current(ThreadNumber::current());
        current.map_or_else(Current::none, |(id, metadata)| Current::new(id, metadata))
    }
}
