//! Timelines, whole and cut off.

use serde_json::{Value, json};

use crate::samples::{array, span, timeline};
use crate::support::{page, run};

const SLOW_SPAN: &str = "tick › find_paths 40.5 ms 0.500 ms ×81 1 enemies= 300";

fn on_thread(mut entry: Value, thread: u64) -> Value {
    entry["tid"] = thread.into();
    entry
}

#[test]
fn a_hitch_has_its_cause_its_phases_and_its_slowest_span() {
    page(array(&timeline(50, Some(20))))
        .shows("49 frames in 0.530 s")
        .shows("It took 50.0 ms, at 0.250 s, and its cause is tick: 40.5 ms in find_paths.")
        .shows("50.0 ms frame 21")
        .shows("tick 41.0 update 2.00 outside 1.00 wait 6.00")
        .shows(SLOW_SPAN);
}

#[test]
fn a_flight_dump_says_where_its_replay_starts() {
    let dump = |flag| json!({"ph": "i", "name": "flight dump", "ts": 1, "args": {"replay": flag}});
    let entries = [timeline(50, Some(20)), vec![dump("--from 3"), dump("--from 20")]].concat();
    page(array(&entries)).shows("file of this name, and --from 20.");
}

#[test]
fn a_panic_is_named_even_if_no_frame_came_before_it() {
    let panic = || vec![json!({"ph": "i", "name": "panic", "ts": 1, "args": {"text": "no room"}})];
    page(array(&[timeline(5, None), panic()].concat())).shows("it ends in a panic: no room");
    run(&[("input", array(&panic()))], "input --out page.html").refuses("a panic: no room");
}

#[test]
fn a_missed_refresh_shows_the_frame_that_it_blames() {
    let mut entries = timeline(50, Some(20));
    let hitch = entries.iter_mut().find(|entry| entry["name"] == "hitch").unwrap();
    hitch["args"] = json!({"frame": 23, "slow_frame": 20, "ms": 50.0, "cause": "tick"});
    page(array(&entries)).shows("its cause is tick: 40.5 ms in find_paths.");
}

#[test]
fn only_the_outermost_phases_of_the_loop_count() {
    let mut entries = timeline(3, None);
    entries.push(span("draw", "game", 3.0, 0.25, json!({})));
    entries.push(on_thread(span("draw", "loop", 3.0, 0.25, json!({})), 2));
    page(array(&entries))
        .shows("Mean tick 1.00 1.00 1.00 1.00 update 2.00 2.00 2.00 2.00 total 3.00");
}

#[test]
fn the_order_and_the_wrapping_of_entries_change_nothing() {
    let mut entries = timeline(30, Some(20));
    let expected = page(array(&entries)).html;
    let wrapped =
        format!("{{\"unit\": [1, {{}}], \"traceEvents\": {}, \"more\": 1}}", array(&entries));
    assert!(page(wrapped).html == expected);
    let utf16 = format!("\u{feff}{}", array(&entries));
    assert!(page(&utf16).html == expected);
    assert!(page(Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes))).html == expected);
    entries.reverse();
    assert!(page(array(&entries)).html == expected);
    entries.sort_by_key(|entry| entry["name"].to_string());
    assert!(page(array(&entries)).html == expected);
}

#[test]
fn a_hitch_deep_in_a_long_file_is_found_again() {
    let page = page(array(&timeline(5000, Some(4321))));
    page.shows("4,999 frames").shows(SLOW_SPAN).shows("Frame 4321 at 43.2 s: 50.0 ms");
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_read_with_a_notice() {
    let text = array(&timeline(30, Some(20)));
    for missing in [3, 4, 6, 20, 41, 70] {
        let page = page(&text[..text.len() - missing]);
        page.shows("29 frames").shows(SLOW_SPAN);
        assert_eq!(page.stderr, "note: input: it is cut off, and is read as far as it goes\n");
    }
}

#[test]
fn the_ends_of_a_flight_dump_do_not_distort_the_figures() {
    let mut entries = timeline(30, None).split_off(6 * 10 + 4);
    entries.push(span("frame", "loop", 300.0, 0.01, json!({"number": 30})));
    page(array(&entries))
        .shows("19 frames in 0.190 s")
        .shows("Mean rate 100.0 FPS")
        .shows("total 3.00 3.00 3.00 3.00");
}

#[test]
fn a_dump_may_end_or_begin_with_its_hitch() {
    page(array(&timeline(21, Some(20)))).shows("Longest frame 50.0 ms").shows(SLOW_SPAN);
    page(array(&timeline(30, Some(20))[6 * 20..])).shows("Longest frame 50.0 ms").shows(SLOW_SPAN);
    page(array(&timeline(30, Some(20))[6 * 21..])).shows("its cause is tick.");
}

#[test]
fn slow_work_without_a_hitch_is_listed_even_in_the_last_frame() {
    for slow in [20, 29] {
        let mut entries = timeline(30, Some(slow));
        entries.retain(|entry| entry["name"] != "hitch");
        let finding = format!(
            "No hitches. The most work is 43.8 ms, in frame {slow}: 40.5 ms in find_paths."
        );
        page(array(&entries)).shows(&finding).shows(SLOW_SPAN);
    }
}

#[test]
fn a_hitch_that_cannot_be_read_is_not_dropped_in_silence() {
    let text = array(&timeline(30, Some(20))).replace("\"frame\":21", "\"frame\":\"late\"");
    page(text).shows("Note: 1 event named hitch is left out");
}

#[test]
fn work_outside_the_phases_is_work_too() {
    let mut entries = timeline(30, Some(20));
    entries.retain(|entry| entry["name"] != "hitch" && entry["name"] != "tick");
    page(array(&entries)).shows("The most work is 43.8 ms, in frame 20: 40.5 ms in find_paths.");
}

#[test]
fn another_threads_spans_are_listed_under_its_name() {
    let mut entries = timeline(30, Some(20));
    entries.push(
        json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": 2, "args": {"name": "io"}}),
    );
    entries.push(on_thread(span("save", "game", 240.0, 15.0, json!({})), 2));
    page(array(&entries)).shows("save on io 10.0 ms").shows(SLOW_SPAN);
}

#[test]
fn of_two_loops_the_one_with_more_frames_is_used() {
    let mut entries = timeline(30, None);
    entries.extend(timeline(10, Some(5)).into_iter().map(|entry| on_thread(entry, 2)));
    let notice =
        "2 threads or targets have frames; the one with the most is used: loop on thread 1";
    page(array(&entries)).shows(notice).shows("29 frames").shows("No hitches.");
}

#[test]
fn a_task_that_moves_between_threads_is_one_loop() {
    let entries =
        (0..).zip(timeline(30, None)).map(|(index, entry)| on_thread(entry, index / 6 % 3));
    let page = page(array(&Vec::from_iter(entries)));
    page.shows("29 frames in 0.290 s");
    assert_eq!(page.stderr, "");
}

#[test]
fn missing_frames_are_not_one_long_frame() {
    let mut entries = timeline(30, None);
    entries.drain(6 * 10..6 * 20);
    page(array(&entries)).shows("frames are missing after frame 9").shows("Longest frame 10.0 ms");
}
