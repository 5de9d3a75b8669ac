//! `compare`: what it must catch, and what it must let pass.

use serde_json::{Value, json};

use crate::samples::{array, spread, summary, timeline};
use crate::support::{Outcome, run};

fn compare(old: &Value, new: &Value, flags: &str) -> Outcome {
    run(&[("old", old.to_string()), ("new", new.to_string())], &format!("compare old new{flags}"))
}

/// The exit status for ticks with this p50 and p99.
fn status(frames: u64, old: (f64, f64), new: (f64, f64)) -> i32 {
    let report = |(p50, p99)| summary(frames, spread(p50, p99));
    compare(&report(old), &report(new), "").status
}

#[test]
fn a_tick_five_times_as_slow_is_caught_and_named() {
    let outcome = compare(&summary(300, spread(0.2, 0.3)), &summary(300, spread(1.0, 1.5)), "");
    assert_eq!(outcome.status, 1);
    assert!(outcome.stdout.contains("\n\ntick is slower: its p50 went from 0.200 ms to 1.00 ms\n"));
    assert!(
        outcome.stdout.contains("draw  p50      1.0000     1.0000      +0%"),
        "{}",
        outcome.stdout
    );
}

#[test]
fn it_is_caught_at_any_size_and_through_preempted_frames() {
    for p50 in [0.002, 0.005, 0.1, 2.0] {
        for frames in [30, 300, 30_000] {
            assert_eq!(
                status(frames, (p50, p50 + 8.0), (p50 * 5.0, p50 * 5.0 + 8.0)),
                1,
                "{p50} {frames}"
            );
        }
    }
}

#[test]
fn it_is_caught_where_most_frames_have_no_tick() {
    let report = |tick: f64, mean: f64, max: f64| {
        summary(600, json!({"mean": mean, "p50": 0.0, "p99": tick, "max": max}))
    };
    let outcome = compare(&report(0.1, 0.04, 0.2), &report(0.5, 0.2, 1.0), "");
    assert!(outcome.stdout.contains("tick is slower: its mean"), "{}", outcome.stdout);
    assert_eq!(compare(&report(0.1, 0.04, 0.2), &report(4.0, 0.1, 6.0), "").status, 0);
}

#[test]
fn a_p99_counts_once_enough_frames_decide_it() {
    assert_eq!(status(300, (1.0, 1.2), (1.0, 9.0)), 0);
    assert_eq!(status(3600, (1.0, 1.2), (1.0, 3.0)), 1);
}

#[test]
fn noise_raises_no_alarm() {
    assert_eq!(status(3600, (0.001, 0.002), (0.004, 0.06)), 0);
    assert_eq!(status(100, (1.0, 3.0), (1.3, 3.0)), 0);
    assert_eq!(status(3600, (1.0, 3.0), (1.3, 3.0)), 1);
    assert_eq!(status(3600, (5.0, 6.0), (1.0, 1.2)), 0);
}

#[test]
fn the_total_has_the_noise_of_all_its_phases() {
    let report = |ms: f64| {
        let (phase, mut report) = (spread(ms, ms), summary(3600, Value::Null));
        report["work_ms"] =
            json!({"tick": phase, "draw": phase, "total": spread(2.0 * ms, 2.0 * ms)});
        report
    };
    assert_eq!(compare(&report(0.004), &report(0.008), "").status, 0);
}

#[test]
fn the_limit_is_a_percentage() {
    let report = |p50| summary(600, spread(p50, p50));
    for (new, flags, expected) in [
        (1.1, "", 0),
        (1.12, "", 1),
        (1.4, " --max-slower 50", 0),
        (1.01, " --max-slower 0", 0),
        (1.05, " --max-slower 0", 1),
    ] {
        assert_eq!(compare(&report(1.0), &report(new), flags).status, expected, "{new}{flags}");
    }
}

#[test]
fn of_a_folder_the_least_figure_counts() {
    let report = |p50| summary(600, spread(p50, p50)).to_string();
    let files = [
        ("a/1.json", report(1.0)),
        ("a/2.json", report(3.0)),
        ("b/1.json", report(2.0)),
        ("c.json", report(1.0)),
    ];
    assert_eq!(run(&files, "compare c.json a").status, 0);
    assert_eq!(run(&files, "compare a b").status, 1);
}

#[test]
fn the_scatter_of_the_old_runs_is_noise() {
    let status = |new| {
        let p50s = [("old/1.json", 1.0), ("old/2.json", 2.0), ("old/3.json", 2.1), ("new", new)];
        let files = p50s.map(|(name, p50)| (name, summary(600, spread(p50, p50)).to_string()));
        run(&files, "compare old new").status
    };
    assert_eq!([2.1, 5.0].map(status), [0, 1]);
}

#[test]
fn growth_in_every_phase_fails_with_a_hint() {
    let (old, mut new) = (summary(600, spread(1.0, 1.0)), summary(600, spread(2.0, 2.0)));
    assert_eq!(compare(&old, &new, "").stderr, "");
    new["work_ms"]["draw"] = spread(2.0, 2.4);
    let outcome = compare(&old, &new, "");
    assert_eq!(outcome.status, 1);
    assert!(outcome.stderr.starts_with("note: every phase grew, as on a busy machine"));
}

#[test]
fn different_runs_and_phases_are_pointed_out() {
    let (mut old, mut new) = (summary(600, spread(1.0, 1.0)), summary(600, spread(1.0, 1.0)));
    assert_eq!(compare(&old, &new, "").stderr, "");
    old["checksum"] = "aa".into();
    new["checksum"] = "bb".into();
    new["ticks"] = 500.into();
    new["work_ms"]["sound"] = spread(1.0, 1.0);
    let expected = "note: old and new are of different runs: ticks 600 and 500, checksum aa and bb\n\
                    note: only the new run has the phase sound\n";
    assert_eq!(compare(&old, &new, "").stderr, expected);
}

#[test]
fn a_file_without_timed_work_is_refused() {
    let good = summary(600, spread(1.0, 1.0));
    let mut bad = good.clone();
    bad["work_ms"] = Value::Null;
    compare(&good, &bad, "").refuses("new: it has no work_ms; run with --profile");
    bad["work_ms"] = json!({"other": spread(1.0, 1.0)});
    compare(&good, &bad, "").refuses("no phase in common");
    let files =
        [("t", array(&timeline(3, None))), ("l", "16\n".to_owned()), ("f/x", String::new())];
    run(&files, "compare t t").refuses("t: it is a timeline");
    run(&files, "compare l l").refuses("l: it is not a JSON object");
    run(&files, "compare f f").refuses("f: the folder has no .json file");
}
