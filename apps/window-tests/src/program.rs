use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

use crate::desktop::without_display;
use crate::process::Process;
use crate::{Desktop, eventually, until};

/// Every program's path by its name, built once and in this binary's profile. Naming this package
/// too keeps the features of shared dependencies as they are, so that none is built again.
static BINARIES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let packages = ["window-tests", "balls", "particles", "platformer", "plain-winit", "shooter"];
    build(&packages)
});

/// Builds these packages, and returns the path of each program by its name.
fn build(packages: &[&str]) -> HashMap<String, PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--message-format=json-render-diagnostics"]);
    cargo.args(packages.iter().map(|name| format!("-p{name}")));
    let built = cargo.args((!cfg!(debug_assertions)).then_some("--release")).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let binary = |message: Value| {
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    messages.map(Result::unwrap).filter_map(binary).collect()
}

/// A demo or the probe, about to be started. It writes a report, and logs its changes of state.
#[derive(Debug)]
pub struct Program {
    command: Command,
    folder: TempDir,
}

impl Program {
    /// The program of this name, on `desktop`.
    pub fn on(desktop: &Desktop, name: &str) -> Program {
        Program::new(desktop.command(&BINARIES[name]))
    }

    /// The program of this name, with no display.
    pub fn without_display(name: &str) -> Program {
        Program::new(without_display(&BINARIES[name]))
    }

    pub(crate) fn new(mut command: Command) -> Program {
        let folder = TempDir::new().unwrap();
        command.arg("--report").arg(folder.path().join("report.json"));
        command.env("TMPDIR", folder.path()).env("RUST_LOG", "warn,evenstep=debug");
        Program { command, folder }
    }

    /// Adds these words as arguments.
    pub fn flags(mut self, words: &str) -> Program {
        self.command.args(words.split_whitespace());
        self
    }

    /// Adds a flag that names a file.
    pub fn file(mut self, flag: &str, path: impl AsRef<OsStr>) -> Program {
        self.command.arg(flag).arg(path);
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Program {
        self.command.env(name, value);
        self
    }

    /// Starts it.
    pub fn start(mut self) -> Run {
        Run { process: Process::start(&mut self.command), folder: self.folder }
    }
}

/// A program that has been started. Dropping this ends it.
#[derive(Debug)]
pub struct Run {
    process: Process,
    folder: TempDir,
}

impl Run {
    /// Waits for its X window, whose title matches `title`, and gives that the keyboard.
    #[track_caller]
    pub fn window(&mut self, desktop: &Desktop, title: &str) -> u32 {
        let window = eventually("the window opens", || {
            assert!(!self.process.has_ended(), "the program ended early");
            desktop.try_xdotool(&format!("search --onlyvisible --name {title}"))?.parse().ok()
        });
        desktop.activate(window);
        window
    }

    /// Its standard output so far, then its log.
    pub fn output(&self) -> String {
        self.process.stdout() + &self.process.stderr()
    }

    /// Waits until it has printed or logged `text` this many times.
    #[track_caller]
    pub fn expect_times(&self, text: &str, times: usize) {
        let what = format!("the program has said {text:?} {times} times");
        until(&what, || self.output().matches(text).count() >= times);
    }

    /// Waits until it has printed or logged `text`.
    #[track_caller]
    pub fn expect(&self, text: &str) {
        self.expect_times(text, 1);
    }

    /// Waits until the last line of its standard output that starts with `label` goes on with `text`.
    #[track_caller]
    pub fn expect_latest(&self, label: &str, text: &str) {
        until(&format!("the program's latest {label:?} is {text:?}"), || {
            self.process.stdout().lines().rev().find_map(|line| line.strip_prefix(label))
                == Some(text)
        });
    }

    /// Watches it for `span`, and returns the fraction of one core that it used.
    pub fn cpu_share(&self, span: Duration) -> f64 {
        let (start, before) = (Instant::now(), self.process.cpu_time());
        thread::sleep(span);
        (self.process.cpu_time() - before).div_duration_f64(start.elapsed())
    }

    /// Sends the signal of this name, such as `STOP`.
    pub fn signal(&mut self, name: &str) {
        self.process.signal(name);
    }

    /// Sends the signal of this name, such as `TERM`, and waits for the end.
    #[track_caller]
    pub fn stop_with(mut self, signal: &str) -> Outcome {
        self.process.signal(signal);
        self.finish()
    }

    /// Waits for it to end.
    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        let status = self.process.wait().code();
        let report = fs::read(self.folder.path().join("report.json")).unwrap_or_default();
        let report = serde_json::from_slice(&report).unwrap_or_default();
        Outcome { status, output: self.output(), report }
    }
}

/// How a program ended.
#[derive(Debug)]
pub struct Outcome {
    /// Its exit status, or `None` if a signal killed it.
    pub status: Option<i32>,
    /// Its standard output, then its log.
    pub output: String,
    /// Its report, or null if it wrote none.
    pub report: Value,
}

impl Outcome {
    /// The report of a run that ended with this status, no panic and a ledger that balances.
    #[track_caller]
    pub fn report_after(self, status: i32) -> Value {
        assert_eq!(self.status, Some(status), "{}", self.output);
        assert!(!self.output.contains("panicked"), "{}", self.output);
        let sum = |terms: &[&str]| -> i64 {
            let nanos = |term| self.report[format!("{term}_ns")].as_i64().expect("a whole report");
            terms.iter().map(nanos).sum()
        };
        assert_eq!(
            sum(&["elapsed", "gained"]),
            sum(&["simulated", "pending", "paused", "dropped"])
        );
        self.report
    }
}
