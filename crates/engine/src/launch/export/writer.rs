//! Encodes frames and writes them, on other threads.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::thread;

use evenstep_render::Image;
use evenstep_time::Rate;

use super::y4m;
use crate::game::Error;
use crate::host::Background;
use crate::launch::paths::is_stdout;

/// Frames that may wait for each encoder. It bounds memory, and keeps the encoders fed.
const QUEUE_PER_ENCODER: usize = 2;
const MAX_ENCODERS: usize = 8;
/// Extensions of video formats that we do not write. Such a name would otherwise become a folder.
const OTHER_VIDEOS: [&str; 12] =
    ["apng", "avi", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "ogv", "webm", "wmv", "yuv"];
/// Extensions of pictures that are not PNGs.
const OTHER_PICTURES: [&str; 10] =
    ["avif", "bmp", "gif", "jpeg", "jpg", "svg", "tga", "tif", "tiff", "webp"];

/// A frame's number and its RGBA bytes.
type Job = (u64, Vec<u8>);

pub(crate) struct FrameWriter {
    path: PathBuf,
    encoders: Background<Job>,
    frames: u64,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether an export to `path` is numbered PNGs.
pub(crate) fn is_folder(path: &Path) -> bool {
    !is_stdout(path) && !has_extension(path, "y4m")
}

/// Refuses a format or a destination that an export cannot have.
pub(crate) fn check(path: &Path, rate: Rate) -> Result<(), Error> {
    if is_stdout(path) && io::stdout().is_terminal() {
        let cause = "--export - would write video to the terminal; pipe it, or give a file name";
        return Err(Error::setting(cause));
    }
    if !is_folder(path) {
        return y4m::check_rate(rate).map_err(Error::setting);
    }
    let mut formats = OTHER_VIDEOS.iter().chain(&OTHER_PICTURES).chain(&["png"]);
    if !path.is_dir() && (path.exists() || formats.any(|format| has_extension(path, format))) {
        let cause = "--export writes a folder of PNGs or a .y4m video, which ffmpeg can convert";
        return Err(Error::file(path, cause));
    }
    Ok(())
}

/// Refuses a screenshot whose name has the extension of another format.
pub(crate) fn check_screenshot(path: &Path) -> Result<(), Error> {
    if OTHER_PICTURES.iter().any(|format| has_extension(path, format)) {
        return Err(Error::file(path, "--screenshot writes a PNG; end the name in .png"));
    }
    Ok(())
}

pub(crate) fn check_audio(path: &Path) -> Result<(), Error> {
    /// What ffmpeg can make of a WAV file, and `--audio` cannot write.
    const OTHER_SOUNDS: [&str; 6] = ["aac", "flac", "m4a", "mp3", "ogg", "opus"];
    if OTHER_SOUNDS.iter().any(|format| has_extension(path, format)) {
        return Err(Error::file(path, "--audio writes a WAV file; end the name in .wav"));
    }
    Ok(())
}

/// Where in `folder` a frame goes.
pub(crate) fn frame_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(frame_name(number))
}

/// The files in `folder` that are named as frames are.
pub(crate) fn frames_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| frame_number(path).is_some())
}

fn frame_name(number: u64) -> String {
    format!("{number:06}.png")
}

fn frame_number(path: &Path) -> Option<u64> {
    let number = path.file_stem()?.to_str()?.parse().ok()?;
    path.file_name()?.eq_ignore_ascii_case(frame_name(number)).then_some(number)
}

impl FrameWriter {
    pub(crate) fn create(path: &Path, size: (u32, u32), rate: Rate) -> Result<Self, Error> {
        let encoders = if is_folder(path) { pngs(path, size) } else { video(path, size, rate) };
        let encoders = encoders.map_err(|error| Error::file(path, error))?;
        Ok(Self { path: path.to_owned(), encoders, frames: 0 })
    }

    /// How many frames have been taken.
    pub(crate) fn frames(&self) -> u64 {
        self.frames
    }

    /// Takes a frame, and returns whether anyone still reads them.
    pub(crate) fn push(&mut self, rgba: Vec<u8>) -> Result<bool, Error> {
        let sent = self.encoders.send((self.frames, rgba));
        self.frames += 1;
        self.has_reader(sent)
    }

    /// Waits for the encoders, and returns how many frames of an earlier, longer export are left.
    pub(crate) fn finish(mut self) -> Result<usize, Error> {
        let finished = self.encoders.finish();
        self.has_reader(finished)?;
        Ok(frames_in(&self.path).filter(|path| frame_number(path) >= Some(self.frames)).count())
    }

    fn has_reader(&self, written: io::Result<()>) -> Result<bool, Error> {
        match written {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            Err(error) => Err(Error::output(&self.path, error)),
        }
    }
}

fn pngs(folder: &Path, (width, height): (u32, u32)) -> io::Result<Background<Job>> {
    let count = thread::available_parallelism().map_or(1, usize::from).min(MAX_ENCODERS);
    let folder = folder.to_owned();
    let encode = move |(number, rgba): Job| {
        let png = Image::from_rgba(width, height, &rgba).and_then(|image| image.encode_png());
        fs::write(frame_path(&folder, number), png.map_err(io::Error::other)?)
    };
    Background::spawn("png encoder", count * QUEUE_PER_ENCODER, vec![encode; count])
}

fn video(path: &Path, size: (u32, u32), rate: Rate) -> io::Result<Background<Job>> {
    let mut out: Box<dyn Write + Send> =
        if is_stdout(path) { Box::new(io::stdout()) } else { Box::new(File::create(path)?) };
    // The header goes with the first frame, so that a closed pipe is met in one place.
    let mut bytes = y4m::header(size, rate).into_bytes();
    let matrix = y4m::ColorMatrix::for_size(size);
    let encode = move |(_, rgba): Job| {
        y4m::append_frame(&rgba, matrix, &mut bytes);
        out.write_all(&bytes)?;
        bytes.clear();
        out.flush()
    };
    Background::spawn("y4m encoder", QUEUE_PER_ENCODER, [encode])
}
