//! What a copy of a world costs, and that sharing never shows.

use allocation_counter::measure;

use crate::support::*;

/// Two dozen moving bodies, added in among the fixed ones.
fn level_with_actors(fixed: usize) -> (World, Vec<BodyId>) {
    let mut world = world(500.0);
    world.put(floor(0.0));
    let actors = (0..24).map(|n| {
        for index in (n..fixed).step_by(24) {
            world.put(block(
                (index % 100) as f32 * 9.0,
                99.0 + (index / 100) as f32 * 9.0,
                8.0,
                8.0,
            ));
        }
        let kind = if n % 4 == 0 { Body::character } else { Body::dynamic };
        world.put(kind(Shape::circle(5.0)).with_position(vec2(20.0 * n as f32, -20.0)))
    });
    let actors = actors.collect();
    (world, actors)
}

#[test]
fn a_clone_shares_the_fixed_bodies() {
    for steps in [0, 5] {
        let [bare, full] = [0, 5000].map(|fixed| {
            let (mut world, _) = level_with_actors(fixed);
            world.run(steps);
            measure(|| drop(world.clone())).bytes_total
        });
        assert!(full < bare + 3000, "{full} bytes against {bare}");
    }
}

#[test]
fn rolling_back_allocates_nothing_while_bodies_come_and_go() {
    let (mut world, mut actors) = level_with_actors(500);
    let mut snapshot = World::new();
    let mut play = |ticks: usize| {
        for tick in 0..ticks {
            let index = tick % actors.len();
            let body = world.remove(actors[index]).unwrap();
            actors[index] = world.put(body.with_position(vec2(20.0 * index as f32, -20.0)));
            snapshot.clone_from(&world);
            world.step(DT).unwrap();
            world.clone_from(&snapshot);
            world.step(DT).unwrap();
            assert!(world.touching(actors[0]).count() <= 1);
        }
    };
    play(200);
    assert_eq!(measure(|| play(200)).count_total, 0);
}

#[test]
fn a_changed_tile_copies_only_its_part_of_the_map() {
    let mut grid = TileGrid::new(Vec2::splat(16.0), 4096, 4096).unwrap();
    (0..4096).for_each(|row| grid.set_tile(row, row, Tile::Solid).unwrap());
    let mut world = world(500.0);
    let map = world.put(Body::tiles(grid));
    let snapshot = world.clone();
    let counts = measure(|| world.set_tile(map, 9, 9, Tile::Empty).unwrap());
    assert!(counts.bytes_total < 100_000, "{counts:?}");
    let tiles = [&snapshot, &world].map(|it| it.get(map).tile_grid().unwrap().tile(9, 9).unwrap());
    assert_eq!(tiles, [Tile::Solid, Tile::Empty]);
}

#[test]
fn a_change_to_a_fixed_body_is_undone_by_a_rollback() {
    let changes: [fn(&mut World, BodyId); 3] = [
        |world, id| drop(world.remove(id)),
        |world, id| world.teleport(id, vec2(0.0, 900.0)).unwrap(),
        |world, id| world.edit(id, |body| Body::dynamic(body.shape())).unwrap(),
    ];
    for change in changes {
        let mut world = world(500.0);
        let (ground, id) = (world.put(floor(0.0)), world.put(ball(5.0, 0.0, -40.0)));
        world.run(1);
        let snapshot = world.clone();
        change(&mut world, ground);
        world.run(60);
        assert!(world.at(id).y > 0.0 || world.get(ground).kind() == BodyKind::Dynamic);
        world.clone_from(&snapshot);
        world.run(60);
        assert_near(world.at(id).y, -5.0, 0.1);
    }
}
