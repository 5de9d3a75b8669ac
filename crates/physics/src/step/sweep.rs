//! A body's path through one step, packed with the properties that the phases read.

mod predict;

use std::ops::{Index, IndexMut};

use glam::Vec2;

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::collider::Collider;
use crate::filter::Filter;

/// Times run from 0 at the start of the step to 1 at its end. It fills exactly one cache line, and
/// what is read less often is in [`SweepNotes`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Sweep {
    /// The position is `origin + travel * time`. After an impact, this is valid only from
    /// [`SweepNotes::start_time`] on.
    pub(super) origin: Vec2,
    pub(super) travel: Vec2,
    /// The velocity is `velocity + delta_velocity * time`, or just `velocity` once solved.
    pub(super) velocity: Vec2,
    pub(super) delta_velocity: Vec2,
    pub(super) half_size: Vec2,
    /// Zero for a body that collisions cannot move.
    pub(super) inverse_mass: f32,
    /// The product of two of these is the pair's friction, the geometric mean.
    pub(super) sqrt_friction: f32,
    pub(super) restitution: f32,
    layers: u32,
    mask: u32,
    flags: u16,
    /// How many dynamic contacts it owns, as their body `a`.
    pub(super) owned_contacts: u8,
    pub(super) impact_count: u8,
}

/// What the phases of a step note about a body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SweepNotes {
    /// Its index among the solver's bodies, or zero if it has none.
    pub(super) solver_index: u32,
    /// The head of the linked list of its static contacts: an index plus one, or zero for none.
    pub(super) last_static_contact: u32,
    /// Its greatest depth in any of its static contacts.
    pub(super) penetration: f32,
    /// When its path last changed.
    pub(super) start_time: f32,
}

impl Sweep {
    pub(super) const CIRCLE: u16 = 1;
    /// A slope or a tile grid, whose geometry must be read from its body.
    pub(super) const COMPLEX_SHAPE: u16 = 1 << 1;
    pub(super) const ONE_WAY: u16 = 1 << 2;
    pub(super) const SENSOR: u16 = 1 << 3;
    pub(super) const EVENTS: u16 = 1 << 4;
    pub(super) const CHARACTER: u16 = 1 << 5;
    pub(super) const ASLEEP: u16 = 1 << 6;
    /// It reached the limit on impacts in the last step, so it does not bounce in this one.
    pub(super) const NO_BOUNCE: u16 = 1 << 7;
    /// The solver has set its path.
    pub(super) const SOLVED: u16 = 1 << 8;
    /// It has reached the limit on impacts, and stays where the last one was.
    pub(super) const AT_IMPACT_LIMIT: u16 = 1 << 9;
    /// One of its pairs did not fit in the CCD list, so it must query the grids for its impacts.
    pub(super) const CCD_OVERFLOW: u16 = 1 << 10;
    /// It overlaps more bodies than it may have contacts with.
    pub(super) const CONTACT_OVERFLOW: u16 = 1 << 11;
    /// It has left the path that its box in the grid was made for.
    pub(super) const REDIRECTED: u16 = 1 << 12;
    /// It is fast, and so far outside that box that queries would miss it. Other bodies test it
    /// directly.
    pub(super) const OFF_GRID: u16 = 1 << 13;
    pub(super) const FIXED: u16 = 1 << 14;
    /// Its contact cache is up to date.
    pub(super) const WARM_START: u16 = 1 << 15;

    /// A value for [`prefetch`](crate::prefetch::prefetch).
    #[inline(always)]
    pub(super) fn prefetch_word(&self) -> u32 {
        u32::from(self.flags)
    }

    /// Whether it has any of the flags.
    #[inline(always)]
    pub(super) fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub(super) fn either_has(&self, other: &Self, flags: u16) -> bool {
        (self.flags | other.flags) & flags != 0
    }

    #[inline(always)]
    pub(super) fn both_have(&self, other: &Self, flag: u16) -> bool {
        self.flags & other.flags & flag != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, flag: u16) {
        self.flags |= flag;
    }

    /// Whether it is a character that has not yet moved in this step.
    #[inline(always)]
    pub(super) fn is_unmoved_character(&self) -> bool {
        self.flags & (Self::CHARACTER | Self::REDIRECTED) == Self::CHARACTER
    }

    /// Whether it is free to bounce.
    #[inline(always)]
    pub(super) fn is_bouncy(&self) -> bool {
        self.restitution > 0.0 && !self.has(Self::NO_BOUNCE)
    }

    /// Whether each is on a layer in the other's mask.
    #[inline(always)]
    pub(super) fn matches_layers(&self, other: &Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0)
    }

    #[inline(always)]
    pub(super) fn collides_with(&self, other: &Self) -> bool {
        self.matches_layers(other) & !self.either_has(other, Self::SENSOR)
    }

    /// Whether this solid body may collide with those that have a filter.
    #[inline(always)]
    pub(super) fn may_collide_with(&self, others: Filter) -> bool {
        others.collides_with(Filter { layers: self.layers, mask: self.mask, roles: Filter::SOLID })
    }

    #[inline(always)]
    pub(super) fn position_at(&self, time: f32) -> Vec2 {
        self.origin + self.travel * time
    }

    /// Its [`velocity_at`](Self::velocity_at) time 0, until the solver has run.
    #[inline(always)]
    pub(super) fn start_velocity(&self) -> Vec2 {
        if self.has(Self::CHARACTER) { Vec2::ZERO } else { self.velocity }
    }

    /// Its velocity as the dynamic bodies see it.
    #[inline(always)]
    pub(super) fn velocity_at(&self, time: f32) -> Vec2 {
        match self.flags & (Self::SOLVED | Self::CHARACTER) {
            0 => self.velocity + self.delta_velocity * time,
            Self::SOLVED => self.velocity,
            _ => Vec2::ZERO,
        }
    }

    #[inline(always)]
    pub(super) fn bounds_at(&self, time: f32) -> Aabb {
        Aabb::from_center(self.position_at(time), self.half_size)
    }

    /// Half of the smallest width or height of the two bodies.
    #[inline(always)]
    pub(super) fn min_half_size(&self, other: &Self) -> f32 {
        self.half_size.min(other.half_size).min_element()
    }

    /// Its collider at time 0. It must be a circle.
    #[inline(always)]
    pub(super) fn circle(&self) -> Collider {
        Collider { radius: self.half_size.x, ..Collider::point(self.origin) }
    }

    /// Its collider at time 0. It must be a box, and not one-way.
    #[inline(always)]
    pub(super) fn rect(&self) -> Collider {
        Collider { half_size: self.half_size, ..Collider::point(self.origin) }
    }

    /// Its collider at a time. It must be a circle or a box.
    #[inline(always)]
    pub(super) fn collider_at(&self, time: f32) -> Collider {
        let is_circle = self.has(Self::CIRCLE);
        Collider {
            center: self.position_at(time),
            half_size: if is_circle { Vec2::ZERO } else { self.half_size },
            radius: if is_circle { self.half_size.x } else { 0.0 },
            slope_normal: Vec2::ZERO,
            one_way: self.has(Self::ONE_WAY),
        }
    }
}

/// The sweep of each slot, and the box around it that its group's grid holds.
#[derive(Debug, Default)]
pub(super) struct Sweeps {
    list: Vec<Sweep>,
    notes: Vec<SweepNotes>,
    boxes: Vec<Aabb>,
    /// Whether those of the fixed bodies are up to date. They do not change from step to step.
    pub(super) knows_fixed: bool,
    /// The same for the sleeping bodies.
    pub(super) knows_asleep: bool,
}

impl Sweeps {
    pub(super) fn grow_to(&mut self, slots: usize) {
        self.list.resize(slots, Sweep::default());
        self.notes.resize(slots, SweepNotes::default());
        self.boxes.resize(slots, Aabb::EMPTY);
    }

    /// Sets a slot's sweep, and its box: the bounds of its path, grown by `margin`.
    #[inline(always)]
    pub(super) fn set(&mut self, slot: u32, sweep: Sweep, margin: f32) {
        self.boxes[slot as usize] =
            Aabb::from_center(sweep.origin, sweep.half_size).swept(sweep.travel).expanded(margin);
        self.notes[slot as usize] = SweepNotes::default();
        self[slot] = sweep;
    }

    #[inline(always)]
    pub(super) fn notes(&self, slot: u32) -> &SweepNotes {
        &self.notes[slot as usize]
    }

    #[inline(always)]
    pub(super) fn notes_mut(&mut self, slot: u32) -> &mut SweepNotes {
        &mut self.notes[slot as usize]
    }

    pub(super) fn boxes(&self) -> &[Aabb] {
        &self.boxes
    }

    /// How far `bounds` stick out of the slot's box.
    #[inline(always)]
    pub(super) fn excess(&self, slot: u32, bounds: Aabb) -> f32 {
        bounds.excess_over(self.boxes[slot as usize])
    }

    /// Visits the collider of `slot` at `time`. For a tile grid, visits each tile that `area` may
    /// overlap as it moves by `travel`.
    #[inline(always)]
    pub(super) fn for_each_collider(
        &self,
        bodies: &Bodies,
        (slot, time): (u32, f32),
        (area, travel): (Aabb, Vec2),
        mut visit: impl FnMut(Collider),
    ) {
        if self[slot].has(Sweep::COMPLEX_SHAPE) {
            bodies[slot].for_each_collider(area, travel, visit);
        } else {
            visit(self[slot].collider_at(time));
        }
    }
}

impl Index<u32> for Sweeps {
    type Output = Sweep;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Sweep {
        &self.list[slot as usize]
    }
}

impl IndexMut<u32> for Sweeps {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Sweep {
        &mut self.list[slot as usize]
    }
}
