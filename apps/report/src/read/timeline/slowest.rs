//! Picks a frame's slowest spans, and sets each beside what is usual for its name.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::collect::Window;
use super::self_time::{Key, SelfTimes, Total};
use super::threads::{ThreadId, Threads};
use crate::run::{SlowSpan, Usual};
use crate::series::{PHASES, Sorted, WAIT};
use crate::text::label;

/// How many are listed for the frame's own thread, and for all others together.
const OWN_SPANS: usize = 6;
const OTHER_SPANS: usize = 3;
const PARENTS: usize = 4;
const FIELDS: usize = 8;
/// Waiting is what a frame does with time to spare. It is listed only if it grew by this much.
const MIN_WAIT_GROWTH_MS: f64 = 1.0;

pub(super) struct Profiles<'a> {
    /// By the frame's index.
    frames: BTreeMap<usize, SelfTimes<'a>>,
    /// The frames that stand for the usual.
    samples: Vec<usize>,
    threads: &'a Threads,
}

impl<'a> Profiles<'a> {
    pub(super) fn new(
        windows: &'a BTreeMap<usize, Window>,
        mut samples: Vec<usize>,
        threads: &'a Threads,
        own_threads: &[ThreadId],
    ) -> Self {
        samples.retain(|index| !windows[index].is_overfull);
        let frames =
            windows.iter().map(|(&i, window)| (i, SelfTimes::new(&window.spans, own_threads)));
        Self { frames: frames.collect(), samples, threads }
    }

    pub(super) fn slowest(&self, frame: usize) -> Vec<SlowSpan> {
        let times = &self.frames[&frame];
        let mut totals =
            Vec::from_iter(times.by_name.iter().filter(|(_, total)| total.self_ms > 0.0));
        totals.sort_by(|a, b| b.1.self_ms.total_cmp(&a.1.self_ms));
        let spans = |is_own: bool| {
            let totals = totals.iter().filter(move |((thread, _), _)| thread.is_none() == is_own);
            totals
                .map(|&(key, total)| self.describe(frame, key, total))
                .filter(|span| !is_planned_wait(span))
        };
        spans(true).take(OWN_SPANS).chain(spans(false).take(OTHER_SPANS)).collect()
    }

    fn describe(&self, frame: usize, key: &Key<'a>, total: &Total) -> SlowSpan {
        let times = &self.frames[&frame];
        let parents = times.parents(total).take_while(|span| span.name != "frame").take(PARENTS);
        let mut parents = Vec::from_iter(parents.map(|span| span.name.clone()));
        parents.reverse();
        SlowSpan {
            name: key.1.to_owned(),
            parents,
            thread: key.0.map(|id| self.threads.name(id).to_owned()),
            self_ms: total.self_ms,
            calls: total.calls,
            fields: times.slowest_call(total).args.as_deref().map(fields).unwrap_or_default(),
            usual: self.usual(key, frame),
        }
    }

    fn usual(&self, key: &Key<'a>, except: usize) -> Option<Usual> {
        let others = self.samples.iter().filter(|&&index| index != except);
        let totals = others.clone().filter_map(|index| self.frames[index].by_name.get(key));
        let times = Sorted::new(totals.map(|total| total.self_ms))?;
        let share = times.values().len() as f64 / others.count() as f64;
        Some(Usual { self_ms: times.percentile(50.0), share })
    }
}

fn is_planned_wait(span: &SlowSpan) -> bool {
    let usual_ms = span.usual.map_or(0.0, |usual| usual.self_ms);
    span.name == PHASES[WAIT] && span.self_ms < usual_ms + MIN_WAIT_GROWTH_MS
}

fn fields(args: &str) -> Vec<(String, String)> {
    let args: Map<String, Value> = serde_json::from_str(args).unwrap_or_default();
    let shown = args.iter().filter(|(name, _)| !name.starts_with("counter.")).take(FIELDS);
    let text = |value: &Value| value.as_str().map_or_else(|| label(&value.to_string()), label);
    shown.map(|(name, value)| (label(name), text(value))).collect()
}
