//! A whole game on a page: pads, sound and saves.

use serde_json::json;

use crate::browser::{Browser, DomKey, ESCAPE, SPACE};

pub(crate) const QUIT: DomKey = ("F10", "F10", 121);

/// A pad in the list's second place, which the test moves and which notes its rumbles.
const FAKE_PAD: &str = "
    const like = (type, values) => Object.create(type.prototype, Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, {value, writable: true}])));
    window.rumbles = [];
    window.pad = like(Gamepad, {
        connected: true,
        axes: [0, 0, 0, 0],
        buttons: Array.from({length: 17}, () => like(GamepadButton, {value: 0})),
        vibrationActuator: {playEffect: (kind, effect) => rumbles.push({kind, ...effect})},
    });
    navigator.getGamepads = () => [null, pad];";

/// Notes the start and the length of each block, in samples, and its peak.
const LISTEN: &str = "
    window.blocks = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
        const samples = this.buffer.getChannelData(0);
        blocks.push([Math.round(when * 48000), samples.length, Math.max(...samples)]);
        start.call(this, when);
    };";

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_pad_starts_steers_and_pauses_it_and_rumbles_at_a_crash() {
    let mut browser = Browser::at("shooter/?seed=1&speed=2");
    browser.eval(FAKE_PAD);
    browser.eval("pad.buttons[0].value = 1; pad.axes = [0.05, 1, 0, 0]");
    browser.wait_for("rumbles.length > 0");
    let rumble = browser.eval("rumbles[0]");
    assert_eq!((&rumble["kind"], &rumble["duration"]), (&json!("dual-rumble"), &json!(200)));

    for step in ["pad.buttons[9].value = 1", "pad = null"] {
        browser.eval(step);
        browser.refresh(5);
    }
    browser.tap(QUIT);
    let report = browser.report();
    assert_eq!((&report["state"], &report["game"]["flights"]), (&json!("paused"), &json!(1)));
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn after_a_key_its_sound_comes_in_blocks_that_join_up_unless_it_is_muted() {
    let mut browser = Browser::at("shooter/");
    browser.eval(LISTEN);
    browser.tap(SPACE);
    browser.wait_for("blocks.length > 60 && blocks.some(([, , peak]) => peak > 0.1)");
    let gaps =
        browser.eval("blocks.slice(1).map(([start], i) => start - blocks[i][0] - blocks[i][1])");
    let gaps: Vec<i64> = serde_json::from_value(gaps).unwrap();
    let joined = gaps.iter().filter(|&&gap| gap == 0).count();
    assert!(gaps.iter().all(|&gap| gap >= 0) && joined > gaps.len() * 3 / 4, "{gaps:?}");

    browser.go("shooter/?mute");
    browser.eval(LISTEN);
    browser.tap(SPACE);
    browser.refresh(30);
    browser.tap(QUIT);
    assert!(browser.report()["sounds"].as_u64().unwrap() > 0);
    assert_eq!(browser.eval("blocks.length"), 0);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn escape_pauses_the_best_score_outlasts_the_page_and_a_full_storage_is_a_warning() {
    const BEST: &str = "localStorage.getItem('evenstep/afterglow/best')";
    let mut browser = Browser::at("shooter/?seed=1&speed=4");
    browser.down(SPACE);
    browser.wait_for(&format!("{BEST} !== null"));
    browser.tap(ESCAPE);
    browser.refresh(5);
    assert_eq!(browser.eval("'report' in window"), false);
    browser.tap(QUIT);
    let report = browser.report();
    assert_eq!((&report["state"], &report["game"]["flights"]), (&json!("paused"), &json!(1)));
    let best = report["game"]["best"].clone();
    assert_eq!(browser.eval(BEST), best.to_string());
    for (flags, expected) in [("?frames=3", best), ("?headless&frames=3", json!(0))] {
        browser.go(&format!("shooter/{flags}"));
        assert_eq!(browser.report()["game"]["best"], expected);
    }

    browser.eval("localStorage.clear()");
    browser.go("shooter/?seed=1&speed=4");
    browser.eval("Storage.prototype.setItem = () => { throw new DOMException('it is full') }");
    browser.down(SPACE);
    browser.wait_for_log("cannot store the save `best`: the browser refused: it is full");
}
