//! The same under weston, where a window knows much less about itself.

use window_tests::{Area, Desktop, Manager, Program, Run, until};

use crate::endings::record_end_and_replay;
use crate::hiding::{WITH_SPANS, expect_idle, expect_no_jump};
use crate::{FOCUSED, GREEN, PAUSED, RED, RESUMED, WHITE, WINDOW, expect_color, find_probe, quit};

const SCENE: Area = Area::new(0, 0, 200, 100);

fn open(desktop: &Desktop, program: Program) -> (Run, Area) {
    let run = program.start();
    let area = find_probe(desktop);
    desktop.click(area, 30, 40);
    run.expect(FOCUSED);
    (run, area)
}

/// Clicks in the title bar, which the program draws itself, this far from its right end.
fn click_title_button(desktop: &Desktop, area: Area, from_right: i32) {
    desktop.click(area, area.width - from_right, -17);
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn pixels_keys_the_pointer_and_fullscreen_work() {
    let desktop = Desktop::start(Manager::Weston);
    let (run, area) = open(&desktop, Program::on(&desktop, "probe"));
    expect_color(&desktop, area, RED, Area::new(180, 80, 20, 20));
    run.expect("Left at 30 40.");
    desktop.xdotool("key t click 5");
    run.expect("typed t.");
    run.expect("wheel [0, ");
    desktop.xdotool("key f");
    until("it fills the screen", || find_probe(&desktop).width == 1100);
    desktop.xdotool("key f");
    until("it is a window again", || find_probe(&desktop).width == 200);
    quit(&desktop, run);
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn a_game_sets_the_scale_and_draws_how_its_window_is() {
    let desktop = Desktop::start(Manager::Weston);
    let (run, _) = open(&desktop, Program::on(&desktop, "probe"));
    for (keys, window, height) in [
        // Maximises it.
        ("super+shift+m", "5x, fullscreen false", 550),
        ("3", "3x, fullscreen false", 300),
        ("g", "5x, fullscreen true", 550),
        ("g", "3x, fullscreen false", 300),
        ("9", "5x, fullscreen false", 500),
    ] {
        desktop.xdotool(&format!("key {keys}"));
        run.expect_latest(WINDOW, window);
        // Weston can crash if the borders grow while it has yet to show the last size. The width
        // would not tell, as the window grows past the right edge of the screen.
        until(&format!("it is {height} high"), || find_probe(&desktop).height == height);
    }
    quit(&desktop, run);
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn the_borders_take_a_new_scale_together_with_the_picture() {
    let desktop = Desktop::start(Manager::Weston);
    let (run, _) = open(&desktop, Program::on(&desktop, "probe").env("WAYLAND_DEBUG", "client"));
    desktop.xdotool("key 3");
    // The borders are subsurfaces, whose changes show with the next picture.
    let (right_border, picture) = (".set_position(600, ", ".damage_buffer(0, 0, 600, 300)");
    run.expect(right_border);
    run.expect(picture);
    let requests = run.output();
    assert!(requests.find(right_border) < requests.find(picture), "the picture came first");
    quit(&desktop, run);
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn minimising_pauses_and_leaves_no_key_stuck() {
    let desktop = Desktop::start(Manager::Weston);
    let (run, area) = open(&desktop, Program::on(&desktop, "probe").env("RUST_LOG", WITH_SPANS));
    desktop.xdotool("keydown space");
    expect_color(&desktop, area, WHITE, SCENE);
    click_title_button(&desktop, area, 92);
    until("it is gone", || desktop.picture(area).find(RED).is_none());
    until("it is paused", || run.output().rfind(PAUSED) > run.output().rfind(RESUMED));
    desktop.xdotool("keyup space");
    expect_idle(&run);

    desktop.xdotool("key super+Tab");
    expect_color(&desktop, area, GREEN, SCENE);
    expect_no_jump(&quit(&desktop, run));
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn the_close_button_stops_cleanly() {
    record_end_and_replay(&mut Desktop::start(Manager::Weston), 0, |desktop, run| {
        click_title_button(desktop, find_probe(desktop), 18);
        run.finish()
    });
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn the_platformer_plays() {
    let desktop = Desktop::start(Manager::Weston);
    let run = Program::on(&desktop, "platformer").flags("--ticks 90").start();
    until("the level shows", || {
        let platforms = desktop.picture(Desktop::SCREEN).find(0x4a90d9);
        platforms.is_some_and(|area| area.width == 800)
    });
    assert_eq!(run.finish().report_after(0)["game"]["on_ground"], true);
}
