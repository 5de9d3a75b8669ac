//! What lasts: from one run to the next, and through a rewind.

use evenstep::Control;
use evenstep::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    /// The last room that was entered, counted in the map's order.
    pub(crate) room: u8,
    /// A bit for each shard that was taken, likewise.
    pub(crate) shards: u32,
    pub(crate) music: u8,
    pub(crate) effects: u8,
    pub(crate) scale: u8,
}

impl Save {
    pub(crate) const NAME: &str = "progress";
    pub(crate) const MAX_VOLUME: u8 = 10;
    pub(crate) const NEW: Self = Self { room: 0, shards: 0, music: 8, effects: 8, scale: 3 };

    pub(crate) fn load(setup: &Setup) -> Result<Self> {
        let save = setup.load(Self::NAME).map_or(Ok(Self::NEW), |it| postcard::from_bytes(&it));
        let save = save.ok().filter(|it| it.music.max(it.effects) <= Self::MAX_VOLUME);
        Ok(save.ok_or("the save `progress` is damaged; remove it to start afresh")?)
    }

    pub(crate) fn store_if_not(self, stored: Self, control: &mut Control) -> Result {
        if self != stored {
            control.store(Self::NAME, postcard::to_allocvec(&self)?)?;
        }
        Ok(())
    }

    pub(crate) fn has_shard(&self, index: usize) -> bool {
        self.shards >> index & 1 == 1
    }

    pub(crate) fn start_again(&mut self) {
        (self.room, self.shards) = (0, 0);
    }
}
