//! Memory use, and worlds built to reach the limits.

use allocation_counter::measure;

use crate::support::*;

fn crowd(count: usize) -> World {
    let (mut world, mut rng) = (world(0.0), Rng(6));
    for n in 0..count {
        let place = vec2((n % 100) as f32, (n / 100) as f32) * 20.0;
        world.put(ball(5.0, place.x, place.y).with_velocity(rng.point(-99.0, 99.0)));
    }
    world
}

#[test]
fn a_step_allocates_nothing_after_warming_up() {
    let (mut world, mut rng) = (world(500.0), Rng(7));
    enclose(&mut world, 400.0, 20.0);
    world.put(level("#/-\\#").with_top_left(vec2(100.0, 300.0)));
    world.put(block(200.0, 300.0, 80.0, 80.0).with_sensor(true));
    let hero =
        world.put(Body::character(Shape::rect(12.0, 20.0)).with_position(vec2(390.0, 380.0)));
    let ids: Vec<_> = (0..300)
        .map(|n| {
            let place = vec2((n % 20) as f32, (n / 20) as f32) * 18.0 + 12.0;
            let body = Body::dynamic(rng.shape(8.0, 16.0)).with_position(place);
            world.put(body.with_restitution(if n % 3 == 0 { 0.5 } else { 0.0 }))
        })
        .collect();
    // A blast, the fall, and sleep.
    let mut cycle = |world: &mut World, strength: f32| {
        for &id in &ids {
            world.apply_impulse(id, rng.point(-strength, strength)).unwrap();
        }
        world.set_velocity(hero, vec2(-50.0, -300.0)).unwrap();
        (0..900).fold(0, |asleep, _| {
            world.step(DT).unwrap();
            world.asleep().max(asleep)
        })
    };
    for strength in [2000.0, 900.0, 400.0] {
        cycle(&mut world, strength);
    }
    let counts = measure(|| assert!(cycle(&mut world, 300.0) > 0));
    assert_eq!(counts.count_total, 0);
}

#[test]
fn a_far_body_costs_no_memory_and_changes_no_other() {
    let [(near, near_bytes), (far, far_bytes)] = [2500.0, 1e9].map(|x| {
        let mut result = None;
        let counts = measure(|| {
            let mut world = crowd(10_000);
            world.put(ball(5.0, x, 0.0).with_velocity(Vec2::Y * 50.0));
            result = Some(world.run(5).len());
        });
        (result, counts.bytes_max)
    });
    assert_eq!(near, far);
    assert!(far_bytes <= near_bytes + near_bytes / 100, "{far_bytes} against {near_bytes}");
}

#[test]
fn ten_thousand_bodies_at_one_point_take_bounded_memory() {
    let heaps: [fn(Body, Vec2) -> Body; 4] = [
        |body, _| body,
        |body, velocity| body.with_velocity(velocity),
        |body, velocity| body.with_velocity(velocity).with_restitution(1.0),
        |body, _| body.with_sensor(true),
    ];
    for heap in heaps {
        let (mut world, mut rng) = (world(500.0), Rng(8));
        world.put(floor(10.0));
        for _ in 0..10_000 {
            world.put(heap(ball(10.0, 0.0, 0.0), rng.point(-300.0, 300.0)));
        }
        let counts = measure(|| (0..2).for_each(|_| world.step(DT).unwrap()));
        assert!(counts.bytes_max < 150_000_000, "{counts:?}");
        assert!(world.bodies().all(|(_, body)| body.position().is_finite()));
    }
}

#[test]
fn a_heap_of_other_kinds_takes_bounded_memory() {
    let others: [fn(Shape, Vec2) -> Body; 3] = [
        |shape, _| Body::fixed(shape),
        |shape, velocity| Body::kinematic(shape).with_velocity(velocity),
        |shape, _| Body::character(shape),
    ];
    for other in others {
        let (mut world, mut rng) = (world(500.0), Rng(9));
        for _ in 0..1500 {
            world.put(ball(10.0, 0.0, 0.0));
            world.put(other(Shape::circle(10.0), rng.point(-300.0, 300.0)));
        }
        let counts = measure(|| world.step(DT).unwrap());
        assert!(counts.bytes_max < 150_000_000, "{counts:?}");
    }
}

#[test]
fn numbers_at_their_limits_stay_finite() {
    for seed in 0..300 {
        let mut rng = Rng(seed);
        let mut pick = |values: &[f32]| values[rng.below(values.len())];
        let mut world =
            World::builder().gravity(vec2(0.0, pick(&[0.0, 980.0, -1e9]))).build().unwrap();
        world.put(level("#/-\n\\##"));
        for n in 0..12 {
            let sizes = [1e-6, 1.0, 30.0, 1e9];
            let shape = if n % 2 == 0 {
                Shape::circle(pick(&sizes))
            } else {
                Shape::rect(pick(&sizes), pick(&sizes))
            };
            let (places, speeds) = ([0.0, 0.0, 1e-30, 9.0, -1e10], [0.0, 1e-30, 99.0, -1e9, 1e9]);
            let body =
                [Body::dynamic, Body::dynamic, Body::kinematic, Body::character][n / 3](shape)
                    .with_position(vec2(pick(&places), pick(&places)))
                    .with_velocity(vec2(pick(&speeds), pick(&speeds)))
                    .with_mass(pick(&[1e-6, 1.0, 1e9]))
                    .with_friction(pick(&[0.0, 1e6]))
                    .with_restitution(pick(&[0.0, 1.0]))
                    .with_gravity_scale(pick(&[1.0, 1e6]));
            world.put(body);
        }
        for _ in 0..12 {
            world.step(pick(&[1e-6, DT, 1.0])).unwrap();
            for (id, _) in world.clone().bodies() {
                assert_eq!(world.clone().edit(id, |body| body), Ok(()), "seed {seed}");
            }
        }
    }
}
