//! A body's path through one step, packed with what the phases need to know about it.

use std::ops::{Index, IndexMut};

use glam::Vec2;

use crate::aabb::Aabb;
use crate::bodies::Bodies;
use crate::body::{Body, BodyKind};
use crate::limits::MAX_SPEED;
use crate::math::greater;
use crate::math::limited;
use crate::piece::Piece;
use crate::shape::Shape;

/// Times run from 0 at the start of the step to 1 at its end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Motion {
    /// The path is `origin + travel * time`. After an impact it holds from that time on.
    pub(super) origin: Vec2,
    pub(super) travel: Vec2,
    /// The velocity is `velocity + gain * time`, or just `velocity` once solved.
    pub(super) velocity: Vec2,
    pub(super) gain: Vec2,
    pub(super) half: Vec2,
    /// Zero for all that a collision cannot move.
    pub(super) inverse_mass: f32,
    /// The square root of its friction, so that a pair's is a product.
    pub(super) grip: f32,
    pub(super) restitution: f32,
    layers: u32,
    mask: u32,
    /// Its place among the solver's bodies, or zero.
    pub(super) solver_index: u32,
    /// One more than the index of its latest support, or zero.
    pub(super) last_support: u32,
    /// How deep it lies in its supports.
    pub(super) sunk: f32,
    /// When its path last changed.
    pub(super) since: f32,
    flags: u16,
    /// How many contacts it keeps the loads of.
    pub(super) owned: u8,
    pub(super) impacts: u8,
}

impl Motion {
    const ROUND: u16 = 1;
    /// A slope or a tile grid, whose geometry is in its body.
    pub(super) const INTRICATE: u16 = 1 << 1;
    const ONE_WAY: u16 = 1 << 2;
    pub(super) const SENSOR: u16 = 1 << 3;
    pub(super) const EVENTS: u16 = 1 << 4;
    pub(super) const CHARACTER: u16 = 1 << 5;
    pub(super) const ASLEEP: u16 = 1 << 6;
    pub(super) const JAMMED: u16 = 1 << 7;
    /// The solver has set its path.
    pub(super) const SOLVED: u16 = 1 << 8;
    /// It has had all the impacts that are followed, and stays where the last one was.
    pub(super) const HALTED: u16 = 1 << 9;
    /// It must search for its own impacts: the list of pairs to watch does not cover it.
    pub(super) const UNWATCHED: u16 = 1 << 10;
    /// It overlaps more bodies than are followed.
    pub(super) const CROWDED: u16 = 1 << 11;
    /// It is not on the path with which it was put in the grid.
    pub(super) const BENT: u16 = 1 << 12;
    /// It is fast, and so far off that path that others must look for it by name.
    pub(super) const STRAY: u16 = 1 << 13;
    pub(super) const FIXED: u16 = 1 << 14;
    pub(super) const LOADED: u16 = 1 << 15;

    /// The path that the body takes if it meets nothing: exact under a steady acceleration.
    #[inline(always)]
    pub(super) fn free(body: &Body, gravity: Vec2, dt: f32) -> Self {
        let is_character = body.kind == BodyKind::Character;
        let is_dynamic = body.kind == BodyKind::Dynamic;
        let inverse_mass = body.mass.recip();
        let (mut velocity, mut gain) = (body.velocity, Vec2::ZERO);
        if (is_dynamic && !body.is_asleep()) || is_character {
            let floats =
                is_character && body.character.as_ref().is_some_and(|it| it.mover.top_down);
            let scale = if floats { 0.0 } else { body.gravity_scale };
            gain = limited(gravity * scale + body.force * inverse_mass, MAX_SPEED) * dt;
            if body.damping > 0.0 {
                velocity *= libm::expf(-body.damping * dt);
            }
        }
        let flag = |is_set: bool, flag: u16| u16::from(is_set) * flag;
        Self {
            origin: body.position,
            // To the dynamic bodies a character stands still. It moves after them.
            travel: if is_character { Vec2::ZERO } else { (velocity + gain * 0.5) * dt },
            velocity,
            gain,
            half: body.shape.size() * 0.5,
            inverse_mass: if is_dynamic { inverse_mass } else { 0.0 },
            grip: body.friction.sqrt(),
            restitution: body.restitution,
            layers: body.layers,
            mask: body.mask,
            flags: flag(matches!(body.shape, Shape::Circle { .. }), Self::ROUND)
                | flag(body.shape.is_slope() | body.tiles.is_some(), Self::INTRICATE)
                | flag(body.one_way, Self::ONE_WAY)
                | flag(body.sensor, Self::SENSOR)
                | flag(body.events, Self::EVENTS)
                | flag(is_character, Self::CHARACTER)
                | flag(body.is_asleep(), Self::ASLEEP)
                | flag(body.kind == BodyKind::Fixed, Self::FIXED)
                | flag(body.loaded, Self::LOADED)
                | flag(body.jammed, Self::JAMMED),
            ..Self::default()
        }
    }

    /// A word that depends on both ends of it in memory, to [`fetch`](crate::fetch::fetch) it by.
    #[inline(always)]
    pub(super) fn ends(&self) -> u32 {
        self.origin.x.to_bits() ^ u32::from(self.flags)
    }

    /// Whether it has any of the flags.
    #[inline(always)]
    pub(super) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub(super) fn either_is(&self, other: &Self, flags: u16) -> bool {
        (self.flags | other.flags) & flags != 0
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, flag: u16) {
        self.flags |= flag;
    }

    /// Whether it is a character that has not had its move in this step.
    #[inline(always)]
    pub(super) fn is_yet_to_walk(&self) -> bool {
        self.flags & (Self::CHARACTER | Self::BENT) == Self::CHARACTER
    }

    /// Whether it is round and free to bounce.
    #[inline(always)]
    pub(super) fn is_a_ball(&self) -> bool {
        (self.flags & (Self::ROUND | Self::JAMMED) == Self::ROUND) & (self.restitution > 0.0)
    }

    /// Whether each is on a layer in the other's mask.
    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0)
    }

    #[inline(always)]
    pub(super) fn collides_with(&self, other: &Self) -> bool {
        self.meets(other) & !self.either_is(other, Self::SENSOR)
    }

    #[inline(always)]
    pub(super) fn position_at(&self, time: f32) -> Vec2 {
        self.origin + self.travel * time
    }

    /// Its velocity as the dynamic bodies see it.
    #[inline(always)]
    pub(super) fn velocity_at(&self, time: f32) -> Vec2 {
        match self.flags & (Self::SOLVED | Self::CHARACTER) {
            0 => self.velocity + self.gain * time,
            Self::SOLVED => self.velocity,
            _ => Vec2::ZERO,
        }
    }

    #[inline(always)]
    pub(super) fn bounds_at(&self, time: f32) -> Aabb {
        Aabb::around(self.position_at(time), self.half)
    }

    /// Half the least width of the thinner of two bodies.
    #[inline(always)]
    pub(super) fn thinner_half(&self, other: &Self) -> f32 {
        self.half.min(other.half).min_element()
    }

    /// How fast two bodies must meet to bounce. A hop that gravity would end within two steps
    /// cannot be followed, so with gravity bounces die out, and without it they never do.
    #[inline(always)]
    pub(super) fn least_bounce(&self, other: &Self, floor: f32) -> f32 {
        let pull = |motion: &Self| motion.gain.abs().element_sum();
        floor + 2.0 * greater(pull(self), pull(other))
    }

    /// Its shape at the start, if it is known to be round.
    #[inline(always)]
    pub(super) fn disc(&self) -> Piece {
        Piece { radius: self.half.x, ..Piece::point(self.origin) }
    }

    /// Its shape at a time, if it is a circle or a box.
    #[inline(always)]
    pub(super) fn piece_at(&self, time: f32) -> Piece {
        let is_round = self.is(Self::ROUND);
        Piece {
            center: self.position_at(time),
            half: if is_round { Vec2::ZERO } else { self.half },
            radius: if is_round { self.half.x } else { 0.0 },
            slant: Vec2::ZERO,
            one_way: self.is(Self::ONE_WAY),
        }
    }
}

/// The motion of each slot.
#[derive(Clone, Debug, Default)]
pub(super) struct Motions(Vec<Motion>);

impl Motions {
    pub(super) fn cover(&mut self, slots: usize) {
        self.0.resize(slots, Motion::default());
    }

    /// Visits the shape of `slot` at a time, or those of its tiles that `area` may cover as it
    /// moves by `travel`.
    #[inline(always)]
    pub(super) fn pieces(
        &self,
        bodies: &Bodies,
        (slot, time): (u32, f32),
        (area, travel): (Aabb, Vec2),
        mut visit: impl FnMut(Piece),
    ) {
        if self[slot].is(Motion::INTRICATE) {
            bodies[slot].pieces(area, travel, visit);
        } else {
            visit(self[slot].piece_at(time));
        }
    }
}

impl Index<u32> for Motions {
    type Output = Motion;

    #[inline(always)]
    fn index(&self, slot: u32) -> &Motion {
        &self.0[slot as usize]
    }
}

impl IndexMut<u32> for Motions {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut Motion {
        &mut self.0[slot as usize]
    }
}
