//! The world: adding, reading and changing bodies.

mod builder;
mod stepping;

use std::sync::Arc;

use glam::Vec2;

pub use builder::WorldBuilder;

use crate::aabb::Aabb;
use crate::body::{Body, BodyKind, SleepState};
use crate::body_id::BodyId;
use crate::broad_phase::{BroadPhase, Group};
use crate::error::{Error, check_vec2, require};
use crate::limits::{COORDINATE_RANGE, FORCE_RANGE, SPEED_RANGE};
use crate::settings::WorldSettings;
use crate::step::Pipeline;
use crate::tiles::Tile;
use crate::world_state::WorldState;

/// All the bodies of a game, advanced together by [`step`](Self::step).
///
/// A clone is a snapshot: given the same calls it continues exactly as the original does, with the
/// same ids. So does a world that was saved and loaded with the `serde` feature. A later release
/// always opens a saved world, but may not give the same bits from it.
///
/// ```
/// use evenstep_physics::{Body, Shape, World, vec2};
///
/// let mut world = World::new();
/// world.add(Body::dynamic(Shape::circle(8.0)).with_velocity(vec2(50.0, 0.0)))?;
/// let mut snapshot = world.clone();
/// world.step(1.0 / 60.0)?;
/// snapshot.step(1.0 / 60.0)?;
/// assert_eq!(world.checksum(), snapshot.checksum());
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Default)]
pub struct World {
    pub(crate) state: WorldState,
    pub(crate) broad_phase: BroadPhase,
    pub(crate) pipeline: Pipeline,
}

impl World {
    /// An empty world in pixels, with a gravity of 980 downward.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts to set up a world with other gravity or units.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    fn with_settings(settings: WorldSettings) -> Self {
        Self { state: WorldState { settings, ..WorldState::default() }, ..Self::default() }
    }

    /// The acceleration of dynamic bodies and characters.
    pub fn gravity(&self) -> Vec2 {
        self.state.settings.gravity
    }

    /// Changes gravity, which wakes every body.
    ///
    /// # Errors
    /// If it is not finite or is past the [limits](crate#limits).
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result<(), Error> {
        check_vec2("gravity", gravity, SPEED_RANGE)?;
        if std::mem::replace(&mut self.state.settings.gravity, gravity) != gravity {
            self.wake_area(Aabb::from_center(
                Vec2::ZERO,
                Vec2::splat(2.0 * COORDINATE_RANGE.end()),
            ));
        }
        Ok(())
    }

    /// Adds a body. Queries see it at once.
    ///
    /// # Errors
    /// If one of its numbers is not finite or is past the [limits](crate#limits), or a setting
    /// does not suit its kind.
    pub fn add(&mut self, mut body: Body) -> Result<BodyId, Error> {
        body.reset_history();
        body.validate()?;
        let id = self.state.bodies.insert(body)?;
        self.add_to_broad_phase(id.slot);
        Ok(id)
    }

    /// Takes a body out and returns it, or `None` if it is already gone. What rested on it wakes,
    /// and its touches end in the next step.
    pub fn remove(&mut self, id: BodyId) -> Option<Body> {
        self.body(id)?;
        self.remove_from_broad_phase(id.slot);
        Some(self.state.bodies.remove(id.slot))
    }

    /// The body, or `None` if it has been removed.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.state.bodies.get(id)
    }

    /// Every body, in the order of their ids.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.state.bodies.iter()
    }

    /// How many bodies there are.
    pub fn len(&self) -> usize {
        self.broad_phase.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many bodies are asleep.
    pub fn asleep(&self) -> usize {
        self.broad_phase.count(Group::Asleep)
    }

    /// Sets a body's velocity. A change wakes it.
    ///
    /// # Errors
    /// If the body is gone or fixed, or the velocity is not finite or is past the limits.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        let body = self.try_body(id)?;
        check_vec2("velocity", velocity, SPEED_RANGE)?;
        require(body.kind != BodyKind::Fixed, "a fixed body cannot have a velocity")?;
        if body.velocity != velocity {
            self.wake(id.slot).velocity = velocity;
        }
        Ok(())
    }

    /// Changes the velocity of a dynamic body or a character at once, by `impulse` over its mass.
    ///
    /// # Errors
    /// If the body is gone or of another kind, or the result is not finite or is past the limits.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2) -> Result<(), Error> {
        let body = self.try_pushable_body(id)?;
        check_vec2("impulse", impulse, FORCE_RANGE)?;
        self.set_velocity(id, body.velocity + impulse / body.mass)
    }

    /// Pushes a dynamic body or a character throughout the next step. Forces add up.
    ///
    /// # Errors
    /// If the body is gone or of another kind, or the force is not finite or is past the limits.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        let total = self.try_pushable_body(id)?.force + force;
        check_vec2("force", total, FORCE_RANGE)?;
        if force != Vec2::ZERO {
            self.wake(id.slot).force = total;
        }
        Ok(())
    }

    /// Moves a body's centre, without hitting anything on the way, and keeps its velocity. It is
    /// drawn at the new position at every alpha, with no streak.
    ///
    /// # Errors
    /// If the body is gone, or the position is not finite or is past the limits.
    pub fn teleport(&mut self, id: BodyId, position: Vec2) -> Result<(), Error> {
        self.try_body(id)?;
        check_vec2("position", position, COORDINATE_RANGE)?;
        self.remove_from_broad_phase(id.slot);
        let body = &mut self.state.bodies[id.slot];
        body.position = position;
        body.reset_history();
        self.add_to_broad_phase(id.slot);
        Ok(())
    }

    /// Changes anything about a body, with the methods that described it, and wakes it.
    ///
    /// ```
    /// # use evenstep_physics::{Body, Shape, World};
    /// # let mut world = World::new();
    /// # let ghost = world.add(Body::dynamic(Shape::circle(8.0)))?;
    /// world.edit(ghost, |body| body.with_mask(0).with_gravity_scale(-0.1))?;
    /// # Ok::<(), evenstep_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body is gone, or [`add`](Self::add) would refuse the result.
    pub fn edit(&mut self, id: BodyId, change: impl FnOnce(Body) -> Body) -> Result<(), Error> {
        let mut body = change(self.try_body(id)?.clone());
        body.sleep = SleepState::awake_at(body.position);
        if body.kind == BodyKind::Fixed {
            body.previous = body.position;
        }
        body.validate()?;
        self.remove_from_broad_phase(id.slot);
        self.state.bodies.replace(id.slot, body);
        self.add_to_broad_phase(id.slot);
        Ok(())
    }

    /// Stops time for one body, as in hit-stop, or lets it go on as it was.
    ///
    /// A frozen body holds still whatever hits it, and keeps its velocity and its touches. A new
    /// velocity or an impulse takes effect when it thaws; a force is lost. Kinematic bodies pass
    /// through it, so freeze the platform that it rides too. On a fixed body this does nothing.
    ///
    /// # Errors
    /// If the body is gone.
    pub fn set_frozen(&mut self, id: BodyId, frozen: bool) -> Result<(), Error> {
        let body = self.try_body(id)?;
        if body.kind == BodyKind::Fixed || body.frozen == frozen {
            return Ok(());
        }
        // A platform may have moved on while the character on it was frozen.
        let reach = self.state.settings.tolerances().contact_margin;
        let ground = body.ground().filter(|ground| {
            frozen || self.body(ground.body).is_some_and(|it| body.touches(it, reach))
        });
        self.remove_from_broad_phase(id.slot);
        let body = &mut self.state.bodies[id.slot];
        body.frozen = frozen;
        if let Some(character) = &mut body.character {
            character.ground = ground;
        }
        self.add_to_broad_phase(id.slot);
        Ok(())
    }

    /// Makes a character fall through the one-way platform that it stands on, in the next step.
    /// On other ground, or in the air, it does nothing.
    ///
    /// # Errors
    /// If the body is gone or is not a character.
    pub fn drop_through(&mut self, id: BodyId) -> Result<(), Error> {
        self.try_body(id)?;
        let character = self.state.bodies[id.slot].character.as_mut();
        let character = character.ok_or(Error::Unsuitable("only a character can drop through"))?;
        character.dropping = character.ground.is_some();
        Ok(())
    }

    /// Takes away a character's [platform momentum](Body::platform_momentum), as when it grabs a
    /// ladder. Other bodies have none.
    ///
    /// # Errors
    /// If the body is gone.
    pub fn clear_platform_momentum(&mut self, id: BodyId) -> Result<(), Error> {
        if self.try_body(id)?.platform_momentum() != 0.0
            && let Some(character) = &mut self.state.bodies[id.slot].character
        {
            character.momentum = 0.0;
        }
        Ok(())
    }

    /// Changes one tile of a body made by [`Body::tiles`], and wakes what rests on it.
    ///
    /// # Errors
    /// If the body is gone or has no tiles, or the column or row lies outside its grid.
    pub fn set_tile(&mut self, id: BodyId, column: u32, row: u32, tile: Tile) -> Result<(), Error> {
        let body = self.try_body(id)?;
        let grid =
            body.tile_grid().ok_or(Error::Unsuitable("only a tile grid has tiles to set"))?;
        let center = grid.center_of(body.top_left(), column, row);
        let area = Aabb::from_center(center, grid.tile_size() * 0.5);
        if grid.tile(column, row) != Some(tile)
            && let Some(grid) = &mut self.state.bodies[id.slot].tiles
        {
            Arc::make_mut(grid).set_tile(column, row, tile)?;
            self.wake_area(area);
        }
        Ok(())
    }

    pub(crate) fn try_body(&self, id: BodyId) -> Result<&Body, Error> {
        self.body(id).ok_or(Error::NoSuchBody)
    }

    fn try_pushable_body(&self, id: BodyId) -> Result<&Body, Error> {
        let body = self.try_body(id)?;
        let can_be_pushed = matches!(body.kind, BodyKind::Dynamic | BodyKind::Character);
        require(can_be_pushed, "only a dynamic body or a character can be pushed")?;
        Ok(body)
    }

    fn wake(&mut self, slot: u32) -> &mut Body {
        self.state.wake(&mut self.broad_phase, slot);
        &mut self.state.bodies[slot]
    }

    fn wake_area(&mut self, area: Aabb) {
        self.state.wake_area(&self.broad_phase, area);
    }

    fn add_to_broad_phase(&mut self, slot: u32) {
        let body = &self.state.bodies[slot];
        self.broad_phase.insert(slot, body);
        // Dynamic bodies and moving sensors need no wake-up here: the step finds the sleeping
        // bodies in their way.
        if body.kind == BodyKind::Fixed || (!body.is_pushable() && !body.sensor) {
            self.wake_area(body.bounds());
        }
    }

    fn remove_from_broad_phase(&mut self, slot: u32) {
        self.state.wake(&mut self.broad_phase, slot);
        self.pipeline.forget_touches();
        let body = &self.state.bodies[slot];
        self.broad_phase.remove(slot, body);
        if !body.sensor || body.kind == BodyKind::Fixed {
            self.wake_area(body.bounds());
        }
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let Self { state, broad_phase, pipeline } = self;
        Self { state: state.clone(), broad_phase: broad_phase.clone(), pipeline: pipeline.fresh() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.pipeline.reset(self.broad_phase.shares_fixed_with(&source.broad_phase));
        self.state.clone_from(&source.state);
        self.broad_phase.clone_from(&source.broad_phase);
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut world = formatter.debug_struct("World");
        world.field("bodies", &self.len()).field("asleep", &self.asleep());
        world.field("gravity", &self.gravity()).finish_non_exhaustive()
    }
}
