//! Finding the boxes of one level that overlap an area.

use std::ops::{ControlFlow, Range};

use fearless_simd::Simd;

use super::{GridLevel, HashGrid, LANES, runs};
use crate::aabb::Aabb;
use crate::slot_set::set_bits;

/// An area no larger than a cell needs at most this many rows searched.
const FAST_PATH_ROWS: usize = 3;

/// Visits, once, the slot of each of the level's boxes that overlaps `area`.
#[inline(always)]
pub(super) fn search<S: Simd>(
    simd: S,
    grid: &HashGrid,
    level: &GridLevel,
    area: Aabb,
    mut visit: impl FnMut(u32) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let arrays = grid.arrays();
    let starts = grid.starts(level);
    let min = (area.min - level.cell_size).max(level.bounds.min);
    let max = area.max.min(level.bounds.max);
    let (left, top) = (level.column(min.x), level.row(min.y));
    let (width, height) = (level.column(max.x) + 1 - left, level.row(max.y) + 1 - top);
    let cells = u64::from(width) * u64::from(height);
    let scan_all = level.len as usize <= LANES || cells > u64::from(level.mask);
    // Rows can share buckets. Skip the entries of other rows, or they could be visited twice.
    let is_in_row = |row: u32, entry: usize| scan_all || level.row(arrays.sides[1][entry]) == row;

    // The usual case has no branch between its rows, so that their cache misses overlap.
    if !scan_all && height as usize <= FAST_PATH_ROWS {
        let mut firsts = [0; FAST_PATH_ROWS];
        let mut lanes = 0;
        let mut fits = true;
        for (index, first) in firsts.iter_mut().enumerate() {
            let row = top + (index as u32).min(height - 1);
            let [run, wrapped] = runs(starts, level.bucket(left, row), width);
            fits &= (run.len() <= LANES) & wrapped.is_empty();
            *first = run.start;
            lanes |= arrays.overlaps(simd, run, area) << (index * LANES);
        }
        if fits {
            for lane in set_bits(lanes & ((1 << (height as usize * LANES)) - 1)) {
                let (index, lane) = (lane as usize / LANES, lane as usize % LANES);
                if is_in_row(top + index as u32, firsts[index] + lane) {
                    visit(arrays.slots[firsts[index] + lane])?;
                }
            }
            return ControlFlow::Continue(());
        }
    }
    for row in top..top + if scan_all { 1 } else { height } {
        let all = [level.entries(), 0..0];
        for run in if scan_all { all } else { runs(starts, level.bucket(left, row), width) } {
            let Range { start: mut first, end } = run;
            while first < end {
                for lane in set_bits(arrays.overlaps(simd, first..end, area)) {
                    if is_in_row(row, first + lane as usize) {
                        visit(arrays.slots[first + lane as usize])?;
                    }
                }
                first += LANES;
            }
        }
    }
    ControlFlow::Continue(())
}
