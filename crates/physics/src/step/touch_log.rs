//! The touches that the phases of a step record, from which its events are made.

use glam::Vec2;

use crate::touches::{Touch, pair_key};

/// The most overlaps of sensors and characters that a step reports. Only bodies heaped on one spot
/// come near it.
const MAX_OVERLAPS: usize = 1 << 18;

/// One observation that two bodies touch. A pair may have several in a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct TouchRecord {
    pub(super) key: u64,
    /// Its position in the log before sorting.
    order: u32,
    /// From the body in the lower slot to the other.
    pub(super) normal: Vec2,
    pub(super) speed: f32,
    /// They are still touching at the end of the step.
    pub(super) persists: bool,
}

impl TouchRecord {
    /// The lower slot and the higher, as [`pair_key`] packed them.
    #[inline(always)]
    pub(super) fn slots(&self) -> [u32; 2] {
        [(self.key >> 32) as u32, self.key as u32]
    }
}

#[derive(Debug, Default)]
pub(super) struct TouchLog {
    pub(super) records: Vec<TouchRecord>,
    pub(super) overlaps: usize,
    /// Scratch for the counting sort: a copy of the records, and the next position for each lower
    /// slot.
    unsorted: Vec<TouchRecord>,
    offsets: Vec<u32>,
    /// The touches from before the step, while the new list is made.
    pub(super) previous_touches: Vec<Touch>,
    pub(super) overflowed: bool,
    /// A character was in a heap of others, and did not see them all.
    pub(super) is_crowded: bool,
}

/// Each `normal` argument points from the second body to the first.
impl TouchLog {
    #[inline]
    pub(super) fn record(&mut self, [a, b]: [u32; 2], normal: Vec2, speed: f32, persists: bool) {
        let normal = if b < a { normal } else { Vec2::ZERO - normal };
        let order = self.records.len() as u32;
        self.records.push(TouchRecord { key: pair_key(a, b), order, normal, speed, persists });
    }

    /// Records a hit. Whether the bodies still touch is tested at the end of the step.
    pub(super) fn record_hit(&mut self, slots: [u32; 2], normal: Vec2, speed: f32) {
        self.record(slots, normal, speed, false);
    }

    /// Records that one body is inside the other. Any number of bodies can overlap, so these
    /// records are capped.
    pub(super) fn record_overlap(&mut self, slots: [u32; 2], normal: Vec2, persists: bool) {
        self.overflowed |= self.overlaps == MAX_OVERLAPS;
        if !self.overflowed {
            self.overlaps += 1;
            self.record(slots, normal, 0.0, persists);
        }
    }

    /// Sorts by pair, and within a pair in the order of recording.
    pub(super) fn sort(&mut self, slots: usize) {
        /// With more slots than this for each record, a counting sort costs more than it saves.
        const MAX_SLOTS_PER_RECORD: usize = 16;
        let sort_key = |record: &TouchRecord| (record.key, record.order);
        let lower_slot = |record: &TouchRecord| record.slots()[0] as usize;
        if self.records.len() * MAX_SLOTS_PER_RECORD < slots {
            return self.records.sort_unstable_by_key(sort_key);
        }
        self.offsets.clear();
        self.offsets.resize(slots, 0);
        self.records.iter().for_each(|record| self.offsets[lower_slot(record)] += 1);
        let mut total = 0;
        for offset in &mut self.offsets {
            let count = *offset;
            *offset = total;
            total += count;
        }
        self.unsorted.clone_from(&self.records);
        for record in &self.unsorted {
            let offset = &mut self.offsets[lower_slot(record)];
            self.records[*offset as usize] = *record;
            *offset += 1;
        }
        for run in self.records.chunk_by_mut(|a, b| lower_slot(a) == lower_slot(b)) {
            run.sort_unstable_by_key(sort_key);
        }
    }
}
