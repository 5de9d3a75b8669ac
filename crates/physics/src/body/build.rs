//! Describing a body, and checking the description.

use std::sync::Arc;

use glam::Vec2;

use super::{Body, BodyKind, SleepState};
use crate::error::{Error, check, check_vec2, require};
use crate::limits::{COORDINATE_RANGE, FACTOR_RANGE, FORCE_RANGE, MASS_RANGE, SPEED_RANGE};
use crate::mover::{Character, Mover};
use crate::shape::Shape;
use crate::tiles::TileGrid;

/// Holds a box on a slope of up to 26 degrees, which feels neither slippery nor sticky.
const DEFAULT_FRICTION: f32 = 0.5;

impl Body {
    fn new(kind: BodyKind, shape: Shape) -> Self {
        Self {
            kind,
            shape,
            position: Vec2::ZERO,
            previous: Vec2::ZERO,
            velocity: Vec2::ZERO,
            force: Vec2::ZERO,
            mass: 1.0,
            gravity_scale: 1.0,
            damping: 0.0,
            friction: DEFAULT_FRICTION,
            restitution: 0.0,
            layers: 1,
            mask: u32::MAX,
            user: 0,
            sensor: false,
            one_way: false,
            events: true,
            frozen: false,
            reached_impact_limit: false,
            can_warm_start: false,
            sleep: SleepState::default(),
            tiles: None,
            character: None,
        }
    }

    /// A static body, such as a floor or a wall. It costs nothing while nothing is near it. But
    /// after one is added, moved or removed, the next step rebuilds the index of all fixed bodies.
    pub fn fixed(shape: Shape) -> Self {
        Self::new(BodyKind::Fixed, shape)
    }

    /// A body that goes where its velocity takes it, such as a moving platform. It pushes and
    /// carries dynamic bodies and characters, and nothing stops it: it passes through one that it
    /// has crushed against a wall.
    pub fn kinematic(shape: Shape) -> Self {
        Self::new(BodyKind::Kinematic, shape)
    }

    /// A body that falls, bounces, slides and stacks.
    pub fn dynamic(shape: Shape) -> Self {
        Self::new(BodyKind::Dynamic, shape)
    }

    /// A player or an enemy, steered by setting its velocity.
    ///
    /// In each step it rides what it stands on, gains speed from gravity, and slides along what is
    /// in its way, without friction or bounce. It loses the part of its velocity that was blocked.
    /// It pushes dynamic bodies as its mass allows, and they move it only by carrying it. It does
    /// not carry them: a crate on its head sees it as standing still.
    ///
    /// ```
    /// use evenstep_physics::{Body, Shape, World, vec2};
    ///
    /// let mut world = World::new();
    /// world.add(Body::fixed(Shape::rect(800.0, 50.0)).with_top_left(vec2(0.0, 450.0)))?;
    /// let hero = world.add(Body::character(Shape::rect(40.0, 40.0)).with_position(vec2(99.0, 430.0)))?;
    ///
    /// let (run, jump) = (1.0, false); // from the keyboard, each tick
    /// let body = world.body(hero).unwrap();
    /// let fall = if jump && body.on_ground() { -380.0 } else { body.velocity().y };
    /// world.set_velocity(hero, vec2(200.0 * run, fall))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!(world.body(hero).unwrap().on_ground());
    /// # Ok::<(), evenstep_physics::Error>(())
    /// ```
    pub fn character(shape: Shape) -> Self {
        Self::new(BodyKind::Character, shape).with_mover(Mover::platformer())
    }

    /// A fixed body made of tiles, with its top left corner at the origin.
    pub fn tiles(grid: TileGrid) -> Self {
        let body = Self::fixed(grid.shape()).with_top_left(Vec2::ZERO);
        Self { tiles: Some(Arc::new(grid)), ..body }
    }

    /// Its outline, about the same centre.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Its centre. Default: the origin.
    pub fn with_position(self, position: Vec2) -> Self {
        Self { position, previous: position, ..self }
    }

    /// Places it by the top left corner of the box around it.
    pub fn with_top_left(self, corner: Vec2) -> Self {
        let center = corner + self.shape.size() * 0.5;
        self.with_position(center)
    }

    /// Its velocity. Default: none.
    pub fn with_velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Its mass. Default: 1, whatever its size, so that an impulse is a change of velocity.
    /// A body under one much more than ten times its mass is visibly squeezed.
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// How strongly gravity pulls it: 0 floats and a negative scale rises. Default: 1.
    pub fn with_gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Drag on a dynamic body or a character: each second, its speed is multiplied by
    /// `exp(-damping)`. Default: 0.
    pub fn with_damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Its coefficient of friction. Two bodies use the geometric mean of theirs, so 0 slides on
    /// anything. Default: 0.5.
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The fraction of its approach speed that it keeps in a bounce, from 0 to 1. Two bodies use
    /// the greater of theirs. The higher it is, the less friction acts in a bounce, so at 1 no
    /// energy is lost. A dynamic circle with 1 has no friction at all, as if it rolled. Default: 0.
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// The layers that it is on, a bit for each. Default: `1`.
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The layers that it interacts with. Two bodies collide, or sense each other, only if each is
    /// on a layer in the other's mask. Default: all.
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// A number of your own, such as an entity id. Events carry it. Default: 0.
    pub fn with_user(self, user: u64) -> Self {
        Self { user, ..self }
    }

    /// A sensor stops nothing and nothing stops it, but it has [events](crate::Event) for all that
    /// it overlaps or passes through, other sensors included. Two fixed bodies never have events.
    pub fn with_sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Makes a fixed or kinematic body a platform that stops only what comes down on its top.
    pub fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Whether it asks for [events](crate::Event). A pair has them if either body asks, so turn
    /// them off on debris to save their cost. Default: yes.
    pub fn with_events(self, events: bool) -> Self {
        Self { events, ..self }
    }

    /// How a character moves. Default: [`Mover::platformer`].
    pub fn with_mover(mut self, mover: Mover) -> Self {
        self.character.get_or_insert_with(|| Box::new(Character::new(mover))).mover = mover;
        self
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.shape.validate()?;
        check_vec2("position", self.position, COORDINATE_RANGE)?;
        check_vec2("previous position", self.previous, COORDINATE_RANGE)?;
        check_vec2("velocity", self.velocity, SPEED_RANGE)?;
        check_vec2("force", self.force, FORCE_RANGE)?;
        check("momentum", self.platform_momentum(), SPEED_RANGE)?;
        check("mass", self.mass, MASS_RANGE)?;
        check("gravity scale", self.gravity_scale, -FACTOR_RANGE.end()..=*FACTOR_RANGE.end())?;
        check("damping", self.damping, FACTOR_RANGE)?;
        check("friction", self.friction, FACTOR_RANGE)?;
        check("restitution", self.restitution, 0.0..=1.0)?;
        self.character.as_ref().map_or(Ok(()), |character| character.mover.validate())?;
        self.validate_kind()
    }

    fn validate_kind(&self) -> Result<(), Error> {
        let is_fixed = self.kind == BodyKind::Fixed;
        let is_character = self.kind == BodyKind::Character;
        let is_platform = is_fixed || self.kind == BodyKind::Kinematic;
        require(is_fixed || !self.shape.is_slope(), "only a fixed body can be a slope")?;
        require(!is_fixed || self.velocity == Vec2::ZERO, "a fixed body cannot have a velocity")?;
        require(is_platform || !self.one_way, "only a fixed or kinematic body can be one-way")?;
        require(!(is_character && self.sensor), "a character cannot be a sensor")?;
        require(is_character == self.character.is_some(), "only a character has a mover")?;
        require(!(is_fixed && self.frozen), "a fixed body cannot be frozen")?;
        let can_sleep = self.is_pushable() && !self.sensor;
        require(can_sleep || !self.is_asleep(), "only a solid dynamic body can be asleep")?;
        let is_still = self.velocity == Vec2::ZERO && self.previous == self.position;
        require(
            is_still || !(is_fixed || self.is_asleep()),
            "a fixed or sleeping body cannot move",
        )?;
        let Some(grid) = &self.tiles else { return Ok(()) };
        require(is_fixed && self.shape == grid.shape(), "a tile grid cannot be given a shape")?;
        require(!self.one_way, "a tile grid cannot be one-way as a whole: use Tile::OneWay")
    }
}
