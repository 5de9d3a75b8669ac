//! Entries as Trace Event JSON, in its array form.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde_json::{Map, Value as Json};

use crate::entry::{Entry, Kind};
use crate::fields::Value;
use crate::threads::{ThreadNumber, Threads};

pub(crate) const CLOSING: &[u8] = b"\n]\n";

/// Writes one file. After the opening and after every entry, [`CLOSING`] makes it whole.
pub(crate) struct Encoder {
    /// The time that is written as 0.
    origin: Instant,
    /// A file numbers its threads from 1, as they appear.
    tids: HashMap<ThreadNumber, usize>,
}

impl Encoder {
    /// Writes the opening.
    pub(crate) fn open(out: &mut impl Write, process: &str, origin: Instant) -> io::Result<Self> {
        let name = Json::from(process);
        write!(out, r#"[{{"ph":"M","name":"process_name","pid":1,"args":{{"name":{name}}}}}"#)?;
        Ok(Self { origin, tids: HashMap::new() })
    }

    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        Entry { header, fields }: Entry<'_>,
        threads: &Threads,
    ) -> io::Result<()> {
        let start = header.start.max(self.origin);
        let ts = micros(start - self.origin);
        let mut name = header.metadata.name();
        let mut args = Map::new();
        let mut only_counters = !fields.0.is_empty();
        for (field, value) in fields.named(header.metadata) {
            if let Some(track) = field.strip_prefix("counter.")
                && let Some(number) = value.as_number()
            {
                // JSON has no NaN, and a counter cannot be null.
                if number.is_finite() {
                    write_counter(out, track, &ts, value)?;
                }
                continue;
            }
            only_counters = false;
            match (header.kind, field, value) {
                (Kind::Event, "message", Value::Text(message)) => name = message,
                _ => _ = args.insert(field.into(), value.into()),
            }
        }
        let phase = match header.kind {
            Kind::Span => "X",
            Kind::Event if !only_counters => "i",
            Kind::Event | Kind::LateFields => return Ok(()),
        };
        let tid = self.tid(out, header.thread, threads)?;
        begin(out, phase, name)?;
        out.write_all(br#","cat":"#)?;
        serde_json::to_writer(&mut *out, header.metadata.target())?;
        write!(out, r#","pid":1,"tid":{tid},"ts":{ts}"#)?;
        if header.kind == Kind::Span {
            write!(out, r#","dur":{}"#, micros(header.end.saturating_duration_since(start)))?;
        }
        if !args.is_empty() {
            out.write_all(br#","args":"#)?;
            serde_json::to_writer(&mut *out, &args)?;
        }
        out.write_all(b"}")
    }

    /// A thread's number in this file. Its name is written when it is first seen.
    fn tid(
        &mut self,
        out: &mut impl Write,
        thread: ThreadNumber,
        threads: &Threads,
    ) -> io::Result<usize> {
        if let Some(&tid) = self.tids.get(&thread) {
            return Ok(tid);
        }
        let tid = self.tids.len() + 1;
        self.tids.insert(thread, tid);
        let name = threads.name(thread).map_or_else(|| format!("thread {tid}").into(), Json::from);
        begin(out, "M", "thread_name")?;
        write!(out, r#","cat":"","pid":1,"tid":{tid},"ts":0.0,"args":{{"name":{name}}}}}"#)?;
        Ok(tid)
    }
}

fn write_counter(out: &mut impl Write, track: &str, ts: &Json, value: Value<'_>) -> io::Result<()> {
    begin(out, "C", track)?;
    write!(out, r#","pid":1,"ts":{ts},"args":{{"value":{}}}}}"#, Json::from(value))
}

/// Starts an object, and leaves it open for more keys.
fn begin(out: &mut impl Write, phase: &str, name: &str) -> io::Result<()> {
    write!(out, ",\n{{\"ph\":\"{phase}\",\"name\":")?;
    Ok(serde_json::to_writer(out, name)?)
}

fn micros(time: Duration) -> Json {
    Json::from(time.as_nanos() as f64 / 1e3)
}

impl From<Value<'_>> for Json {
    fn from(value: Value<'_>) -> Self {
        match value {
            Value::Bool(value) => value.into(),
            Value::I64(value) => value.into(),
            Value::U64(value) => value.into(),
            Value::F64(value) => value.into(),
            Value::Text(value) => value.into(),
        }
    }
}
