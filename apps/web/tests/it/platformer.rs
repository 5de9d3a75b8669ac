//! The platformer, played with real keys.

use std::thread;
use std::time::Duration;

use crate::browser::{Browser, CANVAS, DomKey, ESCAPE, SPACE};
use crate::screenshot::Screenshot;

const LEFT: DomKey = ("ArrowLeft", "ArrowLeft", 37);
pub(crate) const RIGHT: DomKey = ("ArrowRight", "ArrowRight", 39);
const DOWN: DomKey = ("ArrowDown", "ArrowDown", 40);
pub(crate) const PLAYER: u32 = 0x4a90d9;
const BACKGROUND: u32 = 0x0a0a1a;

/// The platformer at 800 CSS pixels, on a page with room to scroll.
pub(crate) fn open(query: &str) -> Browser {
    let mut browser = Browser::at(&format!("platformer/?{query}"));
    lay_out(&mut browser);
    browser
}

pub(crate) fn lay_out(browser: &mut Browser) {
    // An emulated display snaps to CSS pixels and not to its own, so the corner is put on both.
    let style = "position: absolute; left: 20px; top: 60px; width: 800px; height: 3000px";
    browser.eval(&format!("document.querySelector('main').style = '{style}'"));
    browser.set_display(1000, 700, 1.0);
}

/// Waits until the player stands on the floor, with its left side at `x`.
pub(crate) fn wait_for_player(browser: &mut Browser, x: usize, ratio: usize) {
    browser.wait_until(&format!("the player at {x}"), |browser| {
        browser.screenshot().span(449 * ratio, PLAYER) == Some(x * ratio..(x + 40) * ratio)
    });
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn keys_move_the_player_at_either_pixel_ratio_and_never_the_page() {
    let mut browser = open("");
    wait_for_player(&mut browser, 100, 1);
    browser.down(LEFT);
    wait_for_player(&mut browser, 0, 1);
    browser.up(LEFT);

    browser.set_display(1000, 700, 2.0);
    assert_eq!(browser.eval(&format!("{CANVAS}.width")), 1600);
    browser.down(RIGHT);
    wait_for_player(&mut browser, 760, 2);
    browser.up(RIGHT);
    // A picture stretched from fewer pixels would have a blend at the edge.
    assert_eq!(browser.screenshot().rows[880][1519..1521], [BACKGROUND, PLAYER]);

    browser.tap(SPACE);
    browser.refresh(10);
    browser.tap(DOWN);
    browser.refresh(10);
    assert_eq!(browser.eval("scrollY"), 0);
    browser.tap(ESCAPE);
    let report = browser.report();
    assert_eq!(report["game"]["jumps"], 1);
    assert_eq!(browser.count("[error]") + browser.count("[uncaught]"), 0);

    // Once the run has ended, the keys are the page's again.
    browser.tap(DOWN);
    browser.wait_for("scrollY > 0");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_hidden_tab_pauses() {
    let mut browser = open("log=debug");
    browser.hide();
    browser.wait_for_log("to=paused");
    thread::sleep(Duration::from_secs(1));
    browser.show();
    browser.refresh(5);
    browser.tap(ESCAPE);
    let report = browser.report();
    assert_eq!(report["state"], "running");
    assert!(report["paused_ns"].as_f64().unwrap() >= 1e9, "{report}");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_floor_is_solid_the_panel_hides_no_keys_and_the_speed_shows() {
    let mut browser = open("");
    wait_for_player(&mut browser, 100, 1);
    let keys = |picture: &Screenshot| picture.part(200..480, 0..148);
    let speed = |picture: &Screenshot| picture.part(0..200, 90..110);
    let panel = |picture: &Screenshot| picture.part(600..800, 0..140);
    let before = browser.screenshot();
    browser.down(LEFT);
    wait_for_player(&mut browser, 0, 1);
    browser.up(LEFT);
    for key in [DOWN, ("F3", "F3", 114), ("F7", "F7", 118)] {
        browser.tap(key);
    }
    browser.refresh(30);
    let after = browser.screenshot();
    assert!(keys(&after) == keys(&before) && panel(&after) != panel(&before));
    assert!(speed(&after) != speed(&before));
    assert_eq!(after.span(412, PLAYER), Some(0..40));
}
