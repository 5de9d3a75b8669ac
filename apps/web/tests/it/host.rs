//! The browser host, seen through the probe.

use std::fs;

use serde_json::json;

use crate::browser::{Browser, CANVAS, DomKey, TAB};
use crate::site;

const A: DomKey = ("KeyA", "a", 65);

/// The probe, on a page of one line that has only these elements besides.
fn bare_page(name: &str, elements: &str, query: &str) -> Browser {
    site::url();
    let script = "<script type=module>import start from './game.js'; start()</script>";
    let page = format!("<!doctype html><body style='margin: 0'>{elements}{script}");
    fs::write(format!("{}/web-probe/{name}.html", site::FOLDER), page).unwrap();
    Browser::at(&format!("web-probe/{name}.html?{query}"))
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_canvas_with_no_style_keeps_its_size_at_any_pixel_ratio() {
    let mut browser = bare_page("empty", "", "");
    assert_eq!(browser.eval("document.title"), "Probe");
    for (window, ratio, width) in [(500, 2.0, 800), (500, 1.5, 600), (300, 1.0, 300)] {
        browser.set_display(window, 400, ratio);
        browser.refresh(5);
        assert_eq!(
            browser.eval(&format!("[{CANVAS}.width, {CANVAS}.height]")),
            json!([width, width / 2])
        );
        assert_eq!(browser.screenshot().span(width / 2 - 1, 0xff0000), Some(width * 9 / 10..width));
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_mouse_and_fingers_arrive_in_logical_pixels() {
    // Four CSS pixels to one of the scene's, with a bar of 50 above it.
    let canvas = "<canvas id=evenstep style='margin: 30px; width: 800px; height: 500px'></canvas>";
    let mut browser = bare_page("pointer", canvas, "log=info");
    browser.set_display(1000, 400, 2.0);
    browser.wait_for(&format!("{CANVAS}.width == 1600"));
    let at = |x: u32, y: u32| json!({"x": 30 + 4 * x, "y": 80 + 4 * y});
    let mut mouse = |kind: &str, button: &str, held: u8, expected: &str| {
        let mut event =
            json!({"type": kind, "button": button, "buttons": held, "deltaX": 0, "deltaY": 200});
        event.as_object_mut().unwrap().append(at(50, 25).as_object_mut().unwrap());
        browser.call("Input.dispatchMouseEvent", event);
        browser.wait_for_log(expected);
    };
    mouse("mousePressed", "left", 1, "Left at [50, 25]");
    mouse("mousePressed", "right", 3, "Right at [50, 25]");
    mouse("mouseWheel", "none", 0, "wheel [0, ");
    assert_eq!(browser.eval("scrollY"), 0);

    for (kind, points) in [
        ("touchStart", vec![at(10, 10), at(100, 60)]),
        ("touchMove", vec![at(30, 40), at(120, 20)]),
        ("touchEnd", vec![]),
    ] {
        browser.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }
    browser.wait_for_log("finger from [10, 10] to [30, 40]");
    browser.wait_for_log("finger from [100, 60] to [120, 20]");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_notch_of_the_wheel_is_one_however_far_it_would_scroll() {
    let mut browser = bare_page("wheel", "", "log=info");
    let notch = json!({"type": "mouseWheel", "x": 50, "y": 50, "deltaX": 0, "deltaY": 120});
    browser.call("Input.dispatchMouseEvent", notch);
    browser.wait_for_log("wheel [0, 1]");
    for (deltas, legacy, expected) in [
        // Firefox on Linux: a notch up, and one to the right.
        ("deltaMode: 1, deltaY: -6", "wheelDeltaY: {value: 120}", "[0, -1]"),
        ("deltaMode: 1, deltaX: 2", "wheelDeltaX: {value: -120}", "[1, 0]"),
        // Two notches in one event, and a quarter of one from a fine wheel.
        ("deltaY: 200", "wheelDeltaY: {value: -240}", "[0, 2]"),
        ("deltaY: 30", "wheelDeltaY: {value: -30}", "[0, 0.25]"),
        // A touchpad, and a browser that reports no notches.
        ("deltaY: 50", "wheelDeltaY: {value: -150}", "[0, 0.5]"),
        ("deltaMode: 1, deltaY: 9", "wheelDeltaY: {value: undefined}", "[0, 3]"),
    ] {
        let event =
            format!("Object.defineProperties(new WheelEvent('wheel', {{{deltas}}}), {{{legacy}}})");
        browser.eval(&format!("{CANVAS}.dispatchEvent({event})"));
        browser.wait_for_log(&format!("wheel {expected}"));
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn keys_type_and_are_released_with_the_focus_but_a_field_keeps_its_own() {
    let mut browser = bare_page("keys", "<input><iframe></iframe>", "log=info");
    browser.down(("KeyZ", "é", 90));
    browser.key("keyDown", ("KeyZ", "é", 90), json!({"autoRepeat": true}));
    browser.wait_until("a repeat", |browser| browser.count("typed é") == 2);
    assert_eq!((browser.count("pressed KeyZ"), browser.count("released KeyZ")), (1, 0));
    browser.eval("frames[0].focus()");
    browser.wait_for_log("released KeyZ");

    browser.eval("document.querySelector('input').focus()");
    browser.tap(A);
    browser.refresh(5);
    assert_eq!(browser.eval("document.querySelector('input').value"), "a");
    assert_eq!(browser.count("KeyA"), 0);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_shortcut_types_nothing_but_altgr_and_option_do() {
    let mut browser = bare_page("shortcuts", "", "log=info");
    for (platform, key, modifiers) in [
        ("Linux x86_64", "a", "ctrlKey: true"),
        ("Linux x86_64", "b", "altKey: true"),
        ("MacIntel", "c", "metaKey: true"),
        ("MacIntel", "å", "altKey: true"),
        ("Win32", "@", "ctrlKey: true, altKey: true, modifierAltGraph: true"),
    ] {
        browser.eval(&format!(
            "Object.defineProperty(navigator, 'platform', {{value: '{platform}', configurable: true}});
             dispatchEvent(new KeyboardEvent('keydown', {{code: 'KeyA', key: '{key}', {modifiers}}}))"
        ));
    }
    browser.wait_for_log("typed @");
    assert_eq!((browser.count("typed å"), browser.count("typed ")), (1, 2));
}

/// The probe, logging its labels, where `navigator.keyboard` is this.
fn page_with_keyboard(name: &str, keyboard: &str) -> Browser {
    let script = format!(
        "<script>Object.defineProperty(navigator, 'keyboard', {{value: {keyboard}}})</script>"
    );
    bare_page(name, &script, "log=info&labels")
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn key_labels_come_from_the_layout_map_and_follow_it() {
    let keyboard =
        "{getLayoutMap: async () => new Map(window.layout ?? [['KeyP', 'l'], ['KeyE', '.']])}";
    let mut browser = page_with_keyboard("layout", keyboard);
    browser.wait_for_log("labels L ..");
    browser.eval("window.layout = [['KeyP', ';'], ['KeyE', 'f'], ['KeyS', 'r']]");
    browser.tap(("KeyS", "r", 82));
    browser.wait_for_log("labels ; F.");
    browser.eval("window.layout = [['KeyP', 'j']]; dispatchEvent(new Event('focus'))");
    browser.wait_for_log("labels J E.");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn without_a_layout_map_key_labels_are_learnt_from_plain_presses() {
    for keyboard in [
        "undefined",
        "{getLayoutMap: () => Promise.reject(new DOMException('', 'SecurityError'))}",
        "{getLayoutMap: async () => new Map()}",
    ] {
        let mut browser = page_with_keyboard("no-layout", keyboard);
        browser.wait_for_log("labels P E.");
        browser.tap(("Equal", "Dead", 187));
        browser.tap(("KeyE", "é", 69));
        let shift = json!({"modifiers": 8});
        browser.key("keyDown", ("KeyE", ">", 190), shift);
        browser.tap(("KeyP", "l", 76));
        browser.wait_for_log("labels L E.");
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_game_has_its_title_cursor_screen_and_handle() {
    let mut browser = Browser::at("web-probe/?log=info");
    browser.tap(("KeyT", "t", 84));
    browser.wait_for("document.title == '<Renamed>'");
    browser.tap(("KeyC", "c", 67));
    browser.wait_for(&format!("getComputedStyle({CANVAS}).cursor == 'none'"));
    // The second request works only if the game's first was cleared when the user left fullscreen.
    for _ in 0..2 {
        browser.tap(("KeyF", "f", 70));
        browser.wait_for(&format!("document.fullscreenElement == {CANVAS}"));
        browser.refresh(2);
        browser.eval("document.exitFullscreen()");
        browser.refresh(2);
    }
    browser.tap(("KeyR", "r", 82));
    browser.wait_for_log("run: Some(NoDisplay)");
    browser.wait_for_log("run_with: Ok(7)");
    browser.tap(("KeyQ", "q", 81));
    assert!(browser.report()["ticks"].as_u64() > Some(0));
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_panic_is_shown_once_and_ends_the_run() {
    let canvas = "<canvas id=evenstep data-flags='log=info&loud'></canvas>";
    let mut browser = bare_page("panic", canvas, "ignored");
    browser.wait_for_log("tick 2");
    browser.tap(("KeyX", "x", 88));
    browser.wait_for_log("[error] error: panicked at");
    browser.wait_for("document.querySelector('[role=alert]').innerText.includes('asked to panic')");
    let ticks = browser.count("tick ");
    browser.tap(A);
    browser.refresh(10);
    assert_eq!((browser.count("tick "), browser.count("panicked")), (ticks, 1));
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn frames_follow_the_display_unless_they_are_capped() {
    // A fake display that the test drives, with timestamps in whole milliseconds.
    let display = "<script>
        let now = 0, next;
        performance.now = () => Math.round(now);
        requestAnimationFrame = (callback) => { next = callback };
        function turn(hertz) {
            while (!window.report) { now += 1000 / hertz; next(performance.now()) }
        }
    </script>";
    let mut browser = bare_page("display", display, "");
    for (hertz, cap, frames) in
        [(144.0, "", 576), (59.94, "", 240), (30.0, "", 120), (144.0, "fps=50", 200)]
    {
        browser.go(&format!("web-probe/display.html?ticks=240&{cap}"));
        browser.eval(&format!("turn({hertz})"));
        let report = browser.report();

        assert!(report["frames"].as_u64().unwrap().abs_diff(frames) <= 2, "{hertz}: {report}");
        // Until its rate is known, a slow display is taken for one of 60 Hz that comes late.
        let most = if hertz < 50.0 { 48 } else { 0 };
        assert!(report["hitch_count"].as_u64().unwrap() <= most, "{hertz}: {report}");
        let (pacing, missed) =
            if cap.is_empty() { ("display", json!(0)) } else { ("timer", json!(null)) };
        assert_eq!((&report["pacing"], &report["missed_refreshes"]), (&json!(pacing), &missed));
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn tab_is_the_games_once_it_is_played_or_if_it_is_bound() {
    let mut browser = bare_page("tab", "<a href=a>Link</a>", "log=info");
    browser.tap(A);
    browser.tap(TAB);
    browser.wait_for_log("pressed Tab");
    assert_eq!(browser.eval("document.activeElement.localName"), "body");

    // A player's own bindings are a save.
    browser.go("platformer/");
    browser.eval("localStorage.setItem('evenstep/platformer/bindings', 'jump key Tab')");
    browser.go("platformer/");
    browser.tap(TAB);
    assert_eq!(browser.eval("document.activeElement.localName"), "body");
}
