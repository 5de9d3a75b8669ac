//! Tilesets, and what they say about each tile.

use std::collections::BTreeMap;
use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};

use crate::{ImageFile, MapObject, Properties};

/// Tiles that are cut from one image, or that each have their own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// It is `None` for a collection of images.
    pub atlas: Option<Atlas>,
    /// How far its tiles are moved when they are drawn in a tile layer.
    pub offset: Vec2,
    /// The tiles that have a class, properties, an animation, shapes or an image, by index.
    pub tiles: BTreeMap<u32, TileData>,
    /// Its custom properties.
    pub properties: Properties,
}

/// An image that is cut into tiles, which are counted from 0 row after row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Atlas {
    /// The image.
    pub image: ImageFile,
    /// The image's width and height.
    pub image_size: UVec2,
    /// A tile's width and height.
    pub tile_size: UVec2,
    /// The pixels before the first column and row.
    pub margin: u32,
    /// The pixels between tiles.
    pub spacing: u32,
}

/// What a tileset says about one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileData {
    /// Its class, or an empty string.
    pub class: String,
    /// The tiles that it shows in a loop, each for its time. It is empty for a still tile.
    pub animation: Vec<(u32, Duration)>,
    /// The shapes from Tiled's collision editor, measured from its top left corner.
    pub shapes: Vec<MapObject>,
    /// Its picture, in a collection of images.
    pub image: Option<TileImage>,
    /// Its custom properties.
    pub properties: Properties,
}

/// The part of an image that a tile of a collection shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileImage {
    /// The image.
    pub image: ImageFile,
    /// The part's top left corner.
    pub position: UVec2,
    /// The part's width and height.
    pub size: UVec2,
}

impl Tileset {
    /// A tileset that says nothing about its tiles.
    pub fn new(name: impl Into<String>, atlas: Option<Atlas>) -> Self {
        let name = name.into();
        Self {
            properties: Properties::new(format!("tileset {name:?}")),
            name,
            class: String::new(),
            atlas,
            offset: Vec2::ZERO,
            tiles: BTreeMap::new(),
        }
    }

    /// A tile's image, and its top left corner and size there. It is `None` if there is no such tile.
    pub fn region(&self, index: u32) -> Option<(&ImageFile, UVec2, UVec2)> {
        let Some(atlas) = &self.atlas else {
            let tile = self.tiles.get(&index)?.image.as_ref()?;
            return Some((&tile.image, tile.position, tile.size));
        };
        let grid = atlas.grid();
        let cell = uvec2(index.checked_rem(grid.x)?, index / grid.x);
        (cell.y < grid.y)
            .then(|| (&atlas.image, cell * atlas.pitch() + atlas.margin, atlas.tile_size))
    }
}

impl Atlas {
    /// An atlas whose tiles touch.
    pub fn new(image: ImageFile, image_size: UVec2, tile_size: UVec2) -> Self {
        Self { image, image_size, tile_size, margin: 0, spacing: 0 }
    }

    /// How many columns and rows of tiles fit.
    pub fn grid(&self) -> UVec2 {
        let first_end = self.tile_size.saturating_add(UVec2::splat(self.margin));
        match self.image_size.checked_sub(first_end) {
            Some(rest) if self.tile_size.min_element() > 0 => rest / self.pitch() + 1,
            _ => UVec2::ZERO,
        }
    }

    /// From one tile's corner to the next one's.
    fn pitch(&self) -> UVec2 {
        self.tile_size.saturating_add(UVec2::splat(self.spacing))
    }
}

impl Default for TileData {
    fn default() -> Self {
        Self {
            class: String::new(),
            animation: Vec::new(),
            shapes: Vec::new(),
            image: None,
            properties: Properties::new("a plain tile"),
        }
    }
}
