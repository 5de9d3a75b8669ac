//! One entry of Trace Event JSON, and the walk through their array.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::Result;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::read::json::{JsonReader, first_value};

/// The most microseconds in a `ts` or a `dur`: room for a date, with sums that fit in nanoseconds.
const MAX_MICROS: f64 = 3e15;

/// A stretch of the timeline, in nanoseconds.
pub(super) type Interval = Range<i64>;

#[derive(Deserialize)]
#[serde(expecting = "an entry of a timeline: an object with ph, name and ts")]
pub(super) struct Entry<'a> {
    /// `X` for a span, `i` for an event, `M` for a name.
    #[serde(borrow)]
    pub(super) ph: Cow<'a, str>,
    #[serde(borrow, default)]
    pub(super) name: Cow<'a, str>,
    #[serde(borrow, default)]
    pub(super) cat: Cow<'a, str>,
    /// These are numbers, or from some tools, text.
    #[serde(borrow)]
    pid: Option<&'a RawValue>,
    #[serde(borrow)]
    tid: Option<&'a RawValue>,
    ts: Option<f64>,
    dur: Option<f64>,
    #[serde(borrow)]
    args: Option<&'a RawValue>,
}

/// What came next in the array.
#[derive(PartialEq)]
pub(super) enum Next {
    Entry,
    ClosingBracket,
    EndOfFile,
}

impl<'a> Entry<'a> {
    /// The process and the thread, as they are written.
    pub(super) fn thread(&self) -> [&'a str; 2] {
        [self.pid, self.tid].map(|id| id.map_or("", RawValue::get))
    }

    pub(super) fn args(&self) -> &'a str {
        self.args.map_or("{}", RawValue::get)
    }

    pub(super) fn start(&self) -> Result<i64, String> {
        nanos("ts", self.ts, -MAX_MICROS)
    }

    pub(super) fn interval(&self) -> Result<Interval, String> {
        let start = self.start()?;
        Ok(start..start + nanos("dur", self.dur, 0.0)?)
    }
}

fn nanos(field: &str, micros: Option<f64>, least: f64) -> Result<i64, String> {
    match micros {
        Some(micros) if (least..=MAX_MICROS).contains(&micros) => Ok((micros * 1e3).round() as i64),
        Some(micros) => Err(format!("{field} is {micros:?}, which is not a time in microseconds")),
        None => Err(format!("the entry has no {field}")),
    }
}

pub(super) fn to_ms(nanos: i64) -> f64 {
    nanos as f64 / 1e6
}

/// Gives the next entry to `take`, whose error is the cause of one that names the line.
pub(super) fn next(
    reader: &mut JsonReader,
    mut take: impl FnMut(&Entry<'_>) -> Result<(), String>,
) -> Result<Next> {
    reader.skip(b',')?;
    if reader.skip(b']')? {
        return Ok(Next::ClosingBracket);
    }
    let offset = reader.offset();
    match reader.parse(|bytes| first_value(bytes).map(|(entry, length)| (take(&entry), length)))? {
        Some(Ok(())) => Ok(Next::Entry),
        Some(Err(cause)) => Err(reader.error_at(offset, 0, &cause)),
        None => Ok(Next::EndOfFile),
    }
}
