//! Reports, alone and beside other runs.

use serde_json::json;

use crate::samples::{array, spread, summary, timeline};
use crate::support::{page, run};

#[test]
fn a_report_shows_its_work_and_its_hitches_and_no_series() {
    let mut report = summary(600, spread(2.0, 3.0));
    report["work_ms"]["sound"] = spread(0.25, 0.5);
    report["hitch_count"] = 1.into();
    report["hitches"] = json!([{
        "frame": 91, "ms": 46.5, "cause": "tick", "at_s": 1.5, "unix_ms": 1_700_000_000_123_u64,
        "phases_ms": {"input": 0.0, "wait": 0.5, "tick": 45.0, "draw": 1.0},
    }]);
    let page = page(report.to_string());
    page.shows("1 hitch. It took 46.5 ms, at 1.50 s, and its cause is tick.")
        .shows("tick 45.0 draw 1.00 wait 0.500 2023-11-14T22:13:20.123Z")
        .shows("tick 2.00 3.00 4.50 2.00 draw 1.00 1.20 1.80 1.00 sound 0.250");
    assert!(!page.html.contains("Histogram") && !page.html.contains("p99.9"));
}

#[test]
fn a_report_from_before_work_was_timed_opens() {
    let report = json!({
        "frames": 180, "ticks": 178, "elapsed_ns": 3_000_000_000_u64, "fps": 60.0, "frame_ms": null,
        "steps_per_frame": {"0": 2, "1": 178}, "checksum": "10bd79de115378cb", "game": {"score": 7},
        "hitch_count": 2,
        "hitches": [{"frame": 9, "ms": 30.0, "cause": "draw"}, {"frame": 5, "ms": 40.0, "cause": "tick"}],
    });
    page(report.to_string())
        .shows("180 frames in 3.00 s")
        .shows("2 hitches. The worst took 40.0 ms, and its cause is tick.")
        .shows("By cause: draw 1 tick 1")
        .shows("run with --profile")
        .shows("Checksum 10bd79de115378cb game.score 7");
}

#[test]
fn runs_of_every_kind_stand_side_by_side() {
    let files = [
        ("a", array(&timeline(11, None))),
        ("b", summary(600, spread(2.0, 3.0)).to_string()),
        ("c", "20\n".repeat(50)),
    ];
    run(&files, "a b c --out page.html")
        .shows("3 runs, side by side")
        .shows("c 50 1.00 s 50.0 -50% 20.0 +100%")
        .shows("Run tick update draw total a 1.00 2.00 – 3.00 b 2.00 +100% – 1.00 –");
}
