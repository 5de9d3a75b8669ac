//! The folder of dumps: what is in it, and how files get there whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::process;
use std::time::SystemTime;

use super::dump::Companion;
use super::name::{Name, is_extension};
use super::pacer::{Paced, Pacer, WRITE_BYTES};
use crate::threads::ThreadNumber;

pub(super) const TIMELINE: &str = "json";
const TEMPORARY: &str = ".tmp";

pub(super) type Output<'a> = BufWriter<Paced<'a, File>>;

pub(super) struct Folder(PathBuf);

/// A file with a name that this crate makes.
pub(super) struct DumpFile {
    pub(super) name: Name,
    pub(super) extension: String,
    pub(super) path: PathBuf,
    pub(super) bytes: u64,
    pub(super) modified: SystemTime,
    pub(super) is_temporary: bool,
}

impl Folder {
    /// Creates the folder and tries it, so that a bad one is found now and not at the first hitch.
    pub(super) fn open(dir: &Path) -> io::Result<Self> {
        let open = || {
            // The program may change its working directory later.
            let dir = path::absolute(dir)?;
            if dir.is_file() {
                return Err(io::Error::new(ErrorKind::NotADirectory, "it is a file"));
            }
            fs::create_dir_all(&dir)?;
            let thread = ThreadNumber::current();
            let probe = dir.join(format!(".flight-probe-{}-{thread}", process::id()));
            File::create(&probe)?;
            fs::remove_file(probe)?;
            Ok(Self(dir))
        };
        open().map_err(|error| explain(dir, &error))
    }

    pub(super) fn list(&self) -> io::Result<Vec<DumpFile>> {
        let read = |entry: fs::DirEntry| {
            let file_name = entry.file_name().into_string().ok()?;
            let whole = file_name.strip_suffix(TEMPORARY);
            let (stem, extension) = whole.unwrap_or(&file_name).split_once('.')?;
            let name = Name::parse(stem).filter(|_| is_extension(extension))?;
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some(DumpFile {
                name,
                extension: extension.to_owned(),
                path: entry.path(),
                bytes: metadata.len(),
                modified: metadata.modified().unwrap_or_else(|_| SystemTime::now()),
                is_temporary: whole.is_some(),
            })
        };
        Ok(fs::read_dir(&self.0)?.flatten().filter_map(read).collect())
    }

    /// Writes a dump, and returns the path of its timeline. `name` is changed until it is unused.
    pub(super) fn write(
        &self,
        name: &mut Name,
        timeline: impl FnOnce(&mut Output<'_>) -> io::Result<()>,
        companions: Vec<Companion>,
        pacer: &Pacer<'_>,
    ) -> io::Result<PathBuf> {
        check_extensions(&companions)?;
        let write = || {
            // Someone may have deleted it, to be rid of old dumps.
            fs::create_dir_all(&self.0)?;
            let mut unfinished = Unfinished::default();
            let file = self.claim(name)?;
            unfinished.0.push(self.temporary_path(name, TIMELINE));
            // The timeline is written first, to give the ring its blocks back.
            fill(file, pacer, timeline)?;
            for Companion { extension, write } in companions {
                let path = self.temporary_path(name, &extension);
                let file = File::create_new(&path)?;
                unfinished.0.push(path);
                fill(file, pacer, |out| write(out))?;
            }
            unfinished.publish()?;
            Ok(self.path(name, TIMELINE))
        };
        write().map_err(|error| explain(&self.0, &error))
    }

    /// Finds an unused name, and holds it against other processes by creating its temporary
    /// timeline.
    fn claim(&self, name: &mut Name) -> io::Result<File> {
        let same_second = self.list()?.into_iter().filter(|file| file.name.stamp == name.stamp);
        let last = same_second.map(|file| file.name.sequence).max().unwrap_or(0);
        for sequence in (last..u32::MAX).map(|used| used + 1) {
            name.sequence = sequence;
            let temporary = self.temporary_path(name, TIMELINE);
            match File::create_new(&temporary) {
                // Another process may have finished this very name since the listing.
                Ok(_) if self.path(name, TIMELINE).exists() => fs::remove_file(temporary)?,
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                claimed => return claimed,
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    fn path(&self, name: &Name, extension: &str) -> PathBuf {
        self.0.join(format!("{name}.{extension}"))
    }

    fn temporary_path(&self, name: &Name, extension: &str) -> PathBuf {
        self.0.join(format!("{name}.{extension}{TEMPORARY}"))
    }
}

/// Files that are deleted unless they are all published.
#[derive(Default)]
struct Unfinished(Vec<PathBuf>);

impl Unfinished {
    /// Renames the first file last: whoever sees the timeline can count on its companions.
    fn publish(mut self) -> io::Result<()> {
        for path in self.0.iter_mut().rev() {
            let published = path.with_extension("");
            fs::rename(&*path, &published)?;
            *path = published;
        }
        self.0.clear();
        Ok(())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            fs::remove_file(path).ok();
        }
    }
}

fn fill(
    file: File,
    pacer: &Pacer<'_>,
    write: impl FnOnce(&mut Output<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(WRITE_BYTES, Paced { inner: file, pacer });
    write(&mut out)?;
    out.flush()
}

fn check_extensions(companions: &[Companion]) -> io::Result<()> {
    let mut used = vec![TIMELINE];
    for Companion { extension, .. } in companions {
        if !is_extension(extension) || used.contains(&extension.as_str()) {
            let rule = "1 to 16 of a-z and 0-9, and not json, tmp or one used before";
            let message = format!("a dump's file cannot end in {extension:?}: use {rule}");
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        used.push(extension);
    }
    Ok(())
}

fn explain(dir: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write a dump in {}: {error}", dir.display()))
}
