//! The canyon: `level.txt`, repeated forever. `#` is rock and `/`, `\`, `7` and `F` are its slopes;
//! `d`, `j`, `t` and `*` are a drone, a jelly, a turret and a gem.

use evenstep::physics::{Corner, Error, Tile, TileGrid};
use evenstep::prelude::*;

use crate::actor::ActorKind;

const MAP: &str = include_str!("../level.txt");
pub(crate) const TILE: f32 = 12.0;
pub(crate) const COLUMNS: u32 = 144;
pub(crate) const LAP: f32 = COLUMNS as f32 * TILE;

pub(crate) fn tiles() -> Result<TileGrid, Error> {
    TileGrid::from_text(Vec2::splat(TILE), MAP, |letter| match letter {
        '#' => Tile::Solid,
        '/' => Tile::Slope(Corner::BottomRight),
        '\\' => Tile::Slope(Corner::BottomLeft),
        '7' => Tile::Slope(Corner::TopRight),
        'F' => Tile::Slope(Corner::TopLeft),
        _ => Tile::Empty,
    })
}

/// The actors that spawn in a column, and where.
pub(crate) fn spawns_in(column: u32) -> impl Iterator<Item = (ActorKind, Vec2)> {
    MAP.lines().zip(0..).filter_map(move |(line, row): (&str, u8)| {
        let kind = match line.as_bytes().get((column % COLUMNS) as usize)? {
            b'd' => ActorKind::Drone,
            b'j' => ActorKind::Jelly,
            b't' => ActorKind::Turret,
            b'*' => ActorKind::Gem,
            _ => return None,
        };
        Some((kind, (vec2(column as f32, row.into()) + vec2(0.5, 0.6)) * TILE))
    })
}
