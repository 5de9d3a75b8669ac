//! Finding all the overlapping pairs in a grid, or between two.

use std::ops::{ControlFlow, Range};

use fearless_simd::{Level as SimdLevel, dispatch, prelude::*, u8x64};

use super::{EntryArrays, GridLevel, HashGrid, LANES, runs, search};
use crate::slot_set::set_bits;

/// The slots of two boxes that overlap.
pub(crate) type Pair = [u32; 2];

/// Pairs are delivered this many at a time, so that memory is bounded however many there are.
const BATCH_SIZE: usize = 256;

/// Receives a batch of pairs, and says which it still wants. It may be given others all the same.
pub(crate) type PairSink<'a> = &'a mut dyn FnMut(&mut [Pair]) -> Wanted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wanted {
    All,
    /// All but those of the first body of the last pair.
    Others,
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PairFinder(pub(crate) SimdLevel);

impl PairFinder {
    /// Gives `sink` each overlapping pair of the grid's boxes, once.
    pub(crate) fn within(self, grid: &HashGrid, sink: PairSink<'_>) {
        let mut found = PairBuffer::new(sink);
        for (index, level) in grid.levels.iter().enumerate() {
            dispatch!(self.0, simd => within_level(simd, grid, level, &mut found));
            for coarser in &grid.levels[index + 1..] {
                self.between_levels((grid, level), (grid, coarser), &mut found);
            }
        }
        found.flush();
    }

    /// Gives `sink` each overlapping pair of a box in `first` and one in `second`, in that order.
    pub(crate) fn between(self, first: &HashGrid, second: &HashGrid, sink: PairSink<'_>) {
        if first.levels.is_empty() || second.levels.is_empty() {
            return;
        }
        let mut found = PairBuffer::new(sink);
        for first_level in &first.levels {
            for second_level in &second.levels {
                self.between_levels((first, first_level), (second, second_level), &mut found);
            }
        }
        found.flush();
    }

    /// Queries one level with each box of the other, whichever way round is cheaper. A few walls
    /// query the many bodies beside them, and a few bodies query the many tiles under them.
    fn between_levels(
        self,
        first: (&HashGrid, &GridLevel),
        second: (&HashGrid, &GridLevel),
        found: &mut PairBuffer<'_>,
    ) {
        let cost = |queries: &GridLevel, targets: &GridLevel| {
            let cells = queries.cell_size * targets.inverse_cell_size + 2.0;
            let runs = cells.y * (1.0 + cells.x / (2 * LANES) as f32);
            queries.len as f32 * runs.min(1.0 + (targets.len as usize / LANES) as f32)
        };
        if first.1.bounds.overlaps(second.1.bounds) {
            let swap = cost(second.1, first.1) < cost(first.1, second.1);
            let (queries, targets) = if swap { (second, first) } else { (first, second) };
            dispatch!(self.0, simd => search_each(simd, queries, targets, swap, found));
        }
    }
}

struct PairBuffer<'a> {
    pairs: [Pair; BATCH_SIZE],
    len: usize,
    wanted: Wanted,
    sink: PairSink<'a>,
}

impl<'a> PairBuffer<'a> {
    fn new(sink: PairSink<'a>) -> Self {
        Self { pairs: [[0; 2]; BATCH_SIZE], len: 0, wanted: Wanted::All, sink }
    }

    /// Returns true if the pair's first body needs no more pairs.
    #[inline(always)]
    fn push(&mut self, pair: Pair) -> bool {
        self.pairs[self.len % BATCH_SIZE] = pair;
        self.len += 1;
        self.len == BATCH_SIZE && self.flush()
    }

    fn flush(&mut self) -> bool {
        let len = std::mem::take(&mut self.len);
        if len > 0 {
            self.wanted = (self.sink)(&mut self.pairs[..len]);
        }
        self.wanted != Wanted::All
    }
}

/// Finds the pairs within one level. Each box is tested against the later entries of its own cell
/// (`*`) and against four neighbouring cells (`x`), so each pair is seen once:
///
/// ```text
/// . . .
/// . * x
/// x x x
/// ```
///
/// Whether a box overlaps anything is unpredictable. So a chunk of boxes is first tested with no
/// branch on the results, and the results are then turned into pairs.
#[inline(always)]
fn within_level<S: Simd>(simd: S, grid: &HashGrid, level: &GridLevel, found: &mut PairBuffer<'_>) {
    const CHUNK_SIZE: usize = 64;
    const RUNS: usize = 2 * CHUNK_SIZE;
    let arrays = grid.arrays();
    let starts = grid.starts(level);
    let level = *level;
    let entry_buckets = &grid.entry_buckets[..arrays.slots.len()];
    // For the two runs that each box of a chunk is tested against: the run's first entry, and a bit
    // for each entry that overlaps.
    let mut firsts = [0u32; RUNS];
    let mut lanes = [0u8; RUNS];
    for chunk in level.entries().step_by(CHUNK_SIZE) {
        if found.wanted == Wanted::None {
            return;
        }
        let entries = chunk..(chunk + CHUNK_SIZE).min(level.entries().end);
        for (entry, home) in entries.clone().zip(&entry_buckets[entries]) {
            let area = arrays.aabb(entry);
            let bucket = home - level.first_bucket;
            let [beside, beside_wrapped] = runs(starts, bucket, 2);
            let [below, below_wrapped] = runs(starts, (bucket + level.stride - 1) & level.mask, 3);
            let beside = entry + 1..beside.end;
            if beside.len().max(below.len()) > LANES || beside_wrapped.end + below_wrapped.end > 0 {
                scan_long_runs(
                    simd,
                    arrays,
                    entry,
                    [beside, beside_wrapped, below, below_wrapped],
                    found,
                );
                continue;
            }
            for (side, run) in [beside, below].into_iter().enumerate() {
                let index = (2 * (entry - chunk) + side) % RUNS;
                firsts[index] = run.start as u32;
                lanes[index] = arrays.overlaps(simd, run, area) as u8;
            }
        }
        // Each pass takes one pair from every run that has any left.
        let mut hits = [
            u8x64::from_slice(simd, &lanes[..64]).simd_ne(0).to_bitmask(),
            u8x64::from_slice(simd, &lanes[64..]).simd_ne(0).to_bitmask(),
        ];
        while hits != [0; 2] {
            for (half, hits) in hits.iter_mut().enumerate() {
                for bit in set_bits(std::mem::take(hits)) {
                    let index = (64 * half + bit as usize) % RUNS;
                    let entries = [
                        chunk + index / 2,
                        (firsts[index] + lanes[index].trailing_zeros()) as usize,
                    ];
                    lanes[index] &= lanes[index] - 1;
                    *hits |= u64::from(lanes[index] != 0) << bit;
                    found.push([arrays.slots[entries[0]], arrays.slots[entries[1]]]);
                }
            }
        }
    }
}

/// The slow path: tests one box against runs of any length, until it needs no more pairs.
#[inline(always)]
fn scan_long_runs<S: Simd>(
    simd: S,
    arrays: EntryArrays<'_>,
    entry: usize,
    runs: [Range<usize>; 4],
    found: &mut PairBuffer<'_>,
) {
    let (area, slot) = (arrays.aabb(entry), arrays.slots[entry]);
    for run in runs {
        for first in run.clone().step_by(LANES) {
            for lane in set_bits(arrays.overlaps(simd, first..run.end, area)) {
                if found.push([slot, arrays.slots[first + lane as usize]]) {
                    return;
                }
            }
        }
    }
}

#[inline(always)]
fn search_each<S: Simd>(
    simd: S,
    (queries, query_level): (&HashGrid, &GridLevel),
    (grid, level): (&HashGrid, &GridLevel),
    swap: bool,
    found: &mut PairBuffer<'_>,
) {
    let queries = queries.arrays();
    let level = *level;
    for entry in query_level.entries() {
        let (area, query) = (queries.aabb(entry), queries.slots[entry]);
        if area.overlaps(level.bounds) && found.wanted != Wanted::None {
            let _ = search(simd, grid, &level, area, |slot| {
                found.push(if swap { [slot, query] } else { [query, slot] });
                ControlFlow::Continue(())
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
            let half_size = [4.0, 4.0, 4.0, 0.3, 90.0][index as usize % 5];
            let center = (vec2(unit(0), unit(1)) - 0.5) * spread + far;
            Aabb::from_center(center, vec2(unit(2), unit(3)) * half_size)
        };
        (0..count).map(make).collect()
    }

    fn collect(find: impl FnOnce(PairSink<'_>)) -> Vec<Pair> {
        let mut pairs = Vec::new();
        find(&mut |batch| {
            pairs.extend_from_slice(batch);
            Wanted::All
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
            let [mut first, mut second] = [HashGrid::default(), HashGrid::default()];
            first.rebuild(low, &boxes);
            second.rebuild(high, &boxes);
            let mut pairs = collect(|sink| finder.within(&first, sink));
            pairs.extend(collect(|sink| finder.within(&second, sink)));
            pairs.iter_mut().for_each(|pair| pair.sort_unstable());
            pairs.extend(collect(|sink| finder.between(&first, &second, sink)));
            pairs.sort_unstable();
            assert_eq!(pairs, expected, "seed {seed}");

            for area in &boxes {
                let mut found = Vec::new();
                let _ = second.query(*area, &mut |slot| {
                    found.push(slot);
                    ControlFlow::Continue(())
                });
                found.sort_unstable();
                let expected = high.iter().filter(|&&slot| boxes[slot as usize].overlaps(*area));
                assert!(found.iter().eq(expected), "seed {seed}");
            }
        }
    }
}
