//! Finding all the overlapping pairs in a grid, or between two.

use std::ops::Range;

use fearless_simd::{Level as SimdLevel, Simd, dispatch};

use super::{Columns, Grid, LANES, Level, runs, search};
use crate::slot_set::set_bits;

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
            dispatch!(self.0, simd => look_up(simd, seekers, sought, swap, found));
        }
    }
}

struct Found<'a> {
    pairs: [Pair; BATCH],
    len: usize,
    take: Take<'a>,
}

impl<'a> Found<'a> {
    fn new(take: Take<'a>) -> Self {
        Self { pairs: [[0; 2]; BATCH], len: 0, take }
    }

    /// Returns true if the pair's first body wants no more.
    #[inline(always)]
    fn push(&mut self, pair: Pair) -> bool {
        self.pairs[self.len % BATCH] = pair;
        self.len += 1;
        self.len == BATCH && self.hand_over()
    }

    fn hand_over(&mut self) -> bool {
        let len = std::mem::take(&mut self.len);
        len > 0 && (self.take)(&self.pairs[..len])
    }
}

/// Which of eight entries overlap a box.
#[derive(Clone, Copy, Default)]
struct Hits {
    seeker: u32,
    first: u32,
    lanes: u32,
}

/// Each box looks in its own cell, the next, and the three below, so each pair is seen only once.
///
/// Whether a box finds anything cannot be predicted. So boxes are first tested a chunk at a time
/// with no branch on the result, and what they found is turned into pairs afterwards.
#[inline(always)]
fn within_level<S: Simd>(simd: S, grid: &Grid, level: &Level, found: &mut Found<'_>) {
    const CHUNK: usize = 64;
    let (columns, starts, level) = (grid.columns(), grid.starts(level), *level);
    let homes = &grid.homes[..columns.slots.len()];
    let mut hits = [Hits::default(); 2 * CHUNK];
    for chunk in level.entries().step_by(CHUNK) {
        let mut count = 0;
        let entries = chunk..(chunk + CHUNK).min(level.entries().end);
        for (entry, home) in entries.clone().zip(&homes[entries]) {
            let area = columns.area(entry);
            let place = home - level.first_bucket;
            let [beside, beside_wrapped] = runs(starts, place, 2);
            let [below, below_wrapped] = runs(starts, (place + level.stride - 1) & level.mask, 3);
            let beside = entry + 1..beside.end;
            if beside.len().max(below.len()) > LANES || beside_wrapped.end + below_wrapped.end > 0 {
                in_a_crowd(
                    simd,
                    columns,
                    entry,
                    [beside, beside_wrapped, below, below_wrapped],
                    found,
                );
                continue;
            }
            for run in [beside, below] {
                let (first, lanes) = (run.start as u32, columns.overlaps(simd, run, area) as u32);
                hits[count % (2 * CHUNK)] = Hits { seeker: entry as u32, first, lanes };
                count += usize::from(lanes != 0);
            }
        }
        // Likewise here: each pass takes one pair from each, and keeps those that have more.
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let Hits { seeker, first, lanes } = hits[index % (2 * CHUNK)];
                let entries = [seeker, first + lanes.trailing_zeros()];
                found
                    .push([columns.slots[entries[0] as usize], columns.slots[entries[1] as usize]]);
                let lanes = lanes & (lanes - 1);
                hits[count % (2 * CHUNK)] = Hits { seeker, first, lanes };
                count += usize::from(lanes != 0);
            }
        }
    }
}

/// Tests one box against runs of any length, until it wants no more.
#[inline(always)]
fn in_a_crowd<S: Simd>(
    simd: S,
    columns: Columns<'_>,
    entry: usize,
    runs: [Range<usize>; 4],
    found: &mut Found<'_>,
) {
    let (area, slot) = (columns.area(entry), columns.slots[entry]);
    for run in runs {
        for first in run.clone().step_by(LANES) {
            for lane in set_bits(columns.overlaps(simd, first..run.end, area)) {
                if found.push([slot, columns.slots[first + lane as usize]]) {
                    return;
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
    swap: bool,
    found: &mut Found<'_>,
) {
    let (seekers, level) = (seekers.columns(), *level);
    for entry in seeker_level.entries() {
        let (area, seeker) = (seekers.area(entry), seekers.slots[entry]);
        if area.overlaps(level.bounds) {
            search(simd, grid, &level, area, |slot| {
                found.push(if swap { [slot, seeker] } else { [seeker, slot] });
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::aabb::Aabb;
    use crate::hash::mix;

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
                second.query(*area, &mut |slot| found.push(slot));
                found.sort_unstable();
                let expected = high.iter().filter(|&&slot| boxes[slot as usize].overlaps(*area));
                assert!(found.iter().eq(expected), "seed {seed}");
            }
        }
    }
}
