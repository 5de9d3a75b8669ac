//! The touches that the phases of a step record, from which its events are made.

use glam::Vec2;

use crate::event::Event;

/// The most overlaps of sensors and characters that a step reports. Only a heap comes near it.
const MOST_OVERLAPS: usize = 1 << 18;

/// Two bodies were seen to touch. A pair may be seen several times in a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub(super) key: u64,
    /// How many were seen before it.
    order: u32,
    /// From the body in the lesser slot to the other.
    pub(super) normal: Vec2,
    pub(super) speed: f32,
    /// They are still touching at the end of the step.
    pub(super) lasts: bool,
}

pub(super) fn key(a: u32, b: u32) -> u64 {
    u64::from(a.min(b)) << 32 | u64::from(a.max(b))
}

#[derive(Debug, Default)]
pub(super) struct Sightings {
    pub(super) list: Vec<Sighting>,
    pub(super) overlaps: usize,
    /// For sorting: the list as it was, and where each lesser slot goes next.
    unsorted: Vec<Sighting>,
    places: Vec<u32>,
    /// The touches from before the step, while the new list is made.
    pub(super) earlier: Vec<Event>,
    pub(super) overflowed: bool,
}

/// Each normal that these take points from the second body to the first.
impl Sightings {
    #[inline]
    pub(super) fn note(&mut self, [a, b]: [u32; 2], normal: Vec2, speed: f32, lasts: bool) {
        let normal = if b < a { normal } else { Vec2::ZERO - normal };
        let order = self.list.len() as u32;
        self.list.push(Sighting { key: key(a, b), order, normal, speed, lasts });
    }

    /// They hit. Whether they are still touching at the end is worked out then.
    pub(super) fn hit(&mut self, slots: [u32; 2], normal: Vec2, speed: f32) {
        self.note(slots, normal, speed, false);
    }

    /// One is inside the other, as any number of bodies can be.
    pub(super) fn overlap(&mut self, slots: [u32; 2], normal: Vec2, lasts: bool) {
        self.overflowed |= self.overlaps == MOST_OVERLAPS;
        if !self.overflowed {
            self.overlaps += 1;
            self.note(slots, normal, 0.0, lasts);
        }
    }

    /// Sorts by pair, and within a pair by the order of seeing.
    pub(super) fn sort(&mut self, slots: usize) {
        /// With more slots than this to a sighting, counting them costs more than it saves.
        const SPARSE: usize = 16;
        let rank = |sighting: &Sighting| (sighting.key, sighting.order);
        let lesser = |sighting: &Sighting| (sighting.key >> 32) as usize;
        if self.list.len() * SPARSE < slots {
            return self.list.sort_unstable_by_key(rank);
        }
        self.places.clear();
        self.places.resize(slots, 0);
        self.list.iter().for_each(|sighting| self.places[lesser(sighting)] += 1);
        let mut total = 0;
        for place in &mut self.places {
            (*place, total) = (total, total + *place);
        }
        self.unsorted.clone_from(&self.list);
        for sighting in &self.unsorted {
            let place = &mut self.places[lesser(sighting)];
            self.list[*place as usize] = *sighting;
            *place += 1;
        }
        for run in self.list.chunk_by_mut(|a, b| lesser(a) == lesser(b)) {
            run.sort_unstable_by_key(rank);
        }
    }
}
