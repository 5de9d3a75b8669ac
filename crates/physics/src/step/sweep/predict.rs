//! Making a body's sweep.

use glam::Vec2;

use super::Sweep;
use crate::body::{Body, BodyKind};
use crate::limits::MAX_SPEED;
use crate::math::clamp_axes;
use crate::shape::Shape;

impl Sweep {
    /// The path that the body takes if it hits nothing. Its end is exact under constant
    /// acceleration:
    ///
    /// ```text
    /// velocity       = body.velocity * exp(-damping * dt)
    /// delta_velocity = (gravity * gravity_scale + force / mass) * dt
    /// travel         = (velocity + delta_velocity / 2) * dt
    /// ```
    pub(in crate::step) fn predict(body: &Body, gravity: Vec2, dt: f32) -> Self {
        let mut sweep = Self::at_rest(body);
        sweep.flags |= flag(body.shape.is_slope() | body.tiles.is_some(), Self::COMPLEX_SHAPE)
            | flag(body.one_way, Self::ONE_WAY)
            | flag(body.sensor, Self::SENSOR)
            | flag(body.is_asleep(), Self::ASLEEP)
            | flag(body.kind == BodyKind::Fixed, Self::FIXED);
        match body.kind {
            _ if body.frozen => {}
            BodyKind::Fixed | BodyKind::Kinematic => {
                sweep.velocity = body.velocity;
                sweep.travel = (sweep.velocity + sweep.delta_velocity) * dt;
            }
            BodyKind::Dynamic if body.is_asleep() => sweep.inverse_mass = body.mass.recip(),
            BodyKind::Dynamic => {
                sweep = Self { flags: sweep.flags, ..Self::predict_awake(body, gravity, dt) }
            }
            BodyKind::Character => {
                let falls = body.character.as_ref().is_some_and(|it| !it.mover.top_down);
                // Dynamic bodies see it as standing still. It moves after they do.
                sweep.accelerate(body, gravity * if falls { body.gravity_scale } else { 0.0 }, dt);
                sweep.set(Self::CHARACTER);
            }
        }
        sweep
    }

    /// The same, for a solid dynamic body that is awake and not frozen.
    #[inline(always)]
    pub(in crate::step) fn predict_awake(body: &Body, gravity: Vec2, dt: f32) -> Self {
        let mut sweep = Self::at_rest(body);
        sweep.inverse_mass = body.mass.recip();
        sweep.accelerate(body, gravity * body.gravity_scale, dt);
        sweep.travel = (sweep.velocity + sweep.delta_velocity * 0.5) * dt;
        // An elastic ball that skims a floor would lose its energy to friction. A real one rolls.
        if body.restitution == 1.0 && sweep.has(Self::CIRCLE) {
            sweep.sqrt_friction = 0.0;
        }
        sweep
    }

    #[inline(always)]
    fn at_rest(body: &Body) -> Self {
        Self {
            origin: body.position,
            half_size: body.shape.size() * 0.5,
            sqrt_friction: body.friction.sqrt(),
            restitution: body.restitution,
            layers: body.layers,
            mask: body.mask,
            flags: flag(matches!(body.shape, Shape::Circle { .. }), Self::CIRCLE)
                | flag(body.events, Self::EVENTS)
                | flag(body.can_warm_start, Self::WARM_START)
                | flag(body.reached_impact_limit, Self::NO_BOUNCE),
            ..Self::default()
        }
    }

    #[inline(always)]
    fn accelerate(&mut self, body: &Body, gravity: Vec2, dt: f32) {
        // Few bodies have a force, and without one nothing has to wait for the division.
        let push = if body.force == Vec2::ZERO { Vec2::ZERO } else { acceleration_by_force(body) };
        self.delta_velocity = clamp_axes(gravity + push, MAX_SPEED) * dt;
        self.velocity = body.velocity;
        if body.damping > 0.0 {
            self.velocity *= libm::expf(-body.damping * dt);
        }
    }
}

#[inline(always)]
fn flag(is_set: bool, flag: u16) -> u16 {
    u16::from(is_set) * flag
}

#[cold]
#[inline(never)]
fn acceleration_by_force(body: &Body) -> Vec2 {
    body.force * body.mass.recip()
}
