//! Measures evenstep against its peers. `docs/performance.md` has the method and the figures.

mod harness;
mod table;

#[cfg(feature = "engine")]
mod engine;
#[cfg(feature = "time")]
mod latency;
#[cfg(any(feature = "engine", feature = "physics"))]
mod memory;
#[cfg(feature = "time")]
mod pace;
#[cfg(feature = "physics")]
mod physics;
#[cfg(feature = "pool")]
mod pool;
#[cfg(feature = "render")]
mod render;
#[cfg(feature = "time")]
mod smooth;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, Command};

use harness::Bench;

/// A suite's name and the function that runs it.
type Suite = (&'static str, fn(&mut Bench));

const SUITES: &[Suite] = &[
    #[cfg(feature = "render")]
    ("render", render::run),
    #[cfg(feature = "physics")]
    ("physics", physics::run),
    #[cfg(feature = "pool")]
    ("pool", pool::run),
    #[cfg(feature = "time")]
    ("pace", pace::run),
    #[cfg(feature = "time")]
    ("smooth", smooth::run),
    #[cfg(feature = "time")]
    ("latency", latency::run),
    #[cfg(feature = "engine")]
    ("engine", engine::run),
];

fn command() -> Command {
    let switch = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let suites: Vec<_> = SUITES.iter().map(|(name, _)| *name).collect();
    Command::new("bench")
        .about("Measures evenstep against its peers. Build with --release --features peers.")
        .arg(Arg::new("suite").value_name("SUITE").required(true).value_parser(suites))
        .arg(switch("json", "Print one JSON row a line, not a table"))
        .arg(switch("long", "Take more rounds, for steadier figures"))
        .arg(
            Arg::new("scene")
                .long("scene")
                .value_name("NAME")
                .action(ArgAction::Append)
                .value_delimiter(',')
                .help("Run only these scenes"),
        )
}

fn main() -> ExitCode {
    #[cfg(feature = "engine")]
    if let Some(status) = engine::flight::play_if_asked() {
        return status;
    }
    let args = command().get_matches();
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean little; add --release");
    }
    let only = args.get_many::<String>("scene").into_iter().flatten().cloned().collect();
    let mut bench = Bench::new(args.get_flag("long"), only);
    let suite = args.get_one::<String>("suite").map(String::as_str);
    for (_, run) in SUITES.iter().filter(|(name, _)| Some(*name) == suite) {
        run(&mut bench);
    }
    let text = match bench.finish() {
        Ok(rows) if args.get_flag("json") => table::json_lines(&rows),
        Ok(rows) => table::with_ratios(&rows),
        Err(message) => {
            eprintln!("error: {message}");
            return ExitCode::from(2);
        }
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: cannot print the results: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
