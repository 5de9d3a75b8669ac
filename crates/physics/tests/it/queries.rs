//! Rays, shape casts, points and overlaps.

use crate::support::*;

const ALL: QueryFilter = QueryFilter::new();

#[test]
fn a_ray_finds_the_surface_of_each_shape() {
    let diagonal = vec2(-1.0, -1.0).normalize();
    let cases = [
        (Shape::circle(10.0), vec2(-8.0, -6.0), vec2(-0.8, -0.6)),
        (Shape::rect(20.0, 20.0), vec2(-10.0, -6.0), Vec2::NEG_X),
        (Shape::slope(20.0, 20.0, Corner::BottomRight), vec2(6.0, -6.0), diagonal),
        (Shape::slope(20.0, 20.0, Corner::BottomLeft), vec2(-10.0, -6.0), Vec2::NEG_X),
    ];
    for (shape, point, normal) in cases {
        let mut world = World::new();
        let id = world.put(Body::fixed(shape));
        let hit = world.cast_ray(vec2(-500.0, -6.0), vec2(500.0, -6.0), ALL).unwrap().unwrap();
        assert_eq!(hit.body, id);
        assert_near_vec2(hit.point, point, 1e-3);
        assert_near_vec2(hit.normal, normal, 1e-4);
        assert_near(hit.fraction, (500.0 + point.x) / 1000.0, 1e-6);
        assert_eq!(world.cast_ray(vec2(-500.0, -6.0), vec2(-11.0, -6.0), ALL), Ok(None));
        assert_eq!(world.cast_ray(vec2(0.0, 5.0), vec2(2.0, -500.0), ALL), Ok(None));
    }
}

#[test]
fn a_ray_cannot_slip_down_a_seam_and_meets_a_one_way_tile_only_from_above() {
    let mut world = World::new();
    world.put(level("##.--"));
    let ray = |x, from, to| world.cast_ray(vec2(x, from), vec2(x, to), ALL).unwrap();
    assert_near_vec2(ray(16.0, -9.0, 99.0).unwrap().point, vec2(16.0, 0.0), 1e-4);
    assert!(ray(40.0, -9.0, 99.0).is_none());
    assert!(ray(60.0, -9.0, 99.0).is_some() && ray(60.0, 99.0, -9.0).is_none());
}

#[test]
fn a_shape_slides_along_tiles_and_stops_at_a_wall() {
    let mut world = World::new();
    world.put(level("........#\n#########"));
    for shape in [Shape::circle(5.0), Shape::rect(10.0, 10.0)] {
        let hit =
            world.cast_shape(shape, vec2(9.0, 11.0), vec2(999.0, 11.0), ALL).unwrap().unwrap();
        assert_near_vec2(hit.point, vec2(123.0, 11.0), 1e-3);
        assert_eq!(hit.normal, Vec2::NEG_X);
    }
}

#[test]
fn a_filter_picks_layers_and_sensors_and_leaves_out_the_excluded_body() {
    let mut world = World::new();
    let [plain, marked, sensor] = [(1, false), (2, false), (1, true)].map(|(layers, sensor)| {
        world.put(ball(5.0, 0.0, 0.0).with_layers(layers).with_sensor(sensor))
    });
    let at = |filter| world.at_point(vec2(3.0, 4.0), filter).unwrap();
    assert_eq!(at(ALL), [plain, marked]);
    assert_eq!(at(ALL.with_mask(2)), [marked]);
    assert_eq!(at(ALL.with_sensors(true).without(plain)), [marked, sensor]);
    assert_eq!(world.at_point(vec2(4.0, 4.0), ALL), Ok(vec![]));
}

#[test]
fn a_ray_through_a_grid_agrees_with_one_through_separate_tiles() {
    let (mut rng, mut separate) = (Rng(4), World::new());
    let mut grid = TileGrid::new(vec2(16.0, 16.0), 60, 60).unwrap();
    for _ in 0..150 {
        let (column, row) = (rng.below(60) as u32, rng.below(60) as u32);
        grid.set_tile(column, row, Tile::Solid).unwrap();
        separate.put(block(16.0 * column as f32, 16.0 * row as f32, 16.0, 16.0));
    }
    let mut tiled = World::new();
    tiled.put(Body::tiles(grid));
    separate.run(1);
    for _ in 0..2000 {
        let (from, to) = (rng.point(-200.0, 1200.0), rng.point(-200.0, 1200.0));
        let shape = rng.shape(2.0, 30.0);
        let [a, b] = [&tiled, &separate].map(|world| {
            let hits = [world.cast_ray(from, to, ALL), world.cast_shape(shape, from, to, ALL)];
            hits.map(|hit| hit.unwrap().map(|hit| hit.fraction))
        });
        assert_eq!(a, b, "{shape:?} from {from} to {to}");
    }
}

#[test]
fn queries_see_every_body_where_it_is_after_any_step_or_edit() {
    let (mut world, mut rng) = (world(300.0), Rng(5));
    enclose(&mut world, 600.0, 20.0);
    let mut ids = Vec::new();
    for step in 0..300 {
        for _ in 0..if step % 100 == 0 { 400 } else { 1 } {
            let body = ball(rng.range(2.0, 6.0), 0.0, 0.0).with_position(rng.point(20.0, 580.0));
            let speed = if rng.below(20) == 0 { 9000.0 } else { 50.0 };
            ids.push(world.put(body.with_velocity(rng.point(-speed, speed)).with_restitution(0.4)));
        }
        world.remove(ids.swap_remove(rng.below(ids.len())));
        world.teleport(ids[rng.below(ids.len())], rng.point(20.0, 580.0)).unwrap();
        for _ in 0..2 {
            for &id in ids.iter().skip(step % 7).step_by(7) {
                assert!(world.at_point(world.at(id), ALL).unwrap().contains(&id), "step {step}");
            }
            let center = rng.point(100.0, 500.0);
            let reaches = |id: &BodyId| {
                world.at(*id).distance(center) < 90.0 + world.get(*id).shape().size().x / 2.0
            };
            let mut expected: Vec<_> = ids.iter().copied().filter(reaches).collect();
            expected.sort_unstable();
            assert_eq!(world.overlapping(Shape::circle(90.0), center, ALL), Ok(expected));
            world.run(1);
        }
    }
}
