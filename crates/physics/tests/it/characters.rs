//! The character mover.

use crate::support::*;

/// A 20 px character with its feet at `(x, y)`.
fn hero(x: f32, y: f32) -> Body {
    character(20.0, 20.0, x, y)
}

/// A platform 200 px wide with its top at `y`.
fn platform(y: f32, velocity: Vec2) -> Body {
    moving_block(-100.0, y, 200.0, 10.0, velocity)
}

/// Walks for some steps, and returns whether it was on the ground after each of them.
fn walk(world: &mut World, id: BodyId, speed: f32, steps: usize) -> bool {
    (0..steps).fold(true, |grounded, _| {
        world.set_velocity(id, world.velocity(id).with_x(speed)).unwrap();
        world.run(1);
        grounded & world.get(id).on_ground()
    })
}

#[test]
fn it_lands_exactly_and_jumps_as_high_as_the_formula_says() {
    let mut world = world(500.0);
    let ground = world.put(floor(450.0));
    let id = world.put(hero(0.0, 290.0));
    world.run(60);
    assert_eq!((world.feet(id), world.velocity(id)), (vec2(0.0, 450.0), Vec2::ZERO));
    assert_eq!(world.get(id).ground().map(|it| (it.body, it.normal)), Some((ground, Vec2::NEG_Y)));
    world.set_velocity(id, vec2(0.0, -380.0)).unwrap();
    world.run(46);
    assert!(!world.get(id).on_ground());
    assert_near(450.0 - world.feet(id).y, 380.0 * 380.0 / 1000.0, 0.05);
}

#[test]
fn walls_and_ceilings_stop_it_and_say_so() {
    let mut world = world(500.0);
    enclose(&mut world, 100.0, 1.0);
    let id = world.put(hero(50.0, 100.0));
    assert!(walk(&mut world, id, 6000.0, 3));
    assert_near_vec2(world.feet(id), vec2(90.0, 100.0), 1e-3);
    assert_eq!(world.get(id).wall().unwrap().normal, Vec2::NEG_X);
    world.set_velocity(id, vec2(-60.0, -6000.0)).unwrap();
    world.run(1);
    let body = world.get(id);
    assert!(body.on_ceiling() && !body.on_wall() && !body.on_ground());
    assert_near_vec2(body.position(), vec2(89.0, 10.0), 1e-3);
    assert_eq!(body.velocity(), vec2(-60.0, 0.0));
}

#[test]
fn a_jump_that_falls_short_of_a_one_way_top_is_untouched() {
    for (peak, lands) in [(104.0f32, false), (96.0, true)] {
        let mut world = world(500.0);
        world.put(block(-50.0, 100.0, 100.0, 20.0).with_one_way(true));
        let speed = (1000.0 * (200.0 - peak)).sqrt();
        let id = world.put(hero(0.0, 200.0).with_velocity(vec2(0.0, -speed)));
        let events = world.run(90);
        let free_fall = 200.0 - speed * 1.5 + 250.0 * 1.5 * 1.5;
        assert_near(world.feet(id).y, if lands { 100.0 } else { free_fall }, 0.01);
        assert_eq!(events.len(), usize::from(lands));
    }
}

#[test]
fn it_drops_through_one_platform_and_not_through_solid_ground() {
    let mut world = world(500.0);
    world.put(level("---\n---\n\n###"));
    let id = world.put(hero(24.0, 0.0));
    world.run(1);
    for expected in [16.0, 48.0, 48.0] {
        world.drop_through(id).unwrap();
        world.run(40);
        assert_eq!(world.feet(id).y, expected);
    }
}

#[test]
fn it_rides_platforms_that_rise_sink_and_slide() {
    for velocity in [vec2(0.0, -120.0), vec2(0.0, 200.0), vec2(60.0, 0.0), vec2(-900.0, 3000.0)] {
        for one_way in [false, true] {
            let mut world = world(500.0);
            let id = world.put(hero(0.0, 100.0));
            let lift = world.put(platform(100.0, velocity).with_one_way(one_way));
            for _ in 0..60 {
                assert!(walk(&mut world, id, 0.0, 1), "{velocity}");
                assert_near(world.feet(id).y, world.get(lift).top_left().y, 1e-3);
            }
            assert_near_vec2(world.feet(id), vec2(0.0, 100.0) + velocity, 0.01);
        }
    }
}

#[test]
fn a_ride_is_the_same_however_steps_fall_into_frames() {
    for steps_a_frame in [1, 2, 4] {
        let mut world = world(500.0);
        let lift = world.put(platform(0.0, vec2(60.0, 0.0)));
        let id = world.put(hero(0.0, 0.0));
        for _ in 0..60 / steps_a_frame {
            world.run(steps_a_frame);
            let [rider, lift] = [id, lift].map(|id| world.get(id).position_at(0.3));
            assert_near(rider.x, lift.x, 1e-3);
        }
        assert_near(world.at(id).x, 60.0, 1e-3);
    }
}

#[test]
fn a_rising_one_way_platform_catches_it_and_lifts_it_off_the_floor() {
    for on_floor in [false, true] {
        let mut world = world(500.0);
        world.put(floor(if on_floor { 0.0 } else { 900.0 }));
        let lift = world.put(platform(60.0, vec2(0.0, -300.0)).with_one_way(true));
        let id = world.put(hero(0.0, 0.0));
        world.run(60);
        assert_near(world.feet(id).y, world.get(lift).top_left().y, 1e-3);
    }
}

#[test]
fn a_moving_wall_pushes_it_but_never_through_a_fixed_one() {
    let mut world = world(500.0);
    world.put(floor(0.0));
    world.put(block(200.0, -99.0, 2.0, 99.0));
    let ram = Body::kinematic(Shape::rect(4.0, 40.0)).with_position(vec2(-50.0, -20.0));
    let ram = world.put(ram.with_velocity(vec2(1800.0, 0.0)));
    let id = world.put(hero(0.0, 0.0));
    world.run(5);
    assert_near(world.at(id).x, world.at(ram).x + 12.0, 1e-3);
    world.run(20);
    assert!(world.at(id).x <= 190.01);
}

#[test]
fn it_stands_on_a_slope_and_stays_on_it_walking_either_way() {
    for shape in [Shape::rect(20.0, 20.0), Shape::circle(10.0)] {
        for speed in [30.0, 200.0, 900.0] {
            let mut world = world(500.0);
            world.put(Body::fixed(Shape::slope(4000.0, 4000.0 / 3f32.sqrt(), Corner::BottomLeft)));
            let id = world.put(Body::character(shape).with_position(vec2(0.0, -40.0)));
            world.run(60);
            let start = world.at(id);
            assert_eq!(start.x, 0.0);
            assert!(walk(&mut world, id, 0.0, 120));
            assert_near_vec2(world.at(id), start, 1e-3);
            assert!(walk(&mut world, id, speed, 60));
            assert_near_vec2(world.at(id), start + speed * vec2(1.0, 1.0 / 3f32.sqrt()), 0.02);
            assert!(walk(&mut world, id, -speed, 60));
            assert_near_vec2(world.at(id), start, 0.02);
        }
    }
}

#[test]
fn it_runs_over_a_hill_of_tiles_without_leaving_the_ground_or_slowing() {
    let map = ".....  /##\\\n..... /####\\  /\\\n...../######\\/##\\\n########################";
    let mut rng = Rng(3);
    for run in 0..200 {
        let shape = if run % 2 == 0 { Shape::rect(10.0, 14.0) } else { Shape::circle(7.0) };
        let speed = rng.range(40.0, 600.0);
        let mut world = world(980.0);
        world.put(level(map));
        let start = vec2(rng.range(10.0, 30.0), 41.0);
        let id = world.put(Body::character(shape).with_position(start));
        let steps = (300.0 / (speed * DT)) as usize;
        for _ in 0..steps {
            let before = world.at(id);
            assert!(walk(&mut world, id, speed, 1), "run {run} at {speed} from {before}");
            let (body, advance) = (world.get(id), world.at(id).x - before.x);
            assert!(
                (advance - speed * DT).abs() < 0.01,
                "run {run} at {speed} from {before}: {:?} {}",
                body.wall(),
                body.position()
            );
        }
        assert_near_vec2(world.at(id), start + vec2(speed * DT * steps as f32, 0.0), 0.05);
    }
}

#[test]
fn a_slope_that_is_too_steep_is_a_wall() {
    let steep = Body::fixed(Shape::slope(100.0, 200.0, Corner::BottomRight));
    for (max_slope, climbs) in [(50f32, false), (70.0, true)] {
        let mut world = world(500.0);
        world.put(floor(0.0));
        world.put(steep.clone().with_top_left(vec2(20.0, -200.0)));
        let mover = Mover::platformer().with_max_slope(max_slope.to_radians());
        let id = world.put(hero(0.0, 0.0).with_mover(mover));
        assert!(walk(&mut world, id, 60.0, 60));
        assert_near_vec2(
            world.feet(id),
            if climbs { vec2(60.0, -100.0) } else { vec2(10.0, 0.0) },
            0.01,
        );
    }
    let mut world = world(500.0);
    world.put(floor(0.0));
    world.put(steep.with_top_left(vec2(20.0, -200.0)));
    let id = world.put(hero(80.0, -160.0));
    walk(&mut world, id, 60.0, 180);
    assert_near_vec2(world.feet(id), vec2(10.0, 0.0), 0.2);
}

#[test]
fn it_can_stand_in_a_notch_between_steep_slopes() {
    let mut world = world(500.0);
    for (x, corner) in [(-25.0, Corner::BottomLeft), (25.0, Corner::BottomRight)] {
        world.put(Body::fixed(Shape::slope(50.0, 200.0, corner)).with_position(vec2(x, 0.0)));
    }
    let id = world.put(hero(5.0, -50.0));
    world.run(90);
    assert!(walk(&mut world, id, 0.0, 30));
    assert_near_vec2(world.feet(id), vec2(0.0, 60.0), 0.6);
    assert_eq!(world.velocity(id), Vec2::ZERO);
}

#[test]
fn whatever_holds_it_up_is_ground() {
    let overhang =
        Body::fixed(Shape::slope(16.0, 64.0, Corner::TopRight)).with_top_left(vec2(22.0, -8.0));
    let pillar = Body::fixed(Shape::circle(30.0)).with_position(vec2(54.0, 20.0));
    for stop in [block(32.0, -50.0, 9.0, 200.0), overhang, pillar] {
        for (rate, shape) in at_every_rate([Shape::rect(12.0, 16.0), Shape::circle(6.0)]) {
            let mut world = World::new();
            world.put(
                Body::fixed(Shape::slope(32.0, 64.0, Corner::BottomLeft)).with_top_left(Vec2::ZERO),
            );
            world.put(stop.clone());
            let id = world.put(Body::character(shape).with_position(vec2(15.0, -20.0)));
            world.walk(id, 0.0, rate, 2.0);
            world.play(rate, 0.2, |world| {
                let body = world.get(id);
                assert!(body.on_ground() && body.velocity() == Vec2::ZERO, "{rate} Hz: {body:?}");
            });
        }
    }
}

#[test]
fn it_snaps_down_a_small_step_and_falls_from_a_large_one() {
    for (depth, snap, stays) in [(3.0, 4.0, true), (6.0, 4.0, false), (3.0, 0.0, false)] {
        let mut world = world(500.0);
        world.put(block(-50.0, 0.0, 70.0, 50.0));
        world.put(floor(depth));
        let id = world.put(hero(0.0, 0.0).with_mover(Mover::platformer().with_snap(snap)));
        assert_eq!(walk(&mut world, id, 300.0, 30), stays);
        assert_near(world.feet(id).y, depth, 1e-4);
    }
}

#[test]
fn it_is_freed_from_the_ground_it_was_put_into() {
    for x in [24.0, 27.0, 37.5] {
        let mut world = world(500.0);
        world.put(level("#####\n#####"));
        let id = world.put(hero(x, 6.0));
        world.run(2);
        assert_near_vec2(world.feet(id), vec2(x, 0.0), 1e-3);
    }
}

#[test]
fn it_pushes_a_crate_up_to_a_wall_and_can_stand_on_it() {
    let mut world = world(500.0);
    world.put(floor(0.0));
    world.put(block(100.0, -99.0, 10.0, 99.0));
    let cargo = world.put(crate_at(20.0, 40.0, -10.0));
    let id = world.put(hero(0.0, 0.0));
    world.run(60);
    walk(&mut world, id, 100.0, 180);
    assert_near(world.at(cargo).x, 90.0, 0.3);
    assert_near(world.at(id).x, 70.0, 0.3);
    world.teleport(id, vec2(88.0, -60.0)).unwrap();
    walk(&mut world, id, 0.0, 60);
    assert_eq!(world.get(id).ground().unwrap().body, cargo);
}

#[test]
fn a_top_down_character_ignores_gravity_and_slides_along_everything() {
    let mut world = world(980.0);
    world.put(floor(20.0));
    let id = world.put(hero(0.0, 0.0).with_mover(Mover::top_down()));
    world.run(30);
    assert_eq!(world.feet(id), Vec2::ZERO);
    for _ in 0..60 {
        world.set_velocity(id, vec2(60.0, 60.0)).unwrap();
        world.run(1);
    }
    assert_near_vec2(world.feet(id), vec2(60.0, 20.0), 1e-3);
    assert!(world.get(id).on_wall() && !world.get(id).on_ground());
    world.put(block(70.0, -99.0, 9.0, 200.0));
    world.set_velocity(id, vec2(60.0, 60.0)).unwrap();
    world.run(1);
    assert!(!world.get(id).on_ground(), "a corner is no notch");
}

#[test]
fn characters_block_each_other_unless_masked() {
    for (mask, end) in [(u32::MAX, 30.0), (2, 100.0)] {
        let mut world = world(500.0);
        world.put(floor(0.0).with_layers(2));
        let id = world.put(hero(0.0, 0.0).with_mask(mask));
        let other = world.put(hero(50.0, 0.0));
        walk(&mut world, id, 100.0, 60);
        assert_near(world.at(id).x, end, 1e-3);
        assert_eq!(world.touching(id).any(|it| it == other), mask != 2);
    }
}

#[test]
fn random_play_never_ends_inside_a_level() {
    let map = "############\n#..........#\n#.......#..#\n#.#.....#..#\n#...../##..#\n#\\.../###\\.#\n############";
    for seed in 0..30 {
        let (mut world, mut rng) = (world(980.0), Rng(seed));
        world.put(level(map));
        let shape = rng.shape(6.0, 15.0);
        let id = world.put(Body::character(shape).with_position(vec2(30.0, 30.0)));
        let core = match shape {
            Shape::Circle { radius } => Shape::circle(radius - 0.3),
            _ => Shape::rect(shape.size().x - 0.6, shape.size().y - 0.6),
        };
        for step in 0..1500 {
            if rng.below(10) == 0 {
                let speed = [200.0, 600.0, 9000.0][rng.below(3)];
                world.set_velocity(id, rng.point(-speed, speed)).unwrap();
            }
            world.run(1);
            let inside =
                world.overlapping(core, world.at(id), QueryFilter::new().without(id)).unwrap();
            let is_within = world.at(id).cmpgt(Vec2::ZERO).all() && world.at(id).y < 112.0;
            assert!(
                inside.is_empty() && is_within,
                "seed {seed}, step {step}: {:?}",
                world.get(id)
            );
        }
    }
}

#[test]
fn a_lift_never_presses_it_through_a_ceiling() {
    for (speed, one_way) in [(3.0, false), (90.0, false), (90.0, true), (900.0, false)] {
        let mut world = world(500.0);
        world.put(block(-100.0, -26.0, 200.0, 2.0));
        world.put(platform(0.0, vec2(0.0, -speed)).with_one_way(one_way));
        let id = world.put(hero(0.0, 0.0));
        for _ in 0..300 {
            world.run(1);
            assert!(world.get(id).top_left().y > -24.2, "at {speed}: {}", world.at(id));
        }
    }
}

#[test]
fn nothing_that_moves_squeezes_it_out_of_a_room() {
    for seed in 0..60 {
        let (mut world, mut rng) = (world(500.0), Rng(seed));
        enclose(&mut world, 100.0, 2.0);
        let mut add = |kind: fn(Shape) -> Body, size| {
            world.put(kind(rng.shape(8.0, size)).with_position(rng.point(20.0, 80.0)))
        };
        let heroes = [(); 4].map(|()| add(Body::character, 20.0));
        let crates = [(); 3].map(|()| add(Body::dynamic, 20.0));
        let presses = [(); 3].map(|()| add(Body::kinematic, 80.0));
        for step in 0..600 {
            if step % 40 == 0 {
                for id in presses {
                    let to_go = rng.point(-20.0, 120.0) - world.at(id);
                    world.set_velocity(id, to_go * rng.range(0.2, 2.0)).unwrap();
                }
                world.set_velocity(heroes[rng.below(4)], rng.point(-400.0, 400.0)).unwrap();
            }
            world.run(1);
            for id in heroes.into_iter().chain(crates) {
                let from_middle = (world.at(id) - 50.0).abs().max_element();
                assert!(from_middle < 50.0, "seed {seed}, step {step}: {:?}", world.get(id));
            }
        }
    }
}

#[test]
fn it_drops_through_a_platform_that_rises_or_sinks() {
    for speed in [-200.0, 30.0, 60.0, 200.0, 900.0] {
        let mut world = world(500.0);
        let lift = world.put(platform(0.0, vec2(0.0, speed)).with_one_way(true));
        let id = world.put(hero(0.0, 0.0));
        assert!(walk(&mut world, id, 0.0, 5));
        world.drop_through(id).unwrap();
        assert_eq!(kinds(&world.run(60)), [EventKind::End], "at {speed}");
        assert!(world.at(id).y > world.at(lift).y + 200.0, "at {speed}");
    }
}

#[test]
fn it_lands_on_a_sinking_one_way_platform() {
    for height in 1..60 {
        let mut world = world(500.0);
        let lift = world.put(platform(0.0, vec2(0.0, 200.0)).with_one_way(true));
        let id = world.put(hero(0.0, -0.7 * height as f32));
        assert_eq!(kinds(&world.run(90)), [EventKind::Begin]);
        assert_near(world.feet(id).y, world.get(lift).top_left().y, 0.01);
    }
}

#[test]
fn it_rides_another_character_whichever_was_added_first() {
    for heights in [[0.0, -20.0, -40.0], [-40.0, -20.0, 0.0], [-20.0, 0.0, -40.0]] {
        let mut world = world(500.0);
        world.put(floor(0.0));
        let ids = heights.map(|y| world.put(hero(0.0, y)));
        world.run(5);
        let lowest = ids[heights.iter().position(|&y| y == 0.0).unwrap()];
        world.set_velocity(lowest, vec2(60.0, 0.0)).unwrap();
        assert_eq!(world.run(60), []);
        for (id, y) in ids.into_iter().zip(heights) {
            assert_near_vec2(world.feet(id), vec2(60.0, y), 0.01);
        }
    }
}

#[test]
fn it_rides_crates_on_a_lift_without_pressing_them_through() {
    for (speed, height) in [(30.0, 0.0), (200.0, 0.0), (200.0, 40.0), (400.0, 0.0)] {
        let mut world = world(500.0);
        let lift = world.put(platform(0.0, Vec2::ZERO));
        let crates = [-9.0, 9.0].map(|x| world.put(crate_at(16.0, x, -8.0)));
        let id = world.put(hero(0.0, -16.0 - height));
        world.run(5);
        world.set_velocity(lift, vec2(0.0, -speed)).unwrap();
        world.run(180);
        let top = world.get(lift).top_left().y;
        crates.iter().for_each(|&it| assert_near(world.at(it).y, top - 8.0, 0.1));
        assert_near(world.feet(id).y, top - 16.0, 0.1);
    }
}
