//! What is known of one run, whichever kind of file it came from. Times are in milliseconds unless
//! a name says otherwise. What a file does not tell is `None` or empty.

use std::collections::BTreeMap;

use evenstep_frame_log::Layout;
use serde::Deserialize;

use crate::series::Series;

/// How many hitches are listed, as in a report.
pub(crate) const LISTED_HITCHES: usize = 100;
/// A span stands out if it took this many times its usual, and this much longer.
const UNUSUAL_FACTOR: f64 = 2.0;
const UNUSUAL_MS: f64 = 0.5;
/// A span with less of a frame than this explains little.
const MIN_SHARE: f64 = 0.25;

pub(crate) struct Run {
    /// The file's path.
    pub(crate) name: String,
    pub(crate) source: Source,
    /// The application that ran.
    pub(crate) application: Option<String>,
    pub(crate) notices: Vec<String>,
    /// A report's other fields, each with its name.
    pub(crate) facts: Vec<(String, String)>,
    pub(crate) frames: u64,
    pub(crate) seconds: Option<f64>,
    pub(crate) fps: Option<f64>,
    pub(crate) frame_ms: Option<Spread>,
    /// The work a frame in each phase, and then in `total`.
    pub(crate) work: Vec<(String, Spread)>,
    pub(crate) series: Option<Series>,
    pub(crate) hitch_count: u64,
    /// How many hitches have each cause, of those that the file tells of.
    pub(crate) causes: BTreeMap<String, u64>,
    /// The worst hitches, longest first.
    pub(crate) hitches: Vec<SlowFrame>,
    /// The frames with the most work that are not among those.
    pub(crate) busiest: Vec<SlowFrame>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Log(Layout),
    Report,
    Timeline,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with mean, p50, p99 and max")]
pub(crate) struct Spread {
    pub(crate) mean: f64,
    pub(crate) p50: f64,
    pub(crate) p99: f64,
    pub(crate) max: f64,
}

/// A hitch, or a frame with much work.
#[derive(Default)]
pub(crate) struct SlowFrame {
    /// For a hitch in a report or a timeline, the frame that came late: the one after the slow one.
    pub(crate) number: u64,
    pub(crate) ms: f64,
    pub(crate) cause: Option<String>,
    pub(crate) at_s: Option<f64>,
    pub(crate) unix_ms: Option<u64>,
    /// Where the slow frame is in the run's series.
    pub(crate) index: Option<usize>,
    pub(crate) phases: Vec<(String, f64)>,
    /// The slowest spans of the frame's own thread, and then those of others.
    pub(crate) spans: Vec<SlowSpan>,
}

/// The spans of one name and thread within a frame.
pub(crate) struct SlowSpan {
    pub(crate) name: String,
    /// The spans around the slowest call, from the outside in.
    pub(crate) parents: Vec<String>,
    /// `None` for the frame's own.
    pub(crate) thread: Option<String>,
    /// The time in them and not in a span inside them.
    pub(crate) self_ms: f64,
    pub(crate) calls: u64,
    /// Those of the slowest call.
    pub(crate) fields: Vec<(String, String)>,
    /// `None` if no frame that was sampled has the span.
    pub(crate) usual: Option<Usual>,
}

/// A span's self time in other frames.
#[derive(Clone, Copy)]
pub(crate) struct Usual {
    /// The median of the frames that have it.
    pub(crate) self_ms: f64,
    /// The share of frames that have it.
    pub(crate) share: f64,
}

/// How often each cause occurs.
pub(crate) fn count_causes(causes: impl Iterator<Item = String>) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    causes.for_each(|cause| *counts.entry(cause).or_default() += 1);
    counts
}

impl Source {
    pub(crate) fn is_log(self) -> bool {
        matches!(self, Self::Log(_))
    }
}

impl Run {
    pub(crate) fn new(source: Source) -> Self {
        Self {
            name: String::new(),
            source,
            application: None,
            notices: Vec::new(),
            facts: Vec::new(),
            frames: 0,
            seconds: None,
            fps: None,
            frame_ms: None,
            work: Vec::new(),
            series: None,
            hitch_count: 0,
            causes: BTreeMap::new(),
            hitches: Vec::new(),
            busiest: Vec::new(),
        }
    }

    /// A run with the figures of these frames.
    pub(crate) fn from_series(source: Source, series: Series) -> Self {
        let lengths = series.lengths().spread();
        Self {
            frames: series.frames().len() as u64,
            seconds: Some(series.end_s() - series.start_s()),
            fps: (lengths.mean > 0.0).then(|| 1e3 / lengths.mean),
            frame_ms: Some(lengths),
            work: series.work(),
            series: Some(series),
            ..Self::new(source)
        }
    }

    pub(crate) fn work_in(&self, phase: &str) -> Option<Spread> {
        self.work.iter().find(|(name, _)| name == phase).map(|&(_, spread)| spread)
    }
}

impl SlowFrame {
    /// The span of the frame's own thread that explains most of it, unless that is only its cause
    /// over again.
    pub(crate) fn main_span(&self) -> Option<&SlowSpan> {
        let mut own = self.spans.iter().filter(|span| span.thread.is_none());
        // What is always slow did not cause a hitch.
        let span = own.find(|span| self.cause.is_none() || span.is_unusual())?;
        let is_news = span.name != "frame" && Some(&span.name) != self.cause.as_ref();
        (is_news && span.self_ms >= self.ms * MIN_SHARE).then_some(span)
    }
}

impl SlowSpan {
    pub(crate) fn is_unusual(&self) -> bool {
        let usual_ms = self.usual.map_or(0.0, |usual| usual.self_ms);
        self.self_ms > (usual_ms * UNUSUAL_FACTOR).max(usual_ms + UNUSUAL_MS)
    }
}
