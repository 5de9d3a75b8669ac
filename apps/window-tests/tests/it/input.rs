//! Real keys and buttons, as ticks see them.

use evenstep::render::{Canvas, Color};
use evenstep::ui::PauseOverlay;
use window_tests::{Area, Desktop, Manager, Program, until};

use crate::{
    FOCUSED, GREEN, OPENBOX, OpenWindow, PAUSED, RESUMED, expect_ticks, find_probe, open,
    open_probe, quit,
};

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

/// The X keycode of `KeyP`, which Dvorak marks L.
const KEY_P: u8 = 33;

/// Waits until the probe shows the pause overlay, with this label in its hint.
#[track_caller]
fn expect_pause_hint(desktop: &Desktop, area: Area, label: &str) {
    let mut canvas = Canvas::new(200, 100).unwrap();
    canvas.clear(Color::hex(GREEN));
    PauseOverlay::new().with_hint(&format!("{label} resumes, F6 steps")).draw(&mut canvas);
    let expected = canvas.to_image();
    until(&format!("the hint names {label}"), || {
        let picture = desktop.picture(area);
        // Left of the probe's red square.
        (0..180)
            .flat_map(|x| (0..100).map(move |y| (x, y)))
            .all(|(x, y)| expected.pixel(x, y) == Some(Color::hex(picture.at(x as i32, y as i32))))
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_pause_hint_names_its_key_in_the_layout_and_follows_a_change() {
    let desktop = Desktop::start(Manager::None);
    set_layout(&desktop, "dvorak");
    let OpenWindow { run, area, .. } = open_probe(&desktop, "");
    desktop.xdotool(&format!("key {KEY_P}"));
    expect_pause_hint(&desktop, area, "L");

    set_layout(&desktop, "-layout us,ru -option grp:caps_toggle");
    expect_pause_hint(&desktop, area, "P");
    let caps_lock = 66;
    desktop.set_key(caps_lock, true);
    desktop.set_key(caps_lock, false);
    expect_pause_hint(&desktop, area, "З");
    quit(&desktop, run);
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn under_wayland_a_label_is_learnt_from_a_press() {
    let desktop = Desktop::start(Manager::Weston);
    // Weston follows the layout of the X server that it is shown on.
    set_layout(&desktop, "-layout us -variant dvorak");
    let run = Program::on(&desktop, "probe").start();
    let area = find_probe(&desktop);
    // On the red square, where the cursor is out of the way.
    desktop.click(area, 195, 90);
    run.expect(FOCUSED);
    desktop.xdotool(&format!("key ctrl+{KEY_P}"));
    expect_pause_hint(&desktop, area, "L");
    assert!(!run.output().contains("typed"));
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
