//! From the types of `tiled` to ours.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{BVec2, UVec2, Vec2, ivec2, uvec2, vec2};

use super::{MAX_TILESETS, name_of};
use crate::error::fail;
use crate::files::Files;
use crate::{
    Atlas, Cell, Cells, Error, ImageFile, Layer, LayerKind, Map, MapObject, ObjectId, ObjectShape,
    Properties, TileData, TileImage, Tileset, Value,
};

/// The most bytes in all of a map's image files.
const MAX_IMAGE_BYTES: usize = 256 << 20;

/// The most frames in an animation, which is searched each time its tile is drawn.
const MAX_FRAMES: usize = 1000;

pub(super) fn map(source: &tiled::Map, files: Files<'_>) -> Result<Map, Error> {
    let tile_size = uvec2(source.tile_width, source.tile_height);
    if tile_size.min_element() == 0 {
        fail!("its tiles are {}x{}, and must be at least 1x1", tile_size.x, tile_size.y);
    }
    let mut converter = Converter {
        files,
        map: Map::new(uvec2(source.width, source.height), tile_size),
        sources: Vec::new(),
        own_tilesets: vec![None],
        images: BTreeMap::new(),
        image_bytes: 0,
    };
    // The first is the empty one that `document` put there.
    for tileset in source.tilesets().iter().skip(1) {
        let index = converter.tileset_index(tileset)?;
        converter.own_tilesets.push(Some(index));
    }
    let layers =
        converter.layers(source.layers(), &Layer::new("", LayerKind::Group(Vec::new())))?;
    Ok(Map {
        class: source.user_type.clone(),
        background: source.background_color.map(rgba),
        parallax_origin: vec2(source.parallax_origin_x, source.parallax_origin_y),
        layers,
        properties: properties("the map", &source.properties),
        ..converter.map
    })
}

struct Converter<'a> {
    files: Files<'a>,
    /// Its tilesets so far.
    map: Map,
    /// What each of those was made from.
    sources: Vec<Arc<tiled::Tileset>>,
    /// Our index for each of the source map's tilesets.
    own_tilesets: Vec<Option<u16>>,
    images: BTreeMap<String, Arc<[u8]>>,
    image_bytes: usize,
}

impl Converter<'_> {
    fn tileset_index(&mut self, source: &Arc<tiled::Tileset>) -> Result<u16, Error> {
        if let Some(index) = self.sources.iter().position(|known| Arc::ptr_eq(known, source)) {
            return Ok(index as u16);
        }
        if self.sources.len() == MAX_TILESETS {
            fail!("the map and its templates have over {MAX_TILESETS} tilesets");
        }
        let tileset = self.tileset(source);
        let place = format!("tileset {:?}", source.name);
        self.map.tilesets.push(tileset.map_err(|error| error.at(place))?);
        self.sources.push(Arc::clone(source));
        Ok(self.sources.len() as u16 - 1)
    }

    fn tileset(&mut self, source: &tiled::Tileset) -> Result<Tileset, Error> {
        let atlas = source.image.as_ref().map(|image| self.atlas(source, image)).transpose()?;
        let mut tileset = Tileset::new(&source.name, atlas);
        tileset.class.clone_from(&source.user_type);
        tileset.offset = ivec2(source.offset_x, source.offset_y).as_vec2();
        tileset.properties = properties(tileset.properties.owner(), &source.properties);
        // Sorted, so that the first error is the same in each run.
        for (index, tile) in source.tiles().collect::<BTreeMap<_, _>>() {
            let owner = format!("tile {index} of tileset {:?}", source.name);
            tileset.tiles.insert(index, self.tile(&tile, &owner)?);
        }
        for (index, tile) in &tileset.tiles {
            if tile.animation.len() > MAX_FRAMES {
                fail!("the animation of tile {index} has over {MAX_FRAMES} frames");
            }
            if let Some((frame, _)) =
                tile.animation.iter().find(|frame| tileset.region(frame.0).is_none())
            {
                fail!("the animation of tile {index} shows tile {frame}, which does not exist");
            }
        }
        Ok(tileset)
    }

    fn atlas(&mut self, source: &tiled::Tileset, image: &tiled::Image) -> Result<Atlas, Error> {
        let (image, image_size) = self.sized_image(image)?;
        let tile_size = uvec2(source.tile_width, source.tile_height);
        let atlas =
            Atlas { image, image_size, tile_size, margin: source.margin, spacing: source.spacing };
        let (name, columns, saved) = (&atlas.image.name, atlas.grid().x, source.columns);
        if columns == 0 {
            fail!("{name} holds no tile of {}x{}", tile_size.x, tile_size.y);
        }
        if saved != 0 && saved != columns {
            fail!(
                "{name} has {columns} columns of tiles, but had {saved} when the tileset was saved: \
                 open it and the map in Tiled, which renumbers the tiles"
            );
        }
        Ok(atlas)
    }

    fn tile(&mut self, source: &tiled::TileData, owner: &str) -> Result<TileData, Error> {
        let mut image = None;
        if let (Some(file), Some(part)) = (&source.image, source.image_rect) {
            let (whole, whole_size) = self.sized_image(file)?;
            let size = ivec2(part.width, part.height);
            let is_whole = size == ivec2(file.width, file.height);
            let size = if is_whole { whole_size } else { size.as_uvec2() };
            image =
                Some(TileImage { image: whole, position: ivec2(part.x, part.y).as_uvec2(), size });
        }
        let frame =
            |frame: &tiled::Frame| (frame.tile_id, Duration::from_millis(frame.duration.into()));
        let shapes = source.collision.iter().flat_map(|layer| layer.object_data());
        Ok(TileData {
            class: source.user_type.clone(),
            animation: source.animation.iter().flatten().map(frame).collect(),
            shapes: shapes.map(|shape| object(shape, Vec2::ZERO)).collect(),
            image,
            properties: properties(owner, &source.properties),
        })
    }

    fn image(&mut self, source: &tiled::Image) -> Result<ImageFile, Error> {
        let name = name_of(&source.source);
        if !self.images.contains_key(&name) {
            let bytes =
                self.files.read(&name).map_err(|error| error.at(self.files.describe(&name)))?;
            self.image_bytes += bytes.len();
            if self.image_bytes > MAX_IMAGE_BYTES {
                fail!("the map's images have over {} MB in all", MAX_IMAGE_BYTES >> 20);
            }
            self.images.insert(name.clone(), bytes);
        }
        let transparent_color = source.transparent_colour.map(|key| [key.red, key.green, key.blue]);
        Ok(ImageFile { bytes: Arc::clone(&self.images[&name]), name, transparent_color })
    }

    /// As in Tiled, the file's own size counts. The one that was saved may be stale or missing.
    fn sized_image(&mut self, source: &tiled::Image) -> Result<(ImageFile, UVec2), Error> {
        let image = self.image(source)?;
        let size = image.png_size().unwrap_or(ivec2(source.width, source.height).as_uvec2());
        if size.min_element() == 0 {
            fail!("{} is not a PNG, so its <image> needs a `width` and a `height`", image.name);
        }
        Ok((image, size))
    }

    fn layers<'m>(
        &mut self,
        sources: impl Iterator<Item = tiled::Layer<'m>>,
        group: &Layer,
    ) -> Result<Vec<Layer>, Error> {
        sources.map(|source| self.layer(source, group)).collect()
    }

    fn layer(&mut self, source: tiled::Layer<'_>, group: &Layer) -> Result<Layer, Error> {
        let owner = format!("layer {:?}", source.name);
        let tint = source.tint_color.map_or([u8::MAX; 4], rgba);
        let mut layer = Layer {
            name: source.name.clone(),
            class: source.user_type.clone(),
            kind: LayerKind::Group(Vec::new()),
            offset: group.offset + vec2(source.offset_x, source.offset_y),
            parallax: group.parallax * vec2(source.parallax_x, source.parallax_y),
            opacity: group.opacity * source.opacity,
            tint: std::array::from_fn(|i| {
                ((u16::from(tint[i]) * u16::from(group.tint[i]) + 127) / 255) as u8
            }),
            visible: group.visible && source.visible,
            properties: properties(&owner, &source.properties),
        };
        if !layer.parallax.is_finite() {
            fail!("{owner}: its parallax, with that of its groups, is too large");
        }
        let kind = match source.layer_type() {
            tiled::LayerType::Tiles(tiles) => {
                self.cells(&tiles, source.map()).map(LayerKind::Tiles)
            }
            tiled::LayerType::Objects(objects) => {
                self.objects(objects, layer.offset).map(LayerKind::Objects)
            }
            tiled::LayerType::Image(picture) => {
                // An empty `source` is joined to the map's folder.
                let folder = source.map().source.parent();
                let image = picture.image.as_ref().filter(|image| Some(&*image.source) != folder);
                let repeat = BVec2::new(picture.repeat_x, picture.repeat_y);
                let image = image.map(|image| self.image(image)).transpose();
                image.map(|image| LayerKind::Image { image, repeat })
            }
            tiled::LayerType::Group(inner) => {
                Ok(LayerKind::Group(self.layers(inner.layers(), &layer)?))
            }
        };
        layer.kind = kind.map_err(|error| error.at(owner))?;
        Ok(layer)
    }

    /// A cell that is not flipped, and the size of its tile.
    fn cell(&self, tileset: Option<u16>, index: u32) -> Result<(Cell, UVec2), Error> {
        let Some(tileset) = tileset else { fail!("the gid {} is in no tileset", index + 1) };
        let source = &self.map.tilesets[usize::from(tileset)];
        match source.region(index) {
            Some((_, _, size)) => Ok((Cell::new(tileset, index), size)),
            None => fail!("its gid is in no tileset, as {:?} has no tile {index}", source.name),
        }
    }

    fn cells(&self, source: &tiled::TileLayer<'_>, map: &tiled::Map) -> Result<Cells, Error> {
        let tiled::TileLayer::Finite(source) = source else { fail!("it is infinite") };
        let convert = |tile: &tiled::LayerTileData| {
            let (cell, size) = self.cell(self.own_tilesets[tile.tileset_index()], tile.id())?;
            let overlaps = size.cmpgt(self.map.tile_size).any();
            if overlaps && map.render_order != tiled::RenderOrder::RightDown {
                fail!(
                    "tiles that overlap are only supported with the Tile Render Order Right Down"
                );
            }
            Ok(Cell {
                flip_x: tile.flip_h,
                flip_y: tile.flip_v,
                flip_diagonal: tile.flip_d,
                ..cell
            })
        };
        let mut first_error = None;
        let cells = Cells::from_fn(source.width(), source.height(), |x, y| {
            let tile =
                source.get_tile_data(x as i32, y as i32).filter(|_| first_error.is_none())?;
            let keep = |error: Error| first_error = Some(error.at(format_args!("cell ({x}, {y})")));
            convert(tile).map_err(keep).ok()
        });
        first_error.map_or(cells, Err)
    }

    fn objects(
        &mut self,
        source: tiled::ObjectLayer<'_>,
        offset: Vec2,
    ) -> Result<Vec<MapObject>, Error> {
        let mut sources: Vec<_> = source.object_data().iter().collect();
        if source.draw_order == tiled::DrawOrder::TopDown {
            sources.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let convert = |source: &tiled::ObjectData| {
            let mut object = object(source, offset);
            if let Some(tile) = source.tile_data() {
                self.make_tile_object(&mut object, &tile)
                    .map_err(|error| error.at(object.properties.owner()))?;
            }
            Ok(object)
        };
        sources.into_iter().map(convert).collect()
    }

    fn make_tile_object(
        &mut self,
        object: &mut MapObject,
        tile: &tiled::ObjectTileData,
    ) -> Result<(), Error> {
        let tileset = match tile.tileset_location() {
            tiled::TilesetLocation::Map(index) => self.own_tilesets[*index],
            tiled::TilesetLocation::Template(source) => Some(self.tileset_index(source)?),
        };
        let (cell, tile_size) = self.cell(tileset, tile.id())?;
        object.shape = ObjectShape::Tile(Cell {
            flip_x: tile.flip_h,
            flip_y: tile.flip_v,
            flip_diagonal: tile.flip_d,
            ..cell
        });

        let (tileset, tile_size) = (usize::from(cell.tileset), tile_size.as_vec2());
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), tile_size, object.size);
        let offset = self.map.tilesets[tileset].offset * object.size / tile_size.max(Vec2::ONE);
        let to_corner = offset - anchor(self.sources[tileset].object_alignment) * object.size;
        object.position += Vec2::from_angle(object.rotation).rotate(to_corner);

        let data = self.map.tile(cell);
        object.properties.inherit(&data.properties);
        if object.class.is_empty() {
            object.class.clone_from(&data.class);
        }
        Ok(())
    }
}

/// The point of a tile object that Tiled saves, as a share of its size.
fn anchor(alignment: tiled::ObjectAlignment) -> Vec2 {
    use tiled::ObjectAlignment::*;
    match alignment {
        TopLeft => vec2(0.0, 0.0),
        Top => vec2(0.5, 0.0),
        TopRight => vec2(1.0, 0.0),
        Left => vec2(0.0, 0.5),
        Center => vec2(0.5, 0.5),
        Right => vec2(1.0, 0.5),
        BottomLeft | Unspecified => vec2(0.0, 1.0),
        Bottom => vec2(0.5, 1.0),
        BottomRight => vec2(1.0, 1.0),
    }
}

fn object(source: &tiled::ObjectData, offset: Vec2) -> MapObject {
    use tiled::ObjectShape::*;
    let position = offset + vec2(source.x, source.y);
    let rotation = source.rotation.to_radians();
    let turn = Vec2::from_angle(rotation);
    let placed = |points: &[(f32, f32)]| {
        points.iter().map(|&point| position + turn.rotate(point.into())).collect()
    };
    let (shape, size) = match &source.shape {
        Rect { width, height } => (ObjectShape::Rect, vec2(*width, *height)),
        Ellipse { width, height } => (ObjectShape::Ellipse, vec2(*width, *height)),
        Capsule { width, height } => (ObjectShape::Capsule, vec2(*width, *height)),
        Text { text, width, height, .. } => {
            (ObjectShape::Text(text.clone()), vec2(*width, *height))
        }
        Polyline { points } => (ObjectShape::Polyline(placed(points)), Vec2::ZERO),
        Polygon { points } => (ObjectShape::Polygon(placed(points)), Vec2::ZERO),
        Point(..) => (ObjectShape::Point, Vec2::ZERO),
    };
    let owner = match [&source.name, &source.user_type].into_iter().find(|label| !label.is_empty())
    {
        Some(label) => format!("object {} {label:?}", source.id()),
        None => format!("object {}", source.id()),
    };
    MapObject {
        id: ObjectId(source.id()),
        name: source.name.clone(),
        class: source.user_type.clone(),
        shape,
        position,
        size,
        rotation,
        opacity: source.opacity,
        visible: source.visible,
        properties: properties(&owner, &source.properties),
    }
}

fn properties(owner: &str, source: &tiled::Properties) -> Properties {
    let mut properties = Properties::new(owner);
    for (name, source) in source {
        properties.insert(name, value(owner, source));
    }
    properties
}

fn value(owner: &str, source: &tiled::PropertyValue) -> Value {
    use tiled::PropertyValue::*;
    match source {
        BoolValue(value) => Value::Bool(*value),
        IntValue(value) => Value::Int(*value),
        FloatValue(value) => Value::Float(*value),
        StringValue(text) => Value::String(text.clone()),
        ColorValue(color) => Value::Color(rgba(*color)),
        FileValue(path) => Value::File(path.clone()),
        ObjectValue(id) => Value::Object(ObjectId(*id)),
        ListValue(items) => Value::List(items.iter().map(|item| value(owner, item)).collect()),
        ClassValue { properties: members, .. } => Value::Class(properties(owner, members)),
    }
}

fn rgba(color: tiled::Color) -> [u8; 4] {
    [color.red, color.green, color.blue, color.alpha]
}
