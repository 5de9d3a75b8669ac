//! Where saves are kept.

#[cfg_attr(not(browser), path = "folder.rs")]
#[cfg_attr(browser, path = "local_storage.rs")]
mod storage;

use std::collections::BTreeMap;

use super::Notices;
use crate::game::{Error, SaveMap};

pub(crate) use storage::Storage;
#[cfg(command_line)]
pub(crate) use storage::data_folder;

/// Takes a run's stores, and follows how they went.
#[derive(Default)]
pub(crate) struct SaveStore {
    storage: Option<Storage>,
    /// What a test has stored.
    pub(crate) memory: Option<SaveMap>,
    /// Each save whose last store failed.
    failures: BTreeMap<String, Error>,
}

impl SaveStore {
    pub(crate) fn writing_to(storage: Storage) -> Self {
        Self { storage: Some(storage), ..Self::default() }
    }

    pub(crate) fn in_memory() -> Self {
        Self { memory: Some(SaveMap::new()), ..Self::default() }
    }

    pub(super) fn store(&mut self, name: String, bytes: Option<Vec<u8>>) {
        match (&mut self.storage, &mut self.memory, bytes) {
            (Some(storage), _, bytes) => storage.store(name, bytes),
            (None, Some(memory), Some(bytes)) => _ = memory.insert(name, bytes),
            (None, Some(memory), None) => _ = memory.remove(&name),
            (None, None, _) => {}
        }
    }

    /// Warns of each new failure. Returns whether any store has ended since the last call.
    pub(super) fn poll(&mut self, notices: Notices) -> bool {
        let mut has_news = false;
        while let Some((name, result)) = self.storage.as_mut().and_then(Storage::next_result) {
            has_news = true;
            let earlier = self.failures.remove(&name);
            if let Err(error) = result {
                if earlier.as_ref() != Some(&error) {
                    notices.warn(format_args!("{error}"));
                }
                self.failures.insert(name, error);
            }
        }
        has_news
    }

    pub(super) fn failure(&self) -> Option<Error> {
        self.failures.values().next().cloned()
    }

    /// Waits until all is written. It is an error if the last store of any save failed.
    pub(super) fn finish(&mut self, notices: Notices) -> Result<(), Error> {
        self.storage.iter_mut().for_each(Storage::flush);
        self.poll(notices);
        self.failure().map_or(Ok(()), Err)
    }
}

/// The app's name, as one harmless part of a path or a key.
#[cfg(any(browser, not(target_family = "wasm")))]
fn slug(app: &str) -> String {
    let words = app.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    if slug.is_empty() { "game".to_owned() } else { slug }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_apps_name_cannot_leave_its_folder() {
        let slugs = ["../My Game: 2", "..", "Höhle"].map(super::slug);
        assert_eq!(slugs, ["my-game-2", "game", "höhle"]);
    }
}
