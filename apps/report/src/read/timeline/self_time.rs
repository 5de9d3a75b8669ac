//! Nests a frame's spans by time, and adds up the self time of each name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::collect::Span;
use super::entry::to_ms;
use super::threads::ThreadId;

/// A thread, or `None` for the frame's own, and a span's name.
pub(super) type Key<'a> = (Option<ThreadId>, &'a str);

/// The spans of one frame.
pub(super) struct SelfTimes<'a> {
    pub(super) by_name: BTreeMap<Key<'a>, Total>,
    spans: &'a [Span],
    parents: Vec<Option<usize>>,
}

pub(super) struct Total {
    pub(super) self_ms: f64,
    pub(super) calls: u64,
    /// The call with the most self time.
    slowest: usize,
}

impl<'a> SelfTimes<'a> {
    pub(super) fn new(spans: &'a [Span], own_threads: &[ThreadId]) -> Self {
        let mut order = Vec::from_iter(0..spans.len());
        // Of two with the same start and end, the outer one was written last.
        order.sort_by_key(|&i| {
            (spans[i].thread, spans[i].interval.start, Reverse((spans[i].interval.end, i)))
        });
        let mut own =
            Vec::from_iter(spans.iter().map(|span| span.interval.end - span.interval.start));
        let (mut parents, mut open) = (vec![None; spans.len()], Vec::<usize>::new());
        for index in order {
            let Span { thread, interval, .. } = &spans[index];
            let has_ended = |&mut i: &mut usize| {
                spans[i].thread != *thread || spans[i].interval.end <= interval.start
            };
            while open.pop_if(has_ended).is_some() {}
            if let Some(&parent) = open.last() {
                let shared = interval.end.min(spans[parent].interval.end) - interval.start;
                own[parent] = (own[parent] - shared).max(0);
                parents[index] = Some(parent);
            }
            open.push(index);
        }

        let mut by_name = BTreeMap::new();
        for (index, span) in spans.iter().enumerate() {
            let key = (Some(span.thread).filter(|id| !own_threads.contains(id)), &*span.name);
            let total =
                by_name.entry(key).or_insert(Total { self_ms: 0.0, calls: 0, slowest: index });
            total.self_ms += to_ms(own[index]);
            total.calls += 1;
            if own[index] > own[total.slowest] {
                total.slowest = index;
            }
        }
        Self { by_name, spans, parents }
    }

    pub(super) fn slowest_call(&self, total: &Total) -> &'a Span {
        &self.spans[total.slowest]
    }

    /// The spans around the slowest call, from the inside out.
    pub(super) fn parents(&self, total: &Total) -> impl Iterator<Item = &'a Span> {
        let indices = std::iter::successors(self.parents[total.slowest], |&i| self.parents[i]);
        indices.map(|index| &self.spans[index])
    }
}
