//! Saved worlds must open in every release. Never rewrite the files in `tests/saves`: add to them.

use std::collections::BTreeMap;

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
    assert_near_vec2(world.at(cargo), vec2(40.0, -5.0), 0.1);
    assert_near_vec2(world.at(lift), vec2(220.0, 0.0), 0.01);
    assert_eq!(world.put(ball(1.0, 0.0, 0.0)).to_bits(), 3 << 32 | 3);
}

#[test]
fn version_1_opens() {
    check(serde_json::from_str(JSON).unwrap());
    check(postcard::from_bytes(POSTCARD).unwrap());
}

/// A frozen ball, and a character with every assist that has just jumped from a moving platform.
#[test]
fn version_2_opens_and_is_written_the_same() {
    const JSON: &str = include_str!("../saves/version-2.json");
    const POSTCARD: &[u8] = include_bytes!("../saves/version-2.postcard");
    let worlds: [World; 2] =
        [serde_json::from_str(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()];
    for mut world in worlds {
        assert_eq!(serde_json::to_string(&world).unwrap(), JSON.trim_end());
        assert_eq!(postcard::to_allocvec(&world).unwrap(), POSTCARD);
        let ids: Vec<_> = world.bodies().map(|(id, _)| id).collect();
        let [lift, hero, ball] = ids[..] else { panic!("{ids:?}") };
        world.run(60);
        assert_near(world.at(hero).x, world.at(lift).x, 0.01);
        assert_eq!((world.at(ball), world.velocity(ball)), (vec2(0.0, -99.0), vec2(7.0, 0.0)));
    }
}

#[test]
fn a_mover_reads_back_whatever_comes_after_it() {
    let movers = [
        Mover::platformer(),
        Mover::modern_platformer().with_snap(9.0),
        Mover::top_down().with_corner_correction(3.0),
        Mover::platformer().with_snap(-2e30),
    ];
    let saved = (movers, 7u8);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()), Ok(saved));
    let json = serde_json::to_string(&saved).unwrap();
    assert_eq!(serde_json::from_str::<([Mover; 4], u8)>(&json).unwrap(), saved);
}

#[test]
fn a_world_opens_without_the_solver_state() {
    let world: World =
        serde_json::from_str(&JSON.replace("\"revision\":1", "\"revision\":0")).unwrap();
    assert_eq!(world.asleep(), 0);
    check(world);
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let error = serde_json::from_str::<World>(r#"{"version":3,"gravity":"new"}"#).unwrap_err();
    assert!(error.to_string().contains("saved in format version 3"), "{error}");
}

#[test]
fn a_save_that_contradicts_itself_is_refused() {
    let corruptions = [
        (r#"-4.9963365],"velocity":[0.0"#, r#"-4.9963365],"velocity":[9.0"#, "cannot move"),
        (r#""previous":[48.0,8.0]"#, r#""previous":[40.0,8.0]"#, "cannot move"),
        (r#""kind":"Begin""#, r#""kind":"End""#, "each touch"),
        (r#""id":4294967298"#, r#""id":4294967297"#, "each touch"),
        (r#""id":4294967298"#, r#""id":2"#, "damaged body id"),
    ];
    for (valid, damaged, rule) in corruptions {
        let error = serde_json::from_str::<World>(&JSON.replace(valid, damaged)).unwrap_err();
        assert!(error.to_string().contains(rule), "{error}");
    }
}

#[test]
fn an_id_can_be_a_key_in_a_json_map() {
    let names = BTreeMap::from([(World::new().put(ball(1.0, 0.0, 0.0)), 'a')]);
    let json = serde_json::to_string(&names).unwrap();
    assert_eq!(json, r#"{"4294967296":"a"}"#);
    assert_eq!(serde_json::from_str::<BTreeMap<_, _>>(&json).unwrap(), names);
}

#[test]
fn a_world_saved_at_any_moment_of_random_play_takes_the_same_next_step() {
    let save = |world: &World| postcard::to_allocvec(world).unwrap();
    for seed in 0..8 {
        let (mut world, mut rng) = (world(700.0), Rng(seed));
        enclose(&mut world, 200.0, 10.0);
        let tiles = world.put(level("#/-\\#").with_top_left(vec2(50.0, 150.0)));
        let mut ids = vec![tiles];
        for step in 0..300 {
            let (target, place) = (ids[rng.below(ids.len())], rng.point(15.0, 185.0));
            let kinds = [Body::dynamic, Body::dynamic, Body::kinematic, Body::character];
            let body = kinds[rng.below(4)](rng.shape(6.0, 24.0)).with_position(place);
            // A refusal is fine here: the body may be gone, or of the wrong kind.
            match if step < 30 { 0 } else { rng.below(100) } {
                0 => ids.extend(world.add(body.with_restitution(rng.range(0.0, 0.5)))),
                1 => drop(world.remove(target)),
                2 => drop(world.teleport(target, place)),
                3 => drop(world.set_velocity(target, rng.point(-900.0, 900.0))),
                4 => drop(world.edit(target, |body| body.with_sensor(step % 2 == 0))),
                5 => drop(world.set_tile(tiles, step % 5, 0, Tile::Empty)),
                6 => drop(world.apply_force(target, place)),
                7 => drop(world.set_frozen(target, step % 3 == 0)),
                8 => drop(world.edit(target, |body| body.with_mover(Mover::modern_platformer()))),
                _ => {}
            }
            let mut loaded: World = postcard::from_bytes(&save(&world)).unwrap();
            assert_eq!(loaded.full_checksum(), world.full_checksum());
            assert_eq!(loaded.run(1), world.run(1));
            assert!(save(&loaded) == save(&world), "seed {seed}, step {step}");
        }
    }
}
