//! Finding all the overlapping pairs in a grid, or between two.

use fearless_simd::{Level as SimdLevel, dispatch, f32x8, prelude::*, u32x8};

use super::{Grid, LANES, Level, Run};
use crate::aabb::Aabb;

/// The slots of two boxes that overlap.
pub(crate) type Pair = [u32; 2];

/// Pairs are handed over this many at a time, so that memory is bounded however many there are.
const BATCH: usize = 256;

/// Takes a batch of pairs. It returns true if the first body of the last pair has had its fill of
/// neighbours, and the search for more of its own size can stop.
type Take<'a> = &'a mut dyn FnMut(&[Pair]) -> bool;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PairFinder(pub(crate) SimdLevel);

impl PairFinder {
    /// Hands over each pair of the grid's boxes that overlap, once.
    pub(crate) fn within(self, grid: &Grid, take: Take<'_>) {
        let mut found = Found::new(take);
        for (index, level) in grid.levels.iter().enumerate() {
            dispatch!(self.0, simd => within_level(simd, grid, level, &mut found));
            for coarser in &grid.levels[index + 1..] {
                self.across((grid, level), (grid, coarser), &mut found);
            }
        }
        found.hand_over();
    }

    /// Hands over each overlapping pair of a box in `first` and one in `second`, in that order.
    pub(crate) fn between(self, first: &Grid, second: &Grid, take: Take<'_>) {
        if first.levels.is_empty() || second.levels.is_empty() {
            return;
        }
        let mut found = Found::new(take);
        for ours in &first.levels {
            for theirs in &second.levels {
                self.across((first, ours), (second, theirs), &mut found);
            }
        }
        found.hand_over();
    }

    /// Looks up one level's boxes in the other, whichever way round is less work: a few walls
    /// look for the bodies beside them, and a few bodies for the tiles under them.
    fn across(self, first: (&Grid, &Level), second: (&Grid, &Level), found: &mut Found<'_>) {
        let cost = |seekers: &Level, sought: &Level| {
            let cells = seekers.cell * sought.per_cell + 2.0;
            let runs = cells.y * (1.0 + cells.x / (2 * LANES) as f32);
            seekers.len as f32 * runs.min(1.0 + (sought.len as usize / LANES) as f32)
        };
        if first.1.bounds.overlaps(second.1.bounds) {
            let swap = cost(second.1, first.1) < cost(first.1, second.1);
            let (seekers, sought) = if swap { (second, first) } else { (first, second) };
            dispatch!(self.0, simd => look_up(simd, seekers, sought, usize::from(swap), found));
        }
    }
}

struct Found<'a> {
    pairs: [Pair; BATCH + LANES],
    len: usize,
    take: Take<'a>,
}

impl<'a> Found<'a> {
    fn new(take: Take<'a>) -> Self {
        Self { pairs: [[0; 2]; BATCH + LANES], len: 0, take }
    }

    fn hand_over(&mut self) -> bool {
        let len = std::mem::take(&mut self.len);
        len > 0 && (self.take)(&self.pairs[..len])
    }
}

/// A box that is looking for others, and which end of each pair is its own.
#[derive(Clone, Copy)]
struct Seeker {
    area: Aabb,
    slot: u32,
    end: usize,
    may_stop: bool,
}

/// Each box looks to its right and below, so each pair is seen from one side only.
#[inline(always)]
fn within_level<S: Simd>(simd: S, grid: &Grid, level: &Level, found: &mut Found<'_>) {
    'boxes: for entry in level.entries() {
        let (area, row) = (grid.area(entry), grid.rows[entry]);
        let seeker = Seeker { area, slot: grid.slots[entry], end: 0, may_stop: true };
        let right = level.column(area.max.x);
        let [beside, wrapped] = grid.row_runs(level, row, &(level.column(area.min.x)..=right));
        if scan(simd, grid, (entry + 1..beside.end, Some(row)), seeker, found)
            || scan(simd, grid, (wrapped, Some(row)), seeker, found)
        {
            continue;
        }
        let columns = level.column(area.min.x - level.cell.x)..=right;
        for row in row + 1..level.row(area.max.y) + 1 {
            for run in grid.row_runs(level, row, &columns) {
                if scan(simd, grid, (run, Some(row)), seeker, found) {
                    continue 'boxes;
                }
            }
        }
    }
}

#[inline(always)]
fn look_up<S: Simd>(
    simd: S,
    (seekers, seeker_level): (&Grid, &Level),
    (grid, level): (&Grid, &Level),
    end: usize,
    found: &mut Found<'_>,
) {
    for entry in seeker_level.entries() {
        let (area, slot) = (seekers.area(entry), seekers.slots[entry]);
        let seeker = Seeker { area, slot, end, may_stop: false };
        grid.runs(
            level,
            area,
            #[inline(always)]
            |run| {
                scan(simd, grid, run, seeker, found);
            },
        );
    }
}

/// Tests a run of boxes, eight at a time. Returns true if the seeker wants no more.
#[inline(always)]
fn scan<S: Simd>(simd: S, grid: &Grid, run: Run, seeker: Seeker, found: &mut Found<'_>) -> bool {
    let (Aabb { min, max }, (entries, row)) = (seeker.area, run);
    let mut first = entries.start;
    while first < entries.end {
        let lanes = first..first + LANES;
        let mut overlaps = f32x8::from_slice(simd, &grid.min_x[lanes.clone()]).simd_le(max.x)
            & f32x8::from_slice(simd, &grid.min_y[lanes.clone()]).simd_le(max.y)
            & f32x8::from_slice(simd, &grid.max_x[lanes.clone()]).simd_ge(min.x)
            & f32x8::from_slice(simd, &grid.max_y[lanes.clone()]).simd_ge(min.y);
        if let Some(row) = row {
            overlaps &= u32x8::from_slice(simd, &grid.rows[lanes.clone()]).simd_eq(row);
        }
        let in_run = (1 << (entries.end - first).min(LANES)) - 1;
        let slots = &grid.slots[lanes];
        for lane in crate::slot_set::set_bits(overlaps.to_bitmask() & in_run) {
            let pair = &mut found.pairs[found.len];
            pair[seeker.end] = seeker.slot;
            pair[1 - seeker.end] = slots[lane as usize % LANES];
            found.len += 1;
        }
        if found.len >= BATCH && found.hand_over() && seeker.may_stop {
            return true;
        }
        first += LANES;
    }
    false
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::checksum::mix;

    /// Boxes of very different sizes, some of them far away.
    fn boxes(seed: u64, count: u64, spread: f32) -> Vec<Aabb> {
        let make = |index: u64| {
            let unit = |salt| (mix(mix(seed, index), salt) % 1000) as f32 / 1000.0;
            let far = if index % 50 == 7 { 1e9 } else { 0.0 };
            let half = [4.0, 4.0, 4.0, 0.3, 90.0][index as usize % 5];
            let center = (vec2(unit(0), unit(1)) - 0.5) * spread + far;
            Aabb::around(center, vec2(unit(2), unit(3)) * half)
        };
        (0..count).map(make).collect()
    }

    fn collect(find: impl FnOnce(Take<'_>)) -> Vec<Pair> {
        let mut pairs = Vec::new();
        find(&mut |batch| {
            pairs.extend_from_slice(batch);
            false
        });
        pairs
    }

    #[test]
    fn pairs_and_queries_match_a_search_of_everything() {
        let finder = PairFinder(SimdLevel::new());
        for seed in 0..60 {
            let boxes = boxes(seed, 2 + seed * 7, [30.0, 300.0, 3000.0][seed as usize % 3]);
            let slots: Vec<u32> = (0..boxes.len() as u32).collect();
            let overlap = |[a, b]: &Pair| a < b && boxes[*a as usize].overlaps(boxes[*b as usize]);
            let all = slots.iter().flat_map(|&a| slots.iter().map(move |&b| [a, b]));
            let expected: Vec<Pair> = all.filter(overlap).collect();

            let (low, high) = slots.split_at(slots.len() / 3);
            let [mut first, mut second] = [Grid::default(), Grid::default()];
            first.rebuild(low, &boxes);
            second.rebuild(high, &boxes);
            let mut pairs = collect(|take| finder.within(&first, take));
            pairs.extend(collect(|take| finder.within(&second, take)));
            pairs.iter_mut().for_each(|pair| pair.sort_unstable());
            pairs.extend(collect(|take| finder.between(&first, &second, take)));
            pairs.sort_unstable();
            assert_eq!(pairs, expected, "seed {seed}");

            for area in &boxes {
                let mut found = Vec::new();
                second.query(*area, |slot| found.push(slot));
                found.sort_unstable();
                let expected = high.iter().filter(|&&slot| boxes[slot as usize].overlaps(*area));
                assert!(found.iter().eq(expected), "seed {seed}");
            }
        }
    }
}
