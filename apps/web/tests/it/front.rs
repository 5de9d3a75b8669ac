//! The front page.

use serde_json::json;

use crate::browser::Browser;
use crate::phone::{TURNED, UPRIGHT};
use crate::site;

#[test]
#[ignore = "needs Chromium and the wasm target"]
fn it_says_what_evenstep_is_and_shows_the_demos_and_the_readmes_first_program() {
    let mut browser = Browser::at("");
    browser.wait_for("document.readyState == 'complete'");
    let about = browser.eval("document.getElementById('about').innerText");
    assert!(about.as_str().unwrap().contains("game engine"), "{about}");

    let with_picture = "[...document.querySelectorAll('.game')]
        .filter((game) => game.querySelector('img')?.naturalWidth > 0)
        .map((game) => game.querySelector('h3').textContent)";
    assert_eq!(browser.eval(with_picture), json!(*site::DEMOS));

    let program = browser.eval("document.querySelector('pre').textContent");
    let program = program.as_str().unwrap();
    assert!(program.contains("fn main()"));
    assert!(include_str!("../../../../README.md").contains(&format!("\n{program}\n```")));

    for size in [UPRIGHT, TURNED] {
        browser.hold_phone(size);
        assert_eq!(browser.eval("document.documentElement.scrollWidth"), size[0]);
    }
}
