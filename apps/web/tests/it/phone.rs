//! The demos on a phone, upright and turned.

use serde_json::json;

use crate::browser::{Browser, ESCAPE};
use crate::platformer::PLAYER;
use crate::{shooter, site};

pub(crate) const UPRIGHT: [u32; 2] = [390, 720];
pub(crate) const TURNED: [u32; 2] = [720, 390];
/// In CSS pixels. WCAG asks for 24.
const FINGER: usize = 34;

impl Browser {
    /// Gives the tab a touch screen of this size.
    pub(crate) fn hold_phone(&mut self, [width, height]: [u32; 2]) {
        let touch = json!({"enabled": true, "maxTouchPoints": 5});
        self.call("Emulation.setTouchEmulationEnabled", touch);
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.refresh(2);
    }

    /// Holds fingers on these points of a game that is `logical_width` wide.
    pub(crate) fn hold(&mut self, points: &[[f64; 2]], logical_width: f64) {
        let fingers: Vec<_> = points.iter().map(|&it| self.place_of(it, logical_width)).collect();
        self.touch(&fingers);
        self.refresh(3);
    }

    pub(crate) fn tap_at(&mut self, point: [f64; 2], logical_width: f64) {
        self.hold(&[point], logical_width);
        self.touch(&[]);
        self.refresh(3);
    }
}

pub(crate) fn on_phone(size: [u32; 2], address: &str) -> Browser {
    let mut browser = Browser::blank();
    browser.hold_phone(size);
    browser.go(address);
    browser
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn every_picture_takes_the_room_there_is_and_upright_the_page_says_to_turn() {
    let mut browser = Browser::blank();
    let says_to_turn = "document.body.innerText.includes('Turn your phone')";
    for demo in site::DEMOS.iter() {
        browser.hold_phone(UPRIGHT);
        browser.go(&format!("{demo}/"));
        assert_eq!(browser.canvas_rect()[2], 390.0, "{demo}");
        assert_eq!(browser.eval("document.documentElement.scrollWidth"), 390, "{demo}");
        assert_eq!(browser.eval(says_to_turn), true, "{demo}");
        let heights =
            "[...document.querySelectorAll('nav a, button')].map((it) => it.offsetHeight)";
        assert_eq!(browser.eval(&format!("{heights}.every((it) => it == 0 || it >= 40)")), true);

        browser.hold_phone(TURNED);
        let rect @ [left, top, width, height] = browser.canvas_rect().map(f64::round);
        let is_inside = left >= 0.0 && top >= 0.0 && left + width <= 721.0 && top + height <= 391.0;
        assert!(is_inside && (width == 720.0 || height == 390.0), "{demo}: {rect:?}");
        assert_eq!(browser.eval(says_to_turn), false, "{demo}");
    }

    // The picture takes every drag, so a button leads to the links.
    let menu = browser.center_of("#menu");
    browser.touch(&[menu]);
    browser.touch(&[]);
    browser.wait_for("document.querySelector('nav').getBoundingClientRect().bottom <= 390");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn turned_the_demos_buttons_fit_a_finger_and_take_a_tap() {
    let mut browser = Browser::blank();
    browser.hold_phone(TURNED);
    for (demo, logical_width, button, (field, expected)) in [
        ("balls/", 800.0, [338.0, 530.0], ("/game/balls", json!(6))),
        ("pile/?count=100", 800.0, [16.0, 530.0], ("/state", json!("paused"))),
        ("steplab/", 1040.0, [15.0, 405.0], ("/game/state", json!("stopped"))),
    ] {
        browser.go(demo);
        browser.refresh(3);
        let scale = browser.canvas_rect()[2] / logical_width;
        let [x, y] = button.map(|it| (it * scale) as usize);
        let column: Vec<_> = browser.screenshot().rows.iter().map(|row| row[x]).collect();
        let is_button = |color: &&u32| **color == column[y];
        let height = column[y..].iter().take_while(is_button).count()
            + column[..y].iter().rev().take_while(is_button).count();
        assert!((FINGER..2 * FINGER).contains(&height), "{demo}: {height}");

        browser.tap_at(button, logical_width);
        browser.tap(ESCAPE);
        assert_eq!(browser.report().pointer(field), Some(&expected), "{demo}");
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_platformer_is_played_by_touch() {
    for size in [UPRIGHT, TURNED] {
        let mut browser = on_phone(size, "platformer/");
        let scale = browser.canvas_rect()[2] / 800.0;
        let wait_for_player = |browser: &mut Browser, x: f64| {
            browser.wait_until("the player", |browser| {
                let player = browser.screenshot().span((440.0 * scale) as usize, PLAYER);
                player.is_some_and(|it| it.end as f64 > x * scale)
            });
        };
        wait_for_player(&mut browser, 100.0);
        browser.hold(&[[170.0, 400.0]], 800.0);
        wait_for_player(&mut browser, 260.0);
        browser.touch(&[]);
        browser.tap_at([710.0, 405.0], 800.0);
        browser.tap_at([745.0, 55.0], 800.0);
        browser.tap(ESCAPE);
        let report = browser.report();
        assert_eq!((&report["game"]["jumps"], &report["state"]), (&json!(1), &json!("paused")));
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_shooter_is_played_by_touch() {
    for size in [UPRIGHT, TURNED] {
        let mut browser = on_phone(size, "shooter/?seed=1&speed=4");
        browser.tap_at([480.0, 270.0], 960.0);
        browser.hold(&[[840.0, 420.0]], 960.0);
        browser.wait_for("localStorage.getItem('evenstep/afterglow/best') !== null");
        browser.touch(&[]);
        browser.tap_at([900.0, 105.0], 960.0);
        browser.tap(shooter::QUIT);
        let report = browser.report();
        assert!(
            report["game"]["best"].as_u64() > Some(0) && report["state"] == "paused",
            "{report}"
        );
    }
}
