//! What the solver remembers between steps, saved as plain words.
//!
//! A world needs it to go on bit for bit, and for nothing else. So its layout is free to change: a
//! release that finds another revision skips the words, and starts with every body awake.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::aabb::Aabb;
use crate::body::Rest;
use crate::error::{Error, check, require};
use crate::state::State;

/// Raise it with any change to the words.
const REVISION: u32 = 1;

const DAMAGED: &str = "the solver's words must be as many as the bodies need";

#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    revision: u32,
    words: Vec<u32>,
}

impl Memory {
    pub(super) fn of(state: &State) -> Self {
        let bits = |value: Vec2| value.to_array().map(f32::to_bits);
        let mut words = vec![state.since_sleep_check.to_bits(), state.waking.len() as u32];
        words.extend(&state.waking);
        words.push(state.disturbed.len() as u32);
        words.extend(state.disturbed.iter().flat_map(|area| [area.min, area.max]).flat_map(bits));
        for (id, body) in state.bodies.iter() {
            let Rest { anchor, seconds, island } = body.rest;
            words.extend(bits(anchor));
            words.extend([seconds.to_bits(), island.map_or(0, |island| island + 1)]);
            let loads = state.loads[id.slot as usize].iter();
            words.extend([body.jammed.into(), body.loaded.into(), loads.len() as u32]);
            for (key, force) in loads {
                words.push(key);
                words.extend(bits(force));
            }
        }
        Self { revision: REVISION, words }
    }

    pub(super) fn restore(self, state: &mut State) -> Result<(), Error> {
        if self.revision != REVISION {
            return Ok(());
        }
        let mut words = Reader(self.words.into_iter());
        state.since_sleep_check = words.number()?;
        for _ in 0..words.word()? {
            state.waking.push(words.word()?);
        }
        for _ in 0..words.word()? {
            let (a, b) = (words.vector()?, words.vector()?);
            state.disturbed.push(Aabb { min: a.min(b), max: a.max(b) });
        }
        let slots: Vec<_> = state.bodies.iter().map(|(id, _)| id.slot).collect();
        for slot in slots {
            let body = &mut state.bodies[slot];
            let (anchor, seconds) = (words.vector()?, words.number()?);
            body.rest = Rest { anchor, seconds, island: words.word()?.checked_sub(1) };
            (body.jammed, body.loaded) = (words.word()? != 0, words.word()? != 0);
            body.validate()?;
            for _ in 0..words.word()? {
                state.loads[slot as usize].keep(words.word()?, words.vector()?);
            }
        }
        require(words.0.next().is_none(), DAMAGED)
    }
}

struct Reader(std::vec::IntoIter<u32>);

impl Reader {
    fn word(&mut self) -> Result<u32, Error> {
        self.0.next().ok_or(Error::Unsuitable(DAMAGED))
    }

    fn number(&mut self) -> Result<f32, Error> {
        /// Above any load that bodies within the limits can bear, and far from overflow.
        const LARGEST: f32 = 1e30;
        let number = f32::from_bits(self.word()?);
        check("a number of the solver's", number, -LARGEST..=LARGEST).map(|()| number)
    }

    fn vector(&mut self) -> Result<Vec2, Error> {
        Ok(vec2(self.number()?, self.number()?))
    }
}
