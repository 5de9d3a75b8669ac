//! Flags and exit statuses.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::test_dir::TestDir;

#[test]
fn flags_reach_the_run() {
    let line = "--headless --fps 30 --tick-rate 60000/1001 --speed 2 --max-steps 3 --seconds 1.5 \
                --smoothing off --seed 5 --threads 2 --step 2 --loud --report -";
    let report = TestDir::new().run(line).report();
    assert_eq!([&report["frames"], &report["ticks"], &report["seed"]], [45, 135, 5]);
    assert_eq!(report["game"], json!({"total": 270, "loud": true}));
}

#[test]
fn a_bad_flag_or_file_exits_2_with_its_cause() {
    let dir = TestDir::new();
    dir.write("bad.txt", "\n1t dwon Space");
    for (line, expected) in [
        ("--headles", "--headless"),
        ("--realtime", "--headless"),
        ("--headless --fps 0", "a simulated clock needs a rate"),
        ("--headless --fps -60", "'-60'"),
        ("--headless --speed NaN", "'NaN'"),
        ("--headless --seconds -1", "number of seconds"),
        ("--headless --seconds 1e12", "from 0 to 1000000000"),
        ("--headless --frames 99999999999999999999999", "too large"),
        ("--headless --step 99999999999", "it must be from 1 to 9"),
        ("--headless --smoothing maybe", "'maybe'"),
        ("--headless --input bad.txt", "bad.txt: line 2"),
        ("--headless --replay bad.txt", "not an evenstep recording"),
        ("--headless --input none.txt", "none.txt"),
        ("--headless --trace no/trace.json", "cannot create it"),
        ("--export - --report -", "cannot both be"),
        ("--export - --trace /dev/stdout", "cannot both be standard output"),
        ("--headless --report - --record -", "--record needs a file name"),
        #[cfg(unix)]
        ("--headless --input /dev/zero", "it is over 16 MiB"),
        ("--export bad.txt", "a folder of PNGs or a .y4m video"),
        ("--export clip.mpg", "a folder of PNGs or a .y4m video"),
        ("--headless --screenshot shot.JPG", "writes a PNG"),
    ] {
        let output = dir.run(line);
        assert_eq!(output.status, Some(2), "{line}: {}", output.stderr);
        assert!(output.stderr.contains(expected), "{line}: {}", output.stderr);
        assert_eq!(output.stdout, "");
    }
}

#[test]
fn a_run_that_leaves_script_lines_says_why() {
    let dir = TestDir::new();
    for (script, limit, expected) in [
        ("10s quit", "", "give --seconds or --ticks"),
        ("0t tap P\n9s tap P", "", "give --seconds or --ticks"),
        ("0t tap P\n10t tap P", "", "time them in s or ms"),
        ("0t tap P\n10t tap P", "--ticks 20", "before tick 1: it is paused"),
    ] {
        dir.write("play.txt", script);
        let output = dir.run(&format!("--headless --input play.txt {limit}"));
        assert!(output.stderr.contains(expected), "{script}: {}", output.stderr);
    }
}

#[test]
fn help_lists_the_apps_own_flags() {
    let output = TestDir::new().run("--help");
    assert_eq!(output.status, Some(0));
    assert!(output.stdout.contains("What each tick adds [1 to 9, default 1]"), "{}", output.stdout);
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_an_error_that_says_so() {
    let output = TestDir::new().run("");
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("no display"), "{}", output.stderr);
}

#[test]
fn a_replay_that_diverges_exits_1_and_still_reports() {
    let dir = TestDir::new();
    assert_eq!(dir.run("--headless --step 3 --record run.rec").status, Some(0));
    let same = dir.run("--headless --replay run.rec --step 4 --checksum-every 2 --report -");
    assert_eq!(same.report()["game"]["total"], 900);
    for notice in ["--step is ignored", "--checksum-every is ignored"] {
        assert!(same.stderr.contains(notice), "{}", same.stderr);
    }

    let output = dir.run("FAULT=diverge@77 --headless --replay run.rec --report report.json");
    assert_eq!(output.status, Some(1));
    assert!(output.stderr.contains("diverged at tick 77"), "{}", output.stderr);
    assert_eq!(dir.json("report.json")["ticks"], 78);
}

#[test]
fn a_closed_pipe_ends_an_export_quietly() {
    let dir = TestDir::new();
    let mut command = dir.command("--export - --seconds 100000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut start = [0; 9];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&start, output.status.code(), output.stderr), (b"YUV4MPEG2", Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn video_is_not_written_to_a_terminal() {
    let terminal = std::fs::File::options().write(true).open("/dev/ptmx").unwrap();
    let output = TestDir::new().command("--export - --frames 0").stdout(terminal).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("to the terminal"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_named() {
    for line in ["--export -", "--headless --report -"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = TestDir::new().command(line).stdout(full).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(stderr.contains("cannot write to standard output"), "{line}: {stderr}");
    }
}

#[test]
fn the_flags_of_a_replay_reach_the_run_and_its_notices_reach_the_user() {
    let dir = TestDir::new();
    dir.write("play.txt", "5t tap Space\n1s tap P\n2s tap P");
    let recorded = dir.run("--headless --input play.txt --record run.rec --report -").report();
    let replay = |flags| dir.run(&format!("FAULT=diverge@30 --replay run.rec --report - {flags}"));

    let output = replay("--headless --no-verify --speed 8");
    assert_eq!(output.report()["ticks"], recorded["ticks"]);
    assert_eq!(output.stderr, "warning: run.rec: the replay diverged at tick 30; playing on\n");

    let output = replay("--headless --take-over 100 --ticks 500 --record new.rec");
    assert_eq!((&output.report()["game"]["total"], &*output.stderr), (&json!(501), ""));

    let report = replay("--headless --from 20 --paused").report();
    assert_eq!((&report["ticks"], &report["state"]), (&json!(20), &json!("paused")));

    let output = replay("--to-script out.txt");
    assert!(output.stderr.contains("out.txt may play otherwise: it leaves out the pauses"));
    assert_eq!(dir.run("--headless --input out.txt --report -").report()["ticks"], 300);

    let output = replay("--headless --from 999");
    assert_eq!(output.stderr, "error: tick 999 is past the end of run.rec, which has 240 ticks\n");
    assert_eq!(output.status, Some(2));
}
