//! A tab, used as a person would use it.

use std::thread;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::devtools::{DevTools, TIMEOUT};
use crate::screenshot::Screenshot;
use crate::site;

pub(crate) const CANVAS: &str = "document.getElementById('evenstep')";

/// A key's `code`, its `key`, and the legacy number by which Chromium decides to scroll.
pub(crate) type DomKey = (&'static str, &'static str, u32);
pub(crate) const SPACE: DomKey = ("Space", " ", 32);
pub(crate) const ESCAPE: DomKey = ("Escape", "Escape", 27);
pub(crate) const ENTER: DomKey = ("Enter", "\r", 13);
pub(crate) const TAB: DomKey = ("Tab", "Tab", 9);
pub(crate) const P: DomKey = ("KeyP", "p", 80);

pub(crate) struct Browser {
    pub(crate) devtools: DevTools,
    target: Value,
    session: String,
}

impl Browser {
    /// Opens this address on the site.
    pub(crate) fn at(address: &str) -> Self {
        let mut browser = Self::blank();
        browser.go(address);
        browser
    }

    pub(crate) fn blank() -> Self {
        // The site is built first, while no browser is waiting.
        site::url();
        let mut devtools = DevTools::launch();
        let created = devtools.call(None, "Target.createTarget", json!({"url": "about:blank"}));
        let target = created["targetId"].clone();
        let attach = json!({"targetId": target, "flatten": true});
        let attached = devtools.call(None, "Target.attachToTarget", attach);
        let session = attached["sessionId"].as_str().unwrap().to_owned();
        let mut browser = Self { devtools, target, session };
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.enable", json!({}));
        let source = "addEventListener('evenstep-end', (event) => window.report = event.detail)";
        browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
        browser
    }

    /// Loads a page, and waits until its game has started or failed to.
    pub(crate) fn go(&mut self, address: &str) {
        self.navigate(&format!("{}{address}", site::url()));
        self.wait_for_start();
    }

    pub(crate) fn navigate(&mut self, url: &str) {
        self.eval("window.isOld = true");
        self.devtools.console.clear();
        self.call("Page.navigate", json!({"url": url}));
    }

    /// Waits until a page has replaced the one marked `isOld`, and its game has started or failed to.
    pub(crate) fn wait_for_start(&mut self) {
        self.wait_for(
            "!window.isOld && document.querySelector(\
             '#notice[hidden], #again:not([hidden]), body > canvas, body > pre, #about') !== null",
        );
    }

    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        self.devtools.call(Some(&self.session), method, params)
    }

    pub(crate) fn eval(&mut self, expression: &str) -> Value {
        self.try_eval(expression).unwrap_or_else(|error| panic!("{expression}: {error}"))
    }

    /// The same, but returns the browser's error. An exception in the page still fails the test.
    fn try_eval(&mut self, expression: &str) -> Result<Value, Value> {
        let params = json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut outcome =
            self.devtools.try_call(Some(&self.session), "Runtime.evaluate", params)?;
        assert!(outcome["exceptionDetails"].is_null(), "{expression}: {outcome}");
        Ok(outcome["result"]["value"].take())
    }

    pub(crate) fn wait_until(&mut self, what: &str, mut condition: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !condition(self) {
            assert!(Instant::now() < deadline, "gave up waiting for: {what}");
            thread::sleep(Duration::from_millis(30));
        }
    }

    pub(crate) fn wait_for(&mut self, condition: &str) {
        self.wait_until(condition, |browser| match browser.try_eval(condition) {
            Ok(value) => value == true,
            // The page was replaced while it was being asked.
            Err(error) if error["message"] == "Inspected target navigated or closed" => false,
            Err(error) => panic!("{condition}: {error}"),
        });
    }

    /// How many of the console's lines hold `text`.
    pub(crate) fn count(&mut self, text: &str) -> usize {
        // Console lines are collected while waiting for the answer to any call.
        self.eval("0");
        self.devtools.console.iter().filter(|line| line.contains(text)).count()
    }

    pub(crate) fn wait_for_log(&mut self, text: &str) {
        self.wait_until(text, |browser| browser.count(text) > 0);
    }

    /// Lets the display refresh this many times.
    pub(crate) fn refresh(&mut self, times: u32) {
        self.eval(&format!(
            "(async () => {{ for (let i = 0; i < {times}; i++) await new Promise(requestAnimationFrame) }})()"
        ));
    }

    /// Waits for the run to end.
    pub(crate) fn report(&mut self) -> Value {
        self.wait_for("'report' in window");
        self.eval("report")
    }

    pub(crate) fn down(&mut self, key: DomKey) {
        self.key("keyDown", key, json!({}));
    }

    pub(crate) fn up(&mut self, key: DomKey) {
        self.key("keyUp", key, json!({}));
    }

    pub(crate) fn tap(&mut self, key: DomKey) {
        self.down(key);
        self.up(key);
    }

    /// Sends a key through the browser's own input path, with any further `params`.
    pub(crate) fn key(&mut self, kind: &str, (code, key, number): DomKey, mut params: Value) {
        let text = if kind == "keyDown" && key.chars().count() == 1 { key } else { "" };
        for (name, value) in [("type", kind), ("code", code), ("key", key), ("text", text)] {
            params[name] = value.into();
        }
        params["windowsVirtualKeyCode"] = number.into();
        self.call("Input.dispatchKeyEvent", params);
    }

    pub(crate) fn set_display(&mut self, width: u32, height: u32, ratio: f64) {
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.refresh(2);
    }

    /// The middle of an element, in CSS pixels.
    pub(crate) fn center_of(&mut self, selector: &str) -> [f64; 2] {
        let [left, top, width, height] =
            self.rect(&format!("document.querySelector({selector:?})"));
        [left + width / 2.0, top + height / 2.0]
    }

    /// Where a point of a game that is `logical_width` wide is, in CSS pixels.
    pub(crate) fn place_of(&mut self, [x, y]: [f64; 2], logical_width: f64) -> [f64; 2] {
        let [left, top, width, _] = self.canvas_rect();
        [left + x * width / logical_width, top + y * width / logical_width]
    }

    pub(crate) fn click(&mut self, [x, y]: [f64; 2], button: &str) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Puts fingers down, or with none lifts them all.
    pub(crate) fn touch(&mut self, fingers: &[[f64; 2]]) {
        let kind = if fingers.is_empty() { "touchEnd" } else { "touchStart" };
        let points: Vec<_> = fingers.iter().map(|[x, y]| json!({"x": x, "y": y})).collect();
        self.call("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    }

    /// The words of the notice over the picture.
    pub(crate) fn notice(&mut self) -> String {
        self.eval("document.getElementById('notice').innerText").as_str().unwrap().to_owned()
    }

    /// Presses Enter, which "Start again" should be waiting for.
    pub(crate) fn start_again(&mut self) {
        self.wait_for("document.activeElement.id == 'again'");
        self.eval("window.isOld = true");
        self.down(ENTER);
        self.wait_for_start();
    }

    /// Covers this tab with another.
    pub(crate) fn hide(&mut self) {
        self.devtools.call(None, "Target.createTarget", json!({"url": "about:blank"}));
        self.wait_for("document.hidden");
    }

    pub(crate) fn show(&mut self) {
        self.devtools.call(None, "Target.activateTarget", json!({"targetId": self.target}));
        self.wait_for("!document.hidden");
    }

    /// The canvas's left, top, width and height, in CSS pixels.
    pub(crate) fn canvas_rect(&mut self) -> [f64; 4] {
        self.rect(CANVAS)
    }

    pub(crate) fn rect(&mut self, element: &str) -> [f64; 4] {
        let rect = self.eval(&format!("{element}.getBoundingClientRect().toJSON()"));
        ["x", "y", "width", "height"].map(|name| rect[name].as_f64().unwrap())
    }

    /// What the display shows where the canvas is.
    pub(crate) fn screenshot(&mut self) -> Screenshot {
        let ratio = self.eval("devicePixelRatio").as_f64().unwrap();
        let rect = self.canvas_rect().map(|css| (css * ratio).round() as usize);
        let shot = self.call("Page.captureScreenshot", json!({"optimizeForSpeed": true}));
        Screenshot::crop(&BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap(), rect)
    }
}
