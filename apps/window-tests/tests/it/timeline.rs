//! The timeline bar and the player, with a real mouse and keyboard.

use std::fs;
use std::path::Path;

use serde_json::Value;
use window_tests::{Area, Desktop, Manager, Program, eventually, until};

use crate::demos::PLAYER;
use crate::{OPENBOX, OpenWindow, PAUSED, RESUMED, open, quit};

const KNOB: u32 = 0xffffff;
/// The bar's row of controls in the platformer's window, and where its track starts and ends.
const ROW: i32 = 484;
const TRACK: (i32, i32) = (100, 783);
/// A replay's track is shorter, for the button that takes over.
const REPLAY_TRACK_END: i32 = 710;

/// The player's left edge. It is only ever on the ground here.
fn player_at(desktop: &Desktop, window: Area) -> Option<i32> {
    Some(desktop.picture(window.part(Area::new(0, 415, 800, 5))).find(PLAYER)?.x)
}

fn knob_at(desktop: &Desktop, window: Area) -> Option<i32> {
    let track = Area::new(TRACK.0 - 8, ROW - 1, REPLAY_TRACK_END - TRACK.0 + 16, 2);
    let knob = desktop.picture(window.part(track)).find(KNOB)?;
    Some(track.x + knob.x + knob.width / 2)
}

fn move_to(desktop: &Desktop, window: Area, x: i32, then: &str) {
    desktop.xdotool(format!("mousemove {} {} {then}", window.x + x, window.y + ROW).trim_end());
}

fn headless(flags: &str, recording: &Path) -> Value {
    let replay = Program::without_display("platformer").flags("--headless").flags(flags);
    replay.file("--replay", recording).start().finish().report_after(0)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_live_game_is_scrubbed_and_rewound_and_its_recording_comes_to_the_same_end() {
    let desktop = Desktop::start(Manager::None);
    let recording = desktop.path("play.rec");
    let program = Program::on(&desktop, "platformer").file("--record", &recording);
    let OpenWindow { run, area, .. } = open(&desktop, program, "Platformer");
    until("the player lands", || player_at(&desktop, area) == Some(100));
    desktop.xdotool("keydown Right");
    until("the player reaches the wall", || player_at(&desktop, area) == Some(760));
    desktop.xdotool("keyup Right key p");
    run.expect(PAUSED);
    until("the bar shows", || desktop.picture(area).at(TRACK.1, ROW) == KNOB);

    move_to(&desktop, area, 600, "mousedown 1");
    until("the knob is there", || knob_at(&desktop, area).is_some_and(|x| x.abs_diff(600) < 6));
    move_to(&desktop, area, 0, "");
    until("the knob is at the start", || knob_at(&desktop, area) == Some(TRACK.0));
    move_to(&desktop, area, 799, "mouseup 1");
    until("the future was kept", || player_at(&desktop, area) == Some(760));

    desktop.xdotool("key p");
    run.expect(RESUMED);
    desktop.xdotool("keydown BackSpace");
    until("the player runs backwards", || player_at(&desktop, area).is_some_and(|x| x < 500));
    desktop.xdotool("keyup BackSpace");
    run.expect_times(RESUMED, 2);
    let played = quit(&desktop, run);
    // The picture is up to a tick behind the game.
    assert!(played["game"]["x"].as_f64() < Some(520.0), "{played}");
    assert!(played["rewound_ticks"].as_u64() > Some(30), "{played}");
    let replayed = headless("", &recording);
    for field in ["checksum", "ticks", "rewound_ticks", "frames", "game", "elapsed_ns"] {
        assert_eq!(replayed[field], played[field], "{field}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_is_scrubbed_stepped_and_taken_over() {
    let desktop = Desktop::start(Manager::None);
    let [script, first, second] = ["play.txt", "1.rec", "2.rec"].map(|name| desktop.path(name));
    fs::write(&script, "60t down ArrowRight").unwrap();
    let program = Program::without_display("platformer").flags("--headless --ticks 122");
    program.file("--input", &script).file("--record", &first).start().finish().report_after(0);

    let watch = || Program::on(&desktop, "platformer").file("--replay", &first);
    let OpenWindow { run, area, .. } =
        open(&desktop, watch().flags("--from 50 --paused"), "Platformer");
    // A tick is five pixels of the track.
    let x_of = |tick| TRACK.0 + 5 * tick;
    let expect_tick =
        |tick| until("the knob moves", || knob_at(&desktop, area) == Some(x_of(tick)));
    expect_tick(50);
    move_to(&desktop, area, x_of(120), "mousedown 1");
    expect_tick(120);
    move_to(&desktop, area, x_of(100), "mouseup 1");
    expect_tick(100);
    desktop.xdotool("key F4 key F4 key F6");
    expect_tick(99);
    let there = headless("--ticks 99", &first);
    assert_eq!(quit(&desktop, run)["checksum"], there["checksum"]);

    let program = watch().flags("--from 110 --paused").file("--record", &second);
    let OpenWindow { run, area, .. } = open(&desktop, program, "Platformer");
    let start = eventually("the player shows", || player_at(&desktop, area));
    desktop.xdotool("key t");
    until("the bar is a live run's", || desktop.picture(area).at(TRACK.1, ROW) == KNOB);
    desktop.xdotool("key p keydown Left");
    until("the player turns back", || player_at(&desktop, area).is_some_and(|x| x < start - 50));
    desktop.xdotool("keyup Left");
    let played = quit(&desktop, run);
    assert_eq!(headless("", &second)["checksum"], played["checksum"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_released_recording_pauses_changes_speed_shows_the_panel_and_fills_the_screen() {
    let desktop = Desktop::start(OPENBOX);
    let recording = concat!(env!("CARGO_MANIFEST_DIR"), "/../compat/data/0.1.0/platformer.rec");
    let program = Program::on(&desktop, "platformer").flags("--from 20 --paused");
    let OpenWindow { run, window, area } =
        open(&desktop, program.file("--replay", recording), "Platformer");
    let panel_border = || desktop.picture(area.part(Area::new(500, 0, 300, 300))).find(0x3a3f63);
    until("the player shows", || desktop.picture(area).find(PLAYER).is_some());
    assert_eq!(panel_border(), None);
    desktop.xdotool("key F3");
    eventually("the panel shows", panel_border);

    desktop.xdotool("key F7 key p");
    run.expect("speed=0.5");
    run.expect(RESUMED);
    desktop.xdotool("key p");
    run.expect_times(PAUSED, 2);
    desktop.xdotool("key F11");
    until("it fills the screen", || desktop.area_of(window) == Desktop::SCREEN);
    assert_eq!(quit(&desktop, run)["state"], "paused");
}

#[test]
#[ignore = "needs Xvfb"]
fn f9_dumps_a_live_game_and_the_logged_flags_open_it_paused() {
    let desktop = Desktop::start(Manager::None);
    let program = Program::on(&desktop, "platformer").file("--flight", desktop.path("dumps"));
    let OpenWindow { run, area, .. } = open(&desktop, program, "Platformer");
    desktop.xdotool("keydown Right");
    until("the player reaches the wall", || player_at(&desktop, area) == Some(760));
    desktop.xdotool("keyup Right key F9");
    let flags = eventually("the dump is written", || {
        let output = run.output();
        let line =
            output.lines().find(|it| it.contains("last seconds") && it.ends_with("paused"))?;
        Some(line[line.find("--replay")?..].to_owned())
    });
    quit(&desktop, run);

    let OpenWindow { run, area, .. } =
        open(&desktop, Program::on(&desktop, "platformer").flags(&flags), "Platformer");
    run.expect(PAUSED);
    desktop.xdotool("key p");
    until("the replay reaches the wall", || player_at(&desktop, area) == Some(760));
    quit(&desktop, run);
}
