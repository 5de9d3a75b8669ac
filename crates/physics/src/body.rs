//! A body: its description, and its state in a world.

mod build;

use std::sync::Arc;

use glam::Vec2;

use crate::aabb::Aabb;
use crate::collider::Collider;
use crate::filter::Filter;
use crate::mover::{Character, Surface};
use crate::shape::Shape;
use crate::tiles::TileGrid;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing: it is static. See [`Body::fixed`].
    #[default]
    Fixed,
    /// Its velocity alone. See [`Body::kinematic`].
    Kinematic,
    /// Gravity, forces and collisions. See [`Body::dynamic`].
    Dynamic,
    /// Its velocity and gravity, sliding along what is in the way. See [`Body::character`].
    Character,
}

/// A shape with a position, a velocity and a material.
///
/// Describe one and give it to [`World::add`](crate::World::add), which checks its numbers. Read
/// it back with [`World::body`](crate::World::body).
///
/// ```
/// use evenstep_physics::{Body, Shape, World, vec2};
///
/// let mut world = World::new();
/// let ball = Body::dynamic(Shape::circle(8.0)).with_position(vec2(40.0, 0.0)).with_restitution(0.8);
/// let ball = world.add(ball)?;
/// world.step(1.0 / 60.0)?;
/// assert!(world.body(ball).unwrap().velocity().y > 0.0);
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
// Two cache lines, of which a step writes only the first.
#[repr(C)]
pub struct Body {
    pub(crate) position: Vec2,
    /// Its position at the start of the last step.
    pub(crate) previous: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) force: Vec2,
    pub(crate) sleep: SleepState,
    pub(crate) kind: BodyKind,
    pub(crate) sensor: bool,
    pub(crate) one_way: bool,
    pub(crate) events: bool,
    pub(crate) frozen: bool,
    /// It reached the limit on impacts in the last step, so it does not bounce in the next.
    pub(crate) reached_impact_limit: bool,
    /// The solver handled it in its last step, so its contact cache is up to date.
    pub(crate) can_warm_start: bool,
    pub(crate) mass: f32,
    pub(crate) shape: Shape,
    pub(crate) gravity_scale: f32,
    pub(crate) damping: f32,
    pub(crate) friction: f32,
    pub(crate) restitution: f32,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) user: u64,
    /// Shared, so that a snapshot of the world does not copy the level.
    pub(crate) tiles: Option<Arc<TileGrid>>,
    pub(crate) character: Option<Box<Character>>,
}

/// How near a body is to sleep.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SleepState {
    /// The point that the body has stayed close to.
    pub(crate) anchor: Vec2,
    /// How long it has stayed there.
    pub(crate) seconds: f32,
    /// The id of its island while it sleeps. Bodies with the same id wake together.
    pub(crate) island: Option<u32>,
}

impl SleepState {
    pub(crate) fn awake_at(anchor: Vec2) -> Self {
        Self { anchor, seconds: 0.0, island: None }
    }
}

impl Body {
    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    /// Its outline; for a tile grid, the box around it.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its centre for drawing, between the start (`alpha` 0) and the end (1) of the last step. An
    /// `alpha` outside that range is clamped, and NaN counts as 1.
    #[inline]
    pub fn position_at(&self, alpha: f32) -> Vec2 {
        if alpha < 1.0 {
            self.previous + (self.position - self.previous) * alpha.max(0.0)
        } else {
            self.position
        }
    }

    /// The top left corner of the box around it.
    #[inline]
    pub fn top_left(&self) -> Vec2 {
        self.position - self.shape.size() * 0.5
    }

    /// Its velocity. A character's does not include that of the platform it rides.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// See [`with_mass`](Self::with_mass).
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// See [`with_gravity_scale`](Self::with_gravity_scale).
    pub fn gravity_scale(&self) -> f32 {
        self.gravity_scale
    }

    /// See [`with_damping`](Self::with_damping).
    pub fn damping(&self) -> f32 {
        self.damping
    }

    /// See [`with_friction`](Self::with_friction).
    pub fn friction(&self) -> f32 {
        self.friction
    }

    /// See [`with_restitution`](Self::with_restitution).
    pub fn restitution(&self) -> f32 {
        self.restitution
    }

    /// See [`with_layers`](Self::with_layers).
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// See [`with_mask`](Self::with_mask).
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// See [`with_user`](Self::with_user).
    #[inline]
    pub fn user(&self) -> u64 {
        self.user
    }

    /// See [`with_sensor`](Self::with_sensor).
    pub fn is_sensor(&self) -> bool {
        self.sensor
    }

    /// See [`with_one_way`](Self::with_one_way).
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// Whether it is a dynamic body that has come to rest and is not being simulated.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.sleep.island.is_some()
    }

    /// See [`World::set_frozen`](crate::World::set_frozen).
    pub fn is_frozen(&self) -> bool {
        self.frozen
    }

    /// Its tiles, if it was made by [`tiles`](Self::tiles).
    pub fn tile_grid(&self) -> Option<&TileGrid> {
        self.tiles.as_deref()
    }

    /// What this character stood on at the end of the last step.
    pub fn ground(&self) -> Option<Surface> {
        self.character.as_ref()?.ground
    }

    /// The wall that this character moved against in the last step.
    pub fn wall(&self) -> Option<Surface> {
        self.character.as_ref()?.wall
    }

    /// The ceiling that this character moved against in the last step.
    pub fn ceiling(&self) -> Option<Surface> {
        self.character.as_ref()?.ceiling
    }

    /// The sideways speed that this character has kept from the ground that it left. See
    /// [`Mover::with_platform_momentum`](crate::Mover::with_platform_momentum).
    pub fn platform_momentum(&self) -> f32 {
        self.character.as_ref().map_or(0.0, |character| character.momentum)
    }

    /// Whether there is a [`ground`](Self::ground).
    pub fn on_ground(&self) -> bool {
        self.ground().is_some()
    }

    /// Whether there is a [`wall`](Self::wall).
    pub fn on_wall(&self) -> bool {
        self.wall().is_some()
    }

    /// Whether there is a [`ceiling`](Self::ceiling).
    pub fn on_ceiling(&self) -> bool {
        self.ceiling().is_some()
    }

    /// Whether it is a dynamic body that collisions can move.
    pub(crate) fn is_pushable(&self) -> bool {
        self.kind == BodyKind::Dynamic && !self.frozen
    }

    /// Its velocity as other bodies feel it.
    pub(crate) fn felt_velocity(&self) -> Vec2 {
        if self.frozen { Vec2::ZERO } else { self.velocity }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::from_center(self.position, self.shape.size() * 0.5)
    }

    #[inline]
    pub(crate) fn collider(&self) -> Collider {
        Collider { one_way: self.one_way, ..Collider::new(self.shape, self.position) }
    }

    /// Visits the body's collider. For a tile grid, visits each tile that `area` may overlap as it
    /// moves by `travel`.
    #[inline]
    pub(crate) fn for_each_collider(
        &self,
        area: Aabb,
        travel: Vec2,
        mut visit: impl FnMut(Collider),
    ) {
        match &self.tiles {
            Some(grid) => grid.for_each_collider(self.top_left(), area, travel, &mut visit),
            None => visit(self.collider()),
        }
    }

    /// Whether the two are within `tolerance` of each other. At most one may be fixed.
    pub(crate) fn touches(&self, other: &Self, tolerance: f32) -> bool {
        let (moving, obstacle) =
            if self.kind == BodyKind::Fixed { (other, self) } else { (self, other) };
        let moving = moving.collider();
        let mut touches = false;
        obstacle.for_each_collider(moving.bounds().expanded(tolerance), Vec2::ZERO, |collider| {
            touches |= collider.separation_to(&moving).distance <= tolerance;
        });
        touches
    }

    #[inline]
    pub(crate) fn filter(&self) -> Filter {
        let role = match self.kind {
            _ if self.sensor => Filter::SENSOR,
            BodyKind::Character => Filter::CHARACTER,
            _ => Filter::OTHER_SOLID,
        };
        let roles = role
            | (u8::from(self.events) * Filter::EVENTS)
            | (u8::from(self.frozen) * Filter::FROZEN);
        Filter { layers: self.layers, mask: self.mask, roles }
    }

    /// A clone that, if it is a character, takes its box from `spare` when it can.
    #[inline]
    pub(crate) fn clone_with(&self, spare: impl FnOnce() -> Option<Box<Character>>) -> Self {
        let character = self.character.as_deref().map(|character| {
            let mut boxed = spare().unwrap_or_default();
            *boxed = *character;
            boxed
        });
        Self { character, tiles: self.tiles.clone(), ..*self }
    }

    /// Clears what earlier steps left in the body, as if it had just been placed where it is.
    pub(crate) fn reset_history(&mut self) {
        self.previous = self.position;
        self.sleep = SleepState::awake_at(self.position);
        self.reached_impact_limit = false;
        self.can_warm_start = false;
        if let Some(character) = &mut self.character {
            **character = Character::new(character.mover);
        }
    }
}
