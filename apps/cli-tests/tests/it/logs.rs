//! The text log and the trace.

use serde_json::Value;

use crate::test_dir::TestDir;

#[test]
fn each_level_of_the_log_adds_its_part() {
    let dir = TestDir::new();
    dir.write("times.txt", &("20\n".repeat(100) + "1000\n"));
    let log = |level: &str| dir.run(&format!("RUST_LOG={level} --frame-times times.txt")).stderr;
    assert_eq!(dir.run("--headless").stderr, "");

    let info = log("info");
    assert_eq!(info.matches("timing").count(), 3, "{info}");
    assert!(info.contains("fps=50.0 ticks=60") && info.contains("outside"), "{info}");

    dir.run("--frame-times times.txt --record run.rec");
    for log in [info, dir.run("RUST_LOG=info --headless --replay run.rec").stderr] {
        assert!(log.contains("longest_ms=1000.0 dropped_ms=750.0"), "{log}");
    }

    let debug = log("debug");
    assert!(debug.contains("from=idle to=running") && debug.contains("time dropped"), "{debug}");
    assert!(!debug.contains("update:"), "{debug}");

    let trace = log("trace");
    for phase in ["input", "tick{number=8}", "update", "wait"] {
        let start = format!("frame{{number=7}}:{phase}: ");
        let is_timed = |line: &str| line.contains(&start) && line.contains("time.busy");
        assert!(trace.lines().any(is_timed), "no {start}");
    }
}

fn spans<'a>(trace: &'a Value, name: &'a str) -> Vec<&'a Value> {
    trace.as_array().unwrap().iter().filter(|entry| entry["name"] == name).collect()
}

fn is_inside(inner: &Value, outer: &Value) -> bool {
    let time = |entry: &Value, key| entry[key].as_f64().unwrap();
    let end = |entry| time(entry, "ts") + time(entry, "dur");
    time(outer, "ts") <= time(inner, "ts") && end(inner) <= end(outer) + 0.001
}

#[test]
fn the_trace_nests_a_games_spans_in_the_engines() {
    let dir = TestDir::new();
    assert_eq!(dir.run("--frames 5 --export out.y4m --trace trace.json").status, Some(0));
    let trace = dir.json("trace.json");
    assert_eq!(trace[0]["args"]["name"], "Faulty \"1\"");
    let frame = spans(&trace, "frame")[3];
    for phase in ["input", "tick", "update", "draw", "raster", "present", "wait"] {
        let inside = spans(&trace, phase).into_iter().filter(|span| is_inside(span, frame));
        assert_eq!(inside.count(), 1, "{phase}");
    }
    let think = spans(&trace, "think")[3];
    assert!(is_inside(think, spans(&trace, "tick")[3]));
    assert_eq!(think["args"]["about"], "a \"quoted\"\nline");
}

#[test]
fn a_panic_leaves_every_output_complete() {
    let dir = TestDir::new();
    let line = "FAULT=panic@30 --headless --trace trace.json --report report.json --record run.rec";
    assert_eq!(dir.run(line).status, Some(101));
    assert_eq!(spans(&dir.json("trace.json"), "frame").len(), 31);
    assert_eq!(dir.json("report.json")["ticks"], 31);
    let replayed = dir.run("--headless --replay run.rec --report -");
    assert_eq!((&replayed.report()["ticks"], replayed.stderr.as_str()), (&31.into(), ""));
}

#[test]
fn a_trace_leaves_out_the_ticks_before_from() {
    let dir = TestDir::new();
    dir.run("--headless --ticks 100 --record run.rec");
    for from in ["--from", "--from-frame"] {
        dir.run(&format!("--headless --replay run.rec {from} 97 --trace trace.json"));
        let trace = dir.json("trace.json");
        let numbers = spans(&trace, "tick").into_iter().map(|tick| &tick["args"]["number"]);
        assert_eq!(numbers.collect::<Vec<_>>(), [97, 98, 99], "{from}");
    }
    dir.run("FAULT=panic@50 --headless --replay run.rec --from 97 --trace trace.json");
    assert_eq!(dir.json("trace.json"), Value::Array(Vec::new()));
}
