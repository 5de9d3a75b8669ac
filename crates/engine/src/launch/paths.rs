//! Checks a run's files before any of them is touched.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Options, export};
use crate::game::Error;

/// Whether `path` is `-`, which stands for standard output.
pub(super) fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is one of the system's own names for standard output.
fn names_stdout(path: &Path) -> bool {
    ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
}

/// The bytes of a file that people type or save, if it has no more than `max_bytes`.
pub(super) fn read_text_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Error> {
    let max_bytes = max_bytes as u64;
    let too_large = || Error::file(path, format_args!("it is over {} MiB", max_bytes >> 20));
    let file = File::open(path).map_err(|error| Error::file(path, error))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = file.take(max_bytes + 1).read_to_end(&mut bytes);
    read.map_err(|error| Error::file(path, error))?;
    if bytes.len() as u64 > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// A flag and the path that it was given.
type FlagPath<'a> = (&'static str, &'a Path);

fn given<'a, const N: usize>(flags: [(&'static str, &'a Option<PathBuf>); N]) -> Vec<FlagPath<'a>> {
    flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?))).collect()
}

/// Refuses outputs that cannot be created, or that would overwrite an input or each other. It
/// leaves every file as it was, so a run that is refused loses nothing. If all is well, it
/// makes the folder of an export.
pub(super) fn check(options: &Options) -> Result<(), Error> {
    let inputs = given([
        ("--input", &options.input),
        ("--frame-times", &options.frame_times),
        ("--replay", &options.replay),
    ]);
    let outputs = given([
        ("--report", &options.report),
        ("--export", &options.export),
        ("--screenshot", &options.screenshot),
        ("--record", &options.record),
        ("--trace", &options.trace),
        ("--to-script", &options.to_script),
        ("--audio", &options.audio),
    ]);
    if options.flight.as_deref().is_some_and(|it| is_stdout(it) || it.as_os_str().is_empty()) {
        return Err(Error::setting("--flight needs the name of a folder"));
    }
    let mut printed = outputs.iter().filter(|(_, path)| is_stdout(path) || names_stdout(path));
    let (piped, outputs): (Vec<_>, Vec<_>) = outputs.iter().partition(|(_, path)| is_stdout(path));
    if let Some((flag, _)) = piped.iter().find(|(flag, _)| !["--report", "--export"].contains(flag))
    {
        return Err(Error::setting(format!("{flag} needs a file name, not `-`")));
    }
    if let (Some((first, _)), Some((second, _))) = (printed.next(), printed.next()) {
        return Err(Error::setting(format!("{first} and {second} cannot both be standard output")));
    }
    let is_folder = |(flag, path): &FlagPath<'_>| *flag == "--export" && export::is_folder(path);
    let (folders, files): (Vec<_>, Vec<_>) = outputs.into_iter().partition(is_folder);
    let cannot_create = |path, error| Error::file(path, format_args!("cannot create it: {error}"));

    // Files that exist can be compared, whatever links lead to them, so make those that do not.
    let mut placeholders = Placeholders::default();
    for &(_, folder) in &folders {
        let created = placeholders
            .folder(folder)
            .and_then(|()| placeholders.file(&export::frame_path(folder, 0)));
        created.map_err(|error| cannot_create(folder, error))?;
    }
    let mut taken = inputs;
    for (flag, path) in files {
        placeholders.file(path).map_err(|error| cannot_create(path, error))?;
        if let Some(&(other, _)) = taken.iter().find(|(_, other)| is_same_file(path, other)) {
            return Err(overwrite_error(flag, other, path));
        }
        taken.push((flag, path));
    }
    for (flag, folder) in folders {
        for frame in export::frames_in(folder) {
            if let Some(&(other, path)) = taken.iter().find(|(_, path)| is_same_file(&frame, path))
            {
                return Err(overwrite_error(flag, other, path));
            }
        }
    }
    placeholders.folders.clear();
    Ok(())
}

fn overwrite_error(flag: &str, other: &str, path: &Path) -> Error {
    Error::file(path, format_args!("{flag} would overwrite the file that {other} uses"))
}

/// Devices such as `/dev/null` can be shared, and opening a pipe to compare it would block.
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Empty files and folders that are created only to check a path, and are removed on drop.
#[derive(Default)]
struct Placeholders {
    files: Vec<PathBuf>,
    /// Innermost first.
    folders: Vec<PathBuf>,
}

impl Placeholders {
    fn folder(&mut self, path: &Path) -> io::Result<()> {
        self.folders.extend(path.ancestors().take_while(|it| !it.exists()).map(Path::to_owned));
        fs::create_dir_all(path)
    }

    fn file(&mut self, path: &Path) -> io::Result<()> {
        let existed = path.exists();
        if !existed || path.is_file() || path.is_dir() {
            OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
        }
        if !existed {
            // If `path` is a link to nothing, what was made is its target.
            self.files.push(path.canonicalize()?);
        }
        Ok(())
    }
}

impl Drop for Placeholders {
    fn drop(&mut self) {
        // What cannot be removed is empty, and does no harm.
        self.files.iter().for_each(|path| _ = fs::remove_file(path));
        self.folders.iter().for_each(|path| _ = fs::remove_dir(path));
    }
}
