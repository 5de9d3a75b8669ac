//! `App::main`: flags, the log, the trace and signals around a run.

mod args;
pub(super) mod log;
mod signals;

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::{env, fs};

use evenstep_trace::TraceWriter;

use super::{App, Build, Launch, Options, boxed, flight};
use crate::game::{Error, IntoGame, Setup};
use crate::host::{Notices, notices};
use args::ParseError;

const NOTICES: Notices = Notices { is_interactive: true };

impl App {
    /// Is a whole program: reads the shared flags and the app's own, sets up the log and `--trace`,
    /// stops cleanly on Ctrl-C or SIGTERM, runs the game, and prints any error.
    ///
    /// Return its result from `fn main`. It is 0 for success, 2 for a bad flag or file, and 1 for a
    /// run that failed. `docs/flags.md` lists the flags.
    #[must_use = "return this from `fn main`"]
    pub fn main<G: IntoGame>(self, build: impl FnOnce(&Setup) -> G) -> ExitCode {
        main(self, boxed(build))
    }
}

fn main(app: App, build: Build<'_>) -> ExitCode {
    let result = match args::parse(&app, env::args_os()) {
        Ok(options) => run(app, options, build),
        Err(ParseError::App(error)) => Err(error),
        Err(ParseError::Usage(usage)) => {
            // With the output closed, the exit status is all that can be said.
            usage.print().ok();
            return ExitCode::from(usage.exit_code() as u8);
        }
    };
    result.map_or_else(
        |error| {
            notices::print("error", format_args!("{error}"));
            ExitCode::from(error.exit_status())
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(app: App, options: Options, build: Build<'_>) -> Result<(), Error> {
    let (trace, trace_path) = (TraceWriter::new(), options.trace.clone());
    let launch = Launch::check(app, options)?;
    // If it cannot be made, the launch tries again, and reports why.
    let recorder = flight::recorder(&launch.app, &launch.options).and_then(Result::ok);
    log::install(trace_path.is_some().then(|| trace.clone()), recorder, NOTICES)?;
    let mut launch = launch.connect()?;
    signals::install(launch.app.handle(), trace.clone());
    if let Some(path) = trace_path.clone() {
        // The hour that leads up to a stutter would be hundreds of megabytes.
        let is_deferred = launch.options.from.or(launch.options.from_frame).is_some();
        if is_deferred && (path.is_file() || !path.exists()) {
            // If it never starts, an earlier run's trace must not pass for this one's.
            fs::write(&path, "[]\n").map_err(|error| Error::file(&path, error))?;
        }
        let (trace, name) = (trace.clone(), launch.app.name.clone());
        let start = move || trace.start(&path, &name).map_err(|error| Error::file(&path, error));
        if is_deferred {
            launch.after_run_up = Some(Box::new(start));
        } else {
            start()?;
        }
    }
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| launch.run(build)));
    let traced = trace.finish().map_err(|it| Error::output(&trace_path.unwrap_or_default(), it));
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)).and(traced)
}
