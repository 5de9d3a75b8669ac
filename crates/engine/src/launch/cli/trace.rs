//! `--trace`: spans and events as Trace Event JSON, which Perfetto opens.

use std::collections::HashMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value};
use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::Context;
use tracing_subscriber::registry::LookupSpan;

use crate::game::Error;
use crate::host::Background;

/// Entries go to the writer once there are this many bytes of them, or the oldest is this old.
const CHUNK_BYTES: usize = 64 << 10;
const CHUNK_AGE: Duration = Duration::from_millis(250);
/// Chunks that may wait for the disk: with `CHUNK_BYTES`, the bound on memory.
const QUEUE: usize = 64;
const CLOSING: &[u8] = b"\n]\n";

/// A trace file, and the layer that fills it. It does nothing until it is started.
#[derive(Clone, Default)]
pub(super) struct Trace(Arc<Mutex<Option<TraceFile>>>);

struct TraceFile {
    path: PathBuf,
    origin: Instant,
    chunk: Vec<u8>,
    sent: Instant,
    threads: HashMap<ThreadId, usize>,
    writer: Background<Vec<u8>>,
}

#[derive(Serialize)]
struct TraceEvent<'a> {
    /// `X` for a span, `i` for an event, `M` for a thread's name.
    ph: char,
    name: &'a str,
    cat: &'a str,
    pid: u32,
    tid: usize,
    ts: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<f64>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    args: &'a Map<String, Value>,
}

impl Trace {
    pub(super) fn start(&self, path: &Path, app: &str) -> Result<(), Error> {
        let started = File::create(path).and_then(|mut file| {
            // In a file that can seek, every chunk is closed and the closing then overwritten, so
            // the JSON is whole even if the process is killed.
            let seekable = file.metadata()?.is_file();
            let write = move |chunk: Vec<u8>| {
                if !seekable {
                    return file.write_all(if chunk.is_empty() { CLOSING } else { &chunk });
                }
                file.write_all(&[&chunk, CLOSING].concat())?;
                file.seek(SeekFrom::Current(-(CLOSING.len() as i64))).map(drop)
            };
            let writer = Background::spawn("trace writer", QUEUE, [write])?;
            let name = Value::from(app);
            let opening = r#"[{"ph":"M","name":"process_name","pid":1,"args":{"name":"#;
            writer.send(format!("{opening}{name}}}}}").into_bytes())?;
            Ok(writer)
        });
        let (writer, now) = (started.map_err(|error| Error::file(path, error))?, Instant::now());
        let (path, chunk, threads) = (path.to_owned(), Vec::new(), HashMap::new());
        *self.lock() = Some(TraceFile { path, origin: now, chunk, sent: now, threads, writer });
        Ok(())
    }

    /// Writes what is left, and reports the first failure to write, if there was one.
    pub(super) fn finish(&self) -> Result<(), Error> {
        let Some(mut file) = self.lock().take() else { return Ok(()) };
        file.flush();
        // An empty chunk marks the end. If it is refused, `finish` knows why.
        file.writer.send(Vec::new()).ok();
        file.writer.finish().map_err(|error| Error::output(&file.path, error))
    }

    fn lock(&self) -> MutexGuard<'_, Option<TraceFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, name: &str, meta: &Metadata<'_>, since: Option<Instant>, args: &Args) {
        let now = Instant::now();
        let mut file = self.lock();
        let Some(file) = file.as_mut() else { return };
        let tid = file.thread_number();
        let micros = |time: Duration| time.as_nanos() as f64 / 1e3;
        file.push(&TraceEvent {
            ph: if since.is_some() { 'X' } else { 'i' },
            name,
            cat: meta.target(),
            pid: 1,
            tid,
            ts: micros(since.unwrap_or(now) - file.origin),
            dur: since.map(|since| micros(now - since)),
            args: &args.0,
        });
        if file.chunk.len() >= CHUNK_BYTES || now - file.sent >= CHUNK_AGE {
            file.sent = now;
            file.flush();
        }
    }
}

impl TraceFile {
    /// This thread's number in the trace. Its name is written when it is first seen.
    fn thread_number(&mut self) -> usize {
        let thread = thread::current();
        if let Some(&tid) = self.threads.get(&thread.id()) {
            return tid;
        }
        let tid = self.threads.len() + 1;
        self.threads.insert(thread.id(), tid);
        let args = &Map::from_iter([("name".into(), thread.name().unwrap_or("unnamed").into())]);
        let (name, cat) = ("thread_name", "");
        self.push(&TraceEvent { ph: 'M', name, cat, pid: 1, tid, ts: 0.0, dur: None, args });
        tid
    }

    fn push(&mut self, entry: &TraceEvent<'_>) {
        self.chunk.extend_from_slice(b",\n");
        serde_json::to_writer(&mut self.chunk, entry).expect("plain data is written to memory");
    }

    fn flush(&mut self) {
        if !self.chunk.is_empty() {
            // A failure is kept by the writer, and comes out of `Trace::finish`.
            let _: io::Result<()> = self.writer.send(mem::take(&mut self.chunk));
        }
    }
}

/// The fields of a span or event.
#[derive(Default)]
struct Args(Map<String, Value>);

macro_rules! record_as_json {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, field: &Field, value: $type) {
            self.0.insert(field.name().into(), value.into());
        }
    )*};
}

impl Visit for Args {
    record_as_json!(record_f64: f64, record_i64: i64, record_u64: u64);
    record_as_json!(record_bool: bool, record_str: &str);

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}

/// What is kept for an open span. It may be entered on several threads at once.
#[derive(Default)]
struct OpenSpan {
    args: Args,
    entered: Vec<(ThreadId, Instant)>,
}

fn with_span<S>(id: &Id, context: &Context<'_, S>, act: impl FnOnce(&mut OpenSpan, &Metadata<'_>))
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    if let Some(span) = context.span(id)
        && let Some(open) = span.extensions_mut().get_mut()
    {
        act(open, span.metadata());
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Trace {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let mut open = OpenSpan::default();
        attributes.record(&mut open.args);
        if let Some(span) = context.span(id) {
            span.extensions_mut().insert(open);
        }
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, context: Context<'_, S>) {
        with_span(id, &context, |open, _| values.record(&mut open.args));
    }

    fn on_enter(&self, id: &Id, context: Context<'_, S>) {
        let entry = (thread::current().id(), Instant::now());
        with_span(id, &context, |open, _| open.entered.push(entry));
    }

    fn on_exit(&self, id: &Id, context: Context<'_, S>) {
        let here = thread::current().id();
        with_span(id, &context, |open, meta| {
            if let Some(index) = open.entered.iter().rposition(|(thread, _)| *thread == here) {
                let (_, since) = open.entered.remove(index);
                self.add(meta.name(), meta, Some(since), &open.args);
            }
        });
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let mut args = Args::default();
        event.record(&mut args);
        let message = args.0.remove("message");
        let name = message.as_ref().and_then(Value::as_str).unwrap_or(event.metadata().name());
        self.add(name, event.metadata(), None, &args);
    }
}
