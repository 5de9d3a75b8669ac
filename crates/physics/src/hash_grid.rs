//! A hierarchical spatial hash of boxes, rebuilt in linear time by a counting sort.
//!
//! Boxes are split into levels by size, so that one large box does not force large cells on all the
//! others. A box is stored once, in the cell of its level that holds its top left corner.
//!
//! A cell's bucket is `(row * stride + column) % buckets`. So cells that are side by side are also
//! adjacent in memory, and the table's size depends on the number of boxes, not on how far apart
//! they are.

mod pairs;
mod search;

use std::ops::{ControlFlow, Range};

use fearless_simd::{Level as SimdLevel, dispatch, f32x8, prelude::*};
use glam::{Vec2, vec2};

pub(crate) use pairs::{Pair, PairFinder, PairSink, Wanted};

use crate::aabb::Aabb;
use crate::clone_from::clone_by_field;
use crate::math::max_f32;
use search::search;

/// Each level holds boxes up to four times the size of the one before.
const LEVELS: usize = 16;
/// How many boxes are tested at once. The entry arrays end in this much padding.
const LANES: usize = 8;
/// Enough that the nine cells around a box never share a bucket.
const MIN_BUCKETS: u32 = 32;
/// A bucket with this many boxes is crowded, which bodies that do not overlap seldom cause. As it
/// is a power of two, the bitwise or of all the counts tells whether one reaches it.
const CROWD: u32 = 64;
/// The level of boxes of the typical size.
const TYPICAL_LEVEL: usize = LEVELS / 2;

#[derive(Debug, Default)]
pub(crate) struct HashGrid {
    levels: Vec<GridLevel>,
    /// The first entry of each bucket of each level. A bucket ends where the next starts.
    starts: Vec<u32>,
    /// The entries' boxes, sorted by bucket, as four arrays: min x, min y, max x and max y.
    sides: [Vec<f32>; 4],
    slots: Vec<u32>,
    /// Each entry's bucket.
    entry_buckets: Vec<u32>,
    /// While building, each box's level and then its bucket.
    box_buckets: Vec<u32>,
}

clone_by_field!(HashGrid { levels, starts, sides, slots, entry_buckets; box_buckets });

#[derive(Clone, Copy, Debug)]
struct GridLevel {
    bounds: Aabb,
    /// No box in the level is wider or higher.
    cell_size: Vec2,
    inverse_cell_size: Vec2,
    first_entry: u32,
    len: u32,
    first_bucket: u32,
    /// One less than the number of buckets, which is a power of two.
    mask: u32,
    /// The distance, in buckets, from a cell to the one below it.
    stride: u32,
}

impl GridLevel {
    const EMPTY: Self = Self {
        bounds: Aabb::EMPTY,
        cell_size: Vec2::ZERO,
        inverse_cell_size: Vec2::ZERO,
        first_entry: 0,
        len: 0,
        first_bucket: 0,
        mask: 0,
        stride: 0,
    };

    fn entries(&self) -> Range<usize> {
        self.first_entry as usize..(self.first_entry + self.len) as usize
    }

    #[inline(always)]
    fn column(&self, x: f32) -> u32 {
        cell_number(x * self.inverse_cell_size.x)
    }

    #[inline(always)]
    fn row(&self, y: f32) -> u32 {
        cell_number(y * self.inverse_cell_size.y)
    }

    /// The cell's bucket, counted from the level's first.
    #[inline(always)]
    fn bucket(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & self.mask
    }

    #[inline(always)]
    fn include(&mut self, area: Aabb) {
        self.len += 1;
        self.cell_size = self.cell_size.max(area.size());
        self.bounds = self.bounds.union(area);
    }
}

/// The entries' boxes and slots, sliced to the same length so that one bounds check covers all.
#[derive(Clone, Copy)]
struct EntryArrays<'a> {
    sides: [&'a [f32]; 4],
    slots: &'a [u32],
}

impl<'a> EntryArrays<'a> {
    #[inline(always)]
    fn aabb(&self, entry: usize) -> Aabb {
        let [min_x, min_y, max_x, max_y] = self.sides;
        Aabb { min: vec2(min_x[entry], min_y[entry]), max: vec2(max_x[entry], max_y[entry]) }
    }

    /// The sides of eight entries.
    #[inline(always)]
    fn window(&self, first: usize) -> [&'a [f32]; 4] {
        let [min_x, min_y, max_x, max_y] = self.sides;
        let lanes = || first..first + LANES;
        [&min_x[lanes()], &min_y[lanes()], &max_x[lanes()], &max_y[lanes()]]
    }

    /// A bit for each of the first eight `entries` that overlaps `area`.
    #[inline(always)]
    fn overlaps<S: Simd>(&self, simd: S, entries: Range<usize>, area: Aabb) -> u64 {
        let [min_x, min_y, max_x, max_y] = self.window(entries.start);
        let overlaps = f32x8::from_slice(simd, min_x).simd_le(area.max.x)
            & f32x8::from_slice(simd, min_y).simd_le(area.max.y)
            & f32x8::from_slice(simd, max_x).simd_ge(area.min.x)
            & f32x8::from_slice(simd, max_y).simd_ge(area.min.y);
        overlaps.to_bitmask() & ((1 << (entries.end - entries.start).min(LANES)) - 1)
    }
}

/// Rounds a coordinate, measured in cells, to a whole number and adds a constant. Only the order of
/// the results and their differences matter.
#[inline(always)]
fn cell_number(cells: f32) -> u32 {
    /// 1.5 × 2²³. A sum with this has no fraction bits, so its bits count whole numbers.
    const ROUNDING_MAGIC: f32 = 12_582_912.0;
    /// The range in which that works. Beyond it, an `f32` cannot tell cells apart anyway.
    const MAX_CELL: f32 = 4_000_000.0;
    (cells.clamp(-MAX_CELL, MAX_CELL) + ROUNDING_MAGIC).to_bits()
}

/// Rounds a cell size up to a float with only three mantissa bits. If the size changed a little in
/// every step, so would the order of contacts, and a pile would never settle.
fn quantize_up(size: f32) -> f32 {
    const LOW_BITS: u32 = (1 << 20) - 1;
    /// Keeps the reciprocal finite for boxes that rounding has flattened.
    const MIN_SIZE: f32 = 1e-6;
    f32::from_bits((max_f32(size * 1.001, MIN_SIZE).to_bits() | LOW_BITS) + 1)
}

impl HashGrid {
    /// Replaces the grid's contents with `boxes[slot]` for each of `slots`. Returns whether any
    /// bucket is crowded.
    pub(crate) fn rebuild(&mut self, slots: &[u32], boxes: &[Aabb]) -> bool {
        self.levels.clear();
        !slots.is_empty() && dispatch!(SimdLevel::new(), _ => self.sort_boxes(slots, boxes))
    }

    #[inline(always)]
    fn sort_boxes(&mut self, slots: &[u32], boxes: &[Aabb]) -> bool {
        let levels = self.plan_levels(slots, boxes);
        let mut in_use = levels.iter().filter(|level| level.len > 0);
        self.levels.reserve(LEVELS);
        self.levels.extend(in_use.clone());
        let buckets = in_use.next_back().map_or(0, |last| last.first_bucket + last.mask + 1);

        self.starts.clear();
        // Reserve for the worst split into levels, so that a change of split does not allocate.
        self.starts.reserve(4 * slots.len() + MIN_BUCKETS as usize * LEVELS + 1);
        self.starts.resize(buckets as usize + 1, 0);
        let starts = &mut self.starts[..];
        for (&slot, bucket) in slots.iter().zip(&mut self.box_buckets) {
            let level = &levels[*bucket as usize];
            let corner = boxes[slot as usize].min;
            *bucket =
                level.first_bucket + level.bucket(level.column(corner.x), level.row(corner.y));
        }
        self.box_buckets.iter().for_each(|&bucket| starts[bucket as usize] += 1);
        let (mut total, mut count_bits) = (0, 0);
        for start in starts {
            count_bits |= *start;
            total += *start;
            *start = total;
        }
        self.place_entries(slots, boxes);
        count_bits >= CROWD
    }

    /// The last pass of the counting sort. On entry, `starts` holds the end of each bucket. Each
    /// bucket is filled backwards, which leaves `starts` holding its start.
    #[inline(always)]
    fn place_entries(&mut self, slots: &[u32], boxes: &[Aabb]) {
        let len = slots.len() + LANES;
        self.slots.resize(len, 0);
        self.entry_buckets.resize(len, 0);
        let starts = &mut self.starts[..];
        let sorted = &mut self.slots[..len];
        let entry_buckets = &mut self.entry_buckets[..len];
        for (&slot, &bucket) in slots.iter().zip(&self.box_buckets).rev() {
            starts[bucket as usize] -= 1;
            let entry = starts[bucket as usize] as usize;
            sorted[entry] = slot;
            entry_buckets[entry] = bucket;
        }
        // In a pass of their own, the sides are written in order.
        let [min_x, min_y, max_x, max_y] = self.sides.each_mut().map(|side| {
            side.resize(len, 0.0);
            &mut side[..slots.len()]
        });
        for (entry, &slot) in sorted[..slots.len()].iter().enumerate() {
            let Aabb { min, max } = boxes[slot as usize];
            (min_x[entry], min_y[entry], max_x[entry], max_y[entry]) = (min.x, min.y, max.x, max.y);
        }
    }

    /// Sizes the levels, and leaves each box's level in `box_buckets`.
    #[inline(always)]
    fn plan_levels(&mut self, slots: &[u32], boxes: &[Aabb]) -> [GridLevel; LEVELS] {
        // A float's bits approximate its logarithm: they rise by 2²³ when it doubles. This offset
        // puts a level's upper bound at 1.7 times the typical size, so that the most common boxes
        // share a level.
        const HEADROOM: i64 = 3 << 21;
        /// About how many boxes the typical size is taken from.
        const SAMPLE_SIZE: usize = 256;
        /// 2³² over the golden ratio. A stride of that fraction of the table spreads rows most
        /// evenly.
        const INVERSE_GOLDEN_RATIO: u64 = 0x9e37_79b9;
        let log_size = |slot: u32| i64::from(boxes[slot as usize].size().max_element().to_bits());
        let sample = slots.iter().step_by((slots.len() / SAMPLE_SIZE) | 1);
        let typical = sample.clone().map(|&slot| log_size(slot)).sum::<i64>() / sample.len() as i64;

        // Most boxes go in the typical level. As a separate variable, it can stay in registers.
        let mut levels = [GridLevel::EMPTY; LEVELS];
        let mut typical_level = GridLevel::EMPTY;
        self.box_buckets.resize(slots.len(), 0);
        for (&slot, level) in slots.iter().zip(&mut self.box_buckets) {
            let from_typical = ((log_size(slot) - typical - HEADROOM) >> 24) + 1;
            let number = (from_typical + TYPICAL_LEVEL as i64).clamp(0, LEVELS as i64 - 1) as usize;
            *level = number as u32;
            match number {
                TYPICAL_LEVEL => typical_level.include(boxes[slot as usize]),
                _ => levels[number].include(boxes[slot as usize]),
            }
        }
        levels[TYPICAL_LEVEL] = typical_level;

        let (mut entries, mut buckets) = (0, 0);
        for level in levels.iter_mut().filter(|level| level.len > 0) {
            level.cell_size = level.cell_size.map(quantize_up);
            level.inverse_cell_size = level.cell_size.recip();
            level.mask = (2 * level.len).max(MIN_BUCKETS).next_power_of_two() - 1;
            level.stride = ((u64::from(level.mask + 1) * INVERSE_GOLDEN_RATIO) >> 32) as u32 | 1;
            level.first_entry = entries;
            level.first_bucket = buckets;
            entries += level.len;
            buckets += level.mask + 1;
        }
        levels
    }

    #[inline(always)]
    fn arrays(&self) -> EntryArrays<'_> {
        let [min_x, min_y, max_x, max_y] = &self.sides;
        let len = self.slots.len();
        EntryArrays {
            sides: [&min_x[..len], &min_y[..len], &max_x[..len], &max_y[..len]],
            slots: &self.slots,
        }
    }

    /// The first entry of each of the level's buckets, and the end of the last.
    #[inline(always)]
    fn starts(&self, level: &GridLevel) -> &[u32] {
        &self.starts[level.first_bucket as usize..][..level.mask as usize + 2]
    }

    /// Visits the slot of each box that overlaps `area`, once, until `visit` breaks off.
    pub(crate) fn query(
        &self,
        area: Aabb,
        visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        dispatch!(SimdLevel::new(), simd => {
            for level in self.levels.iter().filter(|level| area.overlaps(level.bounds)) {
                search(simd, self, level, area, &mut *visit)?;
            }
            ControlFlow::Continue(())
        })
    }
}

/// The entries in `count` buckets from `first`, as two ranges. The second is empty unless the
/// buckets wrap around the end of the table.
#[inline(always)]
fn runs(starts: &[u32], first: u32, count: u32) -> [Range<usize>; 2] {
    let start = |bucket: u32| starts[bucket as usize] as usize;
    let buckets = starts.len() as u32 - 1;
    if first + count <= buckets {
        [start(first)..start(first + count), 0..0]
    } else {
        [start(first)..start(buckets), start(0)..start(first + count - buckets)]
    }
}
