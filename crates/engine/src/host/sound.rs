//! Where a run's sound goes: a device, a file, both or neither.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use evenstep_audio::{Batch, Speaker, WavWriter};

use super::{Background, Notices};
use crate::game::Error;
use crate::session::{Limits, Session};
use crate::source::ROUNDING;

/// The frames that may wait to be mixed into a file.
const QUEUED_FRAMES: usize = 1024;

#[derive(Default)]
pub(crate) struct SoundOutputs {
    speaker: Option<Speaker>,
    file: Option<SoundFile>,
    /// A game that makes no sound is not told that it has no device.
    has_sounded: bool,
    /// That of the frame that is running.
    speed: f64,
}

/// It is mixed and written on another thread.
struct SoundFile {
    path: PathBuf,
    writer: Background<Job>,
    /// Those on time and on frames, and how far the file has come, with the frame that starts the clock.
    limits: Limits,
    frames: u64,
    time: Duration,
}

enum Job {
    Frame(Batch),
    Finish { at_last_tick: bool },
}

impl SoundOutputs {
    /// `name` is the app's.
    pub(crate) fn open_speaker(&mut self, name: &str) {
        self.speaker = Some(Speaker::open(name));
    }

    pub(crate) fn create_file(&mut self, path: &Path, limits: Limits) -> Result<(), Error> {
        let file = File::create(path).map_err(|error| Error::file(path, error))?;
        let writer = WavWriter::new(BufWriter::new(file)).and_then(|wav| {
            let mut wav = Some(wav.with_limit(limits.elapsed.unwrap_or(Duration::MAX)));
            let work = move |job| match (job, wav.take()) {
                (Job::Frame(batch), Some(open)) => wav.insert(open).add(batch),
                (Job::Finish { at_last_tick: true }, Some(open)) => open.finish_at_last_tick(),
                (Job::Finish { at_last_tick: false }, Some(open)) => open.finish(),
                (_, None) => Ok(()),
            };
            Background::spawn("sound-file", QUEUED_FRAMES, [work])
        });
        let writer = writer.map_err(|error| Error::output(path, error))?;
        let (path, limits) = (path.to_owned(), Limits { ticks: None, ..limits });
        self.file = Some(SoundFile { path, writer, limits, frames: 0, time: Duration::ZERO });
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.speaker.is_none() && self.file.is_none()
    }

    pub(super) fn begin_frame(&mut self, session: &mut Session, time: Duration) {
        if let Some(file) = &mut self.file {
            file.frames += 1;
            file.time = time;
        }
        if !self.is_empty() {
            session.transport.apply_commands();
            self.speed = session.sound_speed();
        }
    }

    pub(super) fn end_frame(&mut self, session: &mut Session, notices: Notices) {
        if self.is_empty() {
            return;
        }
        let batch = session.end_sound_frame(self.speed);
        if let Some(SoundFile { path, writer, .. }) = &self.file
            && let Err(cause) = writer.send(Job::Frame(batch.clone()))
        {
            session.fail(Error::output(path, cause));
        }
        if let Some(speaker) = &mut self.speaker {
            self.has_sounded = self.has_sounded || batch.starts_sound();
            speaker.send(batch);
            if let Some(error) = self.has_sounded.then(|| speaker.take_error()).flatten() {
                notices.warn(format_args!("{error}"));
            }
        }
    }

    /// Closes the device, and waits until the file is whole.
    pub(super) fn finish(&mut self, session: &Session) -> Result<(), Error> {
        self.speaker = None;
        let Some(SoundFile { path, mut writer, limits, frames, time }) = self.file.take() else {
            return Ok(());
        };
        let is_timed = limits.is_reached(0, frames.saturating_sub(1), time + ROUNDING);
        let at_last_tick = !is_timed && !session.is_sound_halted();
        let sent = writer.send(Job::Finish { at_last_tick });
        writer.finish().and(sent).map_err(|cause| Error::output(&path, cause))
    }
}
