//! Saved worlds must open in every release. Never rewrite the files in `tests/saves`: add to them.

use crate::support::*;

const JSON: &str = include_str!("../saves/version-1.json");
const POSTCARD: &[u8] = include_bytes!("../saves/version-1.postcard");

/// Checks what was in the world, and that it goes on sensibly.
fn check(mut world: World) {
    let ids: Vec<_> = world.bodies().map(|(id, _)| id).collect();
    let [tiles, hero, cargo, coin, lift, ramp] = ids[..] else { panic!("{ids:?}") };
    assert_eq!(world.gravity(), vec2(0.0, 500.0));
    let grid = world.get(tiles).tile_grid().unwrap();
    let row = [0, 4, 5].map(|column| grid.tile(column, 0).unwrap());
    assert_eq!(row, [Tile::Solid, Tile::OneWay, Tile::Slope(Corner::BottomRight)]);
    assert_eq!(world.get(hero).ground().unwrap().body, tiles);
    let body = world.get(cargo);
    let numbers =
        [body.mass(), body.gravity_scale(), body.damping(), body.friction(), body.restitution()];
    assert_eq!(numbers, [3.0, 1.5, 0.25, 0.75, 0.125]);
    assert_eq!((body.layers(), body.mask(), body.user()), (2, 7, 99));
    assert!(world.get(coin).is_sensor() && world.get(lift).is_one_way());
    assert_eq!(world.get(ramp).shape(), Shape::slope(30.0, 10.0, Corner::TopLeft));
    assert_eq!(world.touching(hero).collect::<Vec<_>>(), [tiles, coin]);

    assert!(world.run(60).is_empty());
    assert_close(world.at(cargo), vec2(40.0, -5.0), 0.1);
    assert_close(world.at(lift), vec2(220.0, 0.0), 0.01);
    assert_eq!(world.put(ball(1.0, 0.0, 0.0)).to_bits(), 3 << 32 | 3);
}

#[test]
fn version_1_opens() {
    check(serde_json::from_str(JSON).unwrap());
    check(postcard::from_bytes(POSTCARD).unwrap());
}

#[test]
fn a_world_opens_without_the_solvers_memory() {
    let world: World =
        serde_json::from_str(&JSON.replace("\"revision\":1", "\"revision\":0")).unwrap();
    assert_eq!(world.asleep(), 0);
    check(world);
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let error = serde_json::from_str::<World>(r#"{"version":2,"gravity":"new"}"#).unwrap_err();
    assert!(error.to_string().contains("saved in format version 2"), "{error}");
}
