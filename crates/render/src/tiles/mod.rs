//! Maps made of tiles.

mod layer;
mod tile;
mod tileset;

pub use layer::TileLayer;
pub use tile::Tile;
pub use tileset::Tileset;

use crate::Error;

fn error(cause: String) -> Error {
    Error::Tiles { cause }
}
