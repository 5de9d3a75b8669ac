//! Rewinding in a page, and saving and opening recordings there.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::browser::{Browser, DomKey, ESCAPE, P};
use crate::platformer::{PLAYER, RIGHT, lay_out, open, wait_for_player};
use crate::site;

const BACKSPACE: DomKey = ("Backspace", "Backspace", 8);

/// Clicks the button, and returns the file that the browser downloads.
pub(crate) fn save(browser: &mut Browser, game: &str, folder: &Path) -> PathBuf {
    let behavior = json!({"behavior": "allow", "downloadPath": folder});
    browser.devtools.call(None, "Browser.setDownloadBehavior", behavior);
    browser.eval("document.getElementById('save').click()");
    let file = folder.join(format!("{game}.rec"));
    browser.wait_until("the download", |_| fs::metadata(&file).is_ok_and(|it| it.len() > 0));
    file
}

/// Chooses the file, and waits for the page to start again.
fn choose(browser: &mut Browser, file: &Path) {
    browser.eval("window.isOld = true");
    let input = json!({"expression": "document.getElementById('file')"});
    let input = browser.call("Runtime.evaluate", input)["result"]["objectId"].take();
    browser.call("DOM.setFileInputFiles", json!({"objectId": input, "files": [file]}));
    browser.wait_for_start();
}

/// Drags a finger along the timeline bar, between two positions in the canvas.
fn drag(browser: &mut Browser, from: f64, to: f64) {
    let [left, top, ..] = browser.canvas_rect();
    for (kind, x) in [("touchStart", Some(from)), ("touchMove", Some(to)), ("touchEnd", None)] {
        let points = Vec::from_iter(x.map(|x| json!({"x": left + x, "y": top + 484.0})));
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        browser.refresh(3);
    }
}

fn notice(browser: &mut Browser) -> String {
    let text = browser.eval("document.querySelector('#notice[role=alert] #message')?.textContent");
    text.as_str().unwrap_or_default().to_owned()
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_run_is_rewound_by_key_and_finger_saved_and_opened_again() {
    let (mut browser, folder) = (open(""), TempDir::new().unwrap());
    wait_for_player(&mut browser, 100, 1);
    browser.down(RIGHT);
    wait_for_player(&mut browser, 760, 1);
    browser.up(RIGHT);
    let is_left_of = |browser: &mut Browser, x| {
        browser.screenshot().span(412, PLAYER).is_none_or(|player| player.start < x)
    };
    browser.tap(P);
    browser.refresh(3);
    drag(&mut browser, 600.0, 105.0);
    browser.wait_until("the start", |browser| is_left_of(browser, 101));
    // The bar has grown for the finger.
    drag(&mut browser, 200.0, 795.0);
    browser.wait_until("the end", |browser| !is_left_of(browser, 760));
    browser.down(BACKSPACE);
    browser.wait_until("the rewind", |browser| is_left_of(browser, 600));
    browser.up(BACKSPACE);
    browser.tap(P);
    browser.refresh(10);

    let during = save(&mut browser, "platformer", &folder.path().join("during"));
    browser.tap(ESCAPE);
    let played = browser.report();
    assert!(played["rewound_ticks"].as_u64() > Some(10), "{played}");
    let whole = save(&mut browser, "platformer", folder.path());
    let native = |file: &Path| -> Value {
        site::native_report("platformer", &["--headless", "--replay", file.to_str().unwrap()])
    };
    assert_eq!(native(&whole)["checksum"], played["checksum"]);
    assert_eq!(native(&during)["rewound_ticks"], played["rewound_ticks"]);

    choose(&mut browser, &whole);
    let replayed = browser.report();
    for field in ["checksum", "ticks", "rewound_ticks", "seed"] {
        assert_eq!(replayed[field], played[field], "{field}");
    }

    browser.go("platformer/?replay=file:platformer.rec&take-over=60");
    lay_out(&mut browser);
    browser.down(RIGHT);
    wait_for_player(&mut browser, 760, 1);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_recording_that_cannot_be_played_says_why() {
    let (mut browser, folder) = (open(""), TempDir::new().unwrap());
    let file = folder.path().join("<b>notes.rec");
    fs::write(&file, "not a recording").unwrap();
    choose(&mut browser, &file);
    assert_eq!(notice(&mut browser), "file:<b>notes.rec: this is not an evenstep recording");
    for (name, cause) in
        [("file:other.rec", "is not in this browser"), ("missing.rec", "cannot be loaded")]
    {
        browser.go(&format!("platformer/?replay={name}"));
        assert!(notice(&mut browser).contains(cause), "{name}");
    }

    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/../compat/data/0.1.0/platformer.rec");
    fs::copy(released, format!("{}/platformer/released.rec", site::FOLDER)).unwrap();
    browser.go("platformer/?replay=released.rec&from=999999");
    assert!(notice(&mut browser).starts_with("tick 999999 is past the end of released.rec"));
    browser.go("platformer/?replay=released.rec&headless&self-check");
    let native = site::native_report("platformer", &["--headless", "--replay", released]);
    assert_eq!(browser.report()["checksum"], native["checksum"]);
}
