//! A map's layers, prepared for drawing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Once;
use std::time::Duration;

use evenstep_level::{Cell, Cells, Error, Layer, LayerKind, Map, MapObject, ObjectShape};
use evenstep_render::{Camera, Canvas, Color, Image, Rect, Tile, TileLayer, Tileset};
use glam::{Affine2, BVec2, UVec2, Vec2, vec2};

use super::art::{Art, tint_of};
use crate::TARGET;

/// Each atlas of a layer takes a whole grid of cells. With more than this, it is drawn tile by tile.
const MAX_ATLASES: usize = 4;

/// A repeating image is a grid of copies that follows the view. The image is first repeated to at
/// least this many pixels, and the grid has this many copies, so that it covers 16,384 pixels.
const REPEATS: u32 = 128;

#[derive(Debug)]
pub(super) struct Scenery {
    /// The layers that show anything, from the back to the front.
    planes: Vec<Plane>,
    /// The planes of each layer or group, by its [`address`].
    ranges: BTreeMap<usize, Range<usize>>,
    warning: Once,
}

#[derive(Debug)]
struct Plane {
    parallax: Vec2,
    offset: Vec2,
    tint: Color,
    content: Content,
}

#[derive(Debug)]
enum Content {
    /// One for each atlas.
    Grids(Vec<TileLayer>),
    /// Tiles that do not fit the grid, and the farthest that one reaches out of its cell.
    LooseTiles(Cells, Vec2),
    Image(TileLayer, BVec2),
    TileObjects(Vec<(Cell, MapObject)>),
}

impl Scenery {
    pub(super) fn new(map: &Map, art: &mut Art) -> Result<Self, Error> {
        let mut scenery =
            Self { planes: Vec::new(), ranges: BTreeMap::new(), warning: Once::new() };
        scenery.add(&map.layers, map, art)?;
        Ok(scenery)
    }

    fn add(&mut self, layers: &[Layer], map: &Map, art: &mut Art) -> Result<(), Error> {
        for layer in layers {
            let start = self.planes.len();
            if let LayerKind::Group(layers) = &layer.kind {
                self.add(layers, map, art)?;
            } else if layer.visible
                && let Some(content) = Content::new(layer, map, art)?
            {
                self.planes.push(Plane {
                    parallax: layer.parallax,
                    offset: layer.offset,
                    tint: tint_of(layer),
                    content,
                });
            }
            self.ranges.insert(address(layer), start..self.planes.len());
        }
        Ok(())
    }

    pub(super) fn draw_named(
        &self,
        canvas: &mut Canvas,
        name: &str,
        (map, art): (&Map, &Art),
        camera: Camera,
        time: Duration,
    ) {
        match map.layer(name) {
            Ok(layer) => {
                let planes = &self.planes[self.ranges[&address(layer)].clone()];
                Drawing { map, art, camera, time }.planes(canvas, planes);
            }
            Err(error) => self
                .warning
                .call_once(|| tracing::warn!(target: TARGET, "cannot draw a layer: {error}")),
        }
    }

    pub(super) fn draw_all(
        &self,
        canvas: &mut Canvas,
        (map, art): (&Map, &Art),
        camera: Camera,
        time: Duration,
    ) {
        Drawing { map, art, camera, time }.planes(canvas, &self.planes);
    }
}

/// What tells a layer from every other. It lasts, since a level's layers are on the heap and never
/// change.
fn address(layer: &Layer) -> usize {
    std::ptr::from_ref(layer).addr()
}

impl Content {
    fn new(layer: &Layer, map: &Map, art: &mut Art) -> Result<Option<Self>, Error> {
        Ok(match &layer.kind {
            LayerKind::Tiles(cells) => Some(Self::tiles(layer, cells, map, art)?),
            LayerKind::Image { image: Some(file), repeat } => {
                let copies = art.decode(file).and_then(|image| copies(&image, *repeat, art));
                let copies = copies
                    .map_err(|error| Error::new(format!("layer {:?}: {error}", layer.name)))?;
                Some(Self::Image(copies.with_tint(tint_of(layer)), *repeat))
            }
            LayerKind::Objects(objects) => {
                let shown = objects.iter().filter_map(|object| match object.shape {
                    ObjectShape::Tile(cell) if object.visible => Some((cell, object.clone())),
                    _ => None,
                });
                Some(shown.collect::<Vec<_>>())
                    .filter(|shown| !shown.is_empty())
                    .map(Self::TileObjects)
            }
            _ => None,
        })
    }

    fn tiles(layer: &Layer, cells: &Cells, map: &Map, art: &Art) -> Result<Self, Error> {
        let (mut tilesets, mut all_fit) = (BTreeSet::new(), true);
        for (x, y, cell) in cells.iter() {
            let tileset = map.tilesets.get(usize::from(cell.tileset));
            if tileset.and_then(|tileset| tileset.region(cell.index)).is_none() {
                let name = &layer.name;
                return Err(Error::new(format!(
                    "layer {name:?}: the tile of cell ({x}, {y}) does not exist"
                )));
            }
            tilesets.insert(cell.tileset);
            all_fit &= art.fitting_atlas(map, cell).is_some();
        }
        if !all_fit || tilesets.len() > MAX_ATLASES {
            let reaches = tilesets.iter().map(|&index| reach(&map.tilesets[usize::from(index)]));
            return Ok(Self::LooseTiles(cells.clone(), reaches.fold(Vec2::ZERO, Vec2::max)));
        }
        let grids = tilesets.into_iter().map(|tileset| art.part_of(map, layer, tileset));
        grids.collect::<Result<_, _>>().map(Self::Grids)
    }
}

/// No tile of a tileset reaches farther than this out of its cell, however it is flipped or animated.
fn reach(tileset: &evenstep_level::Tileset) -> Vec2 {
    let own_sizes = tileset.tiles.values().filter_map(|tile| Some(tile.image.as_ref()?.size));
    let sizes = own_sizes.chain(tileset.atlas.as_ref().map(|atlas| atlas.tile_size));
    tileset.offset.abs() + sizes.fold(UVec2::ZERO, UVec2::max).max_element() as f32
}

/// An image as a tile layer, which has no seams.
fn copies(image: &Image, repeat: BVec2, art: &mut Art) -> Result<TileLayer, Error> {
    let (size, count) = (image.size(), UVec2::select(repeat, UVec2::splat(REPEATS), UVec2::ONE));
    let grown_size = count.saturating_add(size - 1) / size * size;
    let mut grown = image.clone();
    if grown_size != size {
        art.count_pixels(grown_size)?;
        let pixel = |x, y| image.pixel(x % size.x, y % size.y).unwrap_or(Color::TRANSPARENT);
        grown = Image::from_fn(grown_size.x, grown_size.y, pixel).map_err(Error::new)?;
    }
    let tileset = Tileset::new(&grown, grown_size).map_err(Error::new)?;
    TileLayer::from_fn(tileset, count.x, count.y, |_, _| Some(Tile::new(0))).map_err(Error::new)
}

struct Drawing<'a> {
    map: &'a Map,
    art: &'a Art,
    camera: Camera,
    time: Duration,
}

impl Drawing<'_> {
    fn planes(&self, canvas: &mut Canvas, planes: &[Plane]) {
        // A camera that scrolls smoothly takes a frame buffer each time, so neighbours share one.
        for planes in planes.chunk_by(|a, b| a.parallax == b.parallax) {
            let (parallax, origin) = (planes[0].parallax, self.map.parallax_origin);
            // A camera of its own is snapped once. A translation on top of the game's would be snapped
            // again, and the layer would step back and forth.
            let camera = self
                .camera
                .with_center(self.camera.center() * parallax + origin * (1.0 - parallax));
            // Smooth scrolling and snapping show up to a pixel more, whatever the zoom.
            let view = camera.visible();
            let view = view.inset(-view.size().max_element() / canvas.size().min_element());
            canvas.scoped(|canvas| {
                canvas.camera(camera);
                for plane in planes {
                    self.plane(canvas, plane, view);
                }
            });
        }
    }

    fn plane(&self, canvas: &mut Canvas, plane: &Plane, view: Rect) {
        match &plane.content {
            Content::Grids(grids) => {
                for grid in grids {
                    canvas.tiles(grid, plane.offset, self.time);
                }
            }
            Content::Image(copies, repeat) => {
                let size = copies.tileset().tile_size().as_vec2();
                let skipped = ((view.min() - plane.offset) / size).floor() * size;
                canvas.tiles(
                    copies,
                    plane.offset + Vec2::select(*repeat, skipped, Vec2::ZERO),
                    self.time,
                );
            }
            Content::LooseTiles(cells, reach) => {
                self.loose_tiles(canvas, plane, cells, view, *reach)
            }
            Content::TileObjects(objects) => {
                for (cell, object) in objects {
                    let tint = plane.tint.with_alpha(plane.tint.alpha() * object.opacity);
                    self.tile(canvas, *cell, tint, object.rotation, |_| {
                        (object.position, object.size)
                    });
                }
            }
        }
    }

    fn loose_tiles(
        &self,
        canvas: &mut Canvas,
        plane: &Plane,
        cells: &Cells,
        view: Rect,
        reach: Vec2,
    ) {
        let cell_size = self.map.tile_size.as_vec2();
        let first = ((view.min() - plane.offset - reach) / cell_size).as_uvec2();
        let end =
            ((view.max() - plane.offset + reach) / cell_size).ceil().as_uvec2().min(cells.size());
        for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
            let Some(cell) = cells.cell(x, y) else { continue };
            let offset = plane.offset + self.map.tilesets[usize::from(cell.tileset)].offset;
            let bottom_left = offset + vec2(x as f32, y as f32 + 1.0) * cell_size;
            self.tile(canvas, cell, plane.tint, 0.0, |size| (bottom_left - Vec2::Y * size.y, size));
        }
    }

    /// `place` gives the top left corner and the size to draw at, from the flipped tile's own size.
    fn tile(
        &self,
        canvas: &mut Canvas,
        cell: Cell,
        tint: Color,
        rotation: f32,
        place: impl FnOnce(Vec2) -> (Vec2, Vec2),
    ) {
        let Some((sprite, size)) = self.art.sprite(self.map, cell, self.time) else { return };
        let sprite = sprite.with_tint(tint);
        if !cell.flip_diagonal {
            let (corner, size) = place(size);
            return canvas.image(sprite.with_size(size).with_rotation(rotation), corner);
        }
        let swapped = |size: Vec2| vec2(size.y, size.x);
        let (corner, size) = place(swapped(size));
        let turn = Vec2::from_angle(rotation);
        canvas.scoped(|canvas| {
            // With the axes swapped, a flip in x is one in the sprite's y.
            canvas.transform(Affine2::from_cols(turn.perp(), turn, corner));
            let sprite = sprite.with_flip_x(cell.flip_y).with_flip_y(cell.flip_x);
            canvas.image(sprite.with_size(swapped(size)), Vec2::ZERO);
        });
    }
}
