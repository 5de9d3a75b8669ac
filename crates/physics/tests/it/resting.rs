//! Stacks, forces, friction and sleep.

use crate::support::*;

fn stack(world: &mut World, height: usize) -> Vec<BodyId> {
    (0..height).map(|n| world.put(crate_at(32.0, 0.0, -16.0 - 32.0 * n as f32))).collect()
}

#[test]
fn stacked_boxes_barely_overlap() {
    for (height, rate) in [(3, 60), (10, 60), (3, 30), (3, 240)] {
        let mut world = world_without_sleep(980.0);
        world.put(floor(0.0));
        let boxes = stack(&mut world, height);
        for _ in 0..600 {
            world.step(1.0 / rate as f32).unwrap();
        }
        let mut below = 16.0;
        for id in boxes {
            assert_near_vec2(world.at(id), vec2(0.0, below - 32.0), 0.5);
            assert_near_vec2(world.velocity(id), Vec2::ZERO, 0.01);
            below = world.at(id).y;
        }
    }
}

#[test]
fn a_heavy_box_on_a_light_one_pushes_neither_through_the_floor() {
    for drop in [0.0, 30.0, 300.0] {
        let mut world = world(980.0);
        world.put(block(-99.0, 0.0, 198.0, 2.0));
        let light = world.put(crate_at(32.0, 0.0, -16.0));
        let heavy = world.put(crate_at(32.0, 0.0, -48.0 - drop).with_mass(100.0));
        for _ in 0..600 {
            world.run(1);
            assert!(world.at(light).y < -11.9 && world.at(heavy).y < world.at(light).y, "{drop}");
        }
        assert_near_vec2(world.at(light), vec2(0.0, -16.0), 0.6);
        assert_near_vec2(world.at(heavy), vec2(0.0, -48.0), 3.0);
    }
}

#[test]
fn two_circles_at_one_point_part_about_it() {
    let mut world = world(0.0);
    let pair = [0, 1].map(|_| world.put(ball(10.0, 30.0, 40.0)));
    world.run(120);
    let [a, b] = pair.map(|id| world.at(id));
    assert_near(a.distance(b), 20.0, 0.1);
    assert_near_vec2(a.midpoint(b), vec2(30.0, 40.0), 1e-3);
    assert_eq!(world.velocity(pair[0]), Vec2::ZERO);
}

#[test]
fn a_sleeping_pile_falls_when_its_floor_goes() {
    let removals: [fn(&mut World, BodyId); 4] = [
        |world, floor| drop(world.remove(floor)),
        |world, floor| world.teleport(floor, vec2(0.0, 9000.0)).unwrap(),
        |world, floor| world.edit(floor, |floor| floor.with_mask(0)).unwrap(),
        |world, floor| world.set_velocity(floor, vec2(0.0, 2000.0)).unwrap(),
    ];
    for (n, remove_floor) in removals.into_iter().enumerate() {
        let mut world = world(500.0);
        let lift = Body::kinematic(Shape::rect(99.0, 10.0)).with_position(vec2(0.0, 5.0));
        let floor = world.put(if n == 3 { lift } else { floor(0.0) });
        let boxes = stack(&mut world, 4);
        world.run(90);
        assert_eq!(world.asleep(), 4);
        let top = world.at(boxes[3]).y;
        remove_floor(&mut world, floor);
        world.run(60);
        assert_eq!(world.asleep(), 0);
        assert_near(world.at(boxes[3]).y - top, 250.0, 5.0);
    }
}

#[test]
fn sleepers_wake_when_a_tile_a_neighbour_or_gravity_changes() {
    let mut world = world(500.0);
    let ground = world.put(level("#####"));
    let [left, right] = [8.0, 72.0].map(|x| world.put(crate_at(10.0, x, -5.0)));
    let upper = world.put(crate_at(10.0, 72.0, -15.0));
    world.run(60);
    world.set_tile(ground, 0, 0, Tile::Empty).unwrap();
    world.run(30);
    assert!(world.at(left).y > 30.0 && world.get(right).is_asleep());
    world.remove(right);
    world.run(90);
    assert_near(world.at(upper).y, -5.0, 0.1);
    assert!(world.get(upper).is_asleep());
    world.set_gravity(vec2(0.0, -500.0)).unwrap();
    world.run(30);
    assert!(world.at(upper).y < -50.0);
}

#[test]
fn a_body_does_not_sleep_in_mid_air_under_faint_gravity() {
    let mut world = world(1.0);
    let feather = world.put(ball(4.0, 0.0, 0.0));
    world.run(600);
    assert_near(world.at(feather).y, 50.0, 0.01);
}

#[test]
fn a_slow_drift_goes_on_unless_damping_ends_it() {
    let mut world = world(0.0);
    let drifting = |y| ball(4.0, 0.0, y).with_velocity(Vec2::X * 0.5);
    let (free, damped) = (world.put(drifting(0.0)), world.put(drifting(50.0).with_damping(1.0)));
    let pair = [100.0, 108.0].map(|y| world.put(drifting(y)));
    let still = world.put(ball(4.0, 0.0, 150.0));
    world.run(600);
    for id in [free, pair[0], pair[1]] {
        assert_near(world.at(id).x, 5.0, 0.01);
    }
    assert!(world.get(damped).is_asleep() && world.get(still).is_asleep());
}

#[test]
fn a_crowd_with_no_gravity_falls_asleep_once_it_is_wedged() {
    let (mut world, mut rng) = (world(0.0), Rng(3));
    enclose(&mut world, 100.0, 20.0);
    for _ in 0..110 {
        let Vec2 { x, y } = rng.point(5.0, 95.0);
        world.put(ball(5.0, x, y).with_velocity(rng.point(-50.0, 50.0)));
    }
    world.run(1200);
    assert_eq!(world.asleep(), 110);
}

#[test]
fn forces_impulses_gravity_and_damping_follow_their_formulas() {
    let mut world = world(100.0);
    let floating = |x| ball(1.0, x, 0.0).with_gravity_scale(0.0).with_mass(4.0);
    let [pushed, kicked] = [0.0, 100.0].map(|x| world.put(floating(x)));
    let damped = world.put(floating(200.0).with_damping(2.0).with_velocity(vec2(0.0, 100.0)));
    let rising = world.put(ball(1.0, 300.0, 0.0).with_gravity_scale(-0.5));
    world.apply_impulse(kicked, vec2(0.0, 80.0)).unwrap();
    for _ in 0..60 {
        world.apply_force(pushed, vec2(0.0, 30.0)).unwrap();
        world.apply_force(pushed, vec2(0.0, 10.0)).unwrap();
        world.run(1);
    }
    assert_near(world.at(pushed).y, 5.0, 1e-3);
    assert_near(world.at(kicked).y, 20.0, 1e-3);
    assert_near(world.velocity(damped).y, 100.0 * (-2f32).exp(), 1e-3);
    assert_near(world.at(rising).y, -25.0, 1e-3);
    world.run(1);
    assert_near(world.velocity(pushed).y, 10.0, 1e-3);
}

#[test]
fn friction_stops_a_box_where_coulomb_says() {
    let mut world = world(500.0);
    world.put(floor(0.0).with_friction(0.8));
    let id =
        world.put(crate_at(10.0, 0.0, -5.0).with_friction(0.2).with_velocity(vec2(200.0, 0.0)));
    world.run(120);
    assert_near(world.at(id).x, 200.0 * 200.0 / (2.0 * 0.4 * 500.0), 1.0);
}

#[test]
fn a_box_holds_on_a_slope_only_with_enough_friction() {
    for (friction, holds) in [(1.0, true), (0.1, false)] {
        let mut world = world_without_sleep(500.0);
        world.put(Body::fixed(Shape::slope(400.0, 200.0, Corner::BottomLeft)));
        let id = world.put(crate_at(10.0, 5.0, -5.0).with_friction(friction));
        world.run(120);
        assert_eq!(world.at(id).distance(vec2(5.0, -5.0)) < 0.2, holds, "{}", world.at(id));
    }
}

#[test]
fn a_moving_platform_carries_a_box() {
    let mut world = world(500.0);
    let platform = Body::kinematic(Shape::rect(200.0, 10.0)).with_one_way(true);
    let platform = world.put(platform.with_velocity(vec2(40.0, -120.0)));
    let cargo = world.put(crate_at(10.0, 0.0, -10.0));
    world.run(120);
    assert_near_vec2(world.velocity(cargo), vec2(40.0, -120.0), 0.01);
    assert_near(world.at(cargo).y, world.at(platform).y - 10.0, 0.05);
}

#[test]
fn a_dynamic_body_passes_up_through_a_one_way_platform_and_lands_on_it() {
    for shape in [Shape::circle(5.0), Shape::rect(10.0, 10.0)] {
        for platform in [block(0.0, 0.0, 64.0, 16.0).with_one_way(true), level("----")] {
            // Its feet peak 4 px short of the top, or 20 px above it.
            for (rise, lands) in [(56.0f32, false), (80.0, true)] {
                let mut world = world(500.0);
                world.put(platform.clone());
                let body = Body::dynamic(shape).with_position(vec2(30.0, 55.0));
                let id = world.put(body.with_velocity(vec2(0.0, -(1000.0 * rise).sqrt())));
                let events = world.run(90);
                assert_eq!(events.len(), usize::from(lands));
                assert_eq!((world.at(id).y + 5.0).abs() < 0.05, lands);
            }
        }
    }
}

#[test]
fn a_world_in_metres_behaves_as_one_in_pixels() {
    let [pixels, metres] = [1.0, 64.0].map(|scale| {
        let mut world = World::builder().pixels_per_unit(scale).build().unwrap();
        world.put(block(-500.0 / scale, 0.0, 1000.0 / scale, 9.0 / scale));
        let ids = [0.0, 1.0, 2.0].map(|n| {
            let body = ball(8.0 / scale, 3.0 * n / scale, (-20.0 - 30.0 * n) / scale);
            world.put(body.with_restitution(0.3))
        });
        world.run(200);
        ids.map(|id| world.at(id) * scale)
    });
    assert_eq!(pixels, metres);
}
