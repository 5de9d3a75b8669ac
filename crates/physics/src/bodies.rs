//! Storage for bodies: a generational arena, laid out so that a copy costs only what moves.
//!
//! ```text
//! slots    [ fixed | 1 | fixed | vacant | 0 ]    pages that copies share
//! fixed    [ wall  |   | floor |        |   ]    pages that copies share
//! moving   [ ball, hero ]                        packed, and copied whole
//! ```

use std::ops::{Index, IndexMut};

use crate::body::{Body, BodyKind};
use crate::body_id::BodyId;
use crate::contact_cache::ContactCache;
use crate::error::{Error, require};
use crate::limits::MAX_BODIES;
use crate::mover::Character;
use crate::paged::Paged;
use crate::shape::Shape;

const TOO_MANY_BODIES: &str = "a world holds at most 16,777,216 bodies";

/// The place of a slot that is vacant, or holds a fixed body.
const NOT_MOVING: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot {
    /// Odd while the slot is in use.
    generation: u32,
    /// Its body's index in `moving`.
    place: u32,
}

impl Slot {
    const UNUSED: Self = Self { generation: 0, place: NOT_MOVING };
}

/// A body that starts at a cache line. To align `Body` itself would change its released layout.
#[derive(Debug)]
#[repr(align(64))]
struct Aligned(Body);

/// Bodies never change slot, so the step's tables are plain arrays indexed by it.
#[derive(Debug, Default)]
pub(crate) struct Bodies {
    slots: Paged<Slot, 512>,
    slot_count: usize,
    free: Vec<u32>,
    fixed: Paged<Body, 128>,
    moving: Vec<Aligned>,
    /// For each of `moving`: its slot, and its contact forces from the last step.
    moving_slots: Vec<u32>,
    contact_caches: Vec<ContactCache>,
    /// What `clone_from` took from the characters that it overwrote, for the next that it copies.
    #[expect(clippy::vec_box, reason = "it is the allocations that are kept")]
    spare_characters: Vec<Box<Character>>,
}

impl Bodies {
    pub(crate) fn insert(&mut self, body: Body) -> Result<BodyId, Error> {
        let slot = self.free.pop().map_or_else(|| self.add_slot(), Ok)?;
        self.slots[slot as usize].generation += 1;
        self.put(slot, body);
        Ok(self.id(slot))
    }

    /// Takes the body out of a slot that is in use.
    pub(crate) fn remove(&mut self, slot: u32) -> Body {
        let generation = &mut self.slots[slot as usize].generation;
        *generation = generation.wrapping_add(1);
        // A slot that has run out of generations is never used again.
        if *generation != 0 {
            self.free.push(slot);
        }
        self.take(slot)
    }

    /// Puts a body of any kind in place of the one in a slot.
    pub(crate) fn replace(&mut self, slot: u32, body: Body) {
        if (self[slot].kind == BodyKind::Fixed) == (body.kind == BodyKind::Fixed) {
            self[slot] = body;
        } else {
            drop(self.take(slot));
            self.put(slot, body);
        }
    }

    fn add_slot(&mut self) -> Result<u32, Error> {
        let slot = self.slot_count;
        require(slot < MAX_BODIES, TOO_MANY_BODIES)?;
        self.slots.grow_to_hold(slot, || Slot::UNUSED);
        self.slot_count += 1;
        Ok(slot as u32)
    }

    fn put(&mut self, slot: u32, body: Body) {
        if body.kind == BodyKind::Fixed {
            self.fixed.grow_to_hold(slot as usize, placeholder);
            self.fixed[slot as usize] = body;
        } else {
            self.slots[slot as usize].place = self.moving.len() as u32;
            self.moving.push(Aligned(body));
            self.moving_slots.push(slot);
            self.contact_caches.push(ContactCache::EMPTY);
        }
    }

    fn take(&mut self, slot: u32) -> Body {
        let place = std::mem::replace(&mut self.slots[slot as usize].place, NOT_MOVING);
        if place == NOT_MOVING {
            return std::mem::replace(&mut self.fixed[slot as usize], placeholder());
        }
        self.contact_caches.swap_remove(place as usize);
        self.moving_slots.swap_remove(place as usize);
        if let Some(&moved) = self.moving_slots.get(place as usize) {
            self.slots[moved as usize].place = place;
        }
        self.moving.swap_remove(place as usize).0
    }

    #[inline]
    pub(crate) fn contains(&self, id: BodyId) -> bool {
        (id.slot as usize) < self.slot_count && self.id(id.slot) == id && id.generation % 2 == 1
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Option<&Body> {
        self.contains(id).then(|| &self[id.slot])
    }

    /// The id and the body of a slot that is in use.
    #[inline(always)]
    pub(crate) fn entry(&self, slot: u32) -> (BodyId, &Body) {
        let Slot { generation, place } = self.slots[slot as usize];
        (BodyId { slot, generation }, self.at(slot, place as usize))
    }

    #[inline]
    pub(crate) fn id(&self, slot: u32) -> BodyId {
        BodyId { slot, generation: self.slots[slot as usize].generation }
    }

    /// How many slots there are, in use or not.
    pub(crate) fn slots(&self) -> usize {
        self.slot_count
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let in_use = (0..self.slot_count as u32).zip(self.slots.iter());
        let in_use = in_use.filter(|(_, it)| it.generation % 2 == 1);
        in_use.map(|(slot, &Slot { generation, place })| {
            (BodyId { slot, generation }, self.at(slot, place as usize))
        })
    }

    #[inline(always)]
    fn at(&self, slot: u32, place: usize) -> &Body {
        self.moving.get(place).map_or_else(|| &self.fixed[slot as usize], |aligned| &aligned.0)
    }

    /// Where a slot's body is among the moving ones, until a body is removed or
    /// replaced. It is past their end for a fixed body.
    #[inline(always)]
    pub(crate) fn place(&self, slot: u32) -> usize {
        self.slots[slot as usize].place as usize
    }

    /// The bodies that are not fixed.
    pub(crate) fn moving_mut(&mut self) -> impl Iterator<Item = &mut Body> {
        self.moving.iter_mut().map(|aligned| &mut aligned.0)
    }

    #[inline(always)]
    pub(crate) fn contact_cache(&self, slot: u32) -> &ContactCache {
        self.contact_caches.get(self.place(slot)).unwrap_or(&ContactCache::EMPTY)
    }

    /// The contact cache of each moving body.
    pub(crate) fn contact_caches_mut(&mut self) -> &mut [ContactCache] {
        &mut self.contact_caches
    }

    pub(crate) fn generations(&self) -> impl Iterator<Item = u32> {
        self.slots.iter().take(self.slot_count).map(|slot| slot.generation)
    }

    /// The vacant slots. The last is reused first.
    pub(crate) fn free(&self) -> &[u32] {
        &self.free
    }

    /// Rebuilds the arena from its live bodies, in slot order, its
    /// [`generations`](Self::generations) and its [`free`](Self::free) list.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(
        live: Vec<Body>,
        generations: &[u32],
        free: Vec<u32>,
    ) -> Result<Self, Error> {
        let mut vacant: Vec<_> = generations.iter().map(|count| count % 2 == 0).collect();
        let in_use = vacant.iter().filter(|is_vacant| !**is_vacant).count();
        require(in_use == live.len(), "there must be a body for each odd generation")?;
        live.iter().try_for_each(Body::validate)?;
        for &slot in &free {
            let was_vacant = vacant.get_mut(slot as usize).is_some_and(std::mem::take);
            require(was_vacant, "a free slot must be vacant, and listed once")?;
        }
        let mut bodies = Self { free, ..Self::default() };
        let mut live = live.into_iter();
        for &generation in generations {
            let slot = bodies.add_slot()?;
            bodies.slots[slot as usize].generation = generation;
            if generation % 2 == 1
                && let Some(body) = live.next()
            {
                bodies.put(slot, body);
            }
        }
        Ok(bodies)
    }

    /// Copies the moving bodies, and reuses the characters' boxes even if they are at other places.
    fn copy_moving(&mut self, source: &[Aligned]) {
        let spares = &mut self.spare_characters;
        spares.extend(self.moving.iter_mut().filter_map(|aligned| aligned.0.character.take()));
        self.moving.clear();
        self.moving
            .extend(source.iter().map(|Aligned(body)| Aligned(body.clone_with(|| spares.pop()))));
    }
}

/// What a slot of `fixed` holds if its body is elsewhere.
fn placeholder() -> Body {
    Body::fixed(Shape::circle(1.0))
}

impl Clone for Bodies {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.overwrite_from(&source.slots, |slot| slot.place != NOT_MOVING);
        self.slot_count = source.slot_count;
        self.free.clone_from(&source.free);
        self.fixed.clone_from(&source.fixed);
        self.copy_moving(&source.moving);
        self.moving_slots.clone_from(&source.moving_slots);
        self.contact_caches.clone_from(&source.contact_caches);
    }
}

impl Index<u32> for Bodies {
    type Output = Body;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Body {
        self.at(slot, self.place(slot))
    }
}

/// A fixed body that is borrowed so is no longer shared with copies, nor is the rest of its page.
impl IndexMut<u32> for Bodies {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Body {
        let place = self.place(slot);
        match self.moving.get_mut(place) {
            Some(aligned) => &mut aligned.0,
            None => &mut self.fixed[slot as usize],
        }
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
        bodies.slots[0].generation = u32::MAX;
        let _ = bodies.remove(0);
        assert_eq!(bodies.insert(body()).unwrap().slot, 1);
        assert!(!bodies.contains(first));
    }
}
