//! What every host does for a session: it reads the clock, and carries out the effects.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use evenstep_loop::Phase;
use evenstep_render::{Image, Target, Viewport};
use evenstep_time::{Clock, Pacing, Rate, Timestamp};

use super::{Background, Notices};
use crate::format::recording::BlockWriter;
use crate::game::Error;
use crate::session::{Report, Session};
use crate::sink::Effect;

/// Blocks of a recording that may wait for the disk: half a minute of play.
const QUEUED_BLOCKS: usize = 75;

/// A session, with the clock that times it and the places that its effects go to.
pub(crate) struct Driver {
    pub(crate) session: Session,
    pub(crate) clock: Rc<dyn Clock>,
    pub(crate) notices: Notices,
    /// What should pace the frames, where there is a choice.
    #[cfg_attr(not(any(display, test)), expect(dead_code, reason = "there is only the timer"))]
    pub(crate) pacing: Pacing,
    recording: Option<RecordingFile>,
}

/// A recording that is compressed and written on another thread.
pub(crate) struct RecordingFile {
    path: PathBuf,
    writer: Background<Vec<u8>>,
}

impl RecordingFile {
    pub(crate) fn create(path: &Path, first_block: &[u8]) -> Result<Self, Error> {
        let file = File::create(path).map_err(|error| Error::file(path, error))?;
        let writer = BlockWriter::new(file, first_block).and_then(|mut blocks| {
            let write = move |block: Vec<u8>| blocks.write(&block);
            Background::spawn("recorder", QUEUED_BLOCKS, [write])
        });
        let writer = writer.map_err(|error| Error::output(path, error))?;
        Ok(Self { path: path.to_owned(), writer })
    }

    fn error(&self, cause: io::Error) -> Error {
        Error::output(&self.path, cause)
    }
}

impl Driver {
    pub(crate) fn new(
        session: Session,
        clock: Rc<dyn Clock>,
        notices: Notices,
        pacing: Pacing,
        recording: Option<RecordingFile>,
    ) -> Self {
        Self { session, clock, notices, pacing, recording }
    }

    /// Runs a frame's ticks and its update. The first timestamp only starts the clock.
    pub(crate) fn frame(&mut self, at: Timestamp) {
        let mut has_more = self.session.begin_frame(at, self.clock.now());
        while has_more {
            has_more = self.session.continue_frame(self.clock.now());
        }
        self.apply_effects();
    }

    pub(crate) fn draw(&mut self, viewport: Viewport) {
        self.session.draw(viewport, self.clock.now());
    }

    pub(crate) fn raster(&mut self, target: Target<'_>) {
        self.session.raster(target, self.clock.now());
    }

    /// Marks the start of work that hands pixels on, or waits for a buffer to put them in.
    pub(crate) fn begin_present(&mut self) {
        self.session.meter.begin_phase(Phase::Present, self.clock.now());
    }

    /// Marks the end of a frame's work, when the next is due at `deadline`. `budget` is how long a
    /// frame should be, if that is not the frame cap's period.
    pub(crate) fn begin_wait(&mut self, deadline: Option<Duration>, budget: Option<Duration>) {
        let budget = budget.or_else(|| self.session.status().settings.frame_cap.map(Rate::period));
        self.session.meter.profiler.set_budget(budget);
        self.session.meter.begin_wait(self.clock.now(), deadline);
    }

    /// The game as it is now, as opaque RGBA bytes of the viewport's physical size.
    pub(crate) fn render_rgba(&mut self, viewport: Viewport) -> Vec<u8> {
        let size = viewport.physical_size();
        let mut bytes = vec![0; size.x as usize * size.y as usize * 4];
        self.draw(viewport);
        self.raster(Target::rgba(&mut bytes));
        bytes
    }

    /// The same as an image.
    pub(crate) fn render_image(&mut self, viewport: Viewport) -> Image {
        let size = viewport.physical_size();
        let image = Image::from_rgba(size.x, size.y, &self.render_rgba(viewport));
        image.expect("the viewport's size is valid, and the bytes are made for it")
    }

    /// Ends the run and completes the recording. Returns the report, and the first thing that went
    /// wrong.
    pub(crate) fn finish(&mut self, panicked: bool) -> (Report, Result<(), Error>) {
        let report = self.session.finish(panicked);
        self.apply_effects();
        let written = self
            .recording
            .take()
            .map_or(Ok(()), |mut file| file.writer.finish().map_err(|cause| file.error(cause)));
        (report, self.session.result().and(written))
    }

    fn apply_effects(&mut self) {
        let mut failure = None;
        for effect in self.session.take_effects() {
            match (effect, &self.recording) {
                (Effect::Warn(warning), _) => self.notices.warn(format_args!("{warning}")),
                (Effect::WriteBlock(block), Some(file)) => {
                    failure = failure.or(file.writer.send(block).err().map(|it| file.error(it)));
                }
                (Effect::WriteBlock(_), None) => {}
            }
        }
        if let Some(error) = failure {
            self.session.fail(error);
        }
    }
}
