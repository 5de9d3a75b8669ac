//! Layers and groups of them.

use glam::{BVec2, Vec2};

use crate::error::fail;
use crate::{Cells, Error, ImageFile, MapObject, Properties};

/// A layer of a map. Its offset, parallax, opacity, tint and visibility include those of the groups
/// that it is in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class, or an empty string.
    pub class: String,
    /// What it holds.
    pub kind: LayerKind,
    /// Where the top left corner of its cells or its image is.
    pub offset: Vec2,
    /// How fast it scrolls: 1 with the map, and 0 not at all. See
    /// [`Map::parallax_origin`](crate::Map::parallax_origin).
    pub parallax: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// The RGBA colour that its pixels are multiplied by.
    pub tint: [u8; 4],
    /// Whether it is shown.
    pub visible: bool,
    /// Its custom properties.
    pub properties: Properties,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerKind {
    /// A grid. A tile that is larger than a cell stands on the cell's bottom left corner.
    Tiles(Cells),
    /// Objects, in the order in which Tiled draws them.
    Objects(Vec<MapObject>),
    /// One image.
    Image {
        /// It is `None` if no image was chosen.
        image: Option<ImageFile>,
        /// Whether it repeats without end, along x and along y.
        repeat: BVec2,
    },
    /// More layers, from the back to the front.
    Group(Vec<Layer>),
}

impl Layer {
    /// A visible, opaque layer that scrolls with the map.
    pub fn new(name: impl Into<String>, kind: LayerKind) -> Self {
        let name = name.into();
        Self {
            properties: Properties::new(format!("layer {name:?}")),
            name,
            class: String::new(),
            kind,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            opacity: 1.0,
            tint: [u8::MAX; 4],
            visible: true,
        }
    }

    /// Its grid.
    ///
    /// # Errors
    /// If it is not a tile layer.
    pub fn cells(&self) -> Result<&Cells, Error> {
        match &self.kind {
            LayerKind::Tiles(cells) => Ok(cells),
            _ => fail!("layer {:?} is not a tile layer", self.name),
        }
    }

    /// This layer and all the layers within it, from the back to the front.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        walk(std::slice::from_ref(self))
    }

    /// The objects of this layer and of all the layers within it.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.walk().flat_map(|layer| match &layer.kind {
            LayerKind::Objects(objects) => &objects[..],
            _ => &[],
        })
    }

    pub(crate) fn children(&self) -> &[Self] {
        match &self.kind {
            LayerKind::Group(layers) => layers,
            _ => &[],
        }
    }
}

/// Each layer, followed by those within it.
pub(crate) fn walk(layers: &[Layer]) -> impl Iterator<Item = &Layer> {
    let (mut siblings, mut outer) = (layers.iter(), Vec::new());
    std::iter::from_fn(move || {
        loop {
            if let Some(layer) = siblings.next() {
                if let LayerKind::Group(children) = &layer.kind {
                    outer.push(std::mem::replace(&mut siblings, children.iter()));
                }
                return Some(layer);
            }
            siblings = outer.pop()?;
        }
    })
}

/// Visits each layer that has this name, or this path of names, such as `back/hills`.
pub(crate) fn for_each_named<'a>(
    layers: &'a [Layer],
    name: &str,
    visit: &mut impl FnMut(&'a Layer),
) {
    for layer in layers {
        for_each_at_path(layer, name, visit);
        for_each_named(layer.children(), name, visit);
    }
}

fn for_each_at_path<'a>(layer: &'a Layer, path: &str, visit: &mut impl FnMut(&'a Layer)) {
    let Some(rest) = path.strip_prefix(&layer.name) else { return };
    if rest.is_empty() {
        visit(layer);
    } else if let Some(rest) = rest.strip_prefix('/') {
        for child in layer.children() {
            for_each_at_path(child, rest, visit);
        }
    }
}
