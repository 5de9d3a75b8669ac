//! The objects of object layers.

use glam::Vec2;

use crate::{Cell, ObjectId, Properties};

/// An object, with its template applied. Its coordinates are the map's, so they include its layer's
/// offset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// What properties of the type `object` refer to it by.
    pub id: ObjectId,
    /// Its name, or an empty string.
    pub name: String,
    /// Its class, or else its tile's, or an empty string.
    pub class: String,
    /// What it is.
    pub shape: ObjectShape,
    /// Its top left corner, for a tile too, whatever the tileset's alignment.
    pub position: Vec2,
    /// It is zero for a point, a polyline and a polygon.
    pub size: Vec2,
    /// How far it is turned clockwise about `position`, in radians.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is shown.
    pub visible: bool,
    /// Its custom properties, and those of its tile that it does not set itself.
    pub properties: Properties,
}

/// What a [`MapObject`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle of the object's size.
    Rect,
    /// The ellipse that fills that rectangle.
    Ellipse,
    /// That rectangle, with its short sides made round.
    Capsule,
    /// Only a position.
    Point,
    /// An open line. Its points are in the map's coordinates, and are rotated already.
    Polyline(Vec<Vec2>),
    /// The same, closed.
    Polygon(Vec<Vec2>),
    /// A tile, stretched to the object's size.
    Tile(Cell),
    /// Text, without its style.
    Text(String),
}

impl MapObject {
    /// A visible object with no name or class.
    pub fn new(id: ObjectId, shape: ObjectShape, position: Vec2, size: Vec2) -> Self {
        Self {
            id,
            name: String::new(),
            class: String::new(),
            shape,
            position,
            size,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            properties: Properties::new(format!("object {}", id.0)),
        }
    }

    /// The points of a polyline or a polygon. Other shapes have none.
    pub fn points(&self) -> &[Vec2] {
        match &self.shape {
            ObjectShape::Polyline(points) | ObjectShape::Polygon(points) => points,
            _ => &[],
        }
    }

    /// The top left and bottom right of the upright box around its points, or else its corners.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let turn = Vec2::from_angle(self.rotation);
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .map(|corner| self.position + turn.rotate(corner * self.size));
        let points = if self.points().is_empty() { &corners } else { self.points() };
        let first = (points[0], points[0]);
        points.iter().fold(first, |(min, max), &point| (min.min(point), max.max(point)))
    }
}
