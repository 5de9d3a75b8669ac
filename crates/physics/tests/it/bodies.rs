//! Adding, reading, changing and removing bodies, and refusing bad numbers.

use std::time::Duration;

use crate::support::*;

#[test]
fn drawing_interpolates_a_move_and_not_a_teleport() {
    let mut world = world(0.0);
    let id = world.put(ball(5.0, -40.0, 0.0).with_velocity(vec2(600.0, 0.0)));
    assert_eq!(world.get(id).position_at(0.5).x, -40.0);
    world.run(1);
    let drawn = [-3.0, 0.0, 0.5, 1.0, 7.0, f32::NAN]
        .map(|alpha| world.get(id).position_at(alpha).x.round());
    assert_eq!(drawn, [-40.0, -40.0, -35.0, -30.0, -30.0, -30.0]);
    world.teleport(id, vec2(30.0, 0.0)).unwrap();
    assert_eq!(world.get(id).position_at(0.5), vec2(30.0, 0.0));
}

#[test]
fn a_duration_and_seconds_are_the_same_step_and_zero_is_none() {
    let mut first = world(500.0);
    first.put(ball(5.0, 0.0, 0.0));
    let (mut second, start) = (first.clone(), first.checksum());
    first.step(Duration::ZERO).unwrap();
    assert_eq!(first.checksum(), start);
    first.step(Duration::from_micros(15_625)).unwrap();
    second.step(1.0 / 64.0).unwrap();
    assert_eq!(first.checksum(), second.checksum());
    assert_ne!(first.checksum(), start);
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let mut world = world(500.0);
    let id = world.put(ball(5.0, 0.0, 0.0));
    let mut untouched = world.clone();
    let good = || ball(5.0, 0.0, 0.0);
    let mut refusals = Vec::new();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30] {
        let both = vec2(0.0, bad);
        refusals.extend([
            ("position", world.add(good().with_position(both)).map(drop)),
            ("velocity", world.add(good().with_velocity(both)).map(drop)),
            ("friction", world.add(good().with_friction(bad)).map(drop)),
            ("restitution", world.add(good().with_restitution(bad)).map(drop)),
            ("damping", world.edit(id, |body| body.with_damping(bad))),
            ("gravity scale", world.edit(id, |body| body.with_gravity_scale(bad))),
            ("position", world.teleport(id, both)),
            ("velocity", world.set_velocity(id, both)),
            ("impulse", world.apply_impulse(id, both)),
            ("force", world.apply_force(id, both)),
            ("gravity", world.set_gravity(both)),
            ("dt", world.step(bad)),
            ("gravity", World::builder().gravity(both).build().map(drop)),
            ("the end of a cast", world.cast_ray(Vec2::ZERO, both, QueryFilter::new()).map(drop)),
            ("position", world.at_point(both, QueryFilter::new()).map(drop)),
        ]);
    }
    for bad in [0.0, -1.0, f32::NAN] {
        refusals.extend([
            ("radius", world.add(ball(bad, 0.0, 0.0)).map(drop)),
            ("height", world.add(Body::fixed(Shape::rect(1.0, bad))).map(drop)),
            ("mass", world.add(good().with_mass(bad)).map(drop)),
            ("tile size", TileGrid::new(vec2(bad, 1.0), 1, 1).map(drop)),
            ("pixels per unit", World::builder().pixels_per_unit(bad).build().map(drop)),
        ]);
    }
    refusals.push(("dt", world.step(-DT)));
    refusals.push(("the number of tiles", TileGrid::new(Vec2::ONE, 99_999, 99_999).map(drop)));
    for (field, result) in refusals {
        let message = result.expect_err(field).to_string();
        assert!(message.starts_with(field) && message.contains("must be from"), "{message}");
    }
    assert_eq!(world.put(good()), untouched.put(good()));
    assert_eq!(world.run(30), untouched.run(30));
    assert_eq!(world.checksum(), untouched.checksum());
}

#[test]
fn an_error_names_the_field_the_value_and_the_rule() {
    let error = World::new().add(ball(1.0, 0.0, 0.0).with_restitution(1.5)).unwrap_err();
    assert_eq!(error.to_string(), "restitution is 1.5, but must be from 0.0 to 1.0");
}

#[test]
fn what_does_not_suit_a_kind_of_body_is_refused() {
    let mut world = World::new();
    let (wall, tiles) = (world.put(floor(0.0)), world.put(level("#")));
    let (disc, slope) = (Shape::circle(1.0), Shape::slope(9.0, 9.0, Corner::TopLeft));
    let results = [
        world.add(Body::dynamic(slope)).map(drop),
        world.add(Body::dynamic(disc).with_one_way(true)).map(drop),
        world.add(Body::dynamic(disc).with_mover(Mover::top_down())).map(drop),
        world.add(Body::character(disc).with_sensor(true)).map(drop),
        world.set_velocity(wall, Vec2::X),
        world.apply_force(wall, Vec2::X),
        world.drop_through(wall),
        world.set_tile(wall, 0, 0, Tile::Solid),
        world.edit(tiles, |body| body.with_shape(disc)),
        world.overlapping(slope, Vec2::ZERO, QueryFilter::new()).map(drop),
    ];
    for (n, result) in results.into_iter().enumerate() {
        assert!(matches!(result, Err(Error::Unsuitable(_))), "{n}: {result:?}");
    }
    assert!(matches!(world.set_tile(tiles, 1, 0, Tile::Solid), Err(Error::NoSuchTile { .. })));
}

#[test]
fn a_removed_body_is_never_mistaken_for_another() {
    let mut world = World::new();
    let old = world.put(ball(5.0, 0.0, 0.0).with_user(7));
    assert_eq!(world.remove(old).unwrap().user(), 7);
    let new = world.put(ball(5.0, 0.0, 0.0));
    assert!(world.body(old).is_none() && world.remove(old).is_none());
    assert_eq!(world.set_velocity(old, Vec2::X), Err(Error::NoSuchBody));
    assert_eq!(world.teleport(old, Vec2::X), Err(Error::NoSuchBody));
    assert_eq!(world.bodies().map(|(id, _)| id).collect::<Vec<_>>(), [new]);
}

#[test]
fn a_snapshot_keeps_its_own_tiles_and_the_checksum_sees_them() {
    let mut world = World::new();
    let id = world.put(level("##\n#"));
    let snapshot = world.clone();
    world.set_tile(id, 1, 0, Tile::OneWay).unwrap();
    assert_ne!(world.checksum(), snapshot.checksum());
    let grid = snapshot.get(id).tile_grid().unwrap();
    assert_eq!(
        [grid.tile(1, 0), grid.tile(1, 1), grid.tile(2, 0)],
        [Some(Tile::Solid), Some(Tile::Empty), None]
    );
    assert_eq!(
        [grid.cell_at(vec2(17.0, 3.0)), grid.cell_at(vec2(-1.0, 3.0))],
        [Some((1, 0)), None]
    );
    world.set_tile(id, 1, 0, Tile::Solid).unwrap();
    assert_eq!(world.checksum(), snapshot.checksum());
}
