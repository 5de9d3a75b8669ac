//! Energy is kept by an elastic bounce, lost by a dead one, and never gained.

use crate::support::*;

#[test]
fn a_slow_ball_in_flight_bounces_off_a_wall_a_ceiling_and_another_ball() {
    for rate in RATES {
        let mut world = World::new();
        world.put(block(10.0, -500.0, 9.0, 1000.0));
        let walled =
            world.put(ball(8.0, 0.0, 0.0).with_velocity(vec2(30.0, 0.0)).with_restitution(1.0));
        let falling =
            |y, speed| ball(8.0, -99.0, y).with_velocity(vec2(0.0, speed)).with_restitution(1.0);
        let pair = [falling(0.0, 10.0), falling(17.0, 0.0)].map(|body| world.put(body));
        world.play(rate, 0.5, |_| {});
        assert_near(world.velocity(walled).x, -30.0, 1e-3);
        assert_near(world.velocity(pair[1]).y - world.velocity(pair[0]).y, 10.0, 0.05);
    }
}

#[test]
fn ten_elastic_balls_keep_their_energy_for_a_minute() {
    for (seed, rate) in (0..).zip(RATES.repeat(2)) {
        let (mut world, mut rng) = (World::new(), Rng(seed));
        enclose(&mut world, 400.0, 20.0);
        for n in 0..10 {
            let body = ball(rng.range(6.0, 14.0), 20.0 + 38.0 * n as f32, rng.range(30.0, 370.0));
            world.put(body.with_restitution(1.0).with_velocity(rng.point(-200.0, 200.0)));
        }
        let before = energy(&world, 400.0);
        world.play(rate, 60.0, |_| {});
        assert_near(energy(&world, 400.0) / before, 1.0, 0.01);
    }
}

#[test]
fn a_ball_that_drifts_along_a_wall_never_climbs() {
    for shape in [Shape::circle(8.0), Shape::rect(16.0, 16.0)] {
        for (rate, drift) in at_every_rate([-11.0, -0.8]) {
            let mut world = World::new();
            enclose(&mut world, 400.0, 20.0);
            let body = Body::dynamic(shape)
                .with_position(vec2(if drift < -1.0 { 30.0 } else { 9.0 }, 300.0));
            let id = world.put(body.with_velocity(vec2(drift, 0.0)).with_restitution(1.0));
            world.play(rate, 30.0, |world| {
                assert!(world.at(id).y > 392.0 - 1.01 * 92.0, "{rate} Hz")
            });
            assert!(energy(&world, 392.0) > 0.99 * 980.0 * 92.0, "{rate} Hz");
        }
    }
}

#[test]
fn a_bouncy_ball_comes_to_rest_between_a_slope_and_a_wall() {
    for rate in RATES {
        let mut world = world_without_sleep(980.0);
        world.put(
            Body::fixed(Shape::slope(200.0, 100.0, Corner::BottomLeft)).with_top_left(Vec2::ZERO),
        );
        world.put(block(150.0, -99.0, 9.0, 300.0));
        let id = world.put(ball(8.0, 120.0, 40.0).with_restitution(0.7).with_friction(0.0));
        world.play(rate, 6.0, |_| {});
        world.play(rate, 0.2, |world| assert_near_vec2(world.velocity(id), Vec2::ZERO, 0.01));
    }
}

#[test]
fn a_dead_hit_through_a_stack_does_not_rebound() {
    // The masses that lie on the floor, and those that fall on them together.
    let cases: [(&[f32], &[f32]); 6] = [
        (&[1.0], &[10.0]),
        (&[1.0], &[100.0]),
        (&[1.0; 3], &[10.0]),
        (&[], &[1.0; 3]),
        (&[], &[1.0; 10]),
        (&[1.0, 10.0], &[4.0]),
    ];
    for (lying, falling) in cases {
        for (rate, height) in at_every_rate([13.0, 200.0, 611.0]) {
            let mut world = World::new();
            world.put(floor(0.0));
            let heights = lying
                .iter()
                .map(|&mass| (mass, 0.0))
                .chain(falling.iter().map(|&mass| (mass, height)));
            let boxes = (0..).zip(heights).map(|(n, (mass, height))| {
                world.put(crate_at(32.0, 0.0, -16.0 - 32.0 * n as f32 - height).with_mass(mass))
            });
            let top = boxes.last().unwrap();
            let mut lowest = f32::MIN;
            world.play(rate, 2.0, |world| {
                lowest = lowest.max(world.at(top).y);
                let rebound = lowest - world.at(top).y;
                assert!(
                    rebound < 1.0,
                    "{falling:?} from {height} on {lying:?} at {rate} Hz: {rebound}"
                );
            });
        }
    }
}

#[test]
fn a_heap_of_like_balls_lands_without_a_splash() {
    for rate in RATES {
        let mut world = World::new();
        enclose(&mut world, 400.0, 20.0);
        world.put(block(81.0, 0.0, 20.0, 400.0));
        let places = (0..6).flat_map(|row| {
            (0..5 - row % 2).map(move |column| {
                vec2(8.1 * (1 + 2 * column + row % 2) as f32, 200.0 - 13.9 * row as f32)
            })
        });
        let mut lowest: Vec<_> =
            places.map(|at| (world.put(ball(8.0, at.x, at.y)), at.y)).collect();
        world.play(rate, 2.0, |world| {
            for (id, lowest) in &mut lowest {
                *lowest = lowest.max(world.at(*id).y);
                assert!(*lowest - world.at(*id).y < 1.0, "{rate} Hz");
            }
        });
    }
}

#[test]
fn a_heavy_box_does_not_rebound_from_a_wide_bed_of_light_ones() {
    for rate in [30.0, 60.0, 240.0] {
        let mut world = World::new();
        world.put(floor(0.0));
        for (row, column) in
            (0..3).flat_map(|row| (-100..100).map(move |column| (row as f32, column as f32)))
        {
            world.put(crate_at(16.0, 16.0 * column + 8.0 * row, -8.0 - 16.0 * row));
        }
        let heavy = world.put(crate_at(32.0, 3.0, -264.0).with_mass(10.0));
        let mut lowest = f32::MIN;
        world.play(rate, 1.2, |world| {
            lowest = lowest.max(world.at(heavy).y);
            assert!(lowest - world.at(heavy).y < 1.0, "{rate} Hz");
        });
    }
}

#[test]
fn an_elastic_box_leaves_an_inner_corner_of_tiles() {
    for rate in RATES {
        let mut world = world(0.0);
        world.put(level("...\n..#\n###"));
        let id = world
            .put(crate_at(16.0, 24.0, 23.7).with_velocity(vec2(68.0, 318.0)).with_restitution(1.0));
        world.play(rate, 0.1, |_| {});
        assert_eq!(world.velocity(id), vec2(-68.0, -318.0));
    }
}
