//! What is written once a run has ended.

use std::any::Any;
use std::fs;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::thread;

use evenstep_render::Viewport;

use super::Options;
use super::paths::is_stdout;
use crate::game::Error;
use crate::host::Driver;
use crate::session::Report;

pub(super) struct Outputs {
    screenshot: Option<PathBuf>,
    report: Option<PathBuf>,
    /// What pictures are drawn for.
    pub(super) viewport: Viewport,
}

impl Outputs {
    pub(super) fn new(options: &Options, viewport: Viewport) -> Self {
        Self { screenshot: options.screenshot.clone(), report: options.report.clone(), viewport }
    }

    /// Empties an earlier run's report, which could be taken for this one's if the process were killed.
    pub(super) fn clear_stale_report(&self) {
        if let Some(stale) = self.report.as_ref().filter(|it| !is_stdout(it) && it.is_file()) {
            // If this fails, so does writing the report, and that is reported.
            fs::write(stale, "").ok();
        }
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
        match outcome.and_then(screenshot) {
            Ok(()) => self.finish(driver, None),
            Err(panic) => self.resume_panic(driver, panic),
        }
    }

    pub(super) fn resume_panic(&self, driver: &mut Driver, panic: Box<dyn Any + Send>) -> ! {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| panic.downcast_ref().copied()).unwrap_or_default();
        if let Err(error) = self.finish(driver, Some(message)) {
            driver.notices.warn(format_args!("{error}"));
        }
        panic::resume_unwind(panic)
    }

    /// Draws and saves the last frame. This calls into the game, so it can panic.
    pub(super) fn save_screenshot(&self, driver: &mut Driver) {
        let Some(path) = &self.screenshot else { return };
        driver.end_frames();
        let image = driver.render_image(self.viewport);
        driver.end_phase();
        let png = image.encode_png().map_err(io::Error::other);
        if let Err(error) = png.and_then(|png| fs::write(path, png)) {
            driver.session.fail(Error::output(path, error));
        }
    }

    /// Completes the recording and writes the report, whatever else went wrong.
    pub(super) fn finish(&self, driver: &mut Driver, panic: Option<&str>) -> Result<Report, Error> {
        let (report, result) = driver.finish(panic);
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
