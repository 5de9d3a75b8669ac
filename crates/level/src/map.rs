//! A whole map.

use std::path::Path;
use std::sync::LazyLock;

use glam::{UVec2, Vec2};

use crate::error::{fail, list};
use crate::files::Files;
use crate::layer::{for_each_named, walk};
use crate::{Cell, Error, Layer, MapObject, Properties, TileData, Tileset, tmx};

/// An orthogonal map, with everything that it refers to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Its columns and rows.
    pub size: UVec2,
    /// The width and height of a cell.
    pub tile_size: UVec2,
    /// Its class, or an empty string.
    pub class: String,
    /// The RGBA colour behind its layers.
    pub background: Option<[u8; 4]>,
    /// When the middle of the view is here, every layer is at its own offset. Elsewhere, a layer is
    /// moved by `(middle - parallax_origin) * (1 - parallax)`.
    pub parallax_origin: Vec2,
    /// Its own tilesets, and then any that only its templates use.
    pub tilesets: Vec<Tileset>,
    /// The layers that are in no group, from the back to the front.
    pub layers: Vec<Layer>,
    /// Its custom properties.
    pub properties: Properties,
}

impl Map {
    /// A map of so many columns and rows, with no tilesets or layers.
    pub fn new(size: UVec2, tile_size: UVec2) -> Self {
        Self {
            size,
            tile_size,
            class: String::new(),
            background: None,
            parallax_origin: Vec2::ZERO,
            tilesets: Vec::new(),
            layers: Vec::new(),
            properties: Properties::new("the map"),
        }
    }

    /// Reads a `.tmx` file, and the tilesets, templates and images that it names. Those may be
    /// anywhere on the disk.
    ///
    /// # Errors
    /// If a file is missing, malformed or past a limit, or uses what is not supported.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        match (path.parent(), path.file_name().and_then(|name| name.to_str())) {
            (Some(folder), Some(name)) => tmx::read(name, Files::Folder(folder)),
            _ => fail!("{path:?} does not end in the name of a file"),
        }
    }

    /// Reads the map of this name from a list of paths and their contents, such as
    /// [`include_files!`](crate::include_files) makes. Whatever the map names must be in the list too.
    /// It does no I/O.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_bytes(name: &str, files: &[(&str, &[u8])]) -> Result<Self, Error> {
        tmx::read(name, Files::Embedded(files))
    }

    /// Every layer and group, from the back to the front.
    pub fn walk(&self) -> impl Iterator<Item = &Layer> {
        walk(&self.layers)
    }

    /// The layer or group of this name, in any group. Where names repeat, put a group's name before
    /// it, as in `back/hills`.
    ///
    /// # Errors
    /// If there is none, or more than one.
    pub fn layer(&self, name: &str) -> Result<&Layer, Error> {
        let (mut found, mut count) = (None, 0);
        for_each_named(&self.layers, name, &mut |layer| {
            found = Some(layer);
            count += 1;
        });
        match found {
            Some(layer) if count == 1 => Ok(layer),
            Some(_) => {
                fail!("{count} layers are named {name:?}: rename one, or ask for \"GROUP/{name}\"")
            }
            None => {
                let names = list(self.walk().map(|layer| &*layer.name));
                fail!("there is no layer {name:?}; the map has {names}")
            }
        }
    }

    /// The objects of every layer, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(Layer::objects)
    }

    /// The class, properties and animation of a cell's tile. They are empty if it has none.
    pub fn tile(&self, cell: Cell) -> &TileData {
        static PLAIN: LazyLock<TileData> = LazyLock::new(TileData::default);
        let tileset = self.tilesets.get(usize::from(cell.tileset));
        tileset.and_then(|tileset| tileset.tiles.get(&cell.index)).unwrap_or(&PLAIN)
    }
}
