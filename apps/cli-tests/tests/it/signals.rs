//! Runs on the real clock that a signal ends.

use std::ffi::c_int;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use libc::{SIGHUP, SIGINT, SIGTERM};

use crate::test_dir::TestDir;

const SERVER: &str =
    "--headless --realtime --record run.rec --report report.json --trace trace.json";

const SIGNALS: [(&str, c_int); 3] = [("INT", SIGINT), ("TERM", SIGTERM), ("HUP", SIGHUP)];
/// Far longer than anything takes, even on a loaded machine.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Starts the game, and returns once it has reached the fault's tick.
fn start(dir: &TestDir, fault: &str) -> Child {
    start_ignoring(dir.command(&format!("FAULT={fault} {SERVER}")), None)
}

/// Starts the game with only this signal ignored, whichever the tests ignore, and returns once it has
/// printed a line.
#[allow(unsafe_code, reason = "calls into libc")]
fn start_ignoring(mut command: Command, ignored: Option<c_int>) -> Child {
    // SAFETY: `signal` may be called between `fork` and `exec`, and no handler is given.
    unsafe {
        command.pre_exec(move || {
            for (_, signal) in SIGNALS {
                let is_ignored = ignored == Some(signal);
                libc::signal(signal, if is_ignored { libc::SIG_IGN } else { libc::SIG_DFL });
            }
            Ok(())
        })
    };
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

/// Sends each of `names`, one straight after the other.
fn signal(child: &Child, names: &str) {
    let kill = format!("for name in {names}; do kill -$name {}; done", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Signals that come close together count as one, so this sends `name` until the game has ended.
fn insist(mut child: Child, name: &str) -> Option<i32> {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() {
        signal(&child, if start.elapsed() < TIMEOUT { name } else { "KILL" });
        thread::sleep(Duration::from_millis(20));
    }
    child.wait().unwrap().code()
}

#[test]
fn ctrl_c_and_sigterm_finish_every_output() {
    for (name, _) in SIGNALS {
        let dir = TestDir::new();
        let mut child = start(&dir, "print@5");
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), Some(0), "{name}");
        assert!(dir.json("trace.json").as_array().unwrap().len() > 20);
        let replayed = dir.run("--headless --replay run.rec --report -");
        for field in ["checksum", "frames", "elapsed_ns", "pending_ns", "steps_per_frame"] {
            assert_eq!(replayed.report()[field], dir.json("report.json")[field], "{name}: {field}");
        }
        assert_eq!(replayed.stderr, "");
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_the_others_still_stop_the_run() {
    for (index, (name, ignored)) in SIGNALS.into_iter().enumerate() {
        let dir = TestDir::new();
        let line = format!("FAULT=print@0 {SERVER}");
        let child = start_ignoring(dir.command(&format!("{line} --ticks 30")), Some(ignored));
        assert_eq!(insist(child, name), Some(0), "{name}");
        assert_eq!(dir.json("report.json")["ticks"], 30, "{name}");

        let mut child = start_ignoring(dir.command(&line), Some(ignored));
        signal(&child, SIGNALS[(index + 1) % SIGNALS.len()].0);
        assert_eq!(child.wait().unwrap().code(), Some(0), "{name}");
    }
}

#[test]
fn a_burst_of_signals_is_one_request_to_stop() {
    let dir = TestDir::new();
    let mut child = start(&dir, "stall@2");
    signal(&child, "TERM HUP INT");
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert!(dir.json("report.json")["ticks"].as_u64() >= Some(3));
    assert_eq!(dir.run("--headless --replay run.rec").stderr, "");
}

#[test]
fn a_killed_run_replays_up_to_its_last_second_with_a_warning() {
    let dir = TestDir::new();
    let mut child = start(&dir, "hang@90");
    child.kill().unwrap();
    child.wait().unwrap();
    let replayed = dir.run("--headless --replay run.rec --report -");
    assert!(replayed.stderr.contains("was cut off"), "{}", replayed.stderr);
    assert!((30..=90).contains(&replayed.report()["ticks"].as_u64().unwrap()));
    assert!(dir.json("trace.json").is_array());
}

#[test]
fn a_second_ctrl_c_ends_a_game_that_hangs() {
    let dir = TestDir::new();
    assert_eq!(insist(start(&dir, "hang@2"), "INT"), Some(130));
    assert!(dir.json("trace.json").is_array());
}

#[test]
fn a_second_ctrl_c_ends_a_run_whose_trace_nobody_reads() {
    let dir = TestDir::new();
    let mut command = dir.command("FAULT=flood@0 --headless --trace /dev/stderr");
    command.stderr(Stdio::piped());
    assert_eq!(insist(start_ignoring(command, None), "INT"), Some(130));
}
