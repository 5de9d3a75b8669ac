//! The demos, played as a person would.

use window_tests::{Area, Desktop, Manager, Program, eventually, until};

use crate::{OPENBOX, OpenWindow, PAUSED, RESUMED, open, quit};

const BACKGROUND: u32 = 0x0a0a1a;
pub(crate) const PLAYER: u32 = 0x4a90d9;

/// The player's left edge, if it stands on the ground. Nothing else is blue just above the ground.
fn standing_at(desktop: &Desktop, window: Area) -> Option<i32> {
    let player = desktop.picture(window.part(Area::new(0, 400, 800, 49))).find(PLAYER)?;
    (player.y >= 10 && player.height >= 38).then_some(player.x)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_platformer_runs_jumps_and_replays_what_was_played() {
    let desktop = Desktop::start(Manager::None);
    let recording = desktop.path("play.rec");
    let program = Program::on(&desktop, "platformer").file("--record", &recording);
    let OpenWindow { run, area, .. } = open(&desktop, program, "Platformer");
    assert_eq!((area.width, area.height), (800, 500));
    until("the player lands", || standing_at(&desktop, area) == Some(100));

    desktop.xdotool("keydown Left");
    until("the player reaches the wall", || standing_at(&desktop, area) == Some(0));
    desktop.xdotool("keyup Left key space");
    let sky = area.part(Area::new(0, 280, 50, 100));
    until("the player is in the air", || desktop.picture(sky).find(PLAYER).is_some());
    let played = quit(&desktop, run);
    assert_eq!(played["game"]["jumps"], 1);
    assert!(played["game"]["x"].as_f64().unwrap().abs() < 0.1, "{played}");

    let in_window = Program::on(&desktop, "platformer");
    for program in [in_window, Program::without_display("platformer").flags("--headless")] {
        let replayed = program.file("--replay", &recording).start().finish().report_after(0);
        for field in ["checksum", "ticks", "frames", "game", "elapsed_ns"] {
            assert_eq!(replayed[field], played[field], "{field}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_paused_game_is_dimmed_says_so_and_redraws_on_resize() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run, window, area } =
        open(&desktop, Program::on(&desktop, "platformer"), "Platformer");
    let sky = |area| desktop.picture(area).at(400, 100);
    let middle = area.part(Area::new(300, 215, 200, 60));
    let bright = || desktop.picture(middle).count(|color| color >> 16 > 0xc0);
    until("the scene is drawn", || sky(area) == BACKGROUND && bright() == 0);

    desktop.xdotool("key p");
    until("the scene is dim and has words", || sky(area) < BACKGROUND && bright() > 100);
    let dim = sky(area);
    desktop.xdotool(&format!("windowsize {window} 1200 750"));
    let larger = Area { width: 1200, height: 750, ..area };
    until("the larger window is filled", || desktop.picture(larger).at(1150, 500) == dim);

    desktop.xdotool("key p");
    until("the scene is bright again", || sky(larger) == BACKGROUND);
    let report = quit(&desktop, run);
    assert_eq!(report["state"], "running");
    assert!(report["paused_ns"].as_u64() > Some(0));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_buttons_of_balls_work_while_paused_and_in_a_replay() {
    let desktop = Desktop::start(OPENBOX);
    let recording = desktop.path("play.rec");
    let program = Program::on(&desktop, "balls").file("--record", &recording);
    let OpenWindow { run, area, .. } = open(&desktop, program, "Balls");
    let [pause, add, clear] = [260, 400, 540];

    desktop.click(area, pause, 530);
    run.expect(PAUSED);
    desktop.click(area, clear, 530);
    let between_hud_and_bar = area.part(Area::new(0, 80, 800, 370));
    let colorful = |color: u32| (color >> 16).abs_diff(color >> 8 & 0xff) > 0x20;
    until("the balls are gone", || desktop.picture(between_hud_and_bar).count(colorful) == 0);
    desktop.click(area, add, 530);
    desktop.xdotool("key n");
    desktop.click(area, pause, 530);
    run.expect(RESUMED);
    until("the new balls show", || desktop.picture(between_hud_and_bar).count(colorful) > 100);
    let played = quit(&desktop, run);
    assert_eq!(played["game"]["balls"], 2);

    let replay = Program::without_display("balls").flags("--headless").file("--replay", &recording);
    let replayed = replay.start().finish().report_after(0);
    assert_eq!((&replayed["checksum"], &replayed["game"]), (&played["checksum"], &played["game"]));
}

#[test]
#[ignore = "needs Xvfb"]
fn particles_obeys_its_buttons_and_a_slider_dragged_out_of_the_window() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run, window, .. } =
        open(&desktop, Program::on(&desktop, "particles"), "Particles");
    desktop.xdotool(&format!("windowmove {window} 300 100"));
    let area = eventually("it moves", || Some(desktop.area_of(window)).filter(|area| area.x > 200));

    desktop.click(area, 170, 530);
    run.expect("cap=30");
    desktop.xdotool("key 1");
    run.expect("cap=15");
    let (x, y) = (area.x + 600, area.y + 535);
    desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove 5 {y} mouseup 1"));
    assert_eq!(quit(&desktop, run)["game"]["particles"], 50);
}
