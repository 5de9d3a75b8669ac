//! Contact caches and sleep state, saved as a list of `u32` words.
//!
//! A loaded world needs them only to continue bit for bit, so their layout is free to change. A
//! release that finds another revision skips the words, and starts with every body awake.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::aabb::Aabb;
use crate::body::SleepState;
use crate::contact_cache::{CacheWriter, ContactCache};
use crate::error::{Error, check, require};
use crate::world_state::WorldState;

/// Raise it with any change to the layout of the words.
const REVISION: u32 = 1;

const WRONG_WORD_COUNT: &str = "the solver's words must be as many as the bodies need";

#[derive(Serialize, Deserialize)]
// Some formats, such as RON, can store a struct's name, so this one must not change.
#[serde(rename = "Memory")]
pub(super) struct SolverState {
    revision: u32,
    words: Vec<u32>,
}

impl SolverState {
    pub(super) fn capture(state: &WorldState) -> Self {
        let bits = |value: Vec2| value.to_array().map(f32::to_bits);
        let mut words = vec![state.since_sleep_check.to_bits(), state.islands_to_wake.len() as u32];
        words.extend(&state.islands_to_wake);
        words.push(state.areas_to_wake.len() as u32);
        words.extend(
            state.areas_to_wake.iter().flat_map(|area| [area.min, area.max]).flat_map(bits),
        );
        for (id, body) in state.bodies.iter() {
            let SleepState { anchor, seconds, island } = body.sleep;
            words.extend(bits(anchor));
            words.extend([seconds.to_bits(), island.map_or(0, |island| island + 1)]);
            let cache = state.bodies.contact_cache(id.slot).iter();
            words.extend([
                body.reached_impact_limit.into(),
                body.can_warm_start.into(),
                cache.len() as u32,
            ]);
            for (key, force) in cache {
                words.push(key);
                words.extend(bits(force));
            }
        }
        Self { revision: REVISION, words }
    }

    pub(super) fn restore(self, state: &mut WorldState) -> Result<(), Error> {
        if self.revision != REVISION {
            return Ok(());
        }
        let mut words = WordReader(self.words.into_iter());
        state.since_sleep_check = words.number()?;
        for _ in 0..words.word()? {
            state.islands_to_wake.push(words.word()?);
        }
        for _ in 0..words.word()? {
            let (a, b) = (words.vector()?, words.vector()?);
            state.areas_to_wake.push(Aabb { min: a.min(b), max: a.max(b) });
        }
        let slots: Vec<_> = state.bodies.iter().map(|(id, _)| id.slot).collect();
        for slot in slots {
            let body = &mut state.bodies[slot];
            let anchor = words.vector()?;
            let seconds = words.number()?;
            body.sleep = SleepState { anchor, seconds, island: words.word()?.checked_sub(1) };
            body.reached_impact_limit = words.word()? != 0;
            body.can_warm_start = words.word()? != 0;
            body.validate()?;
            let (mut cache, mut writer) = ([ContactCache::EMPTY], CacheWriter::new(0));
            for _ in 0..words.word()? {
                writer.push(&mut cache, words.word()?, words.vector()?);
            }
            writer.finish(&mut cache);
            let place = state.bodies.place(slot);
            if let Some(stored) = state.bodies.contact_caches_mut().get_mut(place) {
                *stored = cache[0];
            }
        }
        require(words.0.next().is_none(), WRONG_WORD_COUNT)
    }
}

struct WordReader(std::vec::IntoIter<u32>);

impl WordReader {
    fn word(&mut self) -> Result<u32, Error> {
        self.0.next().ok_or(Error::Unsuitable(WRONG_WORD_COUNT))
    }

    fn number(&mut self) -> Result<f32, Error> {
        /// Above any contact force between bodies that are within the limits, and far from
        /// overflow.
        const MAX_MAGNITUDE: f32 = 1e30;
        let number = f32::from_bits(self.word()?);
        check("a number of the solver's", number, -MAX_MAGNITUDE..=MAX_MAGNITUDE).map(|()| number)
    }

    fn vector(&mut self) -> Result<Vec2, Error> {
        Ok(vec2(self.number()?, self.number()?))
    }
}
