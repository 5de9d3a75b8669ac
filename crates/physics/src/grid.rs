//! A spatial index of boxes, rebuilt in linear time by a counting sort.
//!
//! Boxes are split into levels by size, so that one large box does not coarsen the cells of all.
//! In its level a box is filed once, under the cell of its top left corner. Each row of cells lies
//! in order in a table that wraps, starting at a hash of the row. So a run of cells is a run of
//! memory, and the table's size follows the number of boxes and not the space between them.

mod pairs;

use std::ops::{Range, RangeInclusive};

use glam::Vec2;

pub(crate) use pairs::{Pair, PairFinder};

use crate::aabb::Aabb;
use crate::piece::{greater, lesser};

/// Each level holds boxes up to four times the size of the one before.
const LEVELS: usize = 16;
/// How many boxes are compared at once. The columns are padded by as many.
const LANES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    levels: Vec<Level>,
    /// For each bucket of each level, its first entry. The next bucket's is its end.
    starts: Vec<u32>,
    // The entries, sorted by bucket, in columns.
    min_x: Vec<f32>,
    min_y: Vec<f32>,
    max_x: Vec<f32>,
    max_y: Vec<f32>,
    rows: Vec<u32>,
    slots: Vec<u32>,
    /// While building, each box's bucket.
    buckets: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    bounds: Aabb,
    /// No box in the level is wider or higher.
    cell: Vec2,
    per_cell: Vec2,
    first_entry: u32,
    len: u32,
    first_bucket: u32,
    /// One less than the number of buckets, which is a power of two.
    mask: u32,
}

/// A run of entries to test. Other rows share its buckets, so if it has a row it is for that alone.
type Run = (Range<usize>, Option<u32>);

impl Level {
    const EMPTY: Self = Self {
        bounds: Aabb::EMPTY,
        cell: Vec2::ZERO,
        per_cell: Vec2::ZERO,
        first_entry: 0,
        len: 0,
        first_bucket: 0,
        mask: 0,
    };

    fn entries(&self) -> Range<usize> {
        self.first_entry as usize..(self.first_entry + self.len) as usize
    }

    #[inline(always)]
    fn column(&self, x: f32) -> u32 {
        cell_number(x * self.per_cell.x)
    }

    #[inline(always)]
    fn row(&self, y: f32) -> u32 {
        cell_number(y * self.per_cell.y)
    }

    /// The cell's place among the level's buckets.
    #[inline(always)]
    fn place(&self, column: u32, row: u32) -> u32 {
        /// 2³² over the golden ratio, which spreads successive rows most evenly.
        const SPREAD: u32 = 0x9e37_79b9;
        let row_start = (u64::from(row.wrapping_mul(SPREAD)) * u64::from(self.mask + 1)) >> 32;
        (row_start as u32).wrapping_add(column) & self.mask
    }
}

/// A whole number that never falls as `cells` rises, and rises by one with it.
#[inline(always)]
fn cell_number(cells: f32) -> u32 {
    /// Adding this leaves a float with no fraction, whose bits count up by one.
    const ROUNDER: f32 = 12_582_912.0;
    /// As far as that holds. Beyond it an `f32` cannot tell cells apart in any case.
    const FARTHEST: f32 = 4_000_000.0;
    (lesser(greater(cells, -FARTHEST), FARTHEST) + ROUNDER).to_bits()
}

/// The next size up that has only three bits of fraction. A cell that changed a little in every
/// step would keep changing the order of contacts, and a pile would never settle.
fn rounded_up(size: f32) -> f32 {
    const FINE_BITS: u32 = (1 << 20) - 1;
    /// Keeps the reciprocal finite for boxes that rounding has flattened.
    const LEAST: f32 = 1e-6;
    f32::from_bits((greater(size * 1.001, LEAST).to_bits() | FINE_BITS) + 1)
}

impl Grid {
    /// Files `boxes[slot]` for each of `slots`, in place of what the grid held.
    pub(crate) fn rebuild(&mut self, slots: &[u32], boxes: &[Aabb]) {
        self.levels.clear();
        if slots.is_empty() {
            return;
        }
        let levels = self.plan_levels(slots, boxes);
        let mut in_use = levels.iter().filter(|level| level.len > 0);
        self.levels.reserve(LEVELS);
        self.levels.extend(in_use.clone());
        let buckets = in_use.next_back().map_or(0, |last| last.first_bucket + last.mask + 1);

        self.starts.clear();
        // Room for the worst split into levels, so that a new split allocates nothing.
        self.starts.reserve(4 * slots.len() + LANES * LEVELS + 1);
        self.starts.resize(buckets as usize + 1, 0);
        for (&slot, bucket) in slots.iter().zip(&mut self.buckets) {
            let (level, corner) = (&levels[*bucket as usize], boxes[slot as usize].min);
            *bucket = level.first_bucket + level.place(level.column(corner.x), level.row(corner.y));
            self.starts[*bucket as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.slots.resize(slots.len() + LANES, 0);
        for (&slot, &bucket) in slots.iter().zip(&self.buckets).rev() {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            self.slots[*start as usize] = slot;
        }
        self.fill_columns(boxes);
    }

    /// Sizes the levels, and leaves each box's level in `buckets`.
    fn plan_levels(&mut self, slots: &[u32], boxes: &[Aabb]) -> [Level; LEVELS] {
        // A float's bits are nearly its logarithm, with 2²³ to a doubling. A level's upper edge is
        // put at 1.7 times the typical size, so that the commonest boxes share a level.
        const HEADROOM: i64 = 3 << 21;
        let magnitude = |slot: u32| i64::from(boxes[slot as usize].size().max_element().to_bits());
        let typical = slots.iter().map(|&slot| magnitude(slot)).sum::<i64>() / slots.len() as i64;

        let mut levels = [Level::EMPTY; LEVELS];
        self.buckets.clear();
        self.buckets.extend(slots.iter().map(|&slot| {
            let from_typical = (magnitude(slot) - typical - HEADROOM) >> 24;
            let number = (from_typical + LEVELS as i64 / 2).clamp(0, LEVELS as i64 - 1);
            let (level, area) = (&mut levels[number as usize], boxes[slot as usize]);
            level.len += 1;
            level.cell = level.cell.max(area.size());
            level.bounds = level.bounds.union(area);
            number as u32
        }));

        let (mut entries, mut buckets) = (0, 0);
        for level in levels.iter_mut().filter(|level| level.len > 0) {
            level.cell = level.cell.map(rounded_up);
            level.per_cell = level.cell.recip();
            level.mask = (2 * level.len).max(LANES as u32).next_power_of_two() - 1;
            (level.first_entry, level.first_bucket) = (entries, buckets);
            entries += level.len;
            buckets += level.mask + 1;
        }
        levels
    }

    fn fill_columns(&mut self, boxes: &[Aabb]) {
        let len = self.slots.len();
        for column in [&mut self.min_x, &mut self.min_y, &mut self.max_x, &mut self.max_y] {
            column.resize(len, 0.0);
        }
        self.rows.resize(len, 0);
        for level in &self.levels {
            for entry in level.entries() {
                let Aabb { min, max } = boxes[self.slots[entry] as usize];
                (self.min_x[entry], self.min_y[entry]) = (min.x, min.y);
                (self.max_x[entry], self.max_y[entry]) = (max.x, max.y);
                self.rows[entry] = level.row(min.y);
            }
        }
    }

    #[inline(always)]
    fn area(&self, entry: usize) -> Aabb {
        Aabb {
            min: Vec2::new(self.min_x[entry], self.min_y[entry]),
            max: Vec2::new(self.max_x[entry], self.max_y[entry]),
        }
    }

    /// The entries in some columns of a row: two runs if they wrap around the table, else one.
    #[inline(always)]
    fn row_runs(
        &self,
        level: &Level,
        row: u32,
        columns: &RangeInclusive<u32>,
    ) -> [Range<usize>; 2] {
        let start = |place: u32| self.starts[(level.first_bucket + place) as usize] as usize;
        let first = level.place(*columns.start(), row);
        let end = first + (columns.end() - columns.start()).min(level.mask) + 1;
        if end <= level.mask + 1 {
            [start(first)..start(end), 0..0]
        } else {
            [start(first)..start(level.mask + 1), start(0)..start(end - level.mask - 1)]
        }
    }

    /// Visits runs that between them hold, once, each of the level's boxes that overlaps `area`.
    #[inline(always)]
    fn runs(&self, level: &Level, area: Aabb, mut visit: impl FnMut(Run)) {
        if !area.overlaps(level.bounds) {
            return;
        }
        if level.len as usize <= LANES {
            return visit((level.entries(), None));
        }
        let min = (area.min - level.cell).max(level.bounds.min);
        let max = area.max.min(level.bounds.max);
        let columns = level.column(min.x)..=level.column(max.x);
        let rows = level.row(min.y)..level.row(max.y) + 1;
        let cells = rows.len() as u64 * u64::from(columns.end() - columns.start() + 1);
        if cells > u64::from(level.mask) {
            return visit((level.entries(), None));
        }
        for row in rows {
            let [run, wrapped] = self.row_runs(level, row, &columns);
            visit((run, Some(row)));
            if !wrapped.is_empty() {
                visit((wrapped, Some(row)));
            }
        }
    }

    /// Visits the slot of each box that overlaps `area`, once.
    #[inline]
    pub(crate) fn query(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        for level in &self.levels {
            self.runs(level, area, |(entries, row)| {
                for entry in entries {
                    if self.area(entry).overlaps(area)
                        & row.is_none_or(|row| row == self.rows[entry])
                    {
                        visit(self.slots[entry]);
                    }
                }
            });
        }
    }
}
