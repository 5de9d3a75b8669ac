//! Levels from the [Tiled](https://www.mapeditor.org) editor, joined to drawing and to physics.
//! `docs/levels.md` is the guide.
//!
//! ```no_run
//! use evenstep::level::Level;
//! use evenstep::physics::World;
//! use evenstep::prelude::*;
//!
//! # let mut canvas = Canvas::new(320, 180)?;
//! let level = Level::load("assets/cave.tmx")?;
//! let mut world = World::new();
//! world.add(level.body("ground")?)?;
//! let start = level.object("start")?.rect().center();
//!
//! let camera = Camera::new(start, canvas.size());
//! level.draw_all(&mut canvas, camera, Duration::ZERO);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Level`] and [`Object`] are the engine's. The rest is the plain data of the crate `evenstep-level`.

mod art;
mod collision;
mod loaded;
mod object;
mod scenery;

pub use evenstep_level::*;

pub use loaded::Level;
pub use object::Object;
