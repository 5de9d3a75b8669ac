//! `--export`: every frame of a headless run, as PNGs or as video.

mod progress;
mod writer;
mod y4m;

use std::path::Path;
use std::time::Duration;

use evenstep_time::Rate;

use super::Options;
use super::headless::DEFAULT_LENGTH;
use super::inputs::open_recording;
use crate::game::{Error, LoopSettings};
use crate::host::Driver;
use crate::session::Limits;

use progress::Progress;
use writer::FrameWriter;
pub(super) use writer::{check, check_screenshot, frame_path, frames_in, is_folder};

/// Draws each frame, and has it written.
pub(super) struct Export {
    writer: FrameWriter,
    progress: Progress,
    /// Here the limits count exported frames and their time. In a replay those differ from the
    /// session's.
    limits: Limits,
}

impl Export {
    pub(super) fn create(
        path: &Path,
        rate: Rate,
        options: &Options,
        driver: &Driver,
    ) -> Result<Self, Error> {
        let size = driver.session.viewport().physical_size();
        let writer = FrameWriter::create(path, size.into(), rate)?;
        let total = || expected_frames(options, rate, driver.session.status().settings);
        let progress = Progress::new(options.is_interactive, total);
        Ok(Self { writer, progress, limits: Limits { ticks: None, ..options.limits } })
    }

    /// Exports the frame that has just run, and stops the run if that was the last.
    pub(super) fn add_frame(&mut self, driver: &mut Driver) {
        let time = driver.clock.now();
        let rgba = driver.render_rgba(driver.session.viewport());
        driver.begin_present();
        let pushed = self.writer.push(rgba);
        self.progress.advance();
        match pushed {
            Ok(has_reader)
                if has_reader && !self.limits.is_reached(0, self.writer.frames(), time) => {}
            Ok(_) => driver.session.stop(),
            Err(error) => driver.session.fail(error),
        }
    }

    /// Waits for the frames to be written.
    pub(super) fn finish(self, driver: &mut Driver) {
        self.progress.clear();
        match self.writer.finish() {
            Ok(0) => {}
            Ok(stale) => driver.notices.warn(format_args!(
                "the folder also holds later frames of an earlier export, {stale} in all"
            )),
            Err(error) => driver.session.fail(error),
        }
    }
}

/// How many frames an export will have, as far as that can be known beforehand.
fn expected_frames(options: &Options, rate: Rate, settings: LoopSettings) -> Option<u64> {
    let Limits { elapsed, frames, ticks } = options.limits;
    let length = match &options.replay {
        Some(path) => recorded_length(path),
        None => (options.limits == Limits::default()).then_some(DEFAULT_LENGTH),
    };
    let by_ticks = ticks.map(|ticks| match settings.tick_rate {
        Some(tick_rate) => {
            let seconds = tick_rate.time_of(ticks).as_secs_f64() / settings.speed.as_f64();
            (seconds * rate.as_f64()).ceil() as u64
        }
        None => ticks,
    });
    let by_time = [length, elapsed].map(|time| time.map(|time| rate.count_in(time)));
    by_time.into_iter().chain([frames, by_ticks]).flatten().min()
}

fn recorded_length(path: &Path) -> Option<Duration> {
    // A pipe cannot be read twice.
    let (_, mut reader) = path.is_file().then(|| open_recording(path).ok())??;
    let mut length = Duration::ZERO;
    while let Ok(Some(frame)) = reader.next_frame() {
        length = frame.status.ledger.elapsed;
    }
    Some(length)
}
