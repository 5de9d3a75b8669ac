//! What a game is built from.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::flag::{AnyFlag, Flag, FlagValue};
use super::rng::Rng;

/// What a game is built from. A replay hands over the same again, so build from nothing else
/// that can change between runs.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Setup {
    pub(crate) seed: u64,
    pub(crate) size: (u32, u32),
    pub(crate) flags: BTreeMap<String, String>,
}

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
}
