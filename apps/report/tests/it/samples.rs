//! Reports and timelines with figures that are easy to check.

use serde_json::{Value, json};

pub(crate) fn spread(p50: f64, p99: f64) -> Value {
    json!({"mean": p50, "p50": p50, "p99": p99, "max": p99 * 1.5})
}

/// With the fields of the loop's summary.
pub(crate) fn summary(frames: u64, tick: Value) -> Value {
    json!({
        "frames": frames, "ticks": frames, "fps": 60.0,
        "frame_ms": {"min": 16.0, "mean": 16.7, "p50": 16.6, "p99": 18.0, "max": 46.5},
        "work_ms": {"tick": tick, "draw": spread(1.0, 1.2)},
        "hitch_count": 0, "hitches": [],
    })
}

/// Times are in milliseconds.
pub(crate) fn span(name: &str, cat: &str, start: f64, length: f64, args: Value) -> Value {
    let (ts, dur) = (start * 1e3, length * 1e3);
    json!({"ph": "X", "name": name, "cat": cat, "pid": 1, "tid": 1, "ts": ts, "dur": dur, "args": args})
}

/// Frames of 10 ms, each with a tick of 1 ms around 0.5 ms of `find_paths`, an update of 2 ms around
/// another tick, and a wait. In the slow one, `find_paths` takes 40 ms more.
pub(crate) fn timeline(frames: u64, slow: Option<u64>) -> Vec<Value> {
    let (mut entries, mut start) = (Vec::new(), 0.0);
    for number in 0..frames {
        let (extra, enemies) = if slow == Some(number) { (40.0, 300) } else { (0.0, 3) };
        let rest = start + 1.0 + extra;
        entries.extend([
            span("find_paths", "game", start + 0.25, 0.5 + extra, json!({"enemies": enemies})),
            span("tick", "loop", start, 1.0 + extra, json!({"number": number})),
            span("tick", "loop", rest + 0.5, 0.25, json!({})),
            span("update", "loop", rest, 2.0, json!({})),
            span("wait", "loop", rest + 2.5, 6.0, json!({})),
            span("frame", "loop", start, 9.75 + extra, json!({"number": number})),
        ]);
        start += 10.0 + extra;
        if extra > 0.0 {
            let args = json!({"frame": number + 1, "ms": 50.0, "cause": "tick", "tick_ms": 41.0});
            let ts = start * 1e3;
            entries.push(
                json!({"ph": "i", "name": "hitch", "pid": 1, "tid": 1, "ts": ts, "args": args}),
            );
        }
    }
    entries
}

/// An entry a line.
pub(crate) fn array(entries: &[Value]) -> String {
    format!("[{}\n]\n", Vec::from_iter(entries.iter().map(Value::to_string)).join(",\n"))
}
