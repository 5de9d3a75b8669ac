//! One site for all the tests, built and served by the tool itself.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

pub(crate) const TOOL: &str = env!("CARGO_BIN_EXE_evenstep-web");
pub(crate) const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/web");

/// The names of the demos on the workspace's page.
pub(crate) static DEMOS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let metadata = json_from(cargo().args(["metadata", "--format-version=1", "--no-deps"]));
    serde_json::from_value(metadata["metadata"]["evenstep-web"]["packages"].clone()).unwrap()
});

/// A static is never dropped, so a shell ends the server when this process closes its input.
static SERVER: LazyLock<(Child, String)> = LazyLock::new(|| {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$0" "$@" & exec >&-; read line; kill $!"#, TOOL]);
    shell.args(["--port=0", "--out", FOLDER]);
    shell.args(DEMOS.iter().map(|name| format!("-p{name}"))).arg("-pweb-probe");
    let mut shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(shell.stdout.take().unwrap()).lines().map(Result::unwrap);
    let url = lines.find_map(|line| Some(line.strip_prefix("Serving ")?.split(' ').next()?.into()));
    (shell, url.expect("the site could not be built"))
});

pub(crate) fn url() -> &'static str {
    &SERVER.1
}

/// The default toolchain's cargo.
pub(crate) fn cargo() -> Command {
    Command::new(env!("CARGO"))
}

pub(crate) fn json_from(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The report of a demo's run on the desktop.
pub(crate) fn native_report(demo: &str, flags: &[&str]) -> Value {
    json_from(cargo().args(["run", "-p", demo, "--", "--report=-"]).args(flags))
}
