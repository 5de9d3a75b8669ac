//! Runs on the real clock that a signal ends.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::test_dir::TestDir;

const SERVER: &str =
    "--headless --realtime --record run.rec --report report.json --trace trace.json";

/// Starts the game, and returns once it has reached the fault's tick.
fn start(dir: &TestDir, fault: &str) -> Child {
    let mut command = dir.command(&format!("FAULT={fault} {SERVER}"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

/// Sends each of `names`, one straight after the other.
fn signal(child: &Child, names: &str) {
    let kill = format!("for name in {names}; do kill -$name {}; done", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn ctrl_c_and_sigterm_finish_every_output() {
    for name in ["INT", "TERM", "HUP"] {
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
    let mut child = start(&dir, "hang@2");
    // Signals that come close together count as one, so keep sending them.
    while child.try_wait().unwrap().is_none() {
        signal(&child, "INT");
        thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(dir.json("trace.json").is_array());
}
