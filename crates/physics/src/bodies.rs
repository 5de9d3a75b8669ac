//! Storage for bodies: a generational arena.

use std::ops::{Index, IndexMut};

use crate::body::Body;
use crate::body_id::BodyId;
use crate::error::{Error, require};
use crate::limits::MAX_BODIES;
use crate::shape::Shape;

const TOO_MANY_BODIES: &str = "a world holds at most 16,777,216 bodies";

/// Bodies never change slot, so the step's tables are plain arrays indexed by it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    list: Vec<Body>,
    /// Odd while the slot is in use.
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl Bodies {
    pub(crate) fn insert(&mut self, body: Body) -> Result<BodyId, Error> {
        let Some(slot) = self.free.pop() else {
            require(self.slots() < MAX_BODIES, TOO_MANY_BODIES)?;
            self.list.push(body);
            self.generations.push(1);
            return Ok(self.id(self.slots() as u32 - 1));
        };
        self[slot] = body;
        self.generations[slot as usize] += 1;
        Ok(self.id(slot))
    }

    /// Takes the body out of a slot that is in use.
    pub(crate) fn remove(&mut self, slot: u32) -> Body {
        let generation = &mut self.generations[slot as usize];
        *generation = generation.wrapping_add(1);
        // A slot that has run out of generations is never used again.
        if *generation != 0 {
            self.free.push(slot);
        }
        std::mem::replace(&mut self[slot], placeholder())
    }

    #[inline]
    pub(crate) fn contains(&self, id: BodyId) -> bool {
        self.generations.get(id.slot as usize) == Some(&id.generation) && id.generation % 2 == 1
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Body> {
        self.contains(id).then(|| &self[id.slot])
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> BodyId {
        BodyId { slot, generation: self.generations[slot as usize] }
    }

    /// How many slots there are, in use or not.
    pub(crate) fn slots(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let ids =
            (0..).zip(&self.generations).map(|(slot, &generation)| BodyId { slot, generation });
        ids.zip(&self.list).filter(|(id, _)| id.generation % 2 == 1)
    }
}

#[cfg(feature = "serde")]
impl Bodies {
    /// Each slot's generation, and the free list. The last slot in that list is reused first.
    pub(crate) fn slot_table(&self) -> (&[u32], &[u32]) {
        (&self.generations, &self.free)
    }

    /// Rebuilds the arena from its live bodies, in slot order, and its
    /// [`slot_table`](Self::slot_table).
    pub(crate) fn restore(
        live: Vec<Body>,
        generations: Vec<u32>,
        free: Vec<u32>,
    ) -> Result<Self, Error> {
        require(generations.len() <= MAX_BODIES, TOO_MANY_BODIES)?;
        let mut vacant: Vec<_> = generations.iter().map(|count| count % 2 == 0).collect();
        let in_use = vacant.iter().filter(|is_vacant| !**is_vacant).count();
        require(in_use == live.len(), "there must be a body for each odd generation")?;
        live.iter().try_for_each(Body::validate)?;
        let mut live = live.into_iter();
        let next = |&is_vacant: &bool| if is_vacant { None } else { live.next() };
        let list = vacant.iter().map(next).map(|body| body.unwrap_or_else(placeholder)).collect();
        for &slot in &free {
            let was_vacant = vacant.get_mut(slot as usize).is_some_and(std::mem::take);
            require(was_vacant, "a free slot must be vacant, and listed once")?;
        }
        Ok(Self { list, generations, free })
    }
}

/// What a vacant slot holds.
fn placeholder() -> Body {
    Body::fixed(Shape::circle(1.0))
}

impl Index<u32> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, slot: u32) -> &Body {
        &self.list[slot as usize]
    }
}

impl IndexMut<u32> for Bodies {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Body {
        &mut self.list[slot as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_retired_before_its_generation_wraps() {
        let body = || Body::fixed(Shape::circle(1.0));
        let mut bodies = Bodies::default();
        let first = bodies.insert(body()).unwrap();
        bodies.generations[0] = u32::MAX;
        let _ = bodies.remove(0);
        assert_eq!(bodies.insert(body()).unwrap().slot, 1);
        assert!(!bodies.contains(first));
    }
}
