//! From a dump to the command in the log, and what that runs.

use std::process::Command;

use serde_json::Value;

use crate::test_dir::{RunOutput, TestDir};

struct LoggedDump {
    timeline: Vec<Value>,
    command: String,
}

impl LoggedDump {
    /// The last one in the log of which this is said.
    fn find(dir: &TestDir, log: &str, what: &str) -> Self {
        let line = log.lines().rfind(|line| line.contains(what)).unwrap_or_else(|| panic!("{log}"));
        let (said, command) = line.split_once("; run it again with: ").unwrap();
        let timeline = dir.json(said.split_once(" to ").unwrap().1);
        Self { timeline: timeline.as_array().unwrap().clone(), command: command.to_owned() }
    }

    fn named<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = &'a Value> {
        self.timeline.iter().filter(move |entry| entry["name"] == name)
    }

    /// Runs the command in a shell, between more words.
    fn run(&self, before: &str, after: &str) -> RunOutput {
        let line = format!("{before} {} {after}", self.command);
        RunOutput::of(Command::new("sh").args(["-c", &line]).env_remove("RUST_LOG"))
    }
}

#[test]
fn a_slow_tick_is_in_the_timeline_and_the_command_leads_up_to_it() {
    let dir = TestDir::new();
    let mut command =
        dir.command("FAULT=slow@20 --headless --realtime --ticks 40 --step 3 --flight");
    let log = RunOutput::of(command.arg("it's $HOME; `a` \"b\"")).stderr;
    assert!(log.contains("a frame came very late"), "{log}");
    let dump = LoggedDump::find(&dir, &log, "(tick)");
    let slow = |span: &&Value| span["dur"].as_f64().unwrap() >= 300_000.0;
    assert_eq!(dump.named("tick").find(slow).unwrap()["args"]["number"], 20);
    assert_eq!(dump.named("think").find(slow).unwrap()["args"]["about"], "a \"quoted\"\nline");
    assert_eq!(dump.named("hitch").next_back().unwrap()["args"]["cause"], "tick");
    assert!(dump.named("frame_ms").any(|it| it["args"]["value"].as_f64().unwrap() >= 300.0));

    // On a busy machine the slow frame may have run other ticks first.
    let start = dump.run("", "--frames 0 --report -").report();
    let next = dump.run("", "--frames 1 --report -").report();
    let ticks = [&start, &next].map(|report| report["ticks"].as_u64().unwrap());
    assert!((ticks[0]..ticks[1]).contains(&20), "{ticks:?} {}", dump.command);
    assert_eq!(start["game"]["total"], 3 * ticks[0]);
    let again = dump.run("FAULT=slow@20", "--profile --report -").report();
    assert!(again["work_ms"]["tick"]["max"].as_f64().unwrap() >= 300.0, "{again}");
}

#[test]
fn a_panic_is_dumped_and_its_command_panics_again() {
    let dir = TestDir::new();
    let run = dir.run("FAULT=panic@30 RUST_LOG=info --headless --flight dumps --trace all.json");
    assert_eq!(run.status, Some(101));
    let dump = LoggedDump::find(&dir, &run.stderr, "the panic");
    assert!(dump.command.ends_with("-panic-urgent.rec --from 30 --headless"), "{}", dump.command);
    assert_eq!(dump.named("panic").next().unwrap()["args"]["text"], "as asked");
    assert_eq!(dump.named("tick").next_back().unwrap()["args"]["number"], 30);
    assert_eq!(dump.run("FAULT=panic@30", "").status, Some(101));
    assert_eq!(dump.run("", "--report -").report()["ticks"], 31);

    let in_run_up = dump.run("FAULT=panic@12", &format!("--flight {}", dir.path().display()));
    let again = LoggedDump::find(&dir, &in_run_up.stderr, "the panic").command;
    assert!(again.ends_with("--from 12 --headless"), "{again}");
}

#[test]
fn where_a_tick_does_not_name_the_frame_the_command_names_the_frame() {
    for (script, frame, ticks) in [
        ("", "--from 59", 59),
        ("0.5s rewind 20", "--from-frame 59", 39),
        ("0.5s tap KeyP", "--from-frame 59", 25),
    ] {
        let dir = TestDir::new();
        dir.write("times.txt", &("20\n".repeat(60) + "100\n20\n"));
        dir.write("script.txt", script);
        let flags = "--frame-times times.txt --tick-rate 50 --input script.txt --flight dumps";
        let dump = LoggedDump::find(&dir, &dir.run(&format!("SHIPPED=1 {flags}")).stderr, "hitch");
        assert_eq!(dump.named("flight dump").next().unwrap()["args"]["replay"], frame);
        let start = dump.run("SHIPPED=1", "--frames 0 --report -").report();
        assert_eq!((&start["frames"], &start["ticks"]), (&59.into(), &ticks.into()), "{script}");
    }
}

#[test]
fn one_line_in_a_game_dumps_beside_its_saves_when_it_is_played() {
    let dir = TestDir::new();
    dir.write("script.txt", "0s tap F9");
    let run = |home: &str, flags: &str| {
        let mut command = dir.command(&format!("{flags} --input script.txt --ticks 5"));
        RunOutput::of(command.env("XDG_DATA_HOME", dir.path().join(home)))
    };
    run("home", "--headless --realtime");
    run("home", "SHIPPED=1 --headless");
    assert!(!dir.path().join("home").exists());
    let log = run("home", "SHIPPED=1 --headless --realtime").stderr;
    assert!(LoggedDump::find(&dir, &log, "last seconds").command.contains("home/faulty-1/flight/"));

    let homeless = run("script.txt", "SHIPPED=1 --headless --realtime");
    assert!(homeless.status == Some(0) && homeless.stderr.contains("the flight recorder is off"));
}
