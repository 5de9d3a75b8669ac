//! What paces the frames, on displays that do and do not tell their beat.

use window_tests::{Desktop, Manager, Program};

use crate::{OpenWindow, expect_ticks, find_probe, open, open_probe, quit};

const LOCKED: &str = "pacing=display";

#[test]
#[ignore = "needs Xvfb"]
fn frames_follow_an_x_servers_beat_even_if_no_monitor_gives_its_rate() {
    let desktop = Desktop::with_beat(Manager::None, 75);
    let OpenWindow { run, .. } = open_probe(&desktop, "");
    run.expect("display rate rate=75");
    run.expect(LOCKED);
    expect_ticks(&run);
    let report = quit(&desktop, run);
    assert!(report["missed_refreshes"].is_u64() && report["latency_ms"].is_f64(), "{report}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_timer_paces_on_request_and_at_a_cap_that_is_off_the_beat() {
    let desktop = Desktop::start(Manager::None);
    for flags in ["--pacing timer", "--fps 50"] {
        let program = Program::on(&desktop, "probe").flags(flags);
        let OpenWindow { run, .. } = open(&desktop, program, "Probe");
        expect_ticks(&run);
        assert!(!run.output().contains(LOCKED), "{flags}");
        let report = quit(&desktop, run);
        assert!(report["pacing"] == "timer" && report["missed_refreshes"].is_null(), "{report}");
    }
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn a_compositor_that_presents_with_no_vsync_is_not_followed() {
    let desktop = Desktop::start(Manager::Weston);
    let run = Program::on(&desktop, "probe").start();
    find_probe(&desktop);
    run.expect("presentation feedback vsync=false");
    expect_ticks(&run);
    let report = run.stop_with("TERM").report_after(0);
    assert!(report["pacing"] == "timer" && report["missed_refreshes"].is_null(), "{report}");
}
