//! Maps of the [Tiled](https://www.mapeditor.org) editor as plain data. Units are pixels, and y
//! points down.
//!
//! ```no_run
//! let map = evenstep_level::Map::load("assets/cave.tmx")?;
//! for (column, row, cell) in map.layer("ground")?.cells()?.iter() {
//!     println!("({column}, {row}) is tile {}, a {:?}", cell.index, map.tile(cell).class);
//! }
//! for bat in map.objects().filter(|object| object.class == "bat") {
//!     println!("{} flies at {}", bat.position, bat.properties.get_or("speed", 40.0)?);
//! }
//! # Ok::<(), evenstep_level::Error>(())
//! ```
//!
//! A [`Map`] has [`Tileset`]s and [`Layer`]s. A layer holds [`Cells`], [`MapObject`]s, an image or more
//! layers. All of them have [`Properties`]. What Tiled leaves to its reader is done already: templates
//! are applied, groups have passed their settings on, and a tile object is placed by its top left
//! corner. Fields are public and there are constructors, so another format can fill the same types.
//!
//! The README lists what is refused, and the limits.

mod cells;
mod error;
mod files;
mod layer;
mod map;
mod object;
mod properties;
mod tileset;
mod tmx;

pub use glam::{self, BVec2, UVec2, Vec2};

pub use cells::{Cell, Cells};
pub use error::Error;
pub use files::ImageFile;
pub use layer::{Layer, LayerKind};
pub use map::Map;
pub use object::{MapObject, ObjectShape};
pub use properties::{FromValue, ObjectId, Properties, Value};
pub use tileset::{Atlas, TileData, TileImage, Tileset};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
