//! `evenstep-report`: turns reports, timelines and frame-time logs into one page, and compares the
//! work in two runs. The manual is `docs/report.md`.
//!
//! [`read`] makes a [`run::Run`] of each file, and [`page`] shows them. [`compare`] needs only reports.

mod cli;
mod compare;
mod page;
mod read;
mod run;
mod series;
mod text;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use cli::Task;

const EXIT_SLOWER: u8 = 1;
const EXIT_BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let result = match cli::parse() {
        Task::Page { files, out, stream } => write_page(&files, &out, stream.as_deref()),
        Task::Compare { old, new, max_slower } => print_comparison(&old, &new, max_slower),
    };
    result.unwrap_or_else(|error| {
        tell("error", &format!("{error:#}"));
        ExitCode::from(EXIT_BAD_INPUT)
    })
}

fn write_page(files: &[PathBuf], out: &Path, stream: Option<&str>) -> Result<ExitCode> {
    let is_out = |file| same_file::is_same_file(file, out).unwrap_or(false);
    // Comparing opens both, which a pipe would not survive.
    if out.is_file() && files.iter().any(|file| file.is_file() && is_out(file)) {
        bail!("{}: it is one of the inputs; give --out another name", out.display());
    }
    let mut runs = Vec::new();
    for file in files {
        let run = read::run(file, stream).with_context(|| file.display().to_string())?;
        for notice in &run.notices {
            tell("note", &format!("{}: {notice}", file.display()));
        }
        runs.push(run);
    }
    ensure!(
        stream.is_none() || runs.iter().any(|run| run.source.is_log()),
        "--stream chooses within a PresentMon capture, and none of the files is one"
    );
    fs::write(out, page::render(&runs)?).with_context(|| out.display().to_string())?;
    Ok(ExitCode::SUCCESS)
}

fn print_comparison(old: &Path, new: &Path, max_slower: f64) -> Result<ExitCode> {
    let comparison = compare::compare(old, new, max_slower)?;
    for notice in &comparison.notices {
        tell("note", notice);
    }
    // A closed pipe must not change the verdict.
    write!(io::stdout(), "{comparison}").ok();
    Ok(if comparison.is_slower() { ExitCode::from(EXIT_SLOWER) } else { ExitCode::SUCCESS })
}

fn tell(kind: &str, message: &str) {
    writeln!(io::stderr(), "{kind}: {}", text::printable(message)).ok();
}
