//! A hash grid that stays quick in a crowd of bodies that ignore each other.
//!
//! Position cannot tell apart a thousand bullets at one muzzle. So where a cell is crowded, the
//! bodies are split into a grid for each filter, and a search skips the grids that it cannot match.

use std::ops::ControlFlow;

use crate::aabb::Aabb;
use crate::clone_from::clone_by_field;
use crate::filter::Filter;
use crate::hash_grid::{HashGrid, PairFinder, PairSink};

#[derive(Debug, Default)]
struct Part {
    filter: Filter,
    grid: HashGrid,
    /// While building, the part's slots.
    slots: Vec<u32>,
}

clone_by_field!(Part { filter, grid; slots });

#[derive(Debug, Default)]
pub(crate) struct FilteredGrid {
    /// Those after the first `len` are kept for their buffers.
    parts: Vec<Part>,
    len: usize,
}

impl FilteredGrid {
    /// Replaces the contents with `boxes[slot]` for each of `slots`.
    pub(crate) fn rebuild(
        &mut self,
        slots: &[u32],
        boxes: &[Aabb],
        filter_of: &dyn Fn(u32) -> Filter,
    ) {
        self.len = 0;
        if slots.is_empty() {
            return;
        }
        let is_crowded = self.add_part(Filter::ANY).grid.rebuild(slots, boxes);
        if !is_crowded {
            return;
        }
        self.len = 0;
        for &slot in slots {
            self.part_for(filter_of(slot)).slots.push(slot);
        }
        // With only one filter, the first grid is already right.
        if self.len > 1 {
            for part in &mut self.parts[..self.len] {
                part.grid.rebuild(&part.slots, boxes);
            }
        }
    }

    fn add_part(&mut self, filter: Filter) -> &mut Part {
        self.len += 1;
        self.parts.resize_with(self.len.max(self.parts.len()), Part::default);
        let part = &mut self.parts[self.len - 1];
        part.filter = filter;
        part.slots.clear();
        part
    }

    fn part_for(&mut self, filter: Filter) -> &mut Part {
        let found = self.parts().iter().position(|part| part.filter == filter);
        let Some(index) = found.or((self.len > Filter::MAX_DISTINCT).then(|| self.len - 1)) else {
            return self.add_part(filter);
        };
        let part = &mut self.parts[index];
        part.filter = part.filter.union(filter);
        part
    }

    #[inline]
    fn parts(&self) -> &[Part] {
        &self.parts[..self.len]
    }

    /// Visits, once, the slot of each box that overlaps `area`. It may skip those whose filter is
    /// not `wanted`.
    #[inline]
    pub(crate) fn query(
        &self,
        area: Aabb,
        wanted: impl Fn(Filter) -> bool,
        mut visit: impl FnMut(u32),
    ) {
        self.query_while(area, wanted, &mut |slot, _| {
            visit(slot);
            ControlFlow::Continue(())
        });
    }

    /// As [`query`](Self::query), but `visit` is also given the filter of the slot's part, and can
    /// end the search of that part.
    #[inline]
    pub(crate) fn query_while(
        &self,
        area: Aabb,
        wanted: impl Fn(Filter) -> bool,
        visit: &mut impl FnMut(u32, Filter) -> ControlFlow<()>,
    ) {
        for part in self.parts().iter().filter(|part| wanted(part.filter)) {
            let _ = part.grid.query(area, &mut |slot| visit(slot, part.filter));
        }
    }

    /// Gives `sink` each overlapping pair of its boxes, once. It may skip those whose filters are
    /// not `wanted`.
    pub(crate) fn pairs(
        &self,
        finder: PairFinder,
        wanted: fn(Filter, Filter) -> bool,
        sink: PairSink<'_>,
    ) {
        for (index, part) in self.parts().iter().enumerate() {
            if wanted(part.filter, part.filter) {
                finder.within(&part.grid, sink);
            }
            part.pairs_with(&self.parts()[index + 1..], finder, wanted, sink);
        }
    }

    /// As [`pairs`](Self::pairs), for a box of its own and one of `other`'s, in that order.
    pub(crate) fn pairs_with(
        &self,
        other: &Self,
        finder: PairFinder,
        wanted: fn(Filter, Filter) -> bool,
        sink: PairSink<'_>,
    ) {
        for part in self.parts() {
            part.pairs_with(other.parts(), finder, wanted, sink);
        }
    }
}

impl Part {
    fn pairs_with(
        &self,
        others: &[Self],
        finder: PairFinder,
        wanted: fn(Filter, Filter) -> bool,
        sink: PairSink<'_>,
    ) {
        for other in others.iter().filter(|other| wanted(self.filter, other.filter)) {
            finder.between(&self.grid, &other.grid, sink);
        }
    }
}

impl Clone for FilteredGrid {
    fn clone(&self) -> Self {
        Self { parts: self.parts().to_vec(), len: self.len }
    }

    fn clone_from(&mut self, source: &Self) {
        self.len = 0;
        for part in source.parts() {
            self.add_part(part.filter).clone_from(part);
        }
    }
}
