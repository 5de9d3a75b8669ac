//! Who gets the keys: the game, or the page's links and buttons.

use serde_json::json;

use crate::browser::{Browser, DomKey, ESCAPE, TAB};

const N: DomKey = ("KeyN", "n", 78);
const LINK: &str = "nav a[href$='/particles/']";

/// Adds a ball with its key, and ends the run with Escape.
fn assert_hears_keys(browser: &mut Browser) {
    browser.tap(N);
    browser.refresh(3);
    browser.tap(ESCAPE);
    assert_eq!(browser.report()["game"]["balls"], 6);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_keys_work_after_going_back_and_after_a_middle_click() {
    let mut browser = Browser::at("balls/");
    browser.eval("window.isOld = true");
    let link = browser.center_of(LINK);
    browser.click(link, "left");
    browser.wait_for_start();
    browser.eval("setTimeout(() => history.back())");
    // Only a page from the back/forward cache still has the mark.
    browser.wait_for("window.isOld === true && !document.hidden");
    assert_hears_keys(&mut browser);

    browser.start_again();
    browser.click(link, "middle");
    browser.wait_until("a second tab", |browser| {
        let targets = browser.devtools.call(None, "Target.getTargets", json!({}));
        targets.to_string().contains("/particles/")
    });
    browser.show();
    assert_hears_keys(&mut browser);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn tab_goes_through_a_fresh_page_and_any_other_key_goes_back_to_the_game() {
    let mut browser = Browser::at("balls/");
    let links = browser.eval("document.links.length").as_u64().unwrap() as usize;
    let mut stops = Vec::new();
    for _ in 0..links + 2 {
        browser.tap(TAB);
        stops.push(browser.eval("document.activeElement.id || document.activeElement.localName"));
    }
    assert_eq!(stops, [vec!["a"; links], vec!["evenstep", "save"]].concat());
    assert_hears_keys(&mut browser);
}
