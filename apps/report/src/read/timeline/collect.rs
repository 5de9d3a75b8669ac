//! The second pass over a timeline: every span of a few frames.

use std::collections::BTreeMap;

use anyhow::Result;

use super::entry::{self, Entry, Interval, Next};
use super::scan::{BLOCK_ENTRIES, Scan};
use super::threads::ThreadId;
use crate::read::json::JsonReader;
use crate::text::label;

/// How many spans are kept of the frames that are listed, and as many of those that are sampled.
const MAX_SPANS: usize = 500_000;
/// Longer fields are not kept.
const MAX_ARGS_BYTES: usize = 4096;
const MAX_ALL_ARGS_BYTES: usize = 64 << 20;

/// A frame whose spans are wanted.
pub(super) struct Window {
    pub(super) interval: Interval,
    /// Whether it is on the page, and not only a sample of what is usual.
    pub(super) is_listed: bool,
    /// Cut to the frame, in the order of the file.
    pub(super) spans: Vec<Span>,
    /// Whether it has too many spans to keep.
    pub(super) is_overfull: bool,
}

pub(super) struct Span {
    pub(super) name: String,
    pub(super) thread: ThreadId,
    pub(super) interval: Interval,
    /// As JSON.
    pub(super) args: Option<Box<str>>,
}

impl Window {
    pub(super) fn new(interval: Interval, is_listed: bool) -> Self {
        Self { interval, is_listed, spans: Vec::new(), is_overfull: false }
    }
}

/// Fills the windows, which are by their frame's index. Only blocks that overlap one are read.
pub(super) fn fill(
    reader: &mut JsonReader,
    scan: &mut Scan,
    windows: &mut BTreeMap<usize, Window>,
) -> Result<()> {
    let mut collector =
        Collector { windows: windows.values_mut().collect(), kept: [0; 2], args_bytes: 0 };
    for block in &scan.blocks {
        if collector.overlapping(&block.covers).is_empty() {
            continue;
        }
        if reader.offset() != block.offset {
            reader.seek(block.offset)?;
        }
        for _ in 0..BLOCK_ENTRIES {
            let take = |entry: &Entry<'_>| {
                if entry.ph == "X" {
                    collector.add(entry, scan.threads.id(entry.thread())?, &entry.interval()?);
                }
                Ok(())
            };
            if entry::next(reader, take)? != Next::Entry {
                break;
            }
        }
    }
    Ok(())
}

struct Collector<'a> {
    windows: Vec<&'a mut Window>,
    /// Of sampled frames, and of listed ones.
    kept: [usize; 2],
    args_bytes: usize,
}

impl Collector<'_> {
    fn overlapping(&self, time: &Interval) -> std::ops::Range<usize> {
        let first = self.windows.partition_point(|window| window.interval.end <= time.start);
        first..self.windows.partition_point(|window| window.interval.start < time.end).max(first)
    }

    fn add(&mut self, entry: &Entry<'_>, thread: ThreadId, time: &Interval) {
        let range = self.overlapping(time);
        for window in self.windows[range].iter_mut().filter(|window| !window.is_overfull) {
            let kept = &mut self.kept[usize::from(window.is_listed)];
            if *kept >= MAX_SPANS {
                // Self times from some of a frame's spans would be wrong.
                *kept -= std::mem::take(&mut window.spans).len();
                window.is_overfull = true;
                continue;
            }
            *kept += 1;
            let has_room =
                entry.args().len() <= MAX_ARGS_BYTES && self.args_bytes < MAX_ALL_ARGS_BYTES;
            let args: Option<Box<str>> =
                (window.is_listed && has_room).then(|| entry.args().into());
            self.args_bytes += args.as_deref().map_or(0, str::len);
            let interval = time.start.max(window.interval.start)..time.end.min(window.interval.end);
            window.spans.push(Span { name: label(&entry.name), thread, interval, args });
        }
    }
}
