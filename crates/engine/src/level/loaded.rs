//! A map with its images decoded.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use evenstep_level::{Cell, Error, Map, ObjectId, TileData};
use evenstep_physics::{self as physics, Body, TileGrid};
use evenstep_render::{Camera, Canvas, Color, Image, Rect, Sprite, TileLayer};
use glam::Vec2;

use super::art::{Art, color};
use super::collision;
use super::object::Object;
use super::scenery::Scenery;

/// A [`Map`] that is ready to draw and to collide with. It never changes, and clones share it.
///
/// A layer is asked for by its name, or as `group/name` where names repeat.
#[derive(Clone)]
pub struct Level(Arc<Shared>);

struct Shared {
    map: Map,
    art: Art,
    scenery: Scenery,
}

/// Loading.
impl Level {
    /// Decodes a map's images.
    ///
    /// # Errors
    /// If one cannot be decoded, they have over 2²⁷ pixels in all, or a cell's tile does not exist.
    pub fn new(map: Map) -> Result<Self, Error> {
        let mut art = Art::new(&map)?;
        let scenery = Scenery::new(&map, &mut art)?;
        Ok(Self(Arc::new(Shared { map, art, scenery })))
    }

    /// Reads a `.tmx` file, and what it names. A browser has no files.
    ///
    /// # Errors
    /// As for [`Map::load`] and [`new`](Self::new).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(Map::load(path)?)
    }

    /// Reads the map of this name from files in the program, such as
    /// [`include_files!`](super::include_files) lists.
    ///
    /// # Errors
    /// As for [`Map::from_bytes`] and [`new`](Self::new).
    pub fn from_bytes(name: &str, files: &[(&str, &[u8])]) -> Result<Self, Error> {
        Self::new(Map::from_bytes(name, files)?)
    }

    /// Its plain data.
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// The area of the map's columns and rows.
    pub fn bounds(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.map().size.as_vec2() * self.map().tile_size.as_vec2())
    }

    /// The map's background colour.
    pub fn background(&self) -> Option<Color> {
        self.map().background.map(color)
    }
}

/// Drawing.
impl Level {
    /// Draws a layer or a group as Tiled shows it: its tiles, images and tile objects, unless they are
    /// hidden. `time` chooses the frames of animated tiles. Call it outside any other camera.
    ///
    /// An unknown name draws nothing, and a warning is logged once.
    pub fn draw(&self, canvas: &mut Canvas, layer: &str, camera: Camera, time: Duration) {
        let Shared { map, art, scenery } = &*self.0;
        scenery.draw_named(canvas, layer, (map, art), camera, time);
    }

    /// The same, for the background colour and every layer.
    pub fn draw_all(&self, canvas: &mut Canvas, camera: Camera, time: Duration) {
        if let Some(background) = self.background() {
            canvas.rect(canvas.bounds(), background);
        }
        let Shared { map, art, scenery } = &*self.0;
        scenery.draw_all(canvas, (map, art), camera, time);
    }

    /// A tile layer that the game may change, and draws itself at the layer's
    /// [offset](super::Layer::offset). It has the layer's tint, opacity and animations.
    ///
    /// # Errors
    /// If there is no such tile layer, or its tiles are not all from one atlas that fits the grid.
    pub fn tile_layer(&self, layer: &str) -> Result<TileLayer, Error> {
        self.0.art.tile_layer(self.map(), self.map().layer(layer)?)
    }

    /// The image of the tileset of this name.
    ///
    /// # Errors
    /// If there is none, or it is a collection of images.
    pub fn atlas(&self, tileset: &str) -> Result<&Image, Error> {
        let mut tilesets = self.map().tilesets.iter().enumerate();
        let Some((index, _)) = tilesets.find(|(_, found)| found.name == tileset) else {
            let names: Vec<_> = self.map().tilesets.iter().map(|tileset| &tileset.name).collect();
            return Err(Error::new(format!(
                "there is no tileset {tileset:?}; the map has {names:?}"
            )));
        };
        self.0.art.atlas(index).ok_or_else(|| {
            Error::new(format!("tileset {tileset:?} is a collection of images, and has no atlas"))
        })
    }

    /// The picture of a cell's tile at a time, flipped in x and y but never diagonally. It is `None`
    /// if there is no such tile.
    pub fn sprite(&self, cell: Cell, time: Duration) -> Option<Sprite<'_>> {
        self.0.art.sprite(self.map(), cell, time).map(|(sprite, _)| sprite)
    }
}

/// Physics.
impl Level {
    /// A fixed body made of a layer's [`tile_grid`](Self::tile_grid), at the layer's offset.
    ///
    /// # Errors
    /// As for that.
    pub fn body(&self, layer: &str) -> Result<Body, Error> {
        Ok(Body::tiles(self.tile_grid(layer)?).with_top_left(self.map().layer(layer)?.offset))
    }

    /// A tile layer as a grid to collide with. A tile's property `collision` says what it is, or else
    /// its class does: `solid`, `one-way`, `empty`, or a slope by the corner of its right angle, such
    /// as `slope-bottom-right` for `◢`. Every other tile is solid. A slope is flipped with its cell.
    ///
    /// # Errors
    /// If there is no such tile layer, a `collision` or a slope is unknown, or a one-way tile is
    /// turned so that it does not face up.
    pub fn tile_grid(&self, layer: &str) -> Result<TileGrid, Error> {
        collision::grid(self.map(), layer, |_, tile| collision::kind_of(tile))
    }

    /// The same, where `kind` says what each tile is before it is flipped.
    ///
    /// # Errors
    /// If there is no such tile layer, or a one-way tile is turned so that it does not face up.
    pub fn tile_grid_with(
        &self,
        layer: &str,
        mut kind: impl FnMut(Cell, &TileData) -> physics::Tile,
    ) -> Result<TileGrid, Error> {
        collision::grid(self.map(), layer, |cell, tile| Ok(kind(cell, tile)))
    }

    /// The class and properties of the tile that a layer has at a point, if it has one there.
    ///
    /// # Errors
    /// If there is no such tile layer.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Result<Option<&TileData>, Error> {
        let (map, layer) = (self.map(), self.map().layer(layer)?);
        let place = (point - layer.offset) / map.tile_size.as_vec2();
        let cell = layer.cells()?.cell(place.x as u32, place.y as u32);
        Ok(cell.filter(|_| place.cmpge(Vec2::ZERO).all()).map(|cell| map.tile(cell)))
    }
}

/// Objects.
impl Level {
    /// The objects of every layer, hidden ones too, in the order in which Tiled draws them.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> {
        self.map().objects().map(|object| Object::new(self.map(), object))
    }

    /// Those of a class.
    pub fn objects_of<'a>(&'a self, class: &str) -> impl Iterator<Item = Object<'a>> {
        self.objects().filter(move |object| object.class == class)
    }

    /// The one object with this name or, if none has it, with this class.
    ///
    /// # Errors
    /// If there is none, or more than one.
    pub fn object(&self, name: &str) -> Result<Object<'_>, Error> {
        let mut found: Vec<_> = self.objects().filter(|object| object.name == name).collect();
        if found.is_empty() {
            found.extend(self.objects_of(name));
        }
        match found[..] {
            [object] => Ok(object),
            [] => Err(Error::new(format!("no object has the name or the class {name:?}"))),
            [first, second, ..] => {
                let [ObjectId(first), ObjectId(second)] = [first.id, second.id];
                Err(Error::new(format!(
                    "objects {first} and {second} are both {name:?}, and only one may be"
                )))
            }
        }
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Map { size, layers, .. } = self.map();
        write!(f, "Level({}x{}, {} layers)", size.x, size.y, layers.len())
    }
}
