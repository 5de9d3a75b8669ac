//! Which requests become dumps.

use std::sync::mpsc;
use std::time::Duration;

use evenstep_trace::Dump;
use serde_json::json;
use tracing::{Level, error, info, warn};

use crate::support::{Rig, file_names};

fn unlimited() -> Rig {
    Rig::new(|builder| builder.min_interval(Duration::ZERO))
}

#[test]
fn an_event_asks_and_is_in_its_dump() {
    let rig = unlimited();
    rig.run(|| {
        error!(flight.dump = false, "no");
        info!(flight.dump = "hitch", flight.severity = 45.7, "slow");
        info!(flight.dump = true, flight.severity = -1);
        info!(flight.dump = %"../Bad Reason-2");
    });
    assert_eq!(rig.files(), ["bad_reason_2.json", "event.json", "hitch-46.json"]);
    let timeline = rig.read("hitch-46.json");
    assert_eq!(timeline.names("i"), ["no", "slow"]);
    let args = json!({"flight.dump": "hitch", "flight.severity": 45.7});
    assert_eq!(timeline.only("slow")["args"], args);
}

#[test]
fn severe_events_ask_and_are_rate_limited() {
    let rig = Rig::new(|builder| builder.trigger_level(Level::WARN));
    rig.run(|| {
        info!("mild");
        warn!("first");
        error!("too soon");
        error!(flight.severity = 1, "worse");
    });
    assert_eq!(rig.files(), ["error-1.json", "warn.json"]);
}

#[test]
fn within_the_interval_only_twice_the_severity_passes() {
    let rig = Rig::new(|builder| builder);
    let requests = [
        (0, 100, true),
        (0, 101, false),
        (40, 102, true),
        (79, 103, false),
        (80, 104, true),
        (80, 133, false),
        (1, 134, true),
        (u32::MAX, 135, true),
        (u32::MAX, 136, false),
        // The clock starts again.
        (1, 0, true),
    ];
    for (severity, seconds, expected) in requests {
        let at = Duration::from_secs(seconds);
        assert_eq!(rig.recorder.would_dump(severity, at), expected, "at {seconds} s");
        let dump = Dump::new("hitch").with_severity(severity).with_time(at);
        assert_eq!(rig.recorder.dump(dump), expected, "at {seconds} s");
        rig.recorder.flush();
    }
    assert_eq!(rig.files().len(), 6);
}

#[test]
fn urgent_dumps_neither_wait_for_the_interval_nor_start_one() {
    let rig = Rig::new(|builder| builder);
    let dump = |dump: Dump| rig.recorder.dump(dump.with_time(Duration::ZERO));
    assert!(dump(Dump::new("key").with_urgency()));
    assert!(dump(Dump::new("hitch")));
    assert!(dump(Dump::new("key").with_urgency()));
    assert!(!dump(Dump::new("hitch")));
}

#[test]
fn a_full_queue_refuses_without_starting_the_interval() {
    let rig = Rig::new(|builder| builder);
    let held = rig.hold();
    let accepted = (0..10).filter(|_| rig.recorder.dump(Dump::new("key").with_urgency())).count();
    assert_eq!(accepted, 3);
    assert!(!rig.recorder.would_dump(9, Duration::ZERO));
    assert!(!rig.recorder.dump(Dump::new("hitch")));
    assert!(!rig.recorder.flush_timeout(Duration::ZERO));
    drop(held);
    assert_eq!(rig.files().len(), 4);
    assert!(rig.recorder.dump(Dump::new("hitch")));
}

#[test]
fn a_callback_cannot_start_a_loop_or_wait_for_itself() {
    let rig = unlimited();
    let (recorder, (sender, accepted)) = (rig.recorder.clone(), mpsc::channel());
    assert!(rig.recorder.dump(Dump::new("first").on_written(move |_| {
        recorder.flush();
        sender.send(recorder.dump(Dump::new("again").with_urgency())).unwrap();
        panic!("in a callback");
    })));
    assert_eq!(accepted.recv(), Ok(false));
    rig.write(Dump::new("later")).unwrap();
    assert_eq!(rig.files(), ["first.json", "later.json"]);
}

#[test]
fn dropping_the_last_clone_waits_for_the_dumps() {
    let Rig { recorder, dir } = unlimited();
    assert!(recorder.dump(Dump::new("one")) && recorder.dump(Dump::new("two")));
    drop(recorder);
    assert_eq!(file_names(dir.path()).iter().filter(|name| name.ends_with(".json")).count(), 2);
}
