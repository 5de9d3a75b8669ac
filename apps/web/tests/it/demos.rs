//! The controls of the demos that have a toolbar.

use serde_json::json;

use crate::browser::{Browser, ESCAPE, P};

const PAUSE: [f64; 2] = [178.0, 344.0];
const STOP: [f64; 2] = [60.0, 405.0];
const HITCH: [f64; 2] = [178.0, 466.0];
const RED: u32 = 0xe94560;

/// `steplab`, with a pixel of the display to each of its own.
fn steplab() -> Browser {
    let mut browser = Browser::at("steplab/");
    let style = "position: absolute; left: 0; top: 60px; width: 1040px";
    browser.eval(&format!("document.querySelector('main').style = '{style}'"));
    browser.set_display(1100, 700, 1.0);
    browser
}

fn click(browser: &mut Browser, point: [f64; 2], logical_width: f64) {
    let place = browser.place_of(point, logical_width);
    browser.click(place, "left");
    browser.refresh(3);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn steplab_has_one_pause() {
    let mut browser = steplab();
    let says_running = |browser: &mut Browser| {
        let badge = browser.screenshot().part(256..340, 10..34);
        badge.into_iter().filter(|color| (color >> 8 & 0xff) / 2 > color >> 16).count() > 100
    };
    assert!(says_running(&mut browser));
    browser.tap(P);
    browser.wait_until("the badge", |browser| !says_running(browser));
    click(&mut browser, PAUSE, 1040.0);
    browser.wait_until("the badge", says_running);
    browser.tap(ESCAPE);
    let report = browser.report();
    assert_eq!([&report["state"], &report["game"]["state"]], [&json!("running"); 2]);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn steplab_marks_a_hitch_and_offers_none_once_it_is_stopped() {
    let mut browser = steplab();
    let is_marked =
        |browser: &mut Browser| browser.screenshot().part(804..1024, 414..417).contains(&RED);
    assert!(!is_marked(&mut browser));
    click(&mut browser, HITCH, 1040.0);
    browser.wait_until("the mark", is_marked);

    let is_offered = |browser: &mut Browser| browser.screenshot().rows[445][178] >> 16 > 0xc0;
    assert!(is_offered(&mut browser));
    click(&mut browser, STOP, 1040.0);
    assert!(!is_offered(&mut browser));
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_click_on_the_left_arrow_gives_fewer_particles() {
    let mut browser = Browser::at("particles/");
    click(&mut browser, [752.0, 511.0], 800.0);
    browser.tap(ESCAPE);
    assert_eq!(browser.report()["game"]["particles"], 150);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_speed_other_than_normal_shows_in_any_game() {
    let mut browser = Browser::at("balls/?count=0");
    let has_words = |browser: &mut Browser| {
        let rows = browser.screenshot().rows;
        let above_toolbar = rows.len() * 450 / 560..rows.len() * 495 / 560;
        rows[above_toolbar].concat().iter().any(|color| color >> 16 > 0xc0)
    };
    assert!(!has_words(&mut browser));
    browser.tap(("F7", "F7", 118));
    browser.wait_until("the speed", has_words);
    browser.tap(("F8", "F8", 119));
    browser.wait_until("no speed", |browser| !has_words(browser));
}
