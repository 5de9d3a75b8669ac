//! A character runs through a tile level, jumps at walls and collects coins, drawn as text.
//!
//!     cargo run -p evenstep-physics --example runner

use std::time::Duration;

use evenstep_physics::{Body, Corner, Error, Shape, Tile, TileGrid, Vec2, World, vec2};

const MAP: &str = r"
                                                #
                                                #
                    o              o            #
         o        /###\         #------     o   #
 @              /#######\       #               #
#################################################";

const TILE: Vec2 = vec2(16.0, 16.0);
const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
const RUN_SPEED: f32 = 140.0;
const JUMP_SPEED: f32 = 290.0;

const HERO: u32 = 1 << 1;
const COIN: u32 = 1 << 2;

/// The centres of the cells that hold a letter.
fn places(letter: char) -> impl Iterator<Item = Vec2> {
    MAP.lines().enumerate().flat_map(move |(row, line)| {
        let center = move |(column, _)| (vec2(column as f32, row as f32) + 0.5) * TILE;
        line.match_indices(letter).map(center)
    })
}

fn main() -> Result<(), Error> {
    let grid = TileGrid::from_text(TILE, MAP, |letter| match letter {
        '#' => Tile::Solid,
        '-' => Tile::OneWay,
        '/' => Tile::Slope(Corner::BottomRight),
        '\\' => Tile::Slope(Corner::BottomLeft),
        _ => Tile::Empty,
    })?;
    let mut world = World::new();
    world.add(Body::tiles(grid.clone()))?;
    for place in places('o') {
        let coin = Body::fixed(Shape::circle(10.0)).with_position(place);
        world.add(coin.with_sensor(true).with_layers(COIN).with_mask(HERO))?;
    }
    let start = places('@').next().unwrap_or_default();
    let hero = Body::character(Shape::rect(10.0, 14.0)).with_position(start).with_layers(HERO);
    let hero = world.add(hero)?;

    let mut picture: Vec<Vec<char>> = MAP.lines().map(|line| line.chars().collect()).collect();
    for tick in 0..400 {
        let body = world.body(hero).ok_or(Error::NoSuchBody)?;
        if let Some((column, row)) = grid.cell_at(body.position())
            && let Some(cell @ ' ') = picture[row as usize].get_mut(column as usize)
        {
            *cell = '.';
        }
        let fall = if body.on_ground() && body.on_wall() { -JUMP_SPEED } else { body.velocity().y };
        world.set_velocity(hero, vec2(RUN_SPEED, fall))?;
        world.step(STEP)?;

        while let Some(event) = world.next_event() {
            if let Some((_, coin)) = event.between(HERO, COIN).filter(|_| event.is_begin()) {
                world.remove(coin.id);
                println!("tick {tick}: a coin");
            }
        }
    }
    for line in picture {
        println!("{}", String::from_iter(line));
    }
    println!("checksum {:016x}", world.checksum());
    Ok(())
}
