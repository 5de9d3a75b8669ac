//! The demos' Windows builds, under wine. Run these with `.ci/run wine`.

#![cfg(target_os = "linux")]

mod endings;
mod title_bar;
mod window;

use window_tests::{Area, Program, Run, Wine, until};

/// Most of the scene of `balls`, clear of the window's menu and of the FPS counter.
const SCENE: Area = Area::new(250, 30, 550, 480);

/// Starts `balls`, and returns once they move.
fn open(wine: &Wine, balls: Program) -> Run {
    let run = balls.start();
    run.expect("focused=true");
    expect_motion(wine);
    run
}

/// Waits for more new pictures than could have been on their way already.
#[track_caller]
fn expect_motion(wine: &Wine) {
    for _ in 0..20 {
        let before = wine.desktop.picture(SCENE);
        until("the balls move", || wine.desktop.picture(SCENE) != before);
    }
}

#[test]
#[ignore = "needs wine"]
fn a_demo_runs_in_a_window_on_the_timer_since_dwmflush_does_not_wait() {
    let wine = Wine::start();
    let report = wine.program("platformer").flags("--ticks 60").start().finish().report_after(0);
    assert_eq!(report["ticks"], 60);
    assert!(report["pacing"] == "timer" && report["missed_refreshes"].is_null(), "{report}");
}
