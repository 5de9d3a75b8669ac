//! What is written once a run has ended.

use std::fs;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::thread;

use super::Options;
use super::paths::is_stdout;
use crate::game::Error;
use crate::host::Driver;
use crate::session::Report;

pub(super) struct Outputs {
    screenshot: Option<PathBuf>,
    report: Option<PathBuf>,
}

impl Outputs {
    /// Empties an earlier run's report, which could be taken for this one's if the process were killed.
    pub(super) fn start(options: &Options) -> Self {
        if let Some(stale) = options.report.as_ref().filter(|it| !is_stdout(it) && it.is_file()) {
            // If this fails, so does writing the report, and that is reported.
            fs::write(stale, "").ok();
        }
        Self { screenshot: options.screenshot.clone(), report: options.report.clone() }
    }

    /// Writes every output of a run that has ended. If it ended in a panic, of the game or of the
    /// window system, the recording and the report are still written, and the panic then goes on.
    pub(super) fn complete(
        &self,
        driver: &mut Driver,
        outcome: thread::Result<()>,
    ) -> Result<Report, Error> {
        let screenshot =
            |()| panic::catch_unwind(AssertUnwindSafe(|| self.save_screenshot(driver)));
        let outcome = outcome.and_then(screenshot);
        let report = self.finish(driver, outcome.is_err());
        if let Err(panic) = outcome {
            if let Err(error) = report {
                driver.notices.warn(format_args!("{error}"));
            }
            panic::resume_unwind(panic);
        }
        report
    }

    /// Draws and saves the last frame. This calls into the game, so it can panic.
    pub(super) fn save_screenshot(&self, driver: &mut Driver) {
        let Some(path) = &self.screenshot else { return };
        let image = driver.render_image(driver.session.viewport());
        let png = image.encode_png().map_err(io::Error::other);
        if let Err(error) = png.and_then(|png| fs::write(path, png)) {
            driver.session.fail(Error::output(path, error));
        }
    }

    /// Completes the recording and writes the report, whatever else went wrong.
    pub(super) fn finish(&self, driver: &mut Driver, panicked: bool) -> Result<Report, Error> {
        let (report, result) = driver.finish(panicked);
        let written = self.report.as_deref().map_or(Ok(()), |path| write_report(path, &report));
        result.and(written).map(|()| report)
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
