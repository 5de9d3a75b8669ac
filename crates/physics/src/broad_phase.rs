//! The broad phase: finds the bodies that may overlap an area or each other. It keeps a hash grid
//! for each group of bodies, and a list of the bodies that no grid has in the right place.
//!
//! A grid is always rebuilt whole, from its members in slot order. So what a step finds depends
//! only on the bodies, not on their history, and a loaded world continues exactly as its original
//! does.

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::{Body, BodyKind};
use crate::hash_grid::HashGrid;
use crate::prefetch::{PREFETCH_CHUNK, prefetch};
use crate::slot_set::SlotSet;

/// Bodies that are indexed together, because they change together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Fixed,
    Asleep,
    /// Solid dynamic bodies that are awake.
    Awake,
    /// Kinematic bodies, characters and moving sensors.
    Driven,
}

impl Group {
    pub(crate) const ALL: [Self; 4] = [Self::Fixed, Self::Asleep, Self::Awake, Self::Driven];

    pub(crate) fn of(body: &Body) -> Self {
        match body.kind {
            BodyKind::Fixed => Self::Fixed,
            BodyKind::Dynamic if body.is_asleep() => Self::Asleep,
            BodyKind::Dynamic if !body.sensor => Self::Awake,
            _ => Self::Driven,
        }
    }
}

/// Where queries must look for a slot. An entry for it anywhere else is stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Location {
    Absent,
    Grid(Group),
    /// In the `unindexed` list, which queries scan in full.
    Unindexed,
    /// Still in the `unindexed` list, but removed from the world.
    UnindexedRemoved,
}

#[derive(Clone, Debug, Default)]
struct GroupIndex {
    members: SlotSet,
    /// The members when the grid was built, in slot order.
    list: Vec<u32>,
    grid: HashGrid,
    changed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    indexes: [GroupIndex; 4],
    /// The box that each slot was last indexed with.
    boxes: Vec<Aabb>,
    locations: Vec<Location>,
    /// Bodies that were added or changed since the last rebuild, or moved far from their boxes.
    unindexed: Vec<u32>,
    /// The farthest that an indexed body sticks out of its box. Queries grow their area by this.
    query_margin: f32,
    sensor_count: usize,
}

impl BroadPhase {
    /// Adds a body that is new, or has just changed.
    pub(crate) fn insert(&mut self, slot: u32, body: &Body) {
        if slot as usize >= self.locations.len() {
            self.locations.resize(slot as usize + 1, Location::Absent);
            self.boxes.resize(slot as usize + 1, Aabb::EMPTY);
            self.indexes[Group::Asleep as usize].members.grow_to(self.locations.len());
        }
        self.add_to_group(slot, Group::of(body));
        self.sensor_count += usize::from(body.sensor);
        self.mark_unindexed(slot);
    }

    /// Removes a body that is about to be deleted or changed.
    pub(crate) fn remove(&mut self, slot: u32, body: &Body) {
        self.remove_from_group(slot, Group::of(body));
        self.sensor_count -= usize::from(body.sensor);
        let location = &mut self.locations[slot as usize];
        *location = if *location == Location::Unindexed {
            Location::UnindexedRemoved
        } else {
            Location::Absent
        };
    }

    /// Moves a body that has woken or fallen asleep to its new group. Until the next rebuild,
    /// queries still find it in the old group's grid.
    pub(crate) fn regroup(&mut self, slot: u32, from: Group, to: Group) {
        self.remove_from_group(slot, from);
        self.add_to_group(slot, to);
    }

    fn add_to_group(&mut self, slot: u32, group: Group) {
        self.indexes[group as usize].members.insert(slot);
        self.indexes[group as usize].changed = true;
    }

    fn remove_from_group(&mut self, slot: u32, group: Group) {
        self.indexes[group as usize].members.remove(slot);
        self.indexes[group as usize].changed = true;
    }

    fn mark_unindexed(&mut self, slot: u32) {
        let location = std::mem::replace(&mut self.locations[slot as usize], Location::Unindexed);
        if !matches!(location, Location::Unindexed | Location::UnindexedRemoved) {
            self.unindexed.push(slot);
        }
    }

    /// Makes sure that queries find a body where a step has left it: by a wider query margin or,
    /// past `max_query_margin`, by listing it as unindexed.
    #[inline]
    pub(crate) fn note_moved(&mut self, slot: u32, bounds: Aabb, max_query_margin: f32) {
        let excess = bounds.excess_over(self.boxes[slot as usize]);
        if excess > max_query_margin {
            self.mark_unindexed(slot);
        } else if excess > self.query_margin {
            self.query_margin = excess;
        }
    }

    pub(crate) fn len(&self) -> usize {
        Group::ALL.into_iter().map(|group| self.count(group)).sum()
    }

    pub(crate) fn count(&self, group: Group) -> usize {
        self.indexes[group as usize].members.len()
    }

    pub(crate) fn has_sensors(&self) -> bool {
        self.sensor_count > 0
    }

    pub(crate) fn has_changed(&self, group: Group) -> bool {
        self.indexes[group as usize].changed
    }

    /// The group's members when its grid was last built, in slot order.
    pub(crate) fn members(&self, group: Group) -> &[u32] {
        &self.indexes[group as usize].list
    }

    pub(crate) fn grid(&self, group: Group) -> &HashGrid {
        &self.indexes[group as usize].grid
    }

    #[inline]
    pub(crate) fn indexed_box(&self, slot: u32) -> Aabb {
        self.boxes[slot as usize]
    }

    /// Brings [`members`](Self::members) up to date ahead of a rebuild.
    pub(crate) fn refresh_members(&mut self, group: Group) {
        let index = &mut self.indexes[group as usize];
        if index.changed {
            index.members.list_into(&mut index.list);
        }
    }

    /// Rebuilds the group's grid, with the box that `bounds_of` gives for each member.
    pub(crate) fn rebuild(
        &mut self,
        group: Group,
        bodies: &Bodies,
        mut bounds_of: impl FnMut(u32, &Body) -> Aabb,
    ) {
        self.refresh_members(group);
        let index = &mut self.indexes[group as usize];
        index.changed = false;
        let (boxes, locations) = (&mut self.boxes[..], &mut self.locations[..]);
        for chunk in index.list.chunks(PREFETCH_CHUNK) {
            prefetch(chunk.iter().map(|&slot| bodies[slot].prefetch_word()));
            for &slot in chunk {
                boxes[slot as usize] = bounds_of(slot, &bodies[slot]);
                locations[slot as usize] = Location::Grid(group);
            }
        }
        index.grid.rebuild(&index.list, &self.boxes);
    }

    /// Empties the `unindexed` list. Call it after rebuilding every group that moves or has
    /// changed.
    pub(crate) fn finish_rebuilding(&mut self) {
        for slot in self.unindexed.drain(..) {
            if self.locations[slot as usize] == Location::UnindexedRemoved {
                self.locations[slot as usize] = Location::Absent;
            }
        }
        self.query_margin = 0.0;
    }

    /// Whether so many bodies are unindexed that scanning them costs more than a rebuild.
    pub(crate) fn needs_rebuild(&self) -> bool {
        /// A list this short is searched in about a microsecond.
        const ALWAYS_ALLOWED: usize = 256;
        self.unindexed.len() > ALWAYS_ALLOWED + self.locations.len() / 4
    }

    /// Indexes every body at its current position, for queries. The groups stay marked as changed,
    /// because the next step needs boxes around whole paths.
    pub(crate) fn rebuild_all(&mut self, bodies: &Bodies) {
        for group in Group::ALL {
            self.rebuild(group, bodies, |_, body| body.bounds());
            self.indexes[group as usize].changed = true;
        }
        self.finish_rebuilding();
    }

    /// Visits, once and in no promised order, each body that may overlap `area`.
    pub(crate) fn query(&self, area: Aabb, visit: &mut dyn FnMut(u32)) {
        for group in Group::ALL {
            self.grid(group).query(area.expanded(self.query_margin), &mut |slot| {
                if self.locations[slot as usize] == Location::Grid(group) {
                    visit(slot);
                }
            });
        }
        let is_present = |slot: &&u32| self.locations[**slot as usize] == Location::Unindexed;
        self.unindexed.iter().filter(is_present).for_each(|&slot| visit(slot));
    }
}
