//! Deterministic 2D arcade physics: bodies that do not rotate, and characters for platformers.
//! Units are pixels and seconds, and y points down; [one setting](WorldBuilder::pixels_per_unit)
//! suits it to other units.
//!
//! ```
//! use evenstep_physics::{Body, Shape, World, vec2};
//!
//! let mut world = World::new();
//! world.add(Body::fixed(Shape::rect(800.0, 50.0)).with_top_left(vec2(0.0, 450.0)))?;
//! let ball = world.add(Body::dynamic(Shape::circle(10.0)).with_position(vec2(400.0, 100.0)))?;
//!
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! let alpha = 0.5; // how far the frame is between two ticks
//! let drawn_at = world.body(ball).unwrap().position_at(alpha);
//! assert!((drawn_at.y - 440.0).abs() < 0.1);
//! # Ok::<(), evenstep_physics::Error>(())
//! ```
//!
//! # Where to look
//!
//! | For | See |
//! |---|---|
//! | Floors, walls and slopes | [`Body::fixed`], [`Shape`] |
//! | A level of tiles | [`TileGrid`], [`World::set_tile`] |
//! | Moving and one-way platforms | [`Body::kinematic`], [`Body::with_one_way`] |
//! | Crates and balls | [`Body::dynamic`], [`World::apply_impulse`], [`World::apply_force`] |
//! | A player or an enemy | [`Body::character`], [`Mover`], [`World::drop_through`] |
//! | Game feel: steps, corners, lifts, crouching | [`Mover::modern_platformer`], [`World::resize`] |
//! | Hit-stop | [`World::set_frozen`] for one body; [`World::step_in`] for a world that is not stepped |
//! | Bullets, coins and triggers | [`Body::with_sensor`], [`Event`] |
//! | Which bodies collide | [`Body::with_layers`], [`Body::with_mask`] |
//! | Line of sight, blasts, picking | [`World::cast_ray`], [`World::cast_shape`], [`World::overlapping`], [`World::at_point`] |
//! | Smooth drawing | [`Body::position_at`], [`World::teleport`] |
//! | Rollback, replays and saves | [`World`] is `Clone`; [`World::checksum`], [`World::full_checksum`]; the `serde` feature |
//!
//! # What is promised
//!
//! - **The same calls give the same bits**, on every platform and at every SIMD level. Your own
//!   arithmetic must do so too: the standard library's `sin`, `cos` and `powf` differ between
//!   platforms.
//! - **Nothing tunnels.** Bodies and sensors are tested along their whole paths, with nothing to
//!   switch on. A body has at most 16 impacts in a step, and then waits for the next.
//! - **Nothing catches on a seam**, in a tile grid or between separate fixed bodies that are flush.
//!   A real lip does stop a character, unless it can [step up](Mover::with_step_up).
//! - **Whatever holds a character up is ground**, so it can always jump.
//! - **A bounce with restitution 1 keeps its energy**, and no bounce gains any. Energy is lost by a
//!   body that jams in a narrow gap, and by a box that slides with friction.
//! - **A hit with restitution 0 does not rebound**, through a stack or a heap of up to about 100
//!   bodies, or of any size if a heavy body lands on it.
//! - **A snapshot costs what moves.** Copies share fixed bodies and unchanged parts of tile grids,
//!   and `clone_from` reuses its buffers. A derived `Clone` does not pass `clone_from` on, so a game
//!   that must not allocate writes its own.
//! - **A step does not allocate**, unless the world is busier than it has been before.
//!
//! Rotation, joints and polygons are non-goals. For those, use rapier or Box2D.
//!
//! # Limits
//!
//! A number that is NaN or past its limit is refused with an [`Error`], and nothing changes.
//!
//! | What | Limit |
//! |---|---|
//! | A coordinate | ±10¹⁰, but `f32` makes contacts coarse beyond about ±10⁶ pixels |
//! | A size, a mass | 10⁻⁶ to 10⁹ |
//! | Velocity and gravity, along each axis | ±10⁹ |
//! | A force or an impulse, along each axis | ±10¹⁸ |
//! | Friction, damping, gravity scale | up to 10⁶ |
//! | A step | 0 to 1 s |
//! | Bodies in a world; tiles in a grid | 2²⁴; 2²⁶ |
//!
//! Where bodies are heaped on one spot, a dynamic body is pushed by only a dozen others at a time, a
//! character meets only 64 other characters, and a step reports at most 2¹⁸ overlaps of sensors and
//! characters. A warning is logged, once. Bodies that are masked from each other are no heap, and
//! cost no more for being close, for up to 64 different settings of layers and mask. Dynamic bodies
//! that are heaped with bodies of other kinds cost the product of their numbers.
//!
//! A moving platform pushes a row of up to 64 characters. It passes through a body that it has
//! crushed against a wall, and through a dynamic body that it has crushed against a character.
//!
//! Contacts between dynamic bodies are stiff springs. A stack that a heavy hit has squeezed rises
//! again, by about half a pixel for each body in it, or more under a hundredfold mass.

mod aabb;
mod bodies;
mod body;
mod body_id;
mod broad_phase;
mod checksum;
mod clone_from;
mod collider;
mod contact_cache;
mod error;
mod event;
mod filter;
mod filtered_grid;
mod hash;
mod hash_grid;
mod incremental_grid;
mod limits;
mod math;
mod mover;
mod paged;
mod prefetch;
mod query;
mod resize;
#[cfg(feature = "serde")]
mod save;
mod settings;
mod shape;
mod slot_set;
mod step;
mod step_length;
#[cfg(test)]
mod tests;
mod tiles;
mod touches;
mod world;
mod world_state;

pub use glam::{self, Vec2, vec2};

pub use body::{Body, BodyKind};
pub use body_id::BodyId;
pub use error::Error;
pub use event::{Event, EventKind, Party};
pub use mover::{Mover, Surface};
pub use query::{Hit, QueryFilter};
pub use shape::{Corner, Shape};
pub use step_length::StepLength;
pub use tiles::{Tile, TileGrid};
pub use world::{World, WorldBuilder};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
