//! A headless Chromium, spoken to in the DevTools protocol over a pair of pipes.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

/// How long anything may take, on a machine that is busy with other work.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(60);

const NAMES: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--window-size=1000,800",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
];

pub(crate) struct DevTools {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
    /// The console's lines, and uncaught exceptions, each after its kind.
    pub(crate) console: Vec<String>,
    _profile: TempDir,
}

impl DevTools {
    pub(crate) fn launch() -> Self {
        let profile = tempfile::tempdir().unwrap();
        // Chromium's sandbox refuses to run as root, and only then is it turned off.
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let mut process = Command::new("sh")
            // Chromium reads commands from descriptor 3, and answers on 4.
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#])
            .arg(find_chromium())
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let mut texts = BufReader::new(process.stdout.take().unwrap()).split(0);
        let parse = |text: std::io::Result<Vec<u8>>| serde_json::from_slice(&text.ok()?).ok();
        thread::spawn(move || texts.try_for_each(|text| sender.send(parse(text)?).ok()));
        Self { process, messages, last_id: 0, console: Vec::new(), _profile: profile }
    }

    /// Calls a method of the browser, or with a `session` of a tab, and waits for its result.
    pub(crate) fn call(&mut self, session: Option<&str>, method: &str, params: Value) -> Value {
        self.try_call(session, method, params).unwrap_or_else(|error| panic!("{method}: {error}"))
    }

    /// The same, but returns the browser's error.
    pub(crate) fn try_call(
        &mut self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<Value, Value> {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": params});
        if let Some(session) = session {
            request["sessionId"] = session.into();
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        pipe.write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let message = self.messages.recv_timeout(TIMEOUT);
            let mut message = message.unwrap_or_else(|error| panic!("{method}: {error}"));
            if message["id"] == self.last_id {
                return match message["error"].take() {
                    Value::Null => Ok(message["result"].take()),
                    error => Err(error),
                };
            }
            self.record_console(&message);
        }
    }

    fn record_console(&mut self, event: &Value) {
        let params = &event["params"];
        let (kind, text) = match event["method"].as_str() {
            Some("Runtime.consoleAPICalled") => {
                (params["type"].as_str().unwrap(), &params["args"][0]["value"])
            }
            Some("Runtime.exceptionThrown") => {
                ("uncaught", &params["exceptionDetails"]["exception"]["description"])
            }
            _ => return,
        };
        self.console.push(format!("[{kind}] {}", text.as_str().unwrap_or_default()));
    }
}

impl Drop for DevTools {
    /// Chromium shuts down when its pipe closes, and waiting closes it.
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("the console said:\n{}", self.console.join("\n"));
            self.process.kill().ok();
        }
        self.process.wait().ok();
    }
}

fn find_chromium() -> PathBuf {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&path).flat_map(|folder| NAMES.map(|name| folder.join(name)));
    places.find(|place| place.is_file()).unwrap_or_else(|| panic!("none of {NAMES:?} is on PATH"))
}
