//! Saves as files in a folder, written on another thread.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender};

use crate::game::{self, Error, Loader, Saves};

/// No save's name starts with a dot.
const LOCK_FILE: &str = ".lock";
const NEW_FILE: &str = ".new";

type Store = (String, Option<Vec<u8>>);
type Outcome = (String, Result<(), Error>);

pub(crate) struct Storage {
    /// `None` for a user who has no home.
    folder: Option<PathBuf>,
    /// Oldest first, and only the last of each name. So a slow disk neither stalls a frame nor fills memory.
    waiting: Arc<Mutex<Vec<Store>>>,
    /// The thread, from the first store on, and what wakes it.
    writer: Option<(JoinHandle<()>, Sender<()>)>,
    outcomes: (Sender<Outcome>, Receiver<Outcome>),
}

impl Storage {
    /// In `folder`, or else in the platform's own for the app of this name. Nothing is made yet.
    pub(crate) fn open(app: &str, folder: Option<&Path>) -> Result<Self, Error> {
        if let Some(folder) =
            folder.filter(|it| it.as_os_str().is_empty() || (it.exists() && !it.is_dir()))
        {
            return Err(Error::file(folder, "--save-dir needs a folder"));
        }
        Ok(Self {
            folder: folder.map(Path::to_owned).or_else(|| Some(data_folder(app)?.join("saves"))),
            waiting: Arc::default(),
            writer: None,
            outcomes: crossbeam_channel::unbounded(),
        })
    }

    pub(crate) fn loader(&self) -> Loader {
        let folder = self.folder.clone();
        Box::new(move |name| {
            let Some(path) = folder.as_ref().map(|folder| folder.join(name)) else {
                return Ok(None);
            };
            match read(&path) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    Ok(None)
                }
                other => other.map(Some).map_err(|cause| Error::file(&path, cause)),
            }
        })
    }

    pub(super) fn store(&mut self, name: String, bytes: Option<Vec<u8>>) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.retain(|(other, _)| *other != name);
        waiting.push((name.clone(), bytes));
        drop(waiting);
        match self.writer.take().map_or_else(|| self.spawn(), Ok) {
            // If the channel is full, the thread is about to look anyway.
            Ok(writer) => _ = self.writer.insert(writer).1.try_send(()),
            Err(cause) => {
                let message = format!("cannot store the save `{name}`: {cause}");
                _ = self.outcomes.0.send((name, Err(Error::new(game::ErrorKind::Output, message))));
            }
        }
    }

    pub(super) fn next_result(&mut self) -> Option<Outcome> {
        self.outcomes.1.try_recv().ok()
    }

    /// Waits until all is written.
    pub(super) fn flush(&mut self) {
        if let Some((thread, wake)) = self.writer.take() {
            drop(wake);
            thread.join().ok();
        }
    }

    fn spawn(&self) -> io::Result<(JoinHandle<()>, Sender<()>)> {
        let folder = self
            .folder
            .clone()
            .ok_or_else(|| io::Error::other("there is no home folder; give --save-dir"))?;
        let (wake, woken) = crossbeam_channel::bounded(1);
        let (waiting, outcomes) = (Arc::clone(&self.waiting), self.outcomes.0.clone());
        let thread = thread::Builder::new().name("saves".to_owned()).spawn(move || {
            for () in woken {
                let stores =
                    std::mem::take(&mut *waiting.lock().unwrap_or_else(PoisonError::into_inner));
                for (name, bytes) in stores {
                    let path = folder.join(&name);
                    let result = write(&folder, &path, bytes.as_deref());
                    _ = outcomes.send((name, result.map_err(|cause| Error::output(&path, cause))));
                }
            }
        })?;
        Ok((thread, wake))
    }
}

/// What was stored is written even if the run ends by a panic.
impl Drop for Storage {
    fn drop(&mut self) {
        self.flush();
    }
}

/// Where the platform keeps this user's files for the app of this name.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn data_folder(app: &str) -> Option<PathBuf> {
    Some(directories::ProjectDirs::from_path(super::slug(app).into())?.data_dir().to_owned())
}

#[cfg(target_family = "wasm")]
fn data_folder(_app: &str) -> Option<PathBuf> {
    None
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("a save must be a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(Saves::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces or removes the file at once: the new bytes are on the disk before they get its name.
fn write(folder: &Path, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
    let Some(bytes) = bytes else { return remove(path) };
    fs::create_dir_all(folder)?;
    // Another copy of the game may be writing too. Not every file system has locks.
    let lock = File::options().append(true).read(true).create(true).open(folder.join(LOCK_FILE))?;
    lock.lock().ok();

    let new = folder.join(NEW_FILE);
    remove(&new)?;
    let written = File::create_new(&new).and_then(|mut file| {
        file.write_all(bytes)?;
        file.sync_all()
    });
    written.and_then(|()| fs::rename(&new, path)).inspect_err(|_| _ = remove(&new))?;
    // This makes the new name outlast a loss of power, where a folder can be opened.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|it| if it.kind() == ErrorKind::NotFound { Ok(()) } else { Err(it) })
}
