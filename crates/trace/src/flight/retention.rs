//! Which dumps are deleted, to keep the folder within its bounds.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use super::folder::{DumpFile, TIMELINE};
use super::name::Name;
use super::pacer::Pacer;

/// A temporary file that has not changed for this long was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug)]
pub(super) struct Retention {
    pub(super) max_dumps: usize,
    pub(super) max_bytes: u64,
}

impl Retention {
    /// A file that cannot be deleted is left for the next time: the new dump is good all the same.
    pub(super) fn enforce(self, files: Vec<DumpFile>, just_written: &Name, pacer: &Pacer<'_>) {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            by_name.entry(file.name.clone()).or_default().push(file);
        }
        let mut bytes = by_name.remove(just_written).map_or(0, |files| size(&files));
        let mut others = Vec::new();
        for files in by_name.into_values() {
            if !files.iter().any(|file| file.is_temporary) {
                bytes += size(&files);
                others.push(files);
            } else if files.iter().all(is_abandoned) {
                delete(files.into_iter().filter(|file| file.is_temporary).collect(), pacer);
            }
        }
        while others.len() >= self.max_dumps || bytes > self.max_bytes {
            let Some(index) = next_to_delete(&others) else { break };
            let files = others.remove(index);
            bytes -= size(&files);
            delete(files, pacer);
        }
    }
}

/// The least severe of the older half, and of those the oldest. `others` goes from old to new, and
/// lacks the dump just written, which counts as the newest whatever the clock says.
fn next_to_delete(others: &[Vec<DumpFile>]) -> Option<usize> {
    let older_half = (others.len() + 1).div_ceil(2);
    let rank = |name: &Name| if name.urgent { u64::MAX } else { name.severity.into() };
    let candidates = others.iter().take(older_half).enumerate();
    candidates.min_by_key(|(_, files)| rank(&files[0].name)).map(|(index, _)| index)
}

fn is_abandoned(file: &DumpFile) -> bool {
    file.modified.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
}

fn size(files: &[DumpFile]) -> u64 {
    files.iter().map(|file| file.bytes).sum()
}

fn delete(mut files: Vec<DumpFile>, pacer: &Pacer<'_>) {
    // The timeline goes first, so that there is never one without its companions.
    files.sort_by_key(|file| file.extension != TIMELINE);
    for file in files {
        pacer.pause_if_due();
        remove_gradually(&file.path, pacer).ok();
    }
}

/// Freeing a large file in one call keeps the core for milliseconds. So the name is removed while
/// the file is open, and its contents are then freed a piece at a time.
#[cfg(unix)]
fn remove_gradually(path: &Path, pacer: &Pacer<'_>) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    const PIECE_BYTES: u64 = 1 << 20;

    let file = fs::File::options().write(true).open(path);
    fs::remove_file(path)?;
    let file = file?;
    let metadata = file.metadata()?;
    // A hard link is someone's way of keeping the file.
    if metadata.nlink() == 0 {
        for pieces in (1..metadata.len().div_ceil(PIECE_BYTES)).rev() {
            pacer.pause_if_due();
            file.set_len(pieces * PIECE_BYTES)?;
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn remove_gradually(path: &Path, _: &Pacer<'_>) -> io::Result<()> {
    fs::remove_file(path)
}
