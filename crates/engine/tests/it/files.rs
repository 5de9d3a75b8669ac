//! The files that a run reads and writes.

use std::fs;

use evenstep::ErrorKind;
use evenstep::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::probe::*;

#[test]
fn the_report_has_its_documented_fields() {
    let folder = TempDir::new().unwrap();
    let (times, path) = (folder.path().join("times.txt"), folder.path().join("report.json"));
    fs::write(&times, "10\n10\n10\n10\n500\n").unwrap();
    let options = Options::new().with_frame_times(times).with_tick_rate(100).with_seed(7);
    let checksum = run(options.with_report(&path)).checksum.unwrap();
    let mut report: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    for (percentile, exact) in [("p50", 10.0), ("p99", 500.0)] {
        let value = report["frame_ms"].as_object_mut().unwrap().remove(percentile).unwrap();
        assert!((value.as_f64().unwrap() / exact - 1.0).abs() < 0.01, "{percentile} is {value}");
    }
    let expected = json!({
        "frames": 5, "ticks": 29, "rewound_ticks": 0, "seed": 7, "state": "running",
        "elapsed_ns": 540_000_000, "gained_ns": 0, "simulated_ns": 290_000_000,
        "pending_ns": 0, "paused_ns": 0, "dropped_ns": 250_000_000,
        "fps": 5.0 / 0.54, "frame_ms": {"min": 10.0, "mean": 108.0, "max": 500.0},
        "steps_per_frame": {"1": 4, "25": 1},
        "work_ms": null, "hitch_count": 1,
        "hitches": [{
            "frame": 4, "ms": 500.0, "cause": "outside", "at_s": 0.54, "unix_ms": null,
            "phases_ms": {
                "input": 0.0, "tick": 0.0, "update": 0.0, "draw": 0.0, "raster": 0.0, "present": 0.0,
                "wait": 10.0, "outside": 490.0,
            },
        }],
        "pacing": "timer", "missed_refreshes": null, "latency_ms": null, "sounds": 0,
        "checksum": format!("{checksum:016x}"), "game": {"x": 0.0, "jumps": 0, "clicks": 0},
    });
    assert_eq!(report, expected);
}

#[test]
fn smoothing_evens_out_noisy_frame_times() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("times.txt");
    let mut rng = Rng::new(1);
    let noisy = (1..=3000).map(|n| f64::from(n) * 1e3 / 60.0 + f64::from(rng.range(-0.5..0.5)));
    let stamps: Vec<_> = [0.0].into_iter().chain(noisy).collect();
    let lines: String = stamps.windows(2).map(|pair| format!("{}\n", pair[1] - pair[0])).collect();
    fs::write(&path, lines).unwrap();
    let uneven =
        |on| 3000 - run(headless().with_frame_times(&path).with_smoothing(on)).steps_per_frame[&1];
    assert!(uneven(false) > 900 && uneven(true) < 30, "{} and {}", uneven(false), uneven(true));
}

#[test]
fn a_stream_is_chosen_from_a_capture_by_name() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("capture.csv");
    fs::write(&path, "Application,MsBetweenPresents\na.exe,10\nb.exe,7\na.exe,10\n").unwrap();
    let capture = || headless().with_frame_times(&path);
    let elapsed = [capture(), capture().with_stream("b")].map(|it| run(it).ledger.elapsed);
    assert_eq!(elapsed, [ms(20), ms(7)]);
    let error = |options: Options| try_run(options.with_stream("c")).unwrap_err().to_string();
    assert!(error(capture()).contains("a.exe"), "{}", error(capture()));
    assert_eq!(error(headless()), "--stream needs --frame-times");
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bad.txt");
    fs::write(&path, "1t tap Space\n2t tap Spcae\n").unwrap();
    let error = try_run(headless().with_input(&path)).unwrap_err();
    let text = error.to_string();
    assert!(text.contains("bad.txt: line 2") && text.contains("Space"), "{text}");
    assert_eq!(error.exit_status(), 2);
    let missing = try_run(headless().with_frame_times(folder.path().join("none"))).unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::File);
}

#[test]
fn no_output_overwrites_an_input_or_another_output() {
    let folder = TempDir::new().unwrap();
    let [input, link, new] = ["000003.png", "link", "new"].map(|name| folder.path().join(name));
    fs::write(&input, "1t tap Space").unwrap();
    fs::hard_link(&input, &link).unwrap();
    let reading = || headless().with_input(&input);
    for options in [
        reading().with_report(&input),
        reading().with_record(&link),
        reading().with_screenshot(folder.path().join("./000003.png")),
        reading().with_export(folder.path()),
        reading().with_report(&new).with_record(&new),
    ] {
        let error = try_run(options).unwrap_err();
        assert!(error.to_string().contains("would overwrite"), "{error}");
        assert_eq!(error.exit_status(), 2);
    }
    assert_eq!(fs::read_to_string(input).unwrap(), "1t tap Space");
    assert!(!new.exists());
}

#[test]
fn a_refused_run_leaves_old_outputs_alone() {
    let folder = TempDir::new().unwrap();
    let old = folder.path().join("old.rec");
    fs::write(&old, "precious").unwrap();
    let options = headless().with_record(&old).with_screenshot(folder.path().join("no/shot.png"));
    assert!(try_run(options).unwrap_err().to_string().contains("cannot create it"));
    let (video, frames) = (folder.path().join("out.y4m"), folder.path().join("new/frames"));
    for options in [
        headless().with_export(video).with_fps(Rate::new(599_400_599_401, 10_000_000_000).unwrap()),
        headless().with_export(old.join("frames")),
        headless().with_export(frames).with_screenshot(folder.path()),
    ] {
        assert_eq!(try_run(options.with_record(&old)).unwrap_err().exit_status(), 2);
    }
    assert_eq!(fs::read_to_string(old).unwrap(), "precious");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = TempDir::new().unwrap();
    let video = folder.path().join("full.y4m");
    std::os::unix::fs::symlink("/dev/full", &video).unwrap();
    for options in [
        headless().with_record("/dev/full"),
        headless().with_report("/dev/full"),
        headless().with_screenshot("/dev/full"),
        headless().with_export(video),
    ] {
        let error = try_run(options).unwrap_err();
        assert_eq!((error.kind(), error.exit_status()), (ErrorKind::Output, 1), "{error}");
    }
}
