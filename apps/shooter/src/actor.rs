//! Everything that flies, except the ship: what each kind is, and how it moves.

use evenstep::physics::{Body, BodyId, Shape};
use evenstep::prelude::*;

// The physics layers.
pub(crate) const ROCK: u32 = 1;
pub(crate) const SHIP: u32 = 1 << 1;
pub(crate) const BOLT: u32 = 1 << 2;
pub(crate) const ENEMY: u32 = 1 << 3;
pub(crate) const ORB: u32 = 1 << 4;
pub(crate) const GEM: u32 = 1 << 5;

/// A gem this near the ship flies to it.
const MAGNET_RANGE: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ActorKind {
    /// The ship's shot.
    Bolt,
    /// A turret's shot.
    Orb,
    Drone,
    Jelly,
    Turret,
    Gem,
}

#[derive(Clone)]
pub(crate) struct Actor {
    pub(crate) kind: ActorKind,
    pub(crate) body: BodyId,
    /// Seconds since it appeared.
    pub(crate) age: f32,
    /// Seconds until a turret fires.
    pub(crate) cooldown: f32,
    pub(crate) health: u32,
    /// Falls from 1 to 0 after a hit.
    pub(crate) flash: f32,
}

impl ActorKind {
    /// Every actor is a sensor: nothing blocks it, and it reports what it overlaps.
    pub(crate) fn body(self) -> Body {
        let (radius, layer, mask) = match self {
            Self::Bolt => (2.5, BOLT, ROCK | ENEMY),
            Self::Orb => (2.0, ORB, ROCK | SHIP),
            Self::Drone | Self::Jelly | Self::Turret => (6.0, ENEMY, SHIP | BOLT),
            Self::Gem => (7.0, GEM, SHIP),
        };
        Body::kinematic(Shape::circle(radius)).with_sensor(true).with_layers(layer).with_mask(mask)
    }

    pub(crate) fn health(self) -> u32 {
        match self {
            Self::Jelly => 5,
            Self::Turret => 3,
            _ => 1,
        }
    }

    pub(crate) fn points(self) -> u32 {
        match self {
            Self::Bolt | Self::Orb => 0,
            Self::Gem => 50,
            Self::Drone => 100,
            Self::Jelly | Self::Turret => 250,
        }
    }

    pub(crate) fn color(self) -> Color {
        Color::hex(match self {
            Self::Bolt => 0x5ef2ff,
            Self::Orb | Self::Turret => 0xff8f3f,
            Self::Drone => 0xff4f8b,
            Self::Jelly => 0xa779ff,
            Self::Gem => 0x8dffb0,
        })
    }
}

impl Actor {
    /// Its next velocity, given the current one and the vector to the ship.
    pub(crate) fn steer(&self, velocity: Vec2, to_ship: Vec2) -> Vec2 {
        // Unlike `f32::cos`, this gives the same bits on every platform.
        let wave = |radians_per_second: f32| Vec2::from_angle(self.age * radians_per_second).x;
        match self.kind {
            ActorKind::Drone => vec2(-30.0, 45.0 * wave(3.0)),
            ActorKind::Jelly => to_ship.normalize_or_zero() * 12.0 * (1.0 + wave(4.0)),
            ActorKind::Gem if to_ship.length() < MAGNET_RANGE => {
                to_ship.normalize_or_zero() * 170.0
            }
            ActorKind::Gem => vec2(0.0, 6.0 * wave(4.0)),
            ActorKind::Bolt | ActorKind::Orb | ActorKind::Turret => velocity,
        }
    }
}
