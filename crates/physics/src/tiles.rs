//! Grids of tiles.

use std::ops::Range;

use glam::{Vec2, vec2};

use crate::aabb::Aabb;
use crate::collider::Collider;
use crate::error::{Error, check, check_vec2};
use crate::hash::mix;
use crate::limits::SIZE_RANGE;
use crate::math::{max_f32, min_f32};
use crate::paged::Paged;
use crate::shape::{Corner, Shape};

/// The most columns or rows.
const MAX_SIDE: f32 = 1_000_000.0;
/// The most tiles in a grid, at a byte each: 8192 by 8192.
const MAX_TILES: f32 = 67_108_864.0;
/// Copies of a grid share the pages of this many tiles that neither has changed. In the largest
/// grid, a page and the table of pages are then of like size.
const PAGE: usize = 1 << 14;

/// What fills one cell of a [`TileGrid`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// A whole block.
    Solid,
    /// A block that stops only what comes down on its top.
    OneWay,
    /// Half a block, with its right angle at this corner.
    Slope(Corner),
}

/// A level made of equal tiles. Nothing catches on the seams between them.
///
/// It goes into a world as one body, by [`Body::tiles`](crate::Body::tiles).
///
/// ```
/// use evenstep_physics::{Body, Corner, Tile, TileGrid, World, vec2};
///
/// let map = "\
/// ..--....
/// ...../##
/// ########";
/// let grid = TileGrid::from_text(vec2(16.0, 16.0), map, |letter| match letter {
///     '#' => Tile::Solid,
///     '-' => Tile::OneWay,
///     '/' => Tile::Slope(Corner::BottomRight),
///     _ => Tile::Empty,
/// })?;
/// let mut world = World::new();
/// let level = world.add(Body::tiles(grid))?;
/// world.set_tile(level, 0, 2, Tile::Empty)?; // dig a hole
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "SavedGrid"))]
pub struct TileGrid {
    tile_size: Vec2,
    columns: u32,
    rows: u32,
    #[cfg_attr(feature = "serde", serde(serialize_with = "serialize_tiles"))]
    tiles: Paged<Tile, PAGE>,
    /// A hash of the tiles, kept up to date so that a world's checksum need not read them.
    #[cfg_attr(feature = "serde", serde(skip))]
    digest: u64,
}

impl TileGrid {
    /// A grid of empty tiles.
    ///
    /// # Errors
    /// If the tile size is not positive, there are no tiles, or there are more than 2²⁶.
    pub fn new(tile_size: Vec2, columns: u32, rows: u32) -> Result<Self, Error> {
        check_vec2("tile size", tile_size, SIZE_RANGE)?;
        check("the number of columns", columns as f32, 1.0..=MAX_SIDE)?;
        check("the number of rows", rows as f32, 1.0..=MAX_SIDE)?;
        check("the number of tiles", columns as f32 * rows as f32, 1.0..=MAX_TILES)?;
        check_vec2("the grid's size", tile_size * vec2(columns as f32, rows as f32), SIZE_RANGE)?;
        let tiles = Paged::filled(Tile::Empty, columns as usize * rows as usize);
        Ok(Self { tile_size, columns, rows, tiles, digest: 0 })
    }

    /// A grid with a row for each line of `text` and a tile for each `char`, as `legend` says.
    /// Short lines end in empty tiles.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_text(
        tile_size: Vec2,
        text: &str,
        mut legend: impl FnMut(char) -> Tile,
    ) -> Result<Self, Error> {
        let to_u32 = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(tile_size, to_u32(columns), to_u32(text.lines().count()))?;
        for (row, line) in (0..).zip(text.lines()) {
            for (column, letter) in (0..).zip(line.chars()) {
                grid.set_tile(column, row, legend(letter))?;
            }
        }
        Ok(grid)
    }

    /// The width and height of one tile.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// How many tiles wide the grid is.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// How many tiles high the grid is.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The tile at a column and row, counted from the top left; `None` outside the grid.
    pub fn tile(&self, column: u32, row: u32) -> Option<Tile> {
        self.index(column, row).ok().map(|index| self.tiles[index])
    }

    /// Changes a tile. Once the grid is in a world, use [`World::set_tile`](crate::World::set_tile).
    ///
    /// # Errors
    /// If the column or row lies outside the grid.
    pub fn set_tile(&mut self, column: u32, row: u32, tile: Tile) -> Result<(), Error> {
        self.replace(self.index(column, row)?, tile);
        Ok(())
    }

    /// The column and row under a point that is measured from the grid's top left corner.
    /// For the tile that a ray hit, pass a point just inside it, such as
    /// `hit.point - hit.normal * 0.01 - body.top_left()`.
    pub fn cell_at(&self, point: Vec2) -> Option<(u32, u32)> {
        let cell = point / self.tile_size;
        let (column, row) = (cell.x as u32, cell.y as u32);
        (cell.cmpge(Vec2::ZERO).all() && self.tile(column, row).is_some()).then_some((column, row))
    }

    fn index(&self, column: u32, row: u32) -> Result<usize, Error> {
        let Self { columns, rows, .. } = *self;
        if column >= columns || row >= rows {
            return Err(Error::NoSuchTile { column, row, columns, rows });
        }
        Ok(row as usize * columns as usize + column as usize)
    }

    fn replace(&mut self, index: usize, tile: Tile) {
        let hash = |tile| match tile {
            Tile::Empty => 0,
            Tile::Solid => mix(1, index as u64),
            Tile::OneWay => mix(2, index as u64),
            Tile::Slope(corner) => mix(3 + corner as u64, index as u64),
        };
        if self.tiles[index] != tile {
            self.digest ^= hash(self.tiles[index]) ^ hash(tile);
            self.tiles[index] = tile;
        }
    }

    pub(crate) fn digest(&self) -> u64 {
        self.digest
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::Rect { size: self.tile_size * vec2(self.columns as f32, self.rows as f32) }
    }

    pub(crate) fn center_of(&self, top_left: Vec2, column: u32, row: u32) -> Vec2 {
        top_left + (vec2(column as f32, row as f32) + 0.5) * self.tile_size
    }

    /// Visits the tiles that `area` may overlap as it moves by `travel`. Each row is read only
    /// where the path crosses it, so the cost of a long diagonal follows its length, not its
    /// bounding box.
    pub(crate) fn for_each_collider(
        &self,
        top_left: Vec2,
        area: Aabb,
        travel: Vec2,
        visit: &mut dyn FnMut(Collider),
    ) {
        let size = self.tile_size;
        let (min, max) = ((area.min - top_left) / size, (area.max - top_left) / size);
        let travel = travel / size;
        let swept = Aabb { min, max }.swept(travel);
        for row in cells(swept.min.y, swept.max.y, self.rows) {
            let mut crossing = Vec2::new(0.0, 1.0);
            if travel.y.abs() > 1.0 {
                let times = vec2(row as f32 - max.y, (row + 1) as f32 - min.y) / travel.y;
                crossing = times.max(Vec2::ZERO).min(Vec2::ONE);
            }
            let shift = crossing * travel.x;
            let (left, right) = (min_f32(shift.x, shift.y), max_f32(shift.x, shift.y));
            for column in cells(min.x + left, max.x + right, self.columns) {
                let tile = self.tiles[row as usize * self.columns as usize + column as usize];
                let shape = match tile {
                    Tile::Empty => continue,
                    Tile::Solid | Tile::OneWay => Shape::Rect { size },
                    Tile::Slope(corner) => Shape::Slope { size, corner },
                };
                let collider = Collider::new(shape, self.center_of(top_left, column, row));
                visit(Collider { one_way: tile == Tile::OneWay, ..collider });
            }
        }
    }
}

/// The cells that the span from `low` to `high` touches, in a line of `count` cells.
fn cells(low: f32, high: f32, count: u32) -> Range<u32> {
    (low as u32).min(count)..((high + 1.0) as u32).min(count)
}

/// As one sequence, whose length some formats need to know ahead.
#[cfg(feature = "serde")]
fn serialize_tiles<S: serde::Serializer>(
    tiles: &Paged<Tile, PAGE>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(tiles.iter().copied().collect::<Vec<_>>())
}

/// A grid as it was read, before it is checked.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct SavedGrid {
    tile_size: Vec2,
    columns: u32,
    rows: u32,
    tiles: Vec<Tile>,
}

#[cfg(feature = "serde")]
impl TryFrom<SavedGrid> for TileGrid {
    type Error = Error;

    fn try_from(saved: SavedGrid) -> Result<Self, Error> {
        let is_complete =
            saved.tiles.len() as u64 == u64::from(saved.columns) * u64::from(saved.rows);
        crate::error::require(is_complete, "a grid must have a tile for each column of each row")?;
        let mut grid = Self::new(saved.tile_size, saved.columns, saved.rows)?;
        for (index, tile) in saved.tiles.into_iter().enumerate() {
            grid.replace(index, tile);
        }
        Ok(grid)
    }
}
