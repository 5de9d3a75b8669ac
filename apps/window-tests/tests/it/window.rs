//! Size, scale, icon, title, fullscreen and the cursor.

use std::time::{Duration, Instant};

use window_tests::{Area, Desktop, Manager, Program, eventually, until};

use crate::{
    GREEN, OPENBOX, OpenWindow, RED, WHITE, WINDOW, expect_color, expect_ticks, open, open_probe,
};

#[track_caller]
fn expect_size(desktop: &Desktop, window: u32, size: (i32, i32)) -> Area {
    let has_size = |area: &Area| (area.width, area.height) == size;
    eventually(&format!("the size is {size:?}"), || Some(desktop.area_of(window)).filter(has_size))
}

#[test]
#[ignore = "needs Xvfb"]
fn a_resized_window_has_bars_and_the_pointer_follows_the_scene() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run, window, .. } = open_probe(&desktop, "");
    for (width, height) in [(1, 1), (3, 700), (800, 300)] {
        desktop.xdotool(&format!("windowsize {window} {width} {height}"));
        expect_size(&desktop, window, (width, height));
    }
    let area = desktop.area_of(window);
    expect_color(&desktop, area, GREEN, Area::new(100, 0, 600, 300));
    expect_color(&desktop, area, RED, Area::new(640, 240, 60, 60));
    assert_eq!(desktop.picture(area).count(|color| color == 0), 200 * 300);
    desktop.click(area, 190, 120);
    run.expect("Left at 30 40.");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_is_drawn_at_the_scale_of_the_desktop_even_if_that_changes() {
    let desktop = Desktop::start(OPENBOX);
    desktop.set_scale(2);
    let OpenWindow { run, window, .. } = open_probe(&desktop, "");
    for scale in [2, 3] {
        desktop.set_scale(scale as u32);
        let area = expect_size(&desktop, window, (200 * scale, 100 * scale));
        expect_color(
            &desktop,
            area,
            RED,
            Area::new(180 * scale, 80 * scale, 20 * scale, 20 * scale),
        );
        desktop.click(area, scale * scale, 40 * scale);
        run.expect(&format!("Left at {scale} 40."));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_sets_its_title_cursor_and_fullscreen() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run: _run, window, area } = open_probe(&desktop, "");
    desktop.xdotool("key t");
    let title = || desktop.xdotool(&format!("getwindowname {window}"));
    until("the title changes", || title().starts_with("Renamed long"));

    desktop.click(area, 50, 50);
    assert!(desktop.shows_cursor());
    desktop.xdotool("key c");
    until("the cursor is hidden", || !desktop.shows_cursor());

    desktop.xdotool("key f");
    expect_color(&desktop, Desktop::SCREEN, GREEN, Area::new(0, 225, 1700, 850));
    desktop.xdotool("key f");
    expect_size(&desktop, window, (200, 100));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_has_its_apps_icon() {
    let desktop = Desktop::start(OPENBOX);
    let probe = open_probe(&desktop, "");
    assert_eq!(desktop.icon_of(probe.window), [2, 1, 0xff102030, 0]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_sets_the_scale_within_the_monitor_and_draws_what_the_user_makes_of_it() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run, window, .. } = open_probe(&desktop, "");
    let expect = |size, scale: u32| {
        run.expect_latest(WINDOW, &format!("{scale}x, fullscreen false"));
        expect_size(&desktop, window, size)
    };
    desktop.xdotool(&format!("windowmove {window} 1000 900"));
    until("it has moved", || desktop.area_of(window).x >= 1000);
    desktop.xdotool("key 9");
    expect((1600, 800), 8);
    until("all of it is on the screen", || {
        let red = desktop.picture(Desktop::SCREEN).find(RED);
        red.is_some_and(|red| (red.width, red.height) == (160, 160))
    });

    desktop.xdotool(&format!("windowsize {window} 599 700"));
    expect((599, 700), 2);
    desktop.xdotool("key alt+F10");
    run.expect_latest(WINDOW, "8x, fullscreen false");
    desktop.xdotool("key 3");
    expect((600, 300), 3);

    desktop.set_scale(2);
    expect((1200, 600), 3);
    desktop.xdotool("key 9");
    expect((1600, 800), 4);
}

#[test]
#[ignore = "needs Xvfb"]
fn fullscreen_is_known_and_toggled_whoever_changed_it_last() {
    let desktop = Desktop::start(OPENBOX);
    let OpenWindow { run, window, .. } = open_probe(&desktop, "");
    // The game's key, the engine's and the window manager's.
    let keys = ["g", "F11", "alt+F11"];
    for (enter, leave) in keys.into_iter().flat_map(|enter| keys.map(|leave| (enter, leave))) {
        desktop.xdotool(&format!("key {enter}"));
        run.expect_latest(WINDOW, "8x, fullscreen true");
        assert_eq!(expect_size(&desktop, window, (1700, 1300)), Desktop::SCREEN);
        desktop.xdotool(&format!("key {leave}"));
        run.expect_latest(WINDOW, "1x, fullscreen false");
        expect_size(&desktop, window, (200, 100));
    }
    desktop.xdotool("key g");
    run.expect_latest(WINDOW, "8x, fullscreen true");
    desktop.xdotool("key 3");
    expect_ticks(&run);
    assert_eq!(desktop.area_of(window), Desktop::SCREEN);
    desktop.xdotool("key alt+F11");
    expect_size(&desktop, window, (600, 300));
}

#[test]
#[ignore = "needs Xvfb"]
fn fullscreen_that_nothing_grants_is_not_drawn_as_such() {
    let desktop = Desktop::start(Manager::None);
    let run = open_probe(&desktop, "").run;
    desktop.xdotool("key g");
    run.expect("pressed KeyG.");
    expect_ticks(&run);
    assert!(!run.output().contains("fullscreen true"));
}

/// The second frame is 100 s away, so it cannot cause anything that is seen here.
#[test]
#[ignore = "needs Xvfb"]
fn pictures_resizes_and_signals_do_not_wait_for_the_next_frame() {
    let desktop = Desktop::start(Manager::None);
    let program = Program::on(&desktop, "probe").flags("--fps 1/100");
    let OpenWindow { run, window, area } = open(&desktop, program, "Probe");
    expect_color(&desktop, area, GREEN, Area::new(0, 0, 200, 100));
    desktop.xdotool(&format!("windowsize {window} 400 200"));
    expect_color(
        &desktop,
        expect_size(&desktop, window, (400, 200)),
        RED,
        Area::new(360, 160, 40, 40),
    );
    assert_eq!(run.stop_with("TERM").report_after(0)["frames"], 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_clock_is_real_and_frames_keep_to_the_cap() {
    let desktop = Desktop::start(Manager::None);
    for (flags, cap) in [("", 60.0), ("--fps 20", 20.0)] {
        // Frames that move onto the display's beat can come a part of a frame sooner.
        for (pacing, spare_frames) in [("--pacing timer", 0.005), ("", 1.0)] {
            let program = Program::on(&desktop, "probe").flags("--seconds 0.5");
            let start = Instant::now();
            let report = program.flags(flags).flags(pacing).start().finish().report_after(0);
            assert!(start.elapsed() >= Duration::from_millis(500));
            let [frames, nanos] = ["frames", "elapsed_ns"].map(|key| report[key].as_f64().unwrap());
            assert!(frames < cap * nanos / 1e9 + spare_frames, "{report}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_still_picture_is_not_presented_again_until_the_window_is_uncovered() {
    let desktop = Desktop::start(Manager::None);
    let OpenWindow { run, window, area } = open_probe(&desktop, "");
    expect_ticks(&run);
    let mark = Area::new(10, 10, 20, 20);
    desktop.scribble(window, mark);
    expect_ticks(&run);
    assert_eq!(desktop.picture(area).find(WHITE), Some(mark));
    for _ in 0..20 {
        desktop.cover_briefly(area.part(Area::new(90, 30, 50, 50)));
        until("it is whole again", || {
            desktop.picture(area).count(|color| color == GREEN) == 200 * 100 - 20 * 20
        });
    }
}
