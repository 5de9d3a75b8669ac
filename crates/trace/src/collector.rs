//! What both layers do alike: turn a subscriber's calls into entries.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata};

use crate::entry::{Entry, Header, Kind};
use crate::fields::Fields;
use crate::packer::Packer;
use crate::spans::Spans;
use crate::threads::{ThreadNumber, Threads};

/// Where entries go.
pub(crate) trait Sink {
    /// Longer text in a field is cut.
    const MAX_TEXT_BYTES: usize;

    fn add(&mut self, entry: Entry<'_>, threads: &Threads);
}

/// None of the program's code runs under the lock, so nothing can take it twice.
#[derive(Default)]
pub(crate) struct Collector<K>(Mutex<State<K>>);

#[derive(Default)]
pub(crate) struct State<K> {
    pub(crate) spans: Spans,
    pub(crate) threads: Threads,
    pub(crate) sink: K,
}

impl<K: Sink> Collector<K> {
    pub(crate) fn new(sink: K) -> Self {
        Self(Mutex::new(State { spans: Spans::default(), threads: Threads::default(), sink }))
    }

    #[inline]
    pub(crate) fn lock(&self) -> MutexGuard<'_, State<K>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn new_span(&self, attributes: &Attributes<'_>, id: &Id) {
        let metadata = attributes.metadata();
        if metadata.fields().is_empty() {
            return self.lock().spans.create(id, metadata, Fields::default());
        }
        let mut packer = Packer::new(K::MAX_TEXT_BYTES);
        attributes.record(&mut packer);
        self.lock().spans.create(id, metadata, packer.fields());
    }

    pub(crate) fn record(&self, id: &Id, values: &Record<'_>) {
        let mut packer = Packer::new(K::MAX_TEXT_BYTES);
        values.record(&mut packer);
        let state = &mut *self.lock();
        if let Some(late) = state.spans.record(id, packer.fields()) {
            state.sink.add(late, &state.threads);
        }
    }

    pub(crate) fn enter(&self, id: &Id) {
        let now = Instant::now();
        let state = &mut *self.lock();
        state.spans.enter(id, state.threads.register_current(), now);
    }

    pub(crate) fn exit(&self, id: &Id) {
        let now = Instant::now();
        let state = &mut *self.lock();
        if let Some(entry) = state.spans.exit(id, ThreadNumber::current(), now) {
            state.sink.add(entry, &state.threads);
        }
    }

    pub(crate) fn close(&self, id: &Id) {
        self.lock().spans.close(id);
    }

    /// The fields of an event, unless it is one that is not written.
    pub(crate) fn pack_event(event: &Event<'_>) -> Option<Packer> {
        if is_frame_mark(event.metadata()) {
            return None;
        }
        let mut packer = Packer::new(K::MAX_TEXT_BYTES);
        event.record(&mut packer);
        Some(packer)
    }
}

impl<K: Sink> State<K> {
    pub(crate) fn event(
        &mut self,
        metadata: &'static Metadata<'static>,
        fields: Fields<'_>,
        now: Instant,
    ) {
        let thread = self.threads.register_current();
        let header = Header { kind: Kind::Event, metadata, thread, start: now, end: now };
        self.sink.add(Entry { header, fields }, &self.threads);
    }
}

/// Tracy needs one of these in every frame. Here it would only repeat the frame's span.
fn is_frame_mark(metadata: &Metadata<'_>) -> bool {
    let fields = metadata.fields();
    fields.len() == 1 && fields.iter().all(|field| field.name() == "tracy.frame_mark")
}
