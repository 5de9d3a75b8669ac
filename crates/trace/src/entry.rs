//! One item of a timeline.

use std::time::Instant;

use tracing::Metadata;

use crate::fields::Fields;
use crate::threads::ThreadNumber;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A span, from an enter to its exit.
    Span,
    Event,
    /// Fields recorded on a span after its exit. Its slice is already written, so only the
    /// counters among them are used.
    LateFields,
}

/// All of an entry but its fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) kind: Kind,
    pub(crate) metadata: &'static Metadata<'static>,
    pub(crate) thread: ThreadNumber,
    pub(crate) start: Instant,
    pub(crate) end: Instant,
}

/// An entry refers to no other and holds no span id, so it stays right when older ones are lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'a> {
    pub(crate) header: Header,
    pub(crate) fields: Fields<'a>,
}
