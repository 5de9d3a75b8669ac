//! Which bodies are where: a grid for each group, and a list of those that have left theirs.
//!
//! A grid is only ever rebuilt whole, from its members in slot order. So what a step finds depends
//! on the bodies alone and not on their history, and a loaded world goes on as its original does.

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

/// Where a query finds a slot. An entry in any other place is stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Location {
    Absent,
    Grid(Group),
    Unindexed,
    /// Still in the loose list, but removed from the world.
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
    unindexed: Vec<u32>,
    /// How far a body that is not loose may stick out of its indexed box.
    query_margin: f32,
    sensor_count: usize,
}

impl BroadPhase {
    /// Takes in a body that is new, or has just changed.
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

    /// Lets go of a body that is about to be removed or changed.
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

    /// Notes that a body has woken or fallen asleep. Until a rebuild it is found where it was.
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

    /// Notes where a step has left a body.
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

    /// Builds the group's grid anew, asking `measure` for the box of each member.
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

    /// Call once every group that moves or has changed is rebuilt.
    pub(crate) fn finish_rebuilding(&mut self) {
        for slot in self.unindexed.drain(..) {
            if self.locations[slot as usize] == Location::UnindexedRemoved {
                self.locations[slot as usize] = Location::Absent;
            }
        }
        self.query_margin = 0.0;
    }

    /// Whether so many bodies are loose that searching them costs more than a rebuild.
    pub(crate) fn needs_rebuild(&self) -> bool {
        /// A list this short is searched in about a microsecond.
        const ALWAYS_ALLOWED: usize = 256;
        self.unindexed.len() > ALWAYS_ALLOWED + self.locations.len() / 4
    }

    /// Files every body where it is now, for queries. The next step files them again for itself.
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
