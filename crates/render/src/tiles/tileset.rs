//! The pictures of tiles, and their animations.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use glam::{UVec2, uvec2};

use super::error;
use crate::pixel_rect::PixelRect;
use crate::{Error, Image, Tile};

/// An atlas of tiles of one size. No colour from outside a tile ever shows, so it needs no gutters.
/// Clones share it.
#[derive(Clone)]
pub struct Tileset {
    image: Image,
    /// The image with x and y swapped, made when a tile is first flipped diagonally.
    transposed: Arc<OnceLock<Image>>,
    tile_size: UVec2,
    margin: u32,
    /// From one tile's corner to the next one's.
    pitch: UVec2,
    /// Its columns and rows.
    grid: UVec2,
    /// For each animated tile, the tiles that it shows and the time at which each ends.
    animations: Arc<BTreeMap<u32, Vec<(u32, Duration)>>>,
}

impl Tileset {
    /// Cuts an image into tiles that touch. What is left over at its right and bottom is unused.
    ///
    /// # Errors
    /// If not one tile fits.
    pub fn new(image: &Image, tile_size: UVec2) -> Result<Self, Error> {
        Self::spaced(image, tile_size, 0, 0)
    }

    /// The same, with `margin` pixels before the first column and row, and `spacing` between tiles.
    ///
    /// # Errors
    /// If not one tile fits.
    pub fn spaced(
        image: &Image,
        tile_size: UVec2,
        margin: u32,
        spacing: u32,
    ) -> Result<Self, Error> {
        let first_end = tile_size.saturating_add(UVec2::splat(margin));
        if tile_size.min_element() == 0 || first_end.cmpgt(image.size()).any() {
            let (UVec2 { x, y }, width, height) = (tile_size, image.width(), image.height());
            return Err(error(format!(
                "an image of {width}x{height} holds no tile of {x}x{y} after a margin of {margin}"
            )));
        }
        let pitch = tile_size.saturating_add(UVec2::splat(spacing));
        Ok(Self {
            image: image.clone(),
            transposed: Arc::default(),
            tile_size,
            margin,
            pitch,
            grid: (image.size() - first_end) / pitch + 1,
            animations: Arc::default(),
        })
    }

    /// Makes a tile show other tiles in a loop, each for its time.
    ///
    /// # Errors
    /// If an index is past the last tile, or the loop takes no time.
    pub fn with_animation(
        mut self,
        index: u32,
        frames: impl IntoIterator<Item = (u32, Duration)>,
    ) -> Result<Self, Error> {
        self.check(index)?;
        let (mut ends, mut end) = (Vec::new(), Duration::ZERO);
        for (frame, duration) in frames {
            self.check(frame)?;
            end = end.saturating_add(duration);
            ends.push((frame, end));
        }
        if end.is_zero() {
            return Err(error(format!("the animation of tile {index} takes no time")));
        }
        Arc::make_mut(&mut self.animations).insert(index, ends);
        Ok(self)
    }

    /// The size of a tile, in pixels.
    pub fn tile_size(&self) -> UVec2 {
        self.tile_size
    }

    /// How many tiles it has.
    pub fn tile_count(&self) -> u32 {
        self.grid.element_product()
    }

    pub(super) fn check(&self, index: u32) -> Result<(), Error> {
        let last = self.tile_count() - 1;
        if index <= last {
            Ok(())
        } else {
            Err(error(format!("there is no tile {index}, as the last is {last}")))
        }
    }

    /// The image and the region of it that a tile shows at a time, before it is flipped in x and y.
    #[inline]
    pub(crate) fn picture(&self, tile: Tile, time: Duration) -> (&Image, PixelRect) {
        let index =
            self.animations.get(&tile.index).map_or(tile.index, |frames| frame_at(frames, time));
        let min = uvec2(index % self.grid.x, index / self.grid.x) * self.pitch + self.margin;
        let [columns, rows] =
            [0, 1].map(|axis| min[axis] as usize..(min + self.tile_size)[axis] as usize);
        if tile.flip_diagonal {
            (
                self.transposed.get_or_init(|| self.image.transposed()),
                PixelRect::from_ranges(rows, columns),
            )
        } else {
            (&self.image, PixelRect::from_ranges(columns, rows))
        }
    }
}

fn frame_at(frames: &[(u32, Duration)], time: Duration) -> u32 {
    let (_, period) = frames[frames.len() - 1];
    let nanos = time.as_nanos() % period.as_nanos();
    frames[frames.partition_point(|(_, end)| end.as_nanos() <= nanos)].0
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Tileset({} tiles of {}x{})",
            self.tile_count(),
            self.tile_size.x,
            self.tile_size.y
        )
    }
}
