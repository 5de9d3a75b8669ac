//! What the ring keeps, and what of it is in a dump.

use std::ops::Range;
use std::time::{Duration, Instant};
use std::{hint, mem, thread};

use evenstep_trace::{Dump, MAX_TEXT_BYTES};
use serde_json::json;
use tracing::{info, info_span};

use crate::support::{Rig, Timeline, inherit, interval, recorded};

fn small() -> Rig {
    Rig::new(|builder| builder.capacity(64 << 10))
}

fn tick(numbers: Range<i64>) {
    numbers.for_each(|n| info_span!("tick", n).in_scope(|| {}));
}

/// The numbers of a timeline's ticks, which must have no gap.
fn ticks(timeline: &Timeline) -> Range<i64> {
    let ticks = timeline.phase("X").into_iter().filter(|slice| slice["name"] == "tick");
    let numbers: Vec<_> = ticks.map(|tick| tick["args"]["n"].as_i64().unwrap()).collect();
    assert!(numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]));
    numbers[0]..numbers[numbers.len() - 1] + 1
}

#[test]
fn a_full_ring_keeps_the_latest() {
    let rig = small();
    rig.run(|| tick(0..5000));
    let kept = ticks(&rig.timeline());
    assert_eq!(kept.end, 5000);
    assert!((4000..4600).contains(&kept.start), "{kept:?}");
}

#[test]
fn the_default_ring_holds_ten_seconds_of_thirty_spans_at_144_fps() {
    let rig = Rig::new(|builder| builder.window(Duration::MAX));
    rig.run(|| tick(0..70_000));
    assert!(ticks(&rig.timeline()).count() >= 10 * 30 * 144);
}

#[test]
fn a_waiting_dump_is_not_overwritten_and_recording_goes_on() {
    let rig = small();
    let held = rig.hold();
    rig.run(|| {
        tick(0..100);
        assert!(rig.recorder.dump(Dump::new("first").with_urgency()));
        tick(100..5000);
        assert!(rig.recorder.dump(Dump::new("second").with_urgency()));
        tick(5000..10_000);
    });
    drop(held);
    assert_eq!(ticks(&rig.read("first-urgent.json")), 0..100);
    assert_eq!(ticks(&rig.read("second-urgent.json")).end, 5000);
    assert_eq!(ticks(&rig.timeline()).end, 10_000);
}

#[test]
fn what_ended_before_the_window_is_left_out() {
    let rig = Rig::new(|builder| builder.window(Duration::ZERO));
    let let_the_clock_move = || {
        let start = Instant::now();
        while Instant::now() == start {
            hint::spin_loop();
        }
    };
    rig.run(|| {
        let _run = info_span!("run").entered();
        info_span!("old").in_scope(let_the_clock_move);
        let_the_clock_move();
        let _freeze = info_span!("freeze").entered();
        info_span!("inside").in_scope(let_the_clock_move);
        info!(flight.dump = "now", "asked");
    });
    let timeline = rig.read("now.json");
    assert_eq!(timeline.names("X"), ["inside", "freeze", "run"]);
    assert_eq!(timeline.names("i"), ["asked"]);
}

#[test]
fn a_watchdog_sees_open_spans_end_at_its_request() {
    let rig = small();
    rig.run(|| {
        let _frame = info_span!("frame", n = 7).entered();
        let _load = info_span!("load").entered();
        let _not_entered = info_span!("idle");
        thread::spawn(inherit(|| info!(flight.dump = "freeze", "stuck"))).join().unwrap();
    });
    let timeline = rig.read("freeze.json");
    assert_eq!(timeline.names("X"), ["load", "frame"]);
    assert_eq!(timeline.only("frame")["args"], json!({"n": 7}));
    assert_eq!(Some(timeline.thread_of("frame")), thread::current().name());
    let ends = ["load", "frame", "stuck"].map(|name| interval(timeline.only(name)).1);
    assert_eq!(ends, [ends[0]; 3]);
}

#[test]
fn a_span_that_outlives_the_ring_keeps_its_name_and_fields() {
    let rig = small();
    rig.run(|| info_span!("level", name = "cave").in_scope(|| tick(0..5000)));
    let timeline = rig.timeline();
    assert_eq!(timeline.only("level")["args"], json!({"name": "cave"}));
    assert!(ticks(&timeline).start > 0);
}

#[test]
fn a_closed_span_whose_guard_leaked_is_not_open() {
    let rig = small();
    let timeline = rig.run(|| {
        mem::forget(info_span!("leaked").enter());
        let _unentered = info_span!(parent: None, "next");
        rig.timeline()
    });
    assert!(timeline.phase("X").is_empty());
}

#[test]
fn long_text_is_cut_at_a_character() {
    let (fits, long) = ("x".repeat(MAX_TEXT_BYTES), "€".repeat(MAX_TEXT_BYTES));
    let timeline = recorded(|| info!(fits, long, debug = %long, after = 1, "text"));
    let cut = "€".repeat(MAX_TEXT_BYTES / 3) + "…";
    let expected = json!({"fits": fits, "long": cut, "debug": cut, "after": 1});
    assert_eq!(timeline.only("text")["args"], expected);
}

#[test]
fn the_smallest_ring_keeps_the_fields_that_fit() {
    let rig = Rig::new(|builder| builder.capacity(0));
    let long = "x".repeat(MAX_TEXT_BYTES);
    rig.run(|| info!(a = long, b = long, c = long, d = long, e = long, "big"));
    assert_eq!(rig.timeline().only("big")["args"], json!({"a": long, "b": long, "c": long}));
}

#[test]
fn the_first_and_latest_of_very_many_threads_keep_their_names() {
    let timeline = recorded(|| {
        for n in 0..300 {
            let thread = thread::Builder::new().name(format!("job {n}"));
            thread.spawn(inherit(move || info!("{n}"))).unwrap().join().unwrap();
        }
    });
    let names = ["0", "150", "299"].map(|name| timeline.thread_of(name));
    assert_eq!(names, ["job 0", "thread 151", "job 299"]);
}

#[test]
fn as_the_subscriber_it_records_the_same_and_keeps_a_span_until_its_last_handle_goes() {
    let play = || {
        let room = info_span!("room", players = tracing::field::Empty);
        let handle = room.in_scope(|| {
            tick(0..3);
            tracing::Span::current()
        });
        drop(room);
        assert!(tracing::Span::current().is_none());
        handle.record("players", 2).in_scope(|| info!("joined"));
    };
    let rig = Rig::new(|builder| builder);
    let _second = tracing::Dispatch::new(tracing_subscriber::registry());
    tracing::subscriber::with_default(rig.recorder.clone(), play);
    let outline = |Timeline(entries)| {
        entries.iter().map(|it| [&it["ph"], &it["name"], &it["args"]].map(Clone::clone)).collect()
    };
    let [alone, layered]: [Vec<_>; 2] = [rig.timeline(), recorded(play)].map(outline);
    assert_eq!(alone, layered);
    assert_eq!(alone.last(), Some(&[json!("X"), json!("room"), json!({"players": 2})]));
}
