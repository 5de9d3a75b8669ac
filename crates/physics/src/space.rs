//! Which bodies are where: a grid for each group, and a list of those that have left theirs.
//!
//! A grid is only ever rebuilt whole, from its members in slot order. So what a step finds depends
//! on the bodies alone and not on their history, and a loaded world goes on as its original does.

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::{Body, BodyKind};
use crate::fetch::{CHUNK, fetch};
use crate::grid::Grid;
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
enum Home {
    Nowhere,
    Grid(Group),
    Loose,
    /// Still in the loose list, but removed from the world.
    LooseAndGone,
}

#[derive(Clone, Debug, Default)]
struct Index {
    members: SlotSet,
    /// The members when the grid was built, in slot order.
    list: Vec<u32>,
    grid: Grid,
    changed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Space {
    indexes: [Index; 4],
    /// The box that each slot was last indexed with.
    boxes: Vec<Aabb>,
    homes: Vec<Home>,
    loose: Vec<u32>,
    /// How far a body that is not loose may stick out of its indexed box.
    slack: f32,
    sensors: usize,
}

impl Space {
    /// Takes in a body that is new, or has just changed.
    pub(crate) fn enter(&mut self, slot: u32, body: &Body) {
        if slot as usize >= self.homes.len() {
            self.homes.resize(slot as usize + 1, Home::Nowhere);
            self.boxes.resize(slot as usize + 1, Aabb::EMPTY);
            self.indexes[Group::Asleep as usize].members.cover(self.homes.len());
        }
        self.join(slot, Group::of(body));
        self.sensors += usize::from(body.sensor);
        self.loosen(slot);
    }

    /// Lets go of a body that is about to be removed or changed.
    pub(crate) fn leave(&mut self, slot: u32, body: &Body) {
        self.quit(slot, Group::of(body));
        self.sensors -= usize::from(body.sensor);
        let home = &mut self.homes[slot as usize];
        *home = if *home == Home::Loose { Home::LooseAndGone } else { Home::Nowhere };
    }

    /// Notes that a body has woken or fallen asleep. Until a rebuild it is found where it was.
    pub(crate) fn regroup(&mut self, slot: u32, from: Group, to: Group) {
        self.quit(slot, from);
        self.join(slot, to);
    }

    fn join(&mut self, slot: u32, group: Group) {
        self.indexes[group as usize].members.insert(slot);
        self.indexes[group as usize].changed = true;
    }

    fn quit(&mut self, slot: u32, group: Group) {
        self.indexes[group as usize].members.remove(slot);
        self.indexes[group as usize].changed = true;
    }

    fn loosen(&mut self, slot: u32) {
        let home = std::mem::replace(&mut self.homes[slot as usize], Home::Loose);
        if !matches!(home, Home::Loose | Home::LooseAndGone) {
            self.loose.push(slot);
        }
    }

    /// Notes where a step has left a body.
    #[inline]
    pub(crate) fn moved(&mut self, slot: u32, bounds: Aabb, max_slack: f32) {
        let excess = bounds.excess_over(self.boxes[slot as usize]);
        if excess > max_slack {
            self.loosen(slot);
        } else if excess > self.slack {
            self.slack = excess;
        }
    }

    pub(crate) fn len(&self) -> usize {
        Group::ALL.into_iter().map(|group| self.count(group)).sum()
    }

    pub(crate) fn count(&self, group: Group) -> usize {
        self.indexes[group as usize].members.len()
    }

    pub(crate) fn has_sensors(&self) -> bool {
        self.sensors > 0
    }

    pub(crate) fn has_changed(&self, group: Group) -> bool {
        self.indexes[group as usize].changed
    }

    /// The group's members when its grid was last built, in slot order.
    pub(crate) fn members(&self, group: Group) -> &[u32] {
        &self.indexes[group as usize].list
    }

    pub(crate) fn grid(&self, group: Group) -> &Grid {
        &self.indexes[group as usize].grid
    }

    #[inline]
    pub(crate) fn indexed_box(&self, slot: u32) -> Aabb {
        self.boxes[slot as usize]
    }

    /// Brings [`members`](Self::members) up to date ahead of a rebuild.
    pub(crate) fn relist(&mut self, group: Group) {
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
        mut measure: impl FnMut(u32, &Body) -> Aabb,
    ) {
        self.relist(group);
        let index = &mut self.indexes[group as usize];
        index.changed = false;
        let (boxes, homes) = (&mut self.boxes[..], &mut self.homes[..]);
        for chunk in index.list.chunks(CHUNK) {
            fetch(chunk.iter().map(|&slot| bodies[slot].ends()));
            for &slot in chunk {
                boxes[slot as usize] = measure(slot, &bodies[slot]);
                homes[slot as usize] = Home::Grid(group);
            }
        }
        index.grid.rebuild(&index.list, &self.boxes);
    }

    /// Call once every group that moves or has changed is rebuilt.
    pub(crate) fn finish_rebuilding(&mut self) {
        for slot in self.loose.drain(..) {
            if self.homes[slot as usize] == Home::LooseAndGone {
                self.homes[slot as usize] = Home::Nowhere;
            }
        }
        self.slack = 0.0;
    }

    /// Whether so many bodies are loose that searching them costs more than a rebuild.
    pub(crate) fn is_untidy(&self) -> bool {
        /// A list this short is searched in about a microsecond.
        const SHORT: usize = 256;
        self.loose.len() > SHORT + self.homes.len() / 4
    }

    /// Files every body where it is now, for queries. The next step files them again for itself.
    pub(crate) fn tidy(&mut self, bodies: &Bodies) {
        for group in Group::ALL {
            self.rebuild(group, bodies, |_, body| body.bounds());
            self.indexes[group as usize].changed = true;
        }
        self.finish_rebuilding();
    }

    /// Visits, once and in no promised order, each body that may overlap `area`.
    pub(crate) fn query(&self, area: Aabb, visit: &mut dyn FnMut(u32)) {
        for group in Group::ALL {
            self.grid(group).query(area.grown(self.slack), &mut |slot| {
                if self.homes[slot as usize] == Home::Grid(group) {
                    visit(slot);
                }
            });
        }
        let is_here = |slot: &&u32| self.homes[**slot as usize] == Home::Loose;
        self.loose.iter().filter(is_here).for_each(|&slot| visit(slot));
    }
}
