//! The panic hook and the global subscriber belong to the process, so this test has its own.

use std::sync::mpsc;
use std::{fs, panic, thread};

use evenstep_trace::{Dump, FlightRecorder};
use serde_json::Value;
use tracing::{Level, info_span};
use tracing_subscriber::prelude::*;

#[test]
fn a_panic_is_dumped_before_the_earlier_hook_runs() {
    let dir = tempfile::tempdir().unwrap();
    let builder = FlightRecorder::builder(dir.path()).trigger_level(Level::WARN);
    let recorder = builder.build().unwrap();
    tracing_subscriber::registry().with(recorder.clone()).init();
    let path = dir.path().to_owned();
    let files = move || Vec::from_iter(fs::read_dir(&path).unwrap().map(|it| it.unwrap().path()));
    let (sender, seen_by_earlier_hook) = mpsc::channel();
    let list = files.clone();
    panic::set_hook(Box::new(move |_| sender.send(list()).unwrap()));
    recorder.dump_on_panic();

    let message = "no \"boss\"\n".repeat(50);
    let text = message.clone();
    let crash = move || info_span!("tick").in_scope(|| panic!("{text}"));
    thread::spawn(crash).join().unwrap_err();
    // Neither this panic on the recorder's thread, nor the warnings that it logs, ask for more.
    recorder.dump(Dump::new("bad").with_urgency().with_file("rec", |_| panic!("in a companion")));
    recorder.flush();
    let (seen, left) = (seen_by_earlier_hook.recv().unwrap(), files());
    drop(panic::take_hook());

    assert_eq!((seen.len(), &seen), (1, &left));
    assert!(seen[0].to_str().unwrap().ends_with("-panic-urgent.json"));
    let timeline: Vec<Value> = serde_json::from_slice(&fs::read(&seen[0]).unwrap()).unwrap();
    let find = |phase| timeline.iter().find(|entry| entry["ph"] == phase).unwrap();
    assert_eq!(find("X")["name"], "tick");
    assert_eq!(find("i")["name"], message);
    assert!(find("i")["args"]["location"].as_str().unwrap().contains("panic_hook.rs:"));
}
