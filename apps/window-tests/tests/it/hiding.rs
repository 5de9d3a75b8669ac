//! Minimised and covered windows.

use std::time::Duration;

use window_tests::{Area, Desktop, Manager, Program, Run};

use crate::{
    GREEN, OPENBOX, OpenWindow, PAUSED, RESUMED, WHITE, expect_color, expect_ticks, open,
    open_probe, quit,
};

const SCENE: Area = Area::new(0, 0, 200, 100);
/// Long enough for a jump in time to stand out, and for a hidden game to have run several frames.
const WATCH_TIME: Duration = Duration::from_secs(1);
/// Logs every `raster` span as it closes.
pub(crate) const WITH_SPANS: &str = "warn,evenstep=debug,evenstep::engine=trace";

/// Watches a game that has been hidden: it neither draws nor spins.
pub(crate) fn expect_idle(run: &Run) {
    let pictures = || run.output().matches("raster").count();
    let before = pictures();
    assert!(run.cpu_share(WATCH_TIME) < 0.1);
    assert!(before > 0 && pictures() == before);
}

/// Checks that the time for which [`expect_idle`] watched was not played.
pub(crate) fn expect_no_jump(report: &serde_json::Value) {
    assert!(report["paused_ns"].as_u64() > Some(WATCH_TIME.as_nanos() as u64), "{report}");
}

fn minimising_pauses(animated: bool) {
    let desktop = Desktop::start(Manager::Openbox { animated });
    let program = Program::on(&desktop, "probe").env("RUST_LOG", WITH_SPANS);
    let OpenWindow { run, window, area } = open(&desktop, program, "Probe");
    desktop.xdotool("keydown space");
    expect_color(&desktop, area, WHITE, SCENE);
    desktop.xdotool(&format!("windowminimize {window}"));
    run.expect(PAUSED);
    desktop.xdotool("keyup space");
    expect_idle(&run);

    desktop.activate(window);
    run.expect(RESUMED);
    expect_color(&desktop, area, GREEN, SCENE);
    expect_no_jump(&quit(&desktop, run));
}

#[test]
#[ignore = "needs Xvfb"]
fn minimising_with_an_animation_pauses_and_leaves_no_key_stuck() {
    minimising_pauses(true);
}

#[test]
#[ignore = "needs Xvfb"]
fn minimising_with_no_animation_pauses_and_leaves_no_key_stuck() {
    minimising_pauses(false);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_covered_window_pauses() {
    let desktop = Desktop::start(Manager::None);
    let OpenWindow { run, .. } = open_probe(&desktop, "");
    let cover = open(&desktop, Program::on(&desktop, "balls").flags("--fps 5"), "Balls");
    run.expect(PAUSED);
    drop(cover);
    run.expect(RESUMED);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_that_opts_out_ticks_on_unseen_without_racing() {
    let desktop = Desktop::start(OPENBOX);
    let program = Program::on(&desktop, "probe").flags("--fps 0").env("PROBE", "never-pauses");
    let OpenWindow { run, window, .. } = open(&desktop, program, "Probe");
    desktop.xdotool(&format!("windowminimize {window}"));
    run.expect("hidden=true");
    expect_ticks(&run);
    assert!(run.cpu_share(WATCH_TIME / 2) < 0.1);
    assert_eq!(run.stop_with("TERM").report_after(0)["paused_ns"], 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn restoring_a_window_does_not_end_the_users_pause() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run, window, .. } = open_probe(&desktop, "");
    desktop.xdotool("key p");
    run.expect(PAUSED);
    desktop.xdotool(&format!("windowminimize {window}"));
    run.expect("hidden=true");
    desktop.activate(window);
    run.expect("hidden=false");
    assert_eq!(quit(&desktop, run)["state"], "paused");
}
