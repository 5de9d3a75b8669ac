//! A headless Firefox, spoken to in its Marionette protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::devtools::TIMEOUT;
use crate::site;

/// Any free port, and nothing fetched in the background.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("app.normandy.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.downloads.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
"#;

pub(crate) struct Firefox {
    stream: BufReader<TcpStream>,
    _process: Process,
    _profile: TempDir,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Firefox {
    pub(crate) fn launch() -> Self {
        site::url();
        let profile = tempfile::tempdir().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let start = |name| {
            let mut firefox = Command::new(name);
            firefox.args(["--headless", "--marionette", "--no-remote", "--profile"]);
            firefox.arg(profile.path()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        let process = ["firefox-esr", "firefox"].into_iter().find_map(start);
        let process = Process(process.expect("Firefox is not on PATH"));
        let port: u16 = wait("Firefox", || {
            fs::read_to_string(profile.path().join("MarionetteActivePort")).ok()?.parse().ok()
        });
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let mut firefox =
            Self { stream: BufReader::new(stream), _process: process, _profile: profile };
        // Its greeting.
        firefox.receive();
        firefox.call("WebDriver:NewSession", json!({}));
        firefox
    }

    /// A message is its length in decimal, a colon, and JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.stream.read_until(b':', &mut length).unwrap();
        let length = str::from_utf8(&length).unwrap().trim_end_matches(':').parse().unwrap();
        let mut text = vec![0; length];
        self.stream.read_exact(&mut text).unwrap();
        serde_json::from_slice(&text).unwrap()
    }

    pub(crate) fn call(&mut self, command: &str, params: Value) -> Value {
        let request = json!([0, 0, command, params]).to_string();
        let message = format!("{}:{request}", request.len());
        self.stream.get_mut().write_all(message.as_bytes()).unwrap();
        let mut answer = self.receive();
        assert!(answer[2].is_null(), "{request}: {}", answer[2]);
        answer[3].take()
    }

    /// Opens this address on the site.
    pub(crate) fn go(&mut self, address: &str) {
        self.call("WebDriver:Navigate", json!({"url": format!("{}{address}", site::url())}));
    }

    /// Waits until the expression is neither `null` nor `false`, and returns it.
    pub(crate) fn wait_for(&mut self, expression: &str) -> Value {
        let script = json!({"script": format!("return {expression}"), "args": []});
        wait(expression, || {
            let value = self.call("WebDriver:ExecuteScript", script.clone())["value"].take();
            Some(value).filter(|value| !value.is_null() && *value != false)
        })
    }
}

fn wait<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting for: {what}");
        thread::sleep(Duration::from_millis(30));
    }
}
