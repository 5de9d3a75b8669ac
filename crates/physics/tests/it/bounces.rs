//! Fast bodies and bouncing ones.

use crate::support::*;

fn bullet() -> Body {
    ball(2.0, 0.0, 0.0).with_velocity(vec2(6000.0, 0.0))
}

fn wall() -> Body {
    block(50.0, -500.0, 4.0, 1000.0)
}

#[test]
fn a_bullet_stops_at_a_thin_wall_with_one_event() {
    let mut world = world(0.0);
    let (wall, bullet) = (world.put(wall()), world.put(bullet()));
    let events = world.run(60);
    assert_near_vec2(world.at(bullet), vec2(48.0, 0.0), 1e-3);
    assert_eq!(kinds(&events), [EventKind::Begin]);
    assert_eq!((events[0].a.id, events[0].b.id), (wall, bullet));
    assert_eq!((events[0].normal, events[0].speed), (vec2(-1.0, 0.0), 6000.0));
}

#[test]
fn a_bullet_hits_a_dynamic_body_awake_or_asleep() {
    for wait in [0, 60] {
        let mut world = world(0.0);
        let target = world.put(crate_at(4.0, 52.0, 0.0));
        world.run(wait);
        assert_eq!(world.get(target).is_asleep(), wait > 0);
        let bullet = world.put(bullet());
        let events = world.run(1);
        assert_eq!(events[0].other(bullet).unwrap().id, target);
        assert_near_vec2(world.velocity(target), vec2(3000.0, 0.0), 0.01);
        assert_near(world.at(target).x - world.at(bullet).x, 4.0, 1e-3);
    }
}

#[test]
fn a_sensor_reports_a_bullet_that_passes_through() {
    let mut world = world(0.0);
    world.put(wall().with_sensor(true));
    let bullet = world.put(bullet());
    let events = world.run(1);
    assert_eq!(kinds(&events), [EventKind::Begin, EventKind::End]);
    assert!(events[0].is_sensor);
    assert_near(world.at(bullet).x, 100.0, 1e-3);
    assert!(world.run(5).is_empty());
}

#[test]
fn a_sensor_sees_the_path_to_a_bounce_and_nothing_behind_the_wall() {
    let mut world = world(0.0);
    world.put(wall());
    let before = world.put(block(30.0, -9.0, 2.0, 18.0).with_sensor(true));
    let behind = world.put(block(70.0, -9.0, 2.0, 18.0).with_sensor(true));
    world.put(bullet().with_restitution(1.0));
    let events = world.run(1);
    assert!(events.iter().any(|event| event.other(before).is_some()));
    assert!(events.iter().all(|event| event.other(behind).is_none()));
}

#[test]
fn two_bullets_meet_head_on() {
    let mut world = world(0.0);
    let left = world.put(bullet().with_restitution(1.0));
    let right = world.put(ball(2.0, 120.0, 0.0).with_velocity(vec2(-6000.0, 0.0)));
    world.run(1);
    assert_near_vec2(world.velocity(left), vec2(-6000.0, 0.0), 0.01);
    assert!(world.at(left).x < world.at(right).x);
}

#[test]
fn a_fast_kinematic_body_sweeps_a_small_one_along() {
    let mut world = world(0.0);
    let bat = world.put(Body::kinematic(Shape::rect(2.0, 50.0)).with_velocity(vec2(9000.0, 0.0)));
    let ball = world.put(ball(2.0, 60.0, 0.0));
    world.run(3);
    assert!(world.at(ball).x >= world.at(bat).x + 2.9);
}

#[test]
fn an_elastic_bounce_mirrors_the_velocity() {
    let mut world = world(0.0);
    world.put(wall());
    let ball =
        world.put(ball(2.0, 0.0, 0.0).with_velocity(vec2(3000.0, 500.0)).with_restitution(1.0));
    world.run(2);
    assert_eq!(world.velocity(ball), vec2(-3000.0, 500.0));
    assert_near(world.at(ball).x, -4.0, 1e-3);
}

#[test]
fn a_slow_elastic_bounce_keeps_its_speed() {
    let mut world = world(0.0);
    world.put(wall());
    let ball = world.put(ball(2.0, 44.0, 0.0).with_velocity(vec2(8.0, 0.0)).with_restitution(1.0));
    world.run(120);
    assert_eq!(world.velocity(ball), vec2(-8.0, 0.0));
}

#[test]
fn an_elastic_ball_returns_to_its_height_a_hundred_times() {
    for beside_a_wall in [false, true] {
        let mut world = world(500.0);
        world.put(floor(210.0));
        world.put(
            block(if beside_a_wall { 10.0 } else { 99.0 }, -99.0, 9.0, 400.0).with_friction(0.0),
        );
        let ball = world.put(ball(10.0, 0.0, 0.0).with_restitution(1.0));
        for _ in 0..100 {
            let mut steps = 0..200;
            for is_rising in [false, true] {
                while (world.velocity(ball).y < 0.0) == is_rising {
                    steps.next().expect("it stopped bouncing");
                    world.run(1);
                }
            }
            assert_near(200.0 - world.at(ball).y, 200.0, 0.5);
        }
    }
}

#[test]
fn a_half_elastic_ball_comes_to_rest() {
    for mut world in [world(500.0), world_without_sleep(500.0)] {
        world.put(floor(110.0));
        let ball = world.put(ball(10.0, 0.0, 0.0).with_restitution(0.5));
        world.run(300);
        let rest = world.at(ball);
        assert_near(rest.y, 100.0, 0.05);
        for _ in 0..60 {
            world.run(1);
            assert_near(world.velocity(ball).y, 0.0, 1e-4);
            assert_eq!(world.at(ball), rest);
        }
    }
}

#[test]
fn a_circle_leaves_a_corner_along_the_line_to_its_centre() {
    for speed in [60.0, 6000.0] {
        let mut world = world(0.0);
        world.put(block(0.0, 0.0, 100.0, 100.0));
        let ball = ball(10.0, -6.0, -40.0).with_restitution(1.0);
        let ball = world.put(ball.with_velocity(vec2(0.0, speed)));
        world.run(60);
        let change = world.velocity(ball) - vec2(0.0, speed);
        assert_near_vec2(change.normalize(), vec2(-0.6, -0.8), 0.01);
        assert_near(world.velocity(ball).length(), speed, speed * 1e-5);
    }
}

#[test]
fn a_near_miss_is_a_miss() {
    for shape in [Shape::circle(8.0), Shape::rect(16.0, 16.0)] {
        let mut world = world(0.0);
        world.put(Body::dynamic(shape).with_position(vec2(50.0, 16.8)));
        world.put(Body::fixed(shape).with_position(vec2(90.0, -16.8)));
        let passer = world.put(Body::dynamic(shape).with_velocity(vec2(400.0, 0.0)));
        assert!(world.run(30).is_empty());
        assert_eq!(world.velocity(passer), vec2(400.0, 0.0));
    }
}

#[test]
fn an_impact_passes_down_a_sleeping_row_within_a_step() {
    let mut world = world(0.0);
    let row =
        [0, 1, 2, 3].map(|n| world.put(ball(5.0, 11.0 * n as f32, 0.0).with_restitution(1.0)));
    world.run(60);
    world.put(ball(5.0, -11.0, 0.0).with_velocity(vec2(600.0, 0.0)));
    world.run(1);
    assert_eq!(row.map(|id| world.velocity(id).x), [0.0, 0.0, 0.0, 600.0]);
}

#[test]
fn an_elastic_gas_keeps_its_energy() {
    let (mut world, mut rng) = (world(0.0), Rng(1));
    enclose(&mut world, 600.0, 20.0);
    for n in 0..400 {
        let place = vec2((n % 20) as f32, (n / 20) as f32) * 30.0 + 15.0;
        let body = Body::dynamic(rng.shape(8.0, 20.0)).with_mass(rng.range(0.5, 4.0));
        world.put(
            body.with_position(place).with_velocity(rng.point(-200.0, 200.0)).with_restitution(1.0),
        );
    }
    let energy = |world: &World| -> f32 {
        world.bodies().map(|(_, body)| body.mass() * body.velocity().length_squared()).sum()
    };
    let before = energy(&world);
    world.run(600);
    assert_near(energy(&world) / before, 1.0, 1e-3);
}

#[test]
fn nothing_leaves_a_thin_walled_box_at_any_speed() {
    for seed in 0..40 {
        let (mut world, mut rng) = (world(500.0), Rng(seed));
        enclose(&mut world, 200.0, 1.0);
        let speed = [300.0, 3e3, 3e4, 1e6, 1e8][seed as usize % 5];
        for n in 0..25 {
            let place = vec2((n % 5) as f32, (n / 5) as f32) * 38.0 + 20.0;
            let body = Body::dynamic(rng.shape(2.0, 24.0)).with_position(place);
            let body = body.with_restitution([0.0, 0.5, 1.0][rng.below(3)]);
            world.put(body.with_velocity(rng.point(-speed, speed)).with_mass(rng.range(0.2, 20.0)));
        }
        for step in 0..120 {
            world.run(1);
            for (_, body) in world.bodies().skip(4) {
                let is_inside = (body.position() - 100.0).abs().max_element() < 100.0;
                assert!(is_inside, "seed {seed}, step {step}: {body:?}");
            }
        }
    }
}
