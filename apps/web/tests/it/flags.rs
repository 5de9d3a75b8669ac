//! The query string, and the same ticks as on the desktop.

use std::fs;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::browser::Browser;
use crate::site;

/// Plays `script` natively, and then in the browser: headless at another frame rate, and live.
fn assert_same_checksum(demo: &str, script: &str, ticks: u32) {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, script).unwrap();
    let (limit, input) = (format!("--ticks={ticks}"), input.path().to_str().unwrap());
    let native = site::native_report(demo, &["--headless", "--seed=7", &limit, "--input", input]);

    let run = format!("{demo}/?seed=7&ticks={ticks}");
    let mut browser = Browser::at(&format!("{run}&headless"));
    assert_ne!(browser.report()["checksum"], native["checksum"], "the script must matter");
    for clock in ["headless&fps=144", "speed=4"] {
        browser
            .go(&format!("{run}&{clock}&script={}", utf8_percent_encode(script, NON_ALPHANUMERIC)));
        assert_eq!(browser.report()["checksum"], native["checksum"], "{clock}");
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_platformer_has_the_native_checksum() {
    assert_same_checksum("platformer", include_str!("../../../platformer/tour.txt"), 600);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn the_pile_has_the_native_checksum() {
    assert_same_checksum("pile", "150t click 620 170\n210t click 250 280\n", 270);
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn every_demo_runs_and_draws_from_its_link() {
    let mut browser = Browser::at("");
    for demo in site::DEMOS.iter() {
        let link = browser.eval(&format!("document.querySelector('a[href$=\"/{demo}/\"]').href"));
        browser.go(link.as_str().unwrap().strip_prefix(site::url()).unwrap());
        browser.refresh(5);
        let mut colors = browser.screenshot().rows.concat();
        colors.dedup();
        assert!(colors.len() > 2000, "{demo} changes colour only {} times", colors.len());
        assert_eq!(browser.count("[error]") + browser.count("[uncaught]"), 0, "{demo}");
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn flags_reach_the_game_and_the_seed_is_new_each_time() {
    let mut browser = Browser::at("balls/?count=12&frames=2&utm_source=news");
    let first = browser.report();
    assert_eq!((&first["game"]["balls"], &first["frames"]), (&12.into(), &2.into()));
    browser.go("balls/?count=12&frames=2");
    assert_ne!(browser.report()["seed"], first["seed"]);

    browser.go("web-probe/?fps=4&frames=4");
    let seconds = browser.report()["elapsed_ns"].as_f64().unwrap() / 1e9;
    assert!(seconds > 0.8, "four frames took {seconds} s");
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn a_bad_flag_is_an_error_on_the_page_and_the_console() {
    let mut browser = Browser::at("balls/");
    for (query, error) in [
        ("seed=-1", "invalid seed `-1`: it must be a whole number"),
        ("fps=<b>", "invalid fps `<b>`"),
        ("count=many", "invalid count `many`: it must be from 0 to"),
        ("log=", "invalid log ``: it must be off, error"),
        ("script=0t+tap+Spcae", "line 1: unknown key `Spcae`"),
        ("headless&fps=0", "a simulated clock needs a rate"),
    ] {
        browser.go(&format!("balls/?{query}"));
        let shown = browser.eval("document.querySelector('[role=alert]').innerText");
        let shown = shown.as_str().unwrap();
        assert!(
            shown.starts_with("This address has a mistake") && shown.contains(error),
            "{shown}"
        );
        assert_eq!((browser.count("[error]"), browser.count(error)), (1, 1));
    }
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn after_a_bad_address_the_game_starts_again_without_it() {
    let mut browser = Browser::blank();
    for query in ["fps=abc", "replay=missing.rec"] {
        browser.go(&format!("balls/?{query}"));
        assert!(browser.notice().starts_with("This address has a mistake"), "{query}");
        browser.start_again();
        assert_eq!(
            browser.eval("location.search == '' && document.getElementById('notice').hidden"),
            true
        );
    }

    // A fault of the game's own is not put down to the address.
    browser.eval("localStorage.setItem('evenstep/afterglow/best', 'oops')");
    browser.go("shooter/?seed=1");
    assert!(browser.notice().starts_with("The game cannot run"));
}

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn an_unknown_name_is_ignored_with_a_note_on_the_console() {
    let mut browser = Browser::at("balls/?igsh=x&si=x&count=12&_gl=x&frames=2");
    assert_eq!(browser.report()["game"]["balls"], 12);
    for name in ["igsh", "si", "_gl"] {
        let note = format!("[warning] warning: the unknown flag `{name}` is ignored");
        assert_eq!(browser.count(&note), 1, "{name}");
    }
}
