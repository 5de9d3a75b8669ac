//! The game that the site leads with.

use std::fs;

use crate::browser::Browser;
use crate::phone::{TURNED, UPRIGHT, on_phone};
use crate::{recordings, site};

const NEW_GAME: [f64; 2] = [160.0, 127.0];
const STICK_RIGHT: [f64; 2] = [62.0, 144.0];

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn it_starts_and_moves_by_touch() {
    let start = site::native_report("caves", &["--headless", "--frames=1"])["game"].take();
    assert_eq!(start["screen"], "Title");
    for size in [UPRIGHT, TURNED] {
        let (mut browser, folder) = (on_phone(size, "caves/"), tempfile::tempdir().unwrap());
        browser.tap_at(NEW_GAME, 320.0);
        browser.hold(&[STICK_RIGHT], 320.0);
        browser.refresh(60);
        let played = recordings::save(&mut browser, "caves", folder.path());
        let flags = ["--headless", "--replay", played.to_str().unwrap()];
        let end = site::native_report("caves", &flags)["game"].take();
        assert_eq!(end["screen"], "Playing");
        assert!(end["x"].as_f64().unwrap() > start["x"].as_f64().unwrap() + 8.0, "{start} {end}");
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn its_play_through_has_the_native_checksum() {
    let recording = concat!(env!("CARGO_MANIFEST_DIR"), "/../caves/play.rec");
    let mut browser = Browser::blank();
    fs::copy(recording, format!("{}/caves/play.rec", site::FOLDER)).unwrap();
    browser.go("caves/?replay=play.rec&headless");
    let native = site::native_report("caves", &["--headless", "--replay", recording]);
    let report = browser.report();
    assert!(native["checksum"].is_string());
    for field in ["checksum", "ticks", "rewound_ticks"] {
        assert_eq!(report[field], native[field], "{field}");
    }
}
