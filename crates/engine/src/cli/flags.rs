//! The command line that every app shares.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use evenstep_time::{Rate, Speed};

use crate::api::flag_text::{count, frame_cap, seconds};
use crate::{App, Error, Options};

/// Why the command line gave no options.
pub(super) enum Refusal {
    /// A mistake in it, or a request for help or the version.
    Usage(clap::Error),
    /// A mistake in the app's own flags.
    App(Error),
}

pub(super) fn parse(app: &App, args: impl Iterator<Item = OsString>) -> Result<Options, Refusal> {
    let command = with_own_flags(shared(app), app).map_err(Refusal::App)?;
    let matches = command.try_get_matches_from(args).map_err(Refusal::Usage)?;
    Ok(options(app, &matches))
}

fn switch(name: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help.into())
}

fn valued(name: &'static str, value: &'static str, parser: impl Into<ValueParser>) -> Arg {
    // A negative number reaches its parser, which can then say what is wrong with it.
    Arg::new(name).long(name).value_name(value).value_parser(parser).allow_negative_numbers(true)
}

fn file(name: &'static str, value: &'static str) -> Arg {
    valued(name, value, value_parser!(PathBuf))
}

fn shared(app: &App) -> Command {
    let on_off = PossibleValuesParser::new(["on", "off"]).map(|word| word == "on");
    let mut command = Command::new(app.name.clone()).about(app.name.clone());
    if !app.version.is_empty() {
        command = command.version(app.version.clone());
    }
    command
        .args_override_self(true)
        .next_help_heading("Clock")
        .args([
            switch("headless", "No window: a simulated clock, as fast as it can, for 5 s by default"),
            switch("realtime", "With --headless: the real clock and the limiter, until stopped")
                .requires("headless"),
            valued("fps", "RATE", frame_cap)
                .help("Frame cap: 60, 59.94, 60000/1001, or 0 for none [default: the display's]"),
            valued("tick-rate", "RATE", Rate::from_str).help("Run fixed ticks at this rate"),
            valued("max-steps", "N", count::<u32>).help("The most ticks in one frame"),
            valued("speed", "X", Speed::from_str).help("Game seconds per real second"),
            valued("smoothing", "on|off", on_off)
                .hide_possible_values(true)
                .help("Remove noise from frame timestamps"),
            file("frame-times", "FILE")
                .help("Headless, with frame lengths from a list of ms or a PresentMon CSV"),
        ])
        .next_help_heading("When to stop")
        .args([
            valued("seconds", "S", seconds).help("At the frame that reaches S seconds"),
            valued("frames", "N", count::<u64>).help("After N frames"),
            valued("ticks", "N", count::<u64>).help("After exactly N ticks"),
        ])
        .next_help_heading("Input")
        .args([
            valued("seed", "N", count::<u64>).help("[default: 0 when headless, else random]"),
            file("input", "FILE").help("Play an input script"),
            file("replay", "FILE").help("Play a recording; exit 1 if it diverges"),
        ])
        .next_help_heading("Output")
        .args([
            file("screenshot", "FILE.png").help("Save the last frame"),
            file("report", "FILE").help("Write the report as JSON; - is standard output"),
            file("record", "FILE").help("Write a recording"),
            valued("checksum-every", "N", count::<u64>)
                .help("Record a checksum only every N ticks [default: 1]"),
            file("trace", "FILE.json").help("Write a timeline that Perfetto opens"),
            file("export", "PATH")
                .help("Headless: every frame, as PNGs in a folder or as .y4m; - is y4m on stdout"),
            valued("threads", "N", count::<usize>).help("Render threads; never changes a pixel"),
        ])
        .after_help("RUST_LOG=info logs timing once a second, debug adds state changes, and trace every phase.")
}

fn with_own_flags(command: Command, app: &App) -> Result<Command, Error> {
    let mut command = command.next_help_heading(app.name.clone());
    for flag in &app.flags {
        let name = flag.name();
        let mut taken = command.get_arguments().filter_map(Arg::get_long);
        if ["help", "version"].contains(&name) || taken.any(|long| long == name) {
            return Err(Error::setting(format!("the app's own flag --{name} is already taken")));
        }
        drop(taken);
        command = command.arg(if flag.is_switch() {
            switch(name, flag.help())
        } else {
            valued(name, "VALUE", value_parser!(String)).help(flag.help())
        });
    }
    Ok(command)
}

fn options(app: &App, matches: &ArgMatches) -> Options {
    let path = |name| matches.get_one::<PathBuf>(name).cloned();
    let mut options = Options::new();
    options.attended = true;
    options.headless = matches.get_flag("headless");
    options.realtime = matches.get_flag("realtime");
    options.fps = matches.get_one("fps").copied();
    options.tick_rate = matches.get_one("tick-rate").copied();
    options.max_steps = matches.get_one("max-steps").copied();
    options.speed = matches.get_one("speed").copied();
    options.smoothing = matches.get_one("smoothing").copied();
    options.limits.elapsed = matches.get_one("seconds").copied();
    options.limits.frames = matches.get_one("frames").copied();
    options.limits.ticks = matches.get_one("ticks").copied();
    options.seed = matches.get_one("seed").copied();
    options.threads = matches.get_one("threads").copied();
    options.checksum_every = matches.get_one("checksum-every").copied();
    options.input = path("input");
    options.frame_times = path("frame-times");
    options.screenshot = path("screenshot");
    options.report = path("report");
    options.record = path("record");
    options.replay = path("replay");
    options.export = path("export");
    options.trace = path("trace");
    for flag in &app.flags {
        let value = if flag.is_switch() {
            matches.get_flag(flag.name()).then(|| true.to_string())
        } else {
            matches.get_one::<String>(flag.name()).cloned()
        };
        options.flags.extend(value.map(|value| (flag.name().to_owned(), value)));
    }
    options
}
