//! What is written once a run has ended.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::files::paths::is_stdout;
use crate::session::Session;
use crate::{Error, Options, Report};

pub(crate) struct Outputs {
    screenshot: Option<PathBuf>,
    report: Option<PathBuf>,
}

impl Outputs {
    /// Empties an earlier run's report, which would pass for this one's if the process were killed.
    pub(super) fn start(options: &Options) -> Self {
        if let Some(stale) = options.report.as_ref().filter(|it| !is_stdout(it) && it.is_file()) {
            // If this fails, so does writing the report, and that is reported.
            fs::write(stale, "").ok();
        }
        Self { screenshot: options.screenshot.clone(), report: options.report.clone() }
    }

    /// Draws and saves the last frame. This calls into the game, so it belongs to the run.
    pub(crate) fn save_screenshot(&self, session: &mut Session) {
        let Some(path) = &self.screenshot else { return };
        let png = session.picture(session.viewport()).encode_png().map_err(io::Error::other);
        if let Err(error) = png.and_then(|png| fs::write(path, png)) {
            session.fail(Error::output(path, error));
        }
    }

    /// Completes the recording and writes the report, whatever else went wrong.
    pub(crate) fn finish(&self, session: &mut Session, panicked: bool) -> Result<Report, Error> {
        let (report, ended) = session.finish(panicked);
        let written = self.report.as_deref().map_or(Ok(()), |path| write_report(path, &report));
        ended.and(written).map(|()| report)
    }
}

fn write_report(path: &Path, report: &Report) -> Result<(), Error> {
    let json = report.to_json() + "\n";
    let written = if is_stdout(path) {
        io::stdout().write_all(json.as_bytes())
    } else {
        fs::write(path, json)
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::output(path, error)),
        _ => Ok(()),
    }
}
