//! The saves that a game is built from, and the rules for all saves.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Error, ErrorKind};

pub(crate) type SaveMap = BTreeMap<String, Vec<u8>>;
/// Finds a save by a name that has been checked. The host provides it.
pub(crate) type Loader = Box<dyn Fn(&str) -> Result<Option<Vec<u8>>, Error> + Send>;

const MAX_NAME_BYTES: usize = 64;
/// All that a game loads must fit in the first block of a recording.
const MAX_LOADED_BYTES: usize = 12 << 20;

/// What a game has loaded. Clones share that, so none can load what the recording would lack.
#[derive(Clone, Default)]
pub(crate) struct Saves(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    loaded: SaveMap,
    /// `None` in a replay, and once the game has been built.
    loader: Option<Loader>,
    first_error: Option<Error>,
}

impl Saves {
    pub(crate) const MAX_BYTES: usize = 4 << 20;

    pub(crate) fn new(loaded: SaveMap, loader: Option<Loader>) -> Self {
        Self(Arc::new(Mutex::new(State { loaded, loader, first_error: None })))
    }

    /// Refuses a name that is not the same plain file on every system, and a save that is too large.
    pub(crate) fn check(name: &str, length: usize) -> Result<(), Error> {
        let is_allowed = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_' | '.');
        let stem = name.split('.').next().unwrap_or_default();
        let is_device = matches!(
            stem.as_bytes(),
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'0'..=b'9']
                | [b'l', b'p', b't', b'0'..=b'9']
        );
        let cause =
            if name.is_empty() || name.len() > MAX_NAME_BYTES || !name.chars().all(is_allowed) {
                format!("a name is 1 to {MAX_NAME_BYTES} of a to z, 0 to 9, `-`, `_` and `.`")
            } else if name.starts_with('.') || name.ends_with('.') {
                "a name cannot start or end with `.`".to_owned()
            } else if is_device {
                "Windows keeps that name for a device".to_owned()
            } else if length > Self::MAX_BYTES {
                format!("it is over {} MiB", Self::MAX_BYTES >> 20)
            } else {
                return Ok(());
            };
        let shown: String = name.chars().take(2 * MAX_NAME_BYTES).collect();
        Err(Error::new(
            ErrorKind::Setting,
            format!("invalid save `{}`: {cause}", shown.escape_debug()),
        ))
    }

    pub(crate) fn load(&self, name: &str) -> Option<Vec<u8>> {
        let mut state = self.lock();
        let found = state.load(name).map_err(|error| _ = state.first_error.get_or_insert(error));
        found.ok().flatten()
    }

    /// Ends the loading, and returns the first thing that went wrong in it.
    pub(crate) fn seal(&self) -> Result<(), Error> {
        let mut state = self.lock();
        state.loader = None;
        state.first_error.take().map_or(Ok(()), Err)
    }

    pub(crate) fn loaded(&self) -> SaveMap {
        self.lock().loaded.clone()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        Saves::check(name, 0)?;
        if let Some(loader) = self.loader.as_ref().filter(|_| !self.loaded.contains_key(name))
            && let Some(bytes) = loader(name)?
        {
            Saves::check(name, bytes.len())?;
            let size = |(name, bytes): (&String, &Vec<u8>)| name.len() + bytes.len() + 8;
            if self.loaded.iter().map(size).sum::<usize>() + bytes.len() > MAX_LOADED_BYTES {
                let limit = MAX_LOADED_BYTES >> 20;
                return Err(Error::setting(format!(
                    "with `{name}`, the game loads over {limit} MiB of saves"
                )));
            }
            self.loaded.insert(name.to_owned(), bytes);
        }
        Ok(self.loaded.get(name).cloned())
    }
}

impl PartialEq for Saves {
    fn eq(&self, other: &Self) -> bool {
        self.loaded() == other.loaded()
    }
}

impl fmt::Debug for Saves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.lock().loaded.keys()).finish()
    }
}
