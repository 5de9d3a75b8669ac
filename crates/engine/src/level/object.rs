//! An object, in the engine's types.

use std::fmt;
use std::ops::Deref;

use evenstep_level::{Cell, Error, Map, MapObject, ObjectId, ObjectShape};
use evenstep_render::{Color, Rect};

use super::art::color;

/// An object of a [`Level`](super::Level). It has the fields and methods of a [`MapObject`] too, such
/// as `position`, `points()` and `properties`.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    map: &'a Map,
    data: &'a MapObject,
}

impl<'a> Object<'a> {
    pub(super) fn new(map: &'a Map, data: &'a MapObject) -> Self {
        Self { map, data }
    }

    /// Its plain data, borrowed for as long as the level is.
    pub fn data(self) -> &'a MapObject {
        self.data
    }

    /// The upright box around it.
    pub fn rect(self) -> Rect {
        let (min, max) = self.bounds();
        Rect::from_corners(min, max)
    }

    /// Its tile, for [`Level::sprite`](super::Level::sprite), if it is a tile object.
    pub fn cell(self) -> Option<Cell> {
        match self.shape {
            ObjectShape::Tile(cell) => Some(cell),
            _ => None,
        }
    }

    /// A property of the type `color`.
    ///
    /// # Errors
    /// If it is missing, or has another type.
    pub fn color(self, property: &str) -> Result<Color, Error> {
        self.properties.get(property).map(color)
    }

    /// The object that a property of the type `object` refers to.
    ///
    /// # Errors
    /// If the property is missing or has another type, or no object has its number.
    pub fn linked(self, property: &str) -> Result<Self, Error> {
        let id: ObjectId = self.properties.get(property)?;
        let data =
            self.map.objects().find(|object| object.id == id && id.0 != 0).ok_or_else(|| {
                let owner = self.properties.owner();
                Error::new(format!("{owner}: the property {property:?} refers to no object"))
            })?;
        Ok(Self { data, ..self })
    }
}

impl Deref for Object<'_> {
    type Target = MapObject;

    fn deref(&self) -> &MapObject {
        self.data
    }
}

impl fmt::Debug for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data.fmt(f)
    }
}
