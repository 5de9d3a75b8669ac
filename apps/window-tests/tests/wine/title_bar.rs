//! While the user handles the window's frame, Windows runs a loop of its own.

use std::thread;
use std::time::Duration;

use window_tests::{Area, Wine, until};

use crate::{expect_motion, open};

const ICON: &str = "mousemove 12 12";
const TITLE: &str = "mousemove 300 12";
const CLOSE_BUTTON: Area = Area::new(786, 6, 16, 14);
/// A place that the window's menu covers, and that is otherwise all but still.
const MENU: Area = Area::new(10, 24, 80, 80);
const MENU_COLOR: u32 = 0xffffff;

fn open_menu(wine: &Wine) {
    wine.desktop.xdotool(&format!("{ICON} click 1"));
    let is_menu = |color| color == MENU_COLOR;
    until("the menu opens", || wine.desktop.picture(MENU).count(is_menu) > 80 * 80 / 2);
}

#[test]
#[ignore = "needs wine"]
fn the_game_runs_on_while_the_title_bar_is_held_still_and_while_the_menu_is_open() {
    let wine = Wine::start();
    let run = open(&wine, wine.program("balls"));
    wine.desktop.xdotool(&format!("{TITLE} mousedown 1"));
    expect_motion(&wine);
    wine.desktop.xdotool("mouseup 1");

    open_menu(&wine);
    expect_motion(&wine);
    // The click closes the menu.
    wine.desktop.xdotool("mousemove 600 400 click 1 key Escape");
    run.finish().report_after(0);
}

#[test]
#[ignore = "needs wine"]
fn a_stop_does_not_wait_for_the_menu() {
    let wine = Wine::start();
    let run = open(&wine, wine.program("balls"));
    open_menu(&wine);
    wine.close_console("Balls");
    run.finish().report_after(0);
}

#[test]
#[ignore = "needs wine"]
fn holding_a_button_of_the_title_bar_counts_as_paused() {
    const HOLD: Duration = Duration::from_secs(1);
    let wine = Wine::start();
    let run = open(&wine, wine.program("balls"));
    let unpressed = wine.desktop.picture(CLOSE_BUTTON);
    let Area { x, y, .. } = CLOSE_BUTTON;
    wine.desktop.xdotool(&format!("mousemove {} {} mousedown 1", x + 8, y + 7));
    until("the button is pressed", || wine.desktop.picture(CLOSE_BUTTON) != unpressed);
    thread::sleep(HOLD);
    // Released elsewhere, it does nothing.
    wine.desktop.xdotool("mousemove 600 400 mouseup 1");
    expect_motion(&wine);
    wine.desktop.xdotool("key Escape");

    let report = run.finish().report_after(0);
    assert!(report["paused_ns"].as_u64() >= Some(HOLD.as_nanos() as u64), "{report}");
    assert_eq!(report["state"], "running");
}
