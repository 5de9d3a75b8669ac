//! The spans that exist now, and which of them are entered.
//!
//! Span extensions would do the same, but they allocate for every span, and cannot be listed.

use std::time::Instant;

use tracing::Metadata;
use tracing::span::Id;

use crate::entry::{Entry, Header, Kind};
use crate::fields::Fields;
use crate::span_map::SpanMap;
use crate::threads::ThreadNumber;

#[derive(Default)]
pub(crate) struct Spans {
    live: SpanMap<LiveSpan>,
    /// The stacks of all threads, interleaved. The span that exits is nearly always the last.
    entered: Vec<Entered>,
    /// Field buffers of closed spans, for new ones to use.
    spare: Vec<Vec<u8>>,
}

struct LiveSpan {
    metadata: &'static Metadata<'static>,
    fields: Vec<u8>,
    /// The start of its latest slice.
    last_start: Option<Instant>,
    /// Handles beyond the first. Where there is a registry, that counts them instead.
    clones: usize,
}

struct Entered {
    id: u64,
    thread: ThreadNumber,
    start: Instant,
}

impl Spans {
    #[inline]
    pub(crate) fn create(&mut self, id: &Id, metadata: &'static Metadata<'static>, new: Fields) {
        let mut fields = Vec::new();
        if !metadata.fields().is_empty() {
            fields = self.spare.pop().unwrap_or_default();
            fields.extend_from_slice(new.0);
        }
        self.live.insert(id.into_u64(), LiveSpan { metadata, fields, last_start: None, clones: 0 });
    }

    /// Adds fields to a span. If it has already exited, they come back as an entry of their own.
    pub(crate) fn record<'a>(&mut self, id: &Id, fields: Fields<'a>) -> Option<Entry<'a>> {
        let id = id.into_u64();
        let span = self.live.get_mut(id)?;
        fields.merge_into(&mut span.fields);
        let start = span.last_start?;
        if self.entered.iter().any(|entered| entered.id == id) {
            return None;
        }
        let (metadata, thread) = (span.metadata, ThreadNumber::current());
        let header = Header { kind: Kind::LateFields, metadata, thread, start, end: start };
        Some(Entry { header, fields })
    }

    #[inline]
    pub(crate) fn enter(&mut self, id: &Id, thread: ThreadNumber, start: Instant) {
        self.entered.push(Entered { id: id.into_u64(), thread, start });
    }

    #[inline]
    pub(crate) fn exit(
        &mut self,
        id: &Id,
        thread: ThreadNumber,
        end: Instant,
    ) -> Option<Entry<'_>> {
        let id = id.into_u64();
        let index = self.entered.iter().rposition(|it| it.id == id && it.thread == thread)?;
        let is_last = index + 1 == self.entered.len();
        let entered = if is_last { self.entered.pop()? } else { self.entered.remove(index) };
        let span = self.live.get_mut(id)?;
        span.last_start = Some(entered.start);
        Some(span.slice(&entered, end))
    }

    pub(crate) fn add_handle(&mut self, id: &Id) {
        if let Some(span) = self.live.get_mut(id.into_u64()) {
            span.clones += 1;
        }
    }

    /// Closes the span if this was its last handle, and returns whether it was.
    #[inline]
    pub(crate) fn drop_handle(&mut self, id: &Id) -> bool {
        if let Some(span) = self.live.get_mut(id.into_u64()).filter(|span| span.clones > 0) {
            span.clones -= 1;
            return false;
        }
        self.close(id);
        true
    }

    /// The innermost span that the thread is in.
    pub(crate) fn current(&self, thread: ThreadNumber) -> Option<(Id, &'static Metadata<'static>)> {
        let id = self.entered.iter().rfind(|entered| entered.thread == thread)?.id;
        Some((Id::from_u64(id), self.live.get(id)?.metadata))
    }

    #[inline]
    pub(crate) fn close(&mut self, id: &Id) {
        let id = id.into_u64();
        // If a guard was leaked, the next span to get this id must not pass for entered.
        if self.entered.iter().any(|entered| entered.id == id) {
            self.entered.retain(|entered| entered.id != id);
        }
        if let Some(LiveSpan { mut fields, .. }) = self.live.remove(id)
            && fields.capacity() > 0
        {
            fields.clear();
            self.spare.push(fields);
        }
    }

    /// The entries that there would be if every entered span exited at `end`.
    pub(crate) fn open(&self, end: Instant) -> impl Iterator<Item = Entry<'_>> {
        let begun = self.entered.iter().rev().filter(move |entered| entered.start <= end);
        begun.filter_map(move |entered| Some(self.live.get(entered.id)?.slice(entered, end)))
    }
}

impl LiveSpan {
    #[inline]
    fn slice(&self, entered: &Entered, end: Instant) -> Entry<'_> {
        let Entered { thread, start, .. } = *entered;
        let header = Header { kind: Kind::Span, metadata: self.metadata, thread, start, end };
        Entry { header, fields: Fields(&self.fields) }
    }
}
