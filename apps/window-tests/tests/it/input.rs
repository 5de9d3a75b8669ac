//! Real keys and buttons, as ticks see them.

use window_tests::{Desktop, Manager, Program};

use crate::{FOCUSED, OPENBOX, OpenWindow, PAUSED, RESUMED, expect_ticks, open, open_probe, quit};

#[test]
#[ignore = "needs Xvfb"]
fn keys_text_buttons_and_the_wheel_reach_ticks() {
    let desktop = Desktop::start(Manager::None);
    let OpenWindow { run, area, .. } = open_probe(&desktop, "");
    desktop.xdotool("key shift+a key KP_Enter key Super_L");
    for expected in
        ["pressed ShiftLeft.", "released KeyA.", "typed A.", "NumpadEnter.", "MetaLeft."]
    {
        run.expect(expected);
    }

    desktop.click(area, 30, 40);
    run.expect("Left at 30 40.");
    for (button, expected) in [(3, "Right"), (2, "Middle"), (8, "Back")] {
        desktop.xdotool(&format!("click {button}"));
        run.expect(&format!("{expected} at 30 40."));
    }
    for (button, expected) in [(5, "wheel [0, 1]"), (4, "wheel [0, -1]"), (7, "wheel [1, 0]")] {
        desktop.xdotool(&format!("click {button}"));
        run.expect(expected);
    }
    quit(&desktop, run);
}

/// Changes the X server's keyboard layout.
fn set_layout(desktop: &Desktop, words: &str) {
    desktop.xdotool(&format!("exec --sync setxkbmap {words}"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_shortcut_presses_its_key_and_types_nothing_but_altgr_types() {
    let desktop = Desktop::start(Manager::None);
    set_layout(&desktop, "de");
    let OpenWindow { run, .. } = open_probe(&desktop, "");
    desktop.xdotool("key ctrl+s key super+k key alt+j key ctrl+alt+h key ctrl+shift+g");
    // AltGr and Q, by their keycodes.
    desktop.xdotool("keydown 108 key 24 keyup 108 key b");
    run.expect("typed b.");
    let output = run.output();
    for key in ["KeyS", "KeyK", "KeyJ", "KeyH", "KeyG"] {
        assert!(output.contains(&format!("pressed {key}.")), "{output}");
    }
    let typed: Vec<_> = output.lines().filter(|line| line.starts_with("typed")).collect();
    assert_eq!(typed, ["typed @.", "typed b."]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_types_again_but_is_pressed_once() {
    let desktop = Desktop::start(Manager::None);
    let OpenWindow { run, .. } = open_probe(&desktop, "");
    desktop.xdotool("keydown a");
    run.expect_times("typed a.", 4);
    desktop.xdotool("keyup a");
    run.expect("released KeyA.");
    assert_eq!(run.output().matches("pressed KeyA.").count(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_focus_releases_keys_and_regaining_it_presses_none() {
    let desktop = Desktop::start(OPENBOX);
    let other = open(&desktop, Program::on(&desktop, "balls").flags("--fps 5"), "Balls");
    let OpenWindow { run, window, .. } = open_probe(&desktop, "");
    desktop.xdotool("keydown Shift_L");
    run.expect("pressed ShiftLeft.");
    desktop.activate(other.window);
    run.expect("released ShiftLeft.");

    desktop.activate(window);
    run.expect_times(FOCUSED, 2);
    expect_ticks(&run);
    assert_eq!(run.output().matches("pressed ShiftLeft.").count(), 1);
    assert!(!run.output().contains(PAUSED));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_can_pause_while_it_lacks_focus() {
    let desktop = Desktop::start(OPENBOX);
    let other = open(&desktop, Program::on(&desktop, "balls").flags("--fps 5"), "Balls");
    let OpenWindow { run, window, .. } = open_probe(&desktop, "needs-focus");
    desktop.activate(other.window);
    run.expect(PAUSED);
    desktop.activate(window);
    run.expect(RESUMED);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_script_plays_the_same_ticks_in_a_window_as_headless() {
    let desktop = Desktop::start(OPENBOX);
    let script = desktop.path("script.txt");
    std::fs::write(&script, "0t down ArrowRight\n52t tap Space\n").unwrap();
    let checksum = |program: Program| {
        let run = program.flags("--ticks 60").file("--input", &script).start();
        run.finish().report_after(0)["checksum"].as_str().unwrap().to_owned()
    };
    assert_eq!(
        checksum(Program::on(&desktop, "platformer").flags("--fps 144")),
        checksum(Program::without_display("platformer").flags("--headless"))
    );
}
