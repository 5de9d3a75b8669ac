//! The same ticks and pixels in Firefox, at its full rate.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use crate::browser::CANVAS;
use crate::marionette::Firefox;
use crate::screenshot::Screenshot;
use crate::site;

/// It does something in each of the demos.
const SCRIPT: &str = "10t tap Enter\n40t down ArrowRight\n60t tap Space\n70t click 400 400\n";
const WHOLE: [usize; 4] = [0, 0, usize::MAX, usize::MAX];

#[test]
#[ignore = "needs Firefox and the wasm target"]
fn every_demo_has_the_native_checksum_and_pixels() {
    let (mut firefox, folder) = (Firefox::launch(), tempfile::tempdir().unwrap());
    let [input, picture] = ["input.txt", "native.png"].map(|name| folder.path().join(name));
    fs::write(&input, SCRIPT).unwrap();
    let [input, picture] = [&input, &picture].map(|path| path.to_str().unwrap());
    for demo in site::DEMOS.iter() {
        let flags =
            ["--headless", "--seed=7", "--frames=120", "--input", input, "--screenshot", picture];
        let native = site::native_report(demo, &flags);
        let expected = Screenshot::crop(&fs::read(picture).unwrap(), WHOLE).rows;

        let page = format!(
            "<!doctype html><body style='margin: 0'>
            <canvas id=evenstep style='width: {}px'></canvas>
            <script type=module>
                import start from './game.js';
                addEventListener('evenstep-end', (it) => document.body.dataset.sum = it.detail.checksum);
                start();
            </script>",
            expected[0].len()
        );
        fs::write(format!("{}/{demo}/bare.html", site::FOLDER), page).unwrap();
        let script = utf8_percent_encode(SCRIPT, NON_ALPHANUMERIC);
        firefox.go(&format!("{demo}/bare.html?headless&seed=7&frames=120&script={script}"));
        assert_eq!(firefox.wait_for("document.body.dataset.sum"), native["checksum"], "{demo}");

        let url = firefox.wait_for(&format!("{CANVAS}.toDataURL()"));
        let png = BASE64_STANDARD.decode(url.as_str().unwrap().split_once(',').unwrap().1).unwrap();
        assert!(Screenshot::crop(&png, WHOLE).rows == expected, "{demo} has other pixels");
    }
}

#[test]
#[ignore = "needs Firefox and the wasm target"]
fn a_live_run_on_the_page_has_the_native_checksum() {
    let tour = concat!(env!("CARGO_MANIFEST_DIR"), "/../platformer/tour.txt");
    let native = site::native_report("platformer", &["--headless", "--ticks=600", "--input", tour]);
    let script = fs::read_to_string(tour).unwrap();
    let script = utf8_percent_encode(&script, NON_ALPHANUMERIC);
    let mut firefox = Firefox::launch();
    firefox.go(&format!("platformer/?ticks=600&speed=4&script={script}"));
    let message = "document.getElementById('message').textContent";
    assert_eq!(
        firefox.wait_for(&format!("{message}.match(/checksum (.*)/)?.[1]")),
        native["checksum"]
    );
}

/// With no GPU, Firefox works each of these out again for every pixel of every frame.
#[test]
#[ignore = "needs Firefox and the wasm target"]
fn nothing_that_slows_it_styles_the_canvas_or_what_holds_it() {
    let slow_styles = format!(
        "(() => {{
            const plain = {{
                borderRadius: '0px', boxShadow: 'none', filter: 'none', backdropFilter: 'none',
                clipPath: 'none', maskImage: 'none', transform: 'none', opacity: '1', mixBlendMode: 'normal',
            }};
            const found = [];
            for (let element = {CANVAS}; element; element = element.parentElement) {{
                const style = getComputedStyle(element);
                const names = Object.keys(plain).filter((name) => style[name] != plain[name]);
                found.push(...names.map((name) => `${{element.localName}}#${{element.id}} ${{name}}`));
            }}
            return found;
        }})()"
    );
    let mut firefox = Firefox::launch();
    firefox.go("platformer/");
    firefox.wait_for("document.getElementById('notice').hidden");
    for (width, height) in [(1280, 900), (500, 800), (900, 450)] {
        firefox.call("WebDriver:SetWindowRect", json!({"width": width, "height": height}));
        assert_eq!(firefox.wait_for(&slow_styles), json!([]), "{width}x{height}");
    }
}
