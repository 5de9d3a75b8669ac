//! From a tile layer to a grid of physics.

use evenstep_level::{Cell, Error, Map, TileData};
use evenstep_physics::{Corner, Tile, TileGrid};

/// The property that says what a tile is, whatever its class.
const PROPERTY: &str = "collision";

const KINDS: [(&str, Tile); 7] = [
    ("solid", Tile::Solid),
    ("one-way", Tile::OneWay),
    ("empty", Tile::Empty),
    ("slope-bottom-left", Tile::Slope(Corner::BottomLeft)),
    ("slope-bottom-right", Tile::Slope(Corner::BottomRight)),
    ("slope-top-left", Tile::Slope(Corner::TopLeft)),
    ("slope-top-right", Tile::Slope(Corner::TopRight)),
];

pub(super) fn grid(
    map: &Map,
    name: &str,
    mut kind: impl FnMut(Cell, &TileData) -> Result<Tile, Error>,
) -> Result<TileGrid, Error> {
    let cells = map.layer(name)?.cells()?;
    let mut grid = TileGrid::new(map.tile_size.as_vec2(), cells.size().x, cells.size().y)
        .map_err(|error| Error::new(format!("layer {name:?}: {error}")))?;
    for (column, row, cell) in cells.iter() {
        let tile = flipped(kind(cell, map.tile(cell))?, cell).ok_or_else(|| {
            Error::new(format!(
                "layer {name:?}: cell ({column}, {row}): a one-way tile must face up"
            ))
        })?;
        grid.set_tile(column, row, tile).map_err(Error::new)?;
    }
    Ok(grid)
}

pub(super) fn kind_of(tile: &TileData) -> Result<Tile, Error> {
    let has_property = tile.properties.value(PROPERTY).is_some();
    let name = tile.properties.get_or(PROPERTY, &*tile.class)?;
    if let Some((_, kind)) = KINDS.iter().find(|(known, _)| letters(known).eq(letters(name))) {
        return Ok(*kind);
    }
    // A game has classes of its own, but a slope that became a block would be a puzzle.
    if has_property || letters(name).take(5).eq("slope".chars()) {
        let (owner, known) = (tile.properties.owner(), KINDS.map(|(name, _)| name).join(", "));
        return Err(Error::new(format!(
            "{owner}: {name:?} is not a kind of collision: use {known}"
        )));
    }
    Ok(Tile::Solid)
}

/// So that `OneWay`, `one_way` and `one-way` are the same.
fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| letter.is_alphanumeric()).map(|letter| letter.to_ascii_lowercase())
}

/// It is `None` if physics has no such tile.
fn flipped(tile: Tile, cell: Cell) -> Option<Tile> {
    match tile {
        Tile::OneWay if cell.flip_y || cell.flip_diagonal => None,
        Tile::Slope(corner) => {
            let right = matches!(corner, Corner::BottomRight | Corner::TopRight);
            let bottom = matches!(corner, Corner::BottomRight | Corner::BottomLeft);
            let (right, bottom) =
                if cell.flip_diagonal { (bottom, right) } else { (right, bottom) };
            Some(Tile::Slope(match (right != cell.flip_x, bottom != cell.flip_y) {
                (false, false) => Corner::TopLeft,
                (true, false) => Corner::TopRight,
                (false, true) => Corner::BottomLeft,
                (true, true) => Corner::BottomRight,
            }))
        }
        _ => Some(tile),
    }
}
