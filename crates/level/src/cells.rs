//! The grid of a tile layer.

use std::fmt;

use glam::{UVec2, uvec2};

use crate::Error;
use crate::error::fail;

/// A tile as it is placed: which one, and how it is flipped. The diagonal flip comes first, so a
/// quarter turn clockwise is a diagonal flip and then one in x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// An index of [`Map::tilesets`](crate::Map::tilesets).
    pub tileset: u16,
    /// The tile's index in that tileset, which Tiled shows as its ID.
    pub index: u32,
    /// Whether it is mirrored from left to right.
    pub flip_x: bool,
    /// Whether it is mirrored from top to bottom.
    pub flip_y: bool,
    /// Whether its x and y are swapped.
    pub flip_diagonal: bool,
}

impl Cell {
    /// A tile that is not flipped.
    pub const fn new(tileset: u16, index: u32) -> Self {
        Self { tileset, index, flip_x: false, flip_y: false, flip_diagonal: false }
    }
}

/// Columns and rows that each hold a [`Cell`] or nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Cells {
    size: UVec2,
    cells: Vec<Option<Cell>>,
}

impl Cells {
    /// The most cells in a grid, and in all the layers of a map that is read: 4096 by 4096.
    pub const MAX_CELLS: u64 = 1 << 24;

    /// A grid in which (column, row) holds `cell(column, row)`.
    ///
    /// # Errors
    /// If it has over [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(
        columns: u32,
        rows: u32,
        mut cell: impl FnMut(u32, u32) -> Option<Cell>,
    ) -> Result<Self, Error> {
        let count = u64::from(columns) * u64::from(rows);
        if count > Self::MAX_CELLS {
            fail!("a layer of {columns}x{rows} has more than {} cells", Self::MAX_CELLS);
        }
        let cells = (0..count as u32).map(|index| cell(index % columns, index / columns));
        Ok(Self { size: uvec2(columns, rows), cells: cells.collect() })
    }

    /// Its columns and rows.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// What a column and row hold. Outside the grid that is nothing.
    pub fn cell(&self, column: u32, row: u32) -> Option<Cell> {
        let is_inside = column < self.size.x && row < self.size.y;
        is_inside.then(|| self.cells[(row * self.size.x + column) as usize])?
    }

    /// Each cell that is not empty, with its column and row, row after row.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, Cell)> {
        let columns = self.size.x;
        (0..).zip(&self.cells).filter_map(move |(index, cell)| {
            cell.map(|cell| (index % columns, index / columns, cell))
        })
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cells({}x{})", self.size.x, self.size.y)
    }
}
