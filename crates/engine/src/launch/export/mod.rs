//! `--export`: every frame of a headless run, as PNGs or as video.

mod progress;
mod writer;
mod y4m;

use std::path::Path;
use std::time::Duration;

use evenstep_render::Viewport;
use evenstep_time::{Rate, Speed};

use super::Options;
use super::headless::DEFAULT_LENGTH;
use crate::game::{Error, LoopSettings};
use crate::host::Driver;
use crate::session::Limits;

use progress::Progress;
use writer::FrameWriter;
pub(super) use writer::{check, check_audio, check_screenshot, frame_path, frames_in, is_folder};

/// Draws each frame, and has it written.
pub(super) struct Export {
    writer: FrameWriter,
    progress: Progress,
    viewport: Viewport,
    /// Here the limits count exported frames and their time. In a replay those differ from the
    /// session's.
    limits: Limits,
}

impl Export {
    /// `recorded` is how much of a recording there is to export.
    pub(super) fn create(
        path: &Path,
        rate: Rate,
        viewport: Viewport,
        recorded: Option<Duration>,
        options: &Options,
        driver: &Driver,
    ) -> Result<Self, Error> {
        let writer = FrameWriter::create(path, viewport.physical_size().into(), rate)?;
        let total = || expected_frames(options, rate, recorded, driver.session.status().settings);
        let progress = Progress::new(options.is_interactive, total);
        Ok(Self { writer, progress, viewport, limits: Limits { ticks: None, ..options.limits } })
    }

    /// Exports the frame that has just run, and stops the run if that was the last.
    pub(super) fn add_frame(&mut self, driver: &mut Driver) {
        let time = driver.clock.now();
        let rgba = driver.render_rgba(self.viewport);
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
fn expected_frames(
    options: &Options,
    rate: Rate,
    recorded: Option<Duration>,
    settings: LoopSettings,
) -> Option<u64> {
    let Limits { elapsed, frames, ticks } = options.limits;
    let mut speed = settings.speed.as_f64();
    let by_length = match options.replay {
        Some(_) => {
            let playback = options.speed.map_or(1.0, Speed::as_f64);
            speed *= playback;
            let recorded = recorded.filter(|_| options.take_over.is_none());
            recorded.map(|time| (rate.count_in(time) as f64 / playback) as u64)
        }
        None => (options.limits == Limits::default()).then(|| rate.count_in(DEFAULT_LENGTH)),
    };
    let ticks = ticks.map(|ticks| ticks - options.from.unwrap_or(0));
    let by_ticks = ticks.map(|ticks| match settings.tick_rate {
        Some(tick_rate) => {
            (tick_rate.time_of(ticks).as_secs_f64() / speed * rate.as_f64()).ceil() as u64
        }
        None => ticks,
    });
    let by_time = elapsed.map(|time| rate.count_in(time));
    [by_length, by_time, frames, by_ticks].into_iter().flatten().min()
}
