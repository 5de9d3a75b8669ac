//! What a game is built from.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::flag::{AnyFlag, Flag, FlagValue};
use super::rng::Rng;
use super::{RunKind, Saves};

/// What a game is built from. A replay hands over the same again, so build from nothing else
/// that can change between runs.
#[derive(Debug, Clone)]
pub struct Setup {
    pub(crate) seed: u64,
    pub(crate) size: (u32, u32),
    pub(crate) flags: BTreeMap<String, String>,
    pub(crate) saves: Saves,
    pub(crate) run_kind: RunKind,
}

/// Leaves out the kind of run, so that a replay's setup equals its run's.
impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        let Self { seed, size, flags, saves, run_kind: _ } = self;
        (seed, size, flags, saves) == (&other.seed, &other.size, &other.flags, &other.saves)
    }
}

impl Eq for Setup {}

impl Setup {
    /// The seed of this run: `--seed`, or else 0 when headless and random in a window.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A new generator that starts from the seed.
    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }

    /// The app's logical size, in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.size.0 as f32, self.size.1 as f32)
    }

    /// The value of one of the app's own flags. One that the app was not given with
    /// [`App::with_flag`](crate::App::with_flag) has its default.
    pub fn get<T: FlagValue>(&self, flag: &Flag<T>) -> T {
        flag.value(self.flags.get(flag.name()).map(String::as_str))
    }

    /// What an earlier run [stored](crate::Control::store) under this name, if anything. It goes into
    /// the recording, and a replay takes it from there.
    ///
    /// Load all that the game may need while it is being built: later calls find only what was loaded
    /// then. If the name is invalid or the save cannot be read, the run does not start, so that a game
    /// never overwrites a save that it could not see.
    ///
    /// ```
    /// use evenstep::prelude::*;
    ///
    /// fn best_score(setup: &Setup) -> Option<u32> {
    ///     Some(u32::from_le_bytes(setup.load("best")?.try_into().ok()?))
    /// }
    /// ```
    pub fn load(&self, name: &str) -> Option<Vec<u8>> {
        self.saves.load(name)
    }

    /// What kind of run the game is being built for.
    pub fn run_kind(&self) -> RunKind {
        self.run_kind
    }
}
