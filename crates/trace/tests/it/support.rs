//! Running code under a layer, and reading what it wrote.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use evenstep_trace::{Dump, FlightRecorder, FlightRecorderBuilder, TraceWriter};
use serde_json::Value;
use tempfile::TempDir;
use tracing::Dispatch;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{Layer, Registry};

pub(crate) fn under<T>(layer: impl Layer<Registry> + Send + Sync, run: impl FnOnce() -> T) -> T {
    // While there is only one subscriber, tracing asks the calling thread's whether a callsite is
    // wanted, and caches the answer. A thread with none would turn it off for every test.
    let _second = Dispatch::new(Registry::default());
    tracing::subscriber::with_default(Registry::default().with(layer), run)
}

/// Wraps `run`, so that another thread can run it under this thread's subscriber.
pub(crate) fn inherit(run: impl FnOnce() + Send) -> impl FnOnce() + Send {
    let dispatch = tracing::dispatcher::get_default(Dispatch::clone);
    move || tracing::dispatcher::with_default(&dispatch, run)
}

#[derive(Debug)]
pub(crate) struct Timeline(pub(crate) Vec<Value>);

impl Timeline {
    pub(crate) fn read(path: &Path) -> Self {
        Self(serde_json::from_slice(&fs::read(path).unwrap()).unwrap())
    }

    pub(crate) fn phase(&self, phase: &str) -> Vec<&Value> {
        self.0.iter().filter(|entry| entry["ph"] == phase).collect()
    }

    pub(crate) fn names(&self, phase: &str) -> Vec<&str> {
        self.phase(phase).iter().map(|entry| entry["name"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub(crate) fn only(&self, name: &str) -> &Value {
        let found: Vec<_> = self.0.iter().filter(|entry| entry["name"] == name).collect();
        assert_eq!(found.len(), 1, "{name} in {self:?}");
        found[0]
    }

    pub(crate) fn thread_of(&self, name: &str) -> &str {
        let tid = &self.only(name)["tid"];
        let thread = self.phase("M").into_iter().find(|entry| entry["tid"] == *tid);
        thread.unwrap()["args"]["name"].as_str().unwrap()
    }
}

/// An entry's start and end in whole nanoseconds, which add up exactly.
pub(crate) fn interval(entry: &Value) -> (u64, u64) {
    let nanos = |key| (entry[key].as_f64().unwrap_or(0.0) * 1e3).round() as u64;
    (nanos("ts"), nanos("ts") + nanos("dur"))
}

pub(crate) fn written(run: impl FnOnce()) -> Timeline {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("trace.json");
    let (writer, guard) = TraceWriter::create(&path, "game").unwrap();
    under(writer, run);
    guard.finish().unwrap();
    Timeline::read(&path)
}

pub(crate) fn recorded(run: impl FnOnce()) -> Timeline {
    let rig = Rig::new(|builder| builder);
    rig.run(run);
    rig.timeline()
}

/// A recorder, with a folder of its own.
pub(crate) struct Rig {
    pub(crate) recorder: FlightRecorder,
    pub(crate) dir: TempDir,
}

impl Rig {
    pub(crate) fn new(set: impl FnOnce(FlightRecorderBuilder) -> FlightRecorderBuilder) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let builder = FlightRecorder::builder(dir.path()).process_name("game");
        Self { recorder: set(builder).build().unwrap(), dir }
    }

    pub(crate) fn run<T>(&self, run: impl FnOnce() -> T) -> T {
        under(self.recorder.clone(), run)
    }

    /// Makes a dump that must be accepted, and waits for its result.
    pub(crate) fn write(&self, dump: Dump) -> std::io::Result<PathBuf> {
        let (sender, result) = mpsc::channel();
        let dump = dump.on_written(move |path| sender.send(path.map(Path::to_owned)).unwrap());
        assert!(self.recorder.dump(dump));
        self.recorder.flush();
        result.try_recv().unwrap()
    }

    pub(crate) fn timeline(&self) -> Timeline {
        Timeline::read(&self.write(Dump::new("test").with_urgency()).unwrap())
    }

    /// Holds the recorder's thread in a dump named `held`, until the result is dropped.
    pub(crate) fn hold(&self) -> mpsc::Sender<()> {
        let (release, released) = mpsc::channel();
        let dump = Dump::new("held").with_urgency().on_written(move |_| _ = released.recv());
        assert!(self.recorder.dump(dump));
        release
    }

    /// The folder's files, sorted, and each without its `flight-DATE-TIME-`.
    pub(crate) fn files(&self) -> Vec<String> {
        self.recorder.flush();
        let short = |name: String| name.splitn(4, '-').last().unwrap().to_owned();
        let mut files: Vec<_> = file_names(self.dir.path()).into_iter().map(short).collect();
        files.sort();
        files
    }

    /// The timeline whose file name has this ending.
    pub(crate) fn read(&self, ending: &str) -> Timeline {
        self.recorder.flush();
        let name = file_names(self.dir.path()).into_iter().find(|name| name.ends_with(ending));
        Timeline::read(&self.dir.path().join(name.unwrap()))
    }
}

pub(crate) fn file_names(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}
