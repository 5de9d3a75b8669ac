//! The broad phase: finds the bodies that may overlap an area or each other. It keeps a hash grid
//! for each group of bodies, and an incremental grid of those that have changed since it was built.
//!
//! A step rebuilds a grid whole, from its members in slot order. So what it finds depends only on
//! the bodies, not on their history, and a loaded world continues exactly as its original does.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::{Body, BodyKind};
use crate::clone_from::clone_by_field;
use crate::filter::Filter;
use crate::filtered_grid::FilteredGrid;
use crate::incremental_grid::IncrementalGrid;
use crate::slot_set::SlotSet;

/// Bodies that are indexed together, because they change together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Fixed,
    Asleep,
    /// Solid dynamic bodies that are awake.
    Awake,
    /// Kinematic bodies, characters, moving sensors and frozen bodies.
    Driven,
}

impl Group {
    pub(crate) const ALL: [Self; 4] = [Self::Fixed, Self::Asleep, Self::Awake, Self::Driven];

    pub(crate) fn of(body: &Body) -> Self {
        match body.kind {
            BodyKind::Fixed => Self::Fixed,
            BodyKind::Dynamic if body.is_asleep() => Self::Asleep,
            BodyKind::Dynamic if !body.sensor && !body.frozen => Self::Awake,
            _ => Self::Driven,
        }
    }
}

#[derive(Debug, Default)]
struct GroupIndex {
    members: SlotSet,
    /// The members when the grid was built, in slot order.
    list: Vec<u32>,
    grid: FilteredGrid,
    changed: bool,
}

clone_by_field!(GroupIndex { members, list, grid, changed });

/// All that is kept about the fixed bodies. Copies of a world share it until one of those changes.
#[derive(Clone, Debug, Default)]
struct FixedIndex {
    index: GroupIndex,
    changes: IncrementalGrid,
}

/// How the bodies that are not fixed have changed since their grids were built.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    /// Those that were added, edited or removed, or that moved far from their boxes.
    grid: IncrementalGrid,
    /// The farthest that any other sticks out of its box. Queries grow their area by this.
    query_margin: f32,
}

clone_by_field!(Changes { grid, query_margin });

impl Changes {
    /// Makes sure that queries find a body that a step has moved `excess` out of its indexed box:
    /// by a wider query margin or, past `max_margin`, by indexing it anew.
    #[inline(always)]
    pub(crate) fn note_moved(&mut self, slot: u32, body: &Body, excess: f32, max_margin: f32) {
        if excess > max_margin {
            self.grid.insert(slot, body.bounds(), body.filter());
        } else if excess > self.query_margin {
            self.query_margin = excess;
        }
    }

    /// The same, for a body that may have been noted before in this step.
    pub(crate) fn note_moved_again(
        &mut self,
        slot: u32,
        body: &Body,
        excess: f32,
        max_margin: f32,
    ) {
        let excess = if self.grid.has_changed(slot) { f32::INFINITY } else { excess };
        self.note_moved(slot, body, excess, max_margin);
    }
}

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    fixed: Arc<FixedIndex>,
    /// For the other groups, in the order of [`Group`].
    moving: [GroupIndex; 3],
    changes: Changes,
    sensor_count: usize,
}

clone_by_field!(BroadPhase { fixed, moving, changes, sensor_count });

impl BroadPhase {
    #[inline]
    fn index(&self, group: Group) -> &GroupIndex {
        match group {
            Group::Fixed => &self.fixed.index,
            _ => &self.moving[group as usize - 1],
        }
    }

    /// A group's index, and the changes that outdate its grid.
    fn index_mut(&mut self, group: Group) -> (&mut GroupIndex, &mut IncrementalGrid) {
        if group != Group::Fixed {
            return (&mut self.moving[group as usize - 1], &mut self.changes.grid);
        }
        let FixedIndex { index, changes } = Arc::make_mut(&mut self.fixed);
        (index, changes)
    }

    /// Whether the two are known to have the same fixed bodies, apart from their tiles.
    pub(crate) fn shares_fixed_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fixed, &other.fixed)
    }

    /// Adds a body that is new, or has just changed.
    pub(crate) fn insert(&mut self, slot: u32, body: &Body) {
        let group = Group::of(body);
        if group == Group::Awake {
            self.index_mut(Group::Asleep).0.members.make_room_for(slot);
        }
        let (index, changes) = self.index_mut(group);
        index.members.insert(slot);
        index.changed = true;
        changes.insert(slot, body.bounds(), body.filter());
        self.sensor_count += usize::from(body.sensor);
    }

    /// Removes a body that is about to be deleted or changed.
    pub(crate) fn remove(&mut self, slot: u32, body: &Body) {
        let (index, changes) = self.index_mut(Group::of(body));
        index.members.remove(slot);
        index.changed = true;
        changes.remove(slot);
        self.sensor_count -= usize::from(body.sensor);
    }

    /// Moves a body that has woken or fallen asleep to its new group. Until the next rebuild,
    /// queries still find it in the old group's grid.
    pub(crate) fn regroup(&mut self, slot: u32, from: Group, to: Group) {
        let (old, _) = self.index_mut(from);
        old.members.remove(slot);
        old.changed = true;
        let (new, _) = self.index_mut(to);
        new.members.insert(slot);
        new.changed = true;
    }

    pub(crate) fn changes(&mut self) -> &mut Changes {
        &mut self.changes
    }

    /// The [`members`](Self::members) of a group that is not fixed, and where to note their moves.
    pub(crate) fn members_to_move(&mut self, group: Group) -> (&[u32], &mut Changes) {
        (&self.moving[group as usize - 1].list, &mut self.changes)
    }

    pub(crate) fn len(&self) -> usize {
        Group::ALL.into_iter().map(|group| self.count(group)).sum()
    }

    pub(crate) fn count(&self, group: Group) -> usize {
        self.index(group).members.len()
    }

    pub(crate) fn has_sensors(&self) -> bool {
        self.sensor_count > 0
    }

    pub(crate) fn has_changed(&self, group: Group) -> bool {
        self.index(group).changed
    }

    /// The group's members when its grid was last built, in slot order.
    #[inline]
    pub(crate) fn members(&self, group: Group) -> &[u32] {
        &self.index(group).list
    }

    #[inline]
    pub(crate) fn grid(&self, group: Group) -> &FilteredGrid {
        &self.index(group).grid
    }

    /// Brings [`members`](Self::members) up to date ahead of a rebuild.
    pub(crate) fn refresh_members(&mut self, group: Group) {
        if self.has_changed(group) {
            let (index, _) = self.index_mut(group);
            index.members.list_into(&mut index.list);
        }
    }

    /// Rebuilds the group's grid, with `boxes[slot]` for each of its refreshed members.
    pub(crate) fn rebuild(&mut self, group: Group, bodies: &Bodies, boxes: &[Aabb]) {
        let (index, _) = self.index_mut(group);
        index.changed = false;
        index.grid.rebuild(&index.list, boxes, &|slot| {
            // Awake bodies that collide with their own kind stay in one grid, because only there
            // does the search for pairs stop at a body's limit on contacts.
            let filter = bodies[slot].filter();
            if group == Group::Awake && filter.collides_with(filter) { Filter::ANY } else { filter }
        });
    }

    /// Forgets the changes. Call it after rebuilding every group that moves or has changed.
    pub(crate) fn finish_rebuilding(&mut self) {
        if !self.fixed.changes.is_empty() {
            self.index_mut(Group::Fixed).1.clear();
        }
        self.changes.grid.clear();
        self.changes.query_margin = 0.0;
    }

    /// Visits, once and in no promised order, each body that may overlap `area`. The arguments are
    /// those of [`FilteredGrid::query_while`].
    pub(crate) fn query_while(
        &self,
        area: Aabb,
        wanted: &dyn Fn(Filter) -> bool,
        visit: &mut dyn FnMut(u32, Filter) -> ControlFlow<()>,
    ) {
        let fixed = std::slice::from_ref(&self.fixed.index);
        let halves = [
            (fixed, &self.fixed.changes, 0.0),
            (&self.moving, &self.changes.grid, self.changes.query_margin),
        ];
        for (indexes, changes, margin) in halves {
            for index in indexes {
                index.grid.query_while(area.expanded(margin), wanted, &mut |slot, filter| {
                    if changes.has_changed(slot) {
                        return ControlFlow::Continue(());
                    }
                    visit(slot, filter)
                });
            }
            changes.query_while(area, wanted, visit);
        }
    }
}
