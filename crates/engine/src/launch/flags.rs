//! The flags that every app has, on a command line and in a page's query string.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use evenstep_input::Script;
use evenstep_time::Rate;
use tracing::level_filters::LevelFilter;

use super::Options;
use Hosts::{Browser, CommandLine, Everywhere};
use Value::{OnOff, Path, Switch, Text};

/// A flag that every app has.
#[cfg_attr(not(command_line), expect(dead_code, reason = "a page has no `--help`"))]
pub(super) struct SharedFlag {
    pub(super) name: &'static str,
    pub(super) hosts: Hosts,
    pub(super) value: Value,
    pub(super) help: &'static str,
}

/// Where a flag exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hosts {
    Everywhere,
    CommandLine,
    Browser,
}

/// What follows a flag's name, and how it goes into the options. `--help` shows the placeholder.
#[derive(Clone, Copy)]
#[cfg_attr(not(command_line), expect(dead_code, reason = "a page has no `--help` and no files"))]
pub(super) enum Value {
    /// Nothing.
    Switch(fn(&mut Options, bool)),
    /// `on` or `off`.
    OnOff(fn(&mut Options, bool)),
    /// A placeholder, and a parser whose error is the rule that the text breaks.
    Text(&'static str, fn(&mut Options, &str) -> Result<(), String>),
    /// A placeholder, and the option that takes the path.
    Path(&'static str, fn(&mut Options) -> &mut Option<PathBuf>),
}

const fn flag(name: &'static str, hosts: Hosts, help: &'static str, value: Value) -> SharedFlag {
    SharedFlag { name, hosts, value, help }
}

/// Every shared flag, under its heading in `--help`.
#[rustfmt::skip]
const SHARED_FLAGS: [(&str, &[SharedFlag]); 5] = [
    ("Clock", &[
        flag("headless", Everywhere, "No window: a simulated clock, as fast as it can, for 5 s by default",
            Switch(|options, on| options.headless = on)),
        flag("realtime", CommandLine, "With --headless: the real clock and the limiter, until stopped",
            Switch(|options, on| options.realtime = on)),
        flag("fps", Everywhere, "Frame cap: 60, 59.94, 60000/1001, or 0 for none [default: the display's]",
            Text("RATE", |options, text| set(&mut options.fps, frame_cap(text)))),
        flag("pacing", Everywhere, "Follow the display's beat where it tells it, or the timer alone [default: display]",
            Text("display|timer", |options, text| set(&mut options.pacing, parse(text)))),
        flag("tick-rate", Everywhere, "Run fixed ticks at this rate",
            Text("RATE", |options, text| set(&mut options.tick_rate, parse(text)))),
        flag("max-steps", Everywhere, "The most ticks in one frame",
            Text("N", |options, text| set(&mut options.max_steps, count(text)))),
        flag("speed", Everywhere, "Game seconds per real second, or how fast a replay plays",
            Text("X", |options, text| set(&mut options.speed, parse(text)))),
        flag("smoothing", Everywhere, "Remove noise from frame timestamps",
            OnOff(|options, on| options.smoothing = Some(on))),
        flag("frame-times", CommandLine, "Headless, with frame lengths from a list of ms, or a PresentMon, MangoHud or FRAPS log",
            Path("FILE", |options| &mut options.frame_times)),
        flag("stream", CommandLine, "With --frame-times: the application whose frames to take",
            Text("NAME", |options, text| set(&mut options.stream, text.parse()))),
    ]),
    ("When to stop", &[
        flag("seconds", Everywhere, "At the frame that reaches S seconds",
            Text("S", |options, text| set(&mut options.limits.elapsed, seconds(text)))),
        flag("frames", Everywhere, "After N frames",
            Text("N", |options, text| set(&mut options.limits.frames, count(text)))),
        flag("ticks", Everywhere, "After exactly N ticks",
            Text("N", |options, text| set(&mut options.limits.ticks, count(text)))),
    ]),
    ("Input", &[
        flag("seed", Everywhere, "[default: 0 when headless, else random]",
            Text("N", |options, text| set(&mut options.seed, count(text)))),
        flag("input", CommandLine, "Play an input script",
            Path("FILE", |options| &mut options.input)),
        flag("script", Browser, "Play the text of an input script",
            Text("TEXT", |options, text| set(&mut options.script, Script::parse(text.as_bytes())))),
        flag("save-dir", CommandLine, "Where saves are kept [default: the platform's folder; none on a simulated clock]",
            Path("DIR", |options| &mut options.save_dir)),
        flag("replay", CommandLine, "Play a recording; exit 1 if it diverges",
            Path("FILE", |options| &mut options.replay)),
        flag("replay", Browser, "Play the recording of this name, which the page has loaded",
            Text("NAME", |options, text| set(&mut options.replay, text.parse()))),
    ]),
    ("Time travel", &[
        flag("from", Everywhere, "With --replay or --input: run the first N ticks at once; an export starts there",
            Text("N", |options, text| set(&mut options.from, count(text)))),
        flag("from-frame", Everywhere, "With --replay: the same for its first N frames",
            Text("N", |options, text| set(&mut options.from_frame, count(text)))),
        flag("paused", Everywhere, "Start paused, after --from",
            Switch(|options, on| options.paused = on)),
        flag("no-verify", Everywhere, "With --replay: play on when checksums differ",
            Switch(|options, on| options.no_verify = on)),
        flag("take-over", Everywhere, "With --replay: its first N ticks, unverified, then live input or --input",
            Text("N", |options, text| set(&mut options.take_over, count(text)))),
        flag("to-script", CommandLine, "With --replay: write what its ticks saw as an input script",
            Path("FILE", |options| &mut options.to_script)),
        flag("self-check", Everywhere, "Run every tick again from a snapshot; exit 1 if a checksum differs",
            Switch(|options, on| options.self_check = on)),
    ]),
    ("Output", &[
        flag("screenshot", CommandLine, "Save the last frame",
            Path("FILE.png", |options| &mut options.screenshot)),
        flag("report", CommandLine, "Write the report as JSON; - is standard output",
            Path("FILE", |options| &mut options.report)),
        flag("record", CommandLine, "Write a recording",
            Path("FILE", |options| &mut options.record)),
        flag("checksum-every", CommandLine, "Record a checksum only every N ticks [default: 1]",
            Text("N", |options, text| set(&mut options.checksum_every, count(text)))),
        flag("trace", CommandLine, "Write a timeline that Perfetto opens",
            Path("FILE.json", |options| &mut options.trace)),
        flag("flight", CommandLine, "On a hitch, a panic or F9: write a timeline, and a recording that leads to it",
            Path("DIR", |options| &mut options.flight)),
        flag("profile", Everywhere, "On a simulated clock too, draw each frame and time its phases, for the report",
            Switch(|options, on| options.profile = on)),
        flag("export", CommandLine, "Headless: every frame, as PNGs in a folder or as .y4m; - is y4m on stdout",
            Path("PATH", |options| &mut options.export)),
        flag("audio", CommandLine, "Mix the run's sound into a file, in step with --export",
            Path("FILE.wav", |options| &mut options.audio)),
        flag("mute", Everywhere, "Open no sound device",
            Switch(|options, on| options.mute = on)),
        flag("scale", CommandLine, "Draw the screenshot and the export at N times the logical size",
            Text("N", |options, text| set(&mut options.scale, count(text)))),
        flag("threads", CommandLine, "Render threads; never changes a pixel",
            Text("N", |options, text| set(&mut options.threads, count(text)))),
        flag("log", Browser, "The level of the log on the console",
            Text("LEVEL", |options, text| set(&mut options.log_level, level(text)))),
    ]),
];

/// The flags that came after version 0.1.0. An app that has its own of such a name keeps it.
#[cfg(command_line)]
pub(super) const YIELD_TO_APPS: [&str; 15] = [
    "pacing",
    "from",
    "paused",
    "no-verify",
    "take-over",
    "to-script",
    "self-check",
    "scale",
    "audio",
    "mute",
    "save-dir",
    "from-frame",
    "stream",
    "flight",
    "profile",
];

/// The flags that exist on `host`, each with its heading.
pub(super) fn on(host: Hosts) -> impl Iterator<Item = (&'static str, &'static SharedFlag)> {
    let all = SHARED_FLAGS.into_iter();
    let all = all.flat_map(|(heading, flags)| flags.iter().map(move |flag| (heading, flag)));
    all.filter(move |(_, flag)| flag.hosts == host || flag.hosts == Everywhere)
}

fn set<T>(option: &mut Option<T>, value: Result<T, impl Display>) -> Result<(), String> {
    *option = Some(value.map_err(|rule| rule.to_string())?);
    Ok(())
}

/// The error is only the rule, since whoever reports it names the flag and the value.
fn parse<T: FromStr<Err = evenstep_time::Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error| match error {
        evenstep_time::Error::Invalid { rule, .. } => format!("it must be {rule}"),
        other => other.to_string(),
    })
}

fn frame_cap(text: &str) -> Result<Option<Rate>, String> {
    if text.parse() == Ok(0.0_f64) {
        return Ok(None);
    }
    parse(text).map(Some).map_err(|rule| format!("{rule}, or 0 for no cap"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds from 0 to 1000000000")
}

fn count<T: FromStr>(text: &str) -> Result<T, &'static str> {
    let is_whole = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().map_err(|_| {
        if is_whole { "it is too large" } else { "it must be a whole number, and not negative" }
    })
}

fn level(text: &str) -> Result<LevelFilter, &'static str> {
    let level = text.parse().ok().filter(|_| !text.is_empty());
    level.ok_or("it must be off, error, warn, info, debug or trace")
}
