//! A map's images, decoded, and its tiles as sprites and as tile layers.

use std::collections::BTreeMap;
use std::time::Duration;

use evenstep_level::{self as level, Cell, Error, ImageFile, Layer, Map};
use evenstep_render::{Color, Image, Rect, Sprite, Tile, TileLayer, Tileset};
use glam::{UVec2, Vec2};

/// The most pixels in all of a level's images, which then take 512 MB.
const MAX_PIXELS: u64 = 1 << 27;

pub(super) fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::rgba(red, green, blue, alpha)
}

/// A layer's tint, with its opacity.
pub(super) fn tint_of(layer: &Layer) -> Color {
    let tint = color(layer.tint);
    tint.with_alpha(tint.alpha() * layer.opacity)
}

#[derive(Default)]
pub(super) struct Art {
    /// By name and transparent colour.
    images: BTreeMap<(String, Option<[u8; 3]>), Image>,
    pixels: u64,
    /// One for each of the map's tilesets.
    tilesets: Vec<Pictures>,
}

enum Pictures {
    Atlas(Image, Tileset),
    Collection(BTreeMap<u32, Image>),
}

impl Art {
    pub(super) fn new(map: &Map) -> Result<Self, Error> {
        let mut art = Self::default();
        for tileset in &map.tilesets {
            let named = |error| Error::new(format!("tileset {:?}: {error}", tileset.name));
            let pictures = art.pictures(tileset).map_err(named)?;
            art.tilesets.push(pictures);
        }
        Ok(art)
    }

    fn pictures(&mut self, source: &level::Tileset) -> Result<Pictures, Error> {
        let Some(atlas) = &source.atlas else {
            let mut images = BTreeMap::new();
            for (&index, tile) in &source.tiles {
                if let Some(tile) = &tile.image {
                    images.insert(index, self.decode(&tile.image)?);
                }
            }
            return Ok(Pictures::Collection(images));
        };
        let image = self.decode(&atlas.image)?;
        if image.size() != atlas.image_size {
            let (name, size, saved) = (&atlas.image.name, image.size(), atlas.image_size);
            return Err(Error::new(format!("the size of {name} is {size}, and not {saved}")));
        }
        let mut tileset = Tileset::spaced(&image, atlas.tile_size, atlas.margin, atlas.spacing)
            .map_err(Error::new)?;
        for (&index, tile) in &source.tiles {
            if !tile.animation.is_empty() && index < tileset.tile_count() {
                tileset = tileset
                    .with_animation(index, tile.animation.iter().copied())
                    .map_err(Error::new)?;
            }
        }
        Ok(Pictures::Atlas(image, tileset))
    }

    pub(super) fn decode(&mut self, file: &ImageFile) -> Result<Image, Error> {
        let key = (file.name.clone(), file.transparent_color);
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let mut image = Image::decode(&file.bytes)
            .map_err(|error| Error::new(format!("{}: {error}", file.name)))?;
        self.count_pixels(image.size())?;
        if let Some([red, green, blue]) = file.transparent_color {
            let mut rgba = image.to_rgba();
            for pixel in rgba.as_chunks_mut().0 {
                if *pixel == [red, green, blue, u8::MAX] {
                    *pixel = [0; 4];
                }
            }
            image.set_rgba(&rgba).map_err(Error::new)?;
        }
        self.images.insert(key, image.clone());
        Ok(image)
    }

    pub(super) fn count_pixels(&mut self, size: UVec2) -> Result<(), Error> {
        self.pixels += u64::from(size.x) * u64::from(size.y);
        if self.pixels > MAX_PIXELS {
            return Err(Error::new(format!(
                "the level's images have over {MAX_PIXELS} pixels in all"
            )));
        }
        Ok(())
    }

    pub(super) fn atlas(&self, tileset: usize) -> Option<&Image> {
        match self.tilesets.get(tileset)? {
            Pictures::Atlas(image, _) => Some(image),
            Pictures::Collection(_) => None,
        }
    }

    /// A cell's picture, without its diagonal flip, and the size of that.
    pub(super) fn sprite(
        &self,
        map: &Map,
        cell: Cell,
        time: Duration,
    ) -> Option<(Sprite<'_>, Vec2)> {
        let index = frame_at(&map.tile(cell).animation, time).unwrap_or(cell.index);
        let (_, corner, size) = map.tilesets.get(usize::from(cell.tileset))?.region(index)?;
        let image = match &self.tilesets[usize::from(cell.tileset)] {
            Pictures::Atlas(image, _) => image,
            Pictures::Collection(images) => images.get(&index)?,
        };
        let (corner, size) = (corner.as_vec2(), size.as_vec2());
        let sprite = Sprite::new(image).with_region(Rect::from_corners(corner, corner + size));
        Some((sprite.with_flip_x(cell.flip_x).with_flip_y(cell.flip_y), size))
    }

    /// The atlas of a cell's tile, if the tile fills exactly its cell.
    pub(super) fn fitting_atlas(&self, map: &Map, cell: Cell) -> Option<&Tileset> {
        let Pictures::Atlas(_, atlas) = self.tilesets.get(usize::from(cell.tileset))? else {
            return None;
        };
        let size = atlas.tile_size();
        let is_in_place = map.tilesets[usize::from(cell.tileset)].offset == Vec2::ZERO;
        let keeps_shape = !cell.flip_diagonal || size.x == size.y;
        (size == map.tile_size && is_in_place && keeps_shape).then_some(atlas)
    }

    /// A whole layer, which must need only one atlas.
    pub(super) fn tile_layer(&self, map: &Map, layer: &Layer) -> Result<TileLayer, Error> {
        let mut cells = layer.cells()?.iter().map(|(_, _, cell)| cell).peekable();
        let mut any = (0..map.tilesets.len() as u16).map(|tileset| Cell::new(tileset, 0));
        let fits = |cell: &Cell| self.fitting_atlas(map, *cell).is_some();
        match cells.peek().copied().or_else(|| any.find(fits)) {
            Some(first) if cells.all(|cell| cell.tileset == first.tileset && fits(&cell)) => {
                self.part_of(map, layer, first.tileset)
            }
            _ => Err(not_one_atlas(layer)),
        }
    }

    /// The cells of a layer that are from one tileset.
    pub(super) fn part_of(
        &self,
        map: &Map,
        layer: &Layer,
        tileset: u16,
    ) -> Result<TileLayer, Error> {
        let cells = layer.cells()?;
        let atlas =
            self.fitting_atlas(map, Cell::new(tileset, 0)).ok_or_else(|| not_one_atlas(layer))?;
        let tiles = TileLayer::from_fn(atlas.clone(), cells.size().x, cells.size().y, |x, y| {
            let cell = cells.cell(x, y).filter(|cell| cell.tileset == tileset)?;
            let tile = Tile::new(cell.index).with_flip_diagonal(cell.flip_diagonal);
            Some(tile.with_flip_x(cell.flip_x).with_flip_y(cell.flip_y))
        });
        let tiles =
            tiles.map_err(|error| Error::new(format!("layer {:?}: {error}", layer.name)))?;
        Ok(tiles.with_tint(tint_of(layer)))
    }
}

fn not_one_atlas(layer: &Layer) -> Error {
    Error::new(format!(
        "the tiles of layer {:?} are not all from one atlas, of the grid's size and with no offset: \
         use `Level::draw`",
        layer.name
    ))
}

/// It is `None` if the animation takes no time.
fn frame_at(frames: &[(u32, Duration)], time: Duration) -> Option<u32> {
    let period: u128 = frames.iter().map(|(_, duration)| duration.as_nanos()).sum();
    let (within, mut end) = (time.as_nanos().checked_rem(period)?, 0);
    frames.iter().find_map(|(index, duration)| {
        end += duration.as_nanos();
        (within < end).then_some(*index)
    })
}
