//! What both layers write.

use std::panic::catch_unwind;
use std::{fmt, thread};

use serde_json::json;
use tracing::field::Empty;
use tracing::{info, info_span};

use crate::support::{Timeline, inherit, interval, recorded, written};

fn both(run: impl Fn()) -> [Timeline; 2] {
    [written(&run), recorded(&run)]
}

#[test]
fn spans_and_events_keep_their_names_fields_and_nesting() {
    for timeline in both(|| {
        let _frame =
            info_span!(target: "app", "frame", n = u64::MAX, lag = -2, ok = true).entered();
        info_span!("tick").in_scope(|| info!(dt = 0.5, at = ?(1, 2), "hit {}", 3));
    }) {
        let process =
            json!({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "game"}});
        assert_eq!(timeline.0[0], process);
        let [frame, tick, hit] = ["frame", "tick", "hit 3"].map(|name| timeline.only(name));
        let expected = json!({
            "ph": "X", "name": "frame", "cat": "app", "pid": 1, "tid": 1,
            "ts": frame["ts"], "dur": frame["dur"], "args": {"n": u64::MAX, "lag": -2, "ok": true},
        });
        assert_eq!(*frame, expected);
        assert_eq!(tick.get("args"), None);
        assert_eq!((&hit["ph"], hit.get("dur")), (&json!("i"), None));
        assert_eq!(hit["args"], json!({"dt": 0.5, "at": "(1, 2)"}));
        let [frame, tick, hit] = [frame, tick, hit].map(interval);
        assert!([frame.0, tick.0, hit.0, tick.1, frame.1].is_sorted());
    }
}

#[test]
fn each_enter_is_a_slice_with_the_latest_fields() {
    for timeline in both(|| {
        let task = info_span!("task", state = "new", id = 7, polls = Empty);
        task.in_scope(|| {});
        task.record("state", "nearly done");
        task.in_scope(|| _ = task.record("polls", 1).record("polls", 2));
    }) {
        let args: Vec<_> = timeline.phase("X").iter().map(|slice| &slice["args"]).collect();
        let second = json!({"state": "nearly done", "id": 7, "polls": 2});
        assert_eq!(args, [&json!({"state": "new", "id": 7}), &second]);
    }
}

#[test]
fn many_spans_that_close_out_of_order_keep_their_own_fields() {
    let order = || (0..100).map(|step| step * 37 % 100);
    for timeline in both(|| {
        let mut tasks: Vec<_> = (0..100).map(|n| Some(info_span!("task", n))).collect();
        order().for_each(|n| tasks[n].take().unwrap().in_scope(|| {}));
    }) {
        let slices = timeline.phase("X").into_iter();
        assert!(slices.map(|slice| slice["args"]["n"].as_u64().unwrap() as usize).eq(order()));
    }
}

#[test]
fn a_counter_on_a_span_is_at_its_start_and_not_in_its_args() {
    for timeline in both(|| {
        let (ms, late) = (Empty, Empty);
        let frame =
            info_span!("frame", n = 1, counter.ticks = 2, counter.ms = ms, counter.late = late);
        frame.in_scope(|| _ = frame.record("counter.ms", 16.5));
        frame.record("counter.late", -1);
    }) {
        let frame = timeline.only("frame");
        assert_eq!(frame["args"], json!({"n": 1}));
        for (name, value) in [("ticks", json!(2)), ("ms", json!(16.5)), ("late", json!(-1))] {
            let args = json!({"value": value});
            let counter =
                json!({"ph": "C", "name": name, "pid": 1, "ts": frame["ts"], "args": args});
            assert_eq!(*timeline.only(name), counter);
        }
    }
}

#[test]
fn events_with_only_counters_or_a_frame_mark_are_no_instants() {
    for timeline in both(|| {
        info!(counter.a = 1, counter.nan = f64::NAN);
        info!(tracy.frame_mark = true);
        info!(counter.b = 2, counter.word = "two", "mixed");
    }) {
        assert_eq!(timeline.names("C"), ["a", "b"]);
        assert_eq!(timeline.names("i"), ["mixed"]);
        assert_eq!(timeline.only("mixed")["args"], json!({"counter.word": "two"}));
        assert_eq!(timeline.only("mixed")["ts"], timeline.only("b")["ts"]);
    }
}

#[test]
fn any_text_and_any_number_stay_valid_json() {
    const TEXT: &str = "\"a\\b\"\n\t\0}]é🙂";
    for timeline in both(|| {
        let _span = info_span!("a\"b", "c\"d" = TEXT, "counter.e\"f" = 1).entered();
        info!(target: "g\nh", nan = f64::NAN, big = u128::MAX, "{TEXT}");
    }) {
        assert_eq!(timeline.only("a\"b")["args"], json!({"c\"d": TEXT}));
        assert_eq!(timeline.names("C"), ["e\"f"]);
        assert_eq!(timeline.only(TEXT)["cat"], "g\nh");
        assert_eq!(timeline.only(TEXT)["args"], json!({"nan": null, "big": u128::MAX.to_string()}));
    }
}

#[test]
fn threads_have_distinct_names() {
    for timeline in both(|| {
        let named = thread::Builder::new().name("mixer \"1\"".into());
        named.spawn(inherit(|| info!("a"))).unwrap().join().unwrap();
        thread::spawn(inherit(|| info!("b"))).join().unwrap();
        thread::spawn(inherit(|| info_span!("c").in_scope(|| {}))).join().unwrap();
    }) {
        let names = ["a", "b", "c"].map(|name| timeline.thread_of(name));
        assert_eq!(names, ["mixer \"1\"", "thread 2", "thread 3"]);
    }
}

#[test]
fn a_span_entered_on_two_threads_at_once_has_a_slice_on_each() {
    for timeline in both(|| {
        let span = info_span!("job").entered();
        let shared = span.clone();
        thread::spawn(inherit(move || shared.in_scope(|| {}))).join().unwrap();
    }) {
        let [inner, outer] = timeline.phase("X")[..] else { panic!("{timeline:?}") };
        assert_ne!(inner["tid"], outer["tid"]);
        let [inner, outer] = [inner, outer].map(interval);
        assert!([outer.0, inner.0, inner.1, outer.1].is_sorted());
    }
}

#[test]
fn a_debug_impl_may_use_tracing_or_panic() {
    for timeline in both(|| {
        let (span, other) = (info_span!("outer", value = Empty), info_span!("other", n = Empty));
        let chatty = fmt::from_fn(|f| {
            f.write_str("before ")?;
            other.in_scope(|| _ = other.record("n", 1));
            info!("nested");
            f.write_str("after")
        });
        span.record("value", tracing::field::debug(chatty));
        let broken = || info!(value = ?fmt::from_fn(|_| panic!("in Debug")), "lost");
        catch_unwind(broken).unwrap_err();
        span.in_scope(|| info!("later"));
    }) {
        assert_eq!(timeline.only("outer")["args"], json!({"value": "before after"}));
        assert_eq!(timeline.only("other")["args"], json!({"n": 1}));
        assert_eq!(timeline.names("i"), ["nested", "later"]);
    }
}
