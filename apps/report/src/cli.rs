//! The command line.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

/// More runs than this make a page that nobody can read.
const MAX_FILES: usize = 32;

pub(crate) enum Task {
    Page { files: Vec<PathBuf>, out: PathBuf, stream: Option<String> },
    Compare { old: PathBuf, new: PathBuf, max_slower: f64 },
}

/// Exits with status 2 if the arguments are wrong.
pub(crate) fn parse() -> Task {
    let matches = command().get_matches();
    let path = |matches: &ArgMatches, id| matches.get_one(id).cloned().expect("it is required");
    if let Some(matches) = matches.subcommand_matches("compare") {
        let max_slower = *matches.get_one("max-slower").expect("it has a default");
        return Task::Compare { old: path(matches, "OLD"), new: path(matches, "NEW"), max_slower };
    }
    let files = Vec::from_iter(matches.get_many("FILE").into_iter().flatten().cloned());
    if files.len() > MAX_FILES {
        let message = format!("a page holds at most {MAX_FILES} files, not {}", files.len());
        command().error(ErrorKind::TooManyValues, message).exit();
    }
    Task::Page { files, out: path(&matches, "out"), stream: matches.get_one("stream").cloned() }
}

fn command() -> Command {
    let path =
        |id, help| Arg::new(id).help(help).required(true).value_parser(value_parser!(PathBuf));
    let max_slower = Arg::new("max-slower")
        .long("max-slower")
        .value_name("PERCENT")
        .help("How much a phase's p50 or p99 may grow")
        .default_value("10")
        .allow_negative_numbers(true)
        .value_parser(percentage);
    let compare = Command::new("compare")
        .about("Exits with 1 if a phase does more work in NEW than in OLD")
        .arg(path("OLD", "A report, or a folder of reports of which the least figures count"))
        .arg(path("NEW", "The same, from the build under test"))
        .arg(max_slower);
    let stream = Arg::new("stream")
        .long("stream")
        .value_name("NAME")
        .help("The application, or process id, to take from a PresentMon capture");
    Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .arg(
            path("FILE", "Reports, timelines or frame-time logs")
                .num_args(1..)
                .action(ArgAction::Append),
        )
        .arg(path("out", "The page to write").long("out").value_name("PAGE.html"))
        .arg(stream)
        .subcommand(compare)
        .args_conflicts_with_subcommands(true)
        .subcommand_negates_reqs(true)
        .disable_help_subcommand(true)
        .arg_required_else_help(true)
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse::<f64>().ok();
    number
        .filter(|n| n.is_finite() && *n >= 0.0)
        .ok_or("give a percentage of 0 or more, such as 10")
}
