//! A hierarchical spatial hash that takes one box at a time, in constant time.
//!
//! It holds the changes since a [`HashGrid`](crate::hash_grid::HashGrid) was built, which is faster
//! to search but can only be built whole. Boxes are split into levels by their size and their
//! filter, and each is linked into the cell of its level that holds its top left corner.

use std::ops::ControlFlow;

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::aabb::Aabb;
use crate::filter::Filter;

/// Ends a linked list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    slot: u32,
    /// Empty once the slot has been removed, or inserted again.
    bounds: Aabb,
    level: u32,
    next_in_cell: u32,
    next_in_level: u32,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    /// A power of two that no box in the level is wider or higher than.
    cell_size: f32,
    filter: Filter,
    first: u32,
    len: u32,
}

impl Level {
    /// Rounding towards zero makes the cells along the axes larger, which does no harm.
    fn cell(&self, point: Vec2) -> [i32; 2] {
        (point / self.cell_size).to_array().map(|cells| cells as i32)
    }
}

#[derive(Debug, Default)]
pub(crate) struct IncrementalGrid {
    entries: Vec<Entry>,
    levels: Vec<Level>,
    /// The latest entry of each slot that has changed. The maps are never iterated, so their order
    /// has no effect.
    latest: FxHashMap<u32, u32>,
    /// The first entry of each level's cells.
    cells: FxHashMap<(u32, [i32; 2]), u32>,
}

impl IncrementalGrid {
    /// Whether the slot was inserted or removed since the grid was cleared.
    #[inline]
    pub(crate) fn has_changed(&self, slot: u32) -> bool {
        self.latest.contains_key(&slot)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.levels.clear();
        self.latest.clear();
        self.cells.clear();
    }

    /// Adds a slot, or moves it.
    pub(crate) fn insert(&mut self, slot: u32, bounds: Aabb, filter: Filter) {
        /// Keeps cells from being so small that their numbers overflow in any usual world.
        const MIN_CELL_SIZE: f32 = 1e-4;
        const MANTISSA: u32 = (1 << 23) - 1;
        // A game that edits and never steps must not fill memory with outdated entries.
        if self.entries.len() > 4 * self.latest.len() + 64 {
            let outdated = std::mem::take(self);
            self.clone_from(&outdated);
        }
        let size = bounds.size().max_element().max(MIN_CELL_SIZE);
        let cell_size = f32::from_bits((size.to_bits() | MANTISSA) + 1);
        let level = self.level_for(cell_size, filter);
        self.link(slot, bounds, level);
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        match self.latest.get(&slot) {
            Some(&entry) => self.entries[entry as usize].bounds = Aabb::EMPTY,
            None => self.link(slot, Aabb::EMPTY, NONE),
        }
    }

    fn level_for(&mut self, cell_size: f32, filter: Filter) -> u32 {
        let find = |filter| {
            self.levels.iter().position(|it| it.cell_size == cell_size && it.filter == filter)
        };
        let is_full = self.levels.len() >= Filter::MAX_DISTINCT;
        let found = find(filter).or_else(|| find(Filter::ANY).filter(|_| is_full));
        found.unwrap_or_else(|| {
            let filter = if is_full { Filter::ANY } else { filter };
            self.levels.push(Level { cell_size, filter, first: NONE, len: 0 });
            self.levels.len() - 1
        }) as u32
    }

    /// Makes a new entry the slot's latest. With no `level`, it only marks the slot as changed.
    fn link(&mut self, slot: u32, bounds: Aabb, level: u32) {
        let index = self.entries.len() as u32;
        if let Some(outdated) = self.latest.insert(slot, index) {
            self.entries[outdated as usize].bounds = Aabb::EMPTY;
        }
        let mut entry = Entry { slot, bounds, level, next_in_cell: NONE, next_in_level: NONE };
        if let Some(home) = self.levels.get_mut(level as usize) {
            entry.next_in_cell =
                self.cells.insert((level, home.cell(bounds.min)), index).unwrap_or(NONE);
            entry.next_in_level = std::mem::replace(&mut home.first, index);
            home.len += 1;
        }
        self.entries.push(entry);
    }

    /// As [`FilteredGrid::query_while`](crate::filtered_grid::FilteredGrid::query_while), with a
    /// level for a part.
    pub(crate) fn query_while(
        &self,
        area: Aabb,
        wanted: &dyn Fn(Filter) -> bool,
        visit: &mut dyn FnMut(u32, Filter) -> ControlFlow<()>,
    ) {
        for (index, level) in (0..).zip(&self.levels).filter(|(_, level)| wanted(level.filter)) {
            let mut search = |first: u32, next: fn(&Entry) -> u32| {
                let entry = |index: u32| self.entries.get(index as usize);
                std::iter::successors(entry(first), |it| entry(next(it)))
                    .filter(|it| it.bounds.overlaps(area))
                    .try_for_each(|it| visit(it.slot, level.filter))
            };
            let [left, top] = level.cell(area.min - level.cell_size);
            let [right, bottom] = level.cell(area.max);
            let span = |low: i32, high: i32| f64::from(high) - f64::from(low) + 1.0;
            let _ = if span(left, right) * span(top, bottom) >= f64::from(level.len) {
                search(level.first, |it| it.next_in_level)
            } else {
                (top..=bottom)
                    .flat_map(|row| (left..=right).map(move |column| [column, row]))
                    .filter_map(|cell| self.cells.get(&(index, cell)))
                    .try_for_each(|&first| search(first, |it| it.next_in_cell))
            };
        }
    }
}

impl Clone for IncrementalGrid {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Links the current entries anew. To copy a map would cost as much as its capacity.
    fn clone_from(&mut self, source: &Self) {
        self.clear();
        self.levels.extend(source.levels.iter().map(|&it| Level { first: NONE, len: 0, ..it }));
        for (index, entry) in (0..).zip(&source.entries) {
            if entry.bounds.min.is_finite() {
                self.link(entry.slot, entry.bounds, entry.level);
            } else if source.latest.get(&entry.slot) == Some(&index) {
                self.link(entry.slot, Aabb::EMPTY, NONE);
            }
        }
    }
}
