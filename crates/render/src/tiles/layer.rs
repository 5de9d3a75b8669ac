//! A grid of tiles.

use std::fmt;
use std::sync::Arc;

use glam::{UVec2, uvec2};

use super::error;
use crate::{Color, Error, Filter, Tile, Tileset};

/// A grid of cells that each show a [`Tile`] or nothing, for [`Canvas::tiles`](crate::Canvas::tiles).
/// A clone shares the cells until one of the two is changed, so a game that holds one is cheap to
/// snapshot.
///
/// ```
/// use std::time::Duration;
/// use evenstep_render::{Canvas, Color, Image, Tile, TileLayer, Tileset, UVec2, Vec2};
///
/// let atlas = Image::from_fn(48, 16, |x, _| Color::hsl(100.0 * (x / 16) as f32, 0.6, 0.5))?;
/// let ripple = [1, 2].map(|index| (index, Duration::from_millis(250)));
/// let tileset = Tileset::new(&atlas, UVec2::splat(16))?.with_animation(1, ripple)?;
/// let ground = TileLayer::from_fn(tileset, 500, 12, |x, y| (y > 9).then(|| Tile::new(x % 2)))?;
/// Canvas::new(320, 180)?.tiles(&ground, Vec2::ZERO, Duration::from_secs(3));
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone)]
pub struct TileLayer {
    tileset: Tileset,
    size: UVec2,
    cells: Arc<Vec<Option<Tile>>>,
    pub(crate) tint: Color,
    pub(crate) filter: Option<Filter>,
}

impl TileLayer {
    /// The most cells in a layer: 4096 by 4096, which take 128 MB.
    pub const MAX_CELLS: u64 = 1 << 24;

    /// A layer of so many columns and rows, in which the cell at (x, y) shows `tile(x, y)`.
    ///
    /// # Errors
    /// If it has over [`MAX_CELLS`](Self::MAX_CELLS), or the tileset lacks a tile.
    pub fn from_fn(
        tileset: Tileset,
        columns: u32,
        rows: u32,
        mut tile: impl FnMut(u32, u32) -> Option<Tile>,
    ) -> Result<Self, Error> {
        let count = u64::from(columns) * u64::from(rows);
        if count > Self::MAX_CELLS {
            let most = Self::MAX_CELLS;
            return Err(error(format!("a layer of {columns}x{rows} has more than {most} cells")));
        }
        let mut cells = Vec::with_capacity(count as usize);
        for index in 0..count as u32 {
            let cell = tile(index % columns, index / columns);
            cell.map_or(Ok(()), |tile| tileset.check(tile.index))?;
            cells.push(cell);
        }
        let size = uvec2(columns, rows);
        Ok(Self { tileset, size, cells: Arc::new(cells), tint: Color::WHITE, filter: None })
    }

    /// Multiplies every pixel by a colour, whose alpha fades the layer.
    #[must_use]
    pub fn with_tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets how tiles are sampled. The default is that of a [`Sprite`](crate::Sprite::with_filter).
    #[must_use]
    pub fn with_filter(mut self, filter: Filter) -> Self {
        self.filter = Some(filter);
        self
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The tileset that it draws from.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// What a cell shows. Outside the layer that is nothing.
    #[inline]
    pub fn tile(&self, x: u32, y: u32) -> Option<Tile> {
        self.cells[self.index(x, y)?]
    }

    /// Changes what a cell shows.
    ///
    /// # Errors
    /// If the cell is outside the layer, or the tileset lacks the tile.
    pub fn set_tile(&mut self, x: u32, y: u32, tile: Option<Tile>) -> Result<(), Error> {
        let UVec2 { x: columns, y: rows } = self.size;
        let outside =
            || error(format!("the cell ({x}, {y}) is outside a layer of {columns}x{rows}"));
        let index = self.index(x, y).ok_or_else(outside)?;
        tile.map_or(Ok(()), |tile| self.tileset.check(tile.index))?;
        Arc::make_mut(&mut self.cells)[index] = tile;
        Ok(())
    }

    #[inline]
    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileLayer({}x{} of {:?})", self.size.x, self.size.y, self.tileset)
    }
}
