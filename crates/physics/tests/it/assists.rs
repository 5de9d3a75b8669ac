//! The mover's options, each beside the default, and resizing.

use crate::support::*;

/// Jumps at 380, and returns the least y that the feet reach, counted from the top of `base`.
fn jump(world: &mut World, id: BodyId, base: BodyId, rate: f32) -> f32 {
    world.set_velocity(id, vec2(0.0, -380.0)).unwrap();
    let mut top = 0f32;
    world.play(rate, 1.0, |world| top = top.min(world.feet(id).y - world.get(base).top_left().y));
    top
}

#[test]
fn step_up_walks_over_a_lip_without_slowing_and_not_up_a_wall() {
    let cases = [
        (0.25, 2.0, true),
        (1.0, 2.0, true),
        (2.0, 2.0, true),
        (2.5, 2.0, false),
        (1.0, 0.0, false),
    ];
    for (rate, (lip, step_up, passes)) in at_every_rate(cases) {
        for speed in [30.0, -200.0, 900.0] {
            let mut world = World::new();
            world.put(floor(0.0));
            for x in [-2020.0, 20.0] {
                world.put(block(x, -lip, 2000.0, 9.0));
            }
            let id = world.put(
                character(12.0, 16.0, 0.0, 0.0)
                    .with_mover(Mover::platformer().with_step_up(step_up)),
            );
            world.walk(id, 0.0, rate, 0.1);
            world.play(rate, 1.0, |world| {
                assert!(world.get(id).on_ground() && !(passes && world.get(id).on_wall()));
                world.set_velocity(id, vec2(speed, 0.0)).unwrap();
            });
            let end = if passes { vec2(speed, -lip) } else { vec2(14f32.copysign(speed), 0.0) };
            assert_near_vec2(world.feet(id), end, 0.05);
        }
    }
}

#[test]
fn step_up_takes_stairs_in_any_units_and_stops_under_a_low_ceiling() {
    for (rate, (shape, scale)) in at_every_rate([(0, 1.0), (0, 32.0), (1, 1.0)]) {
        let mut world = World::builder().pixels_per_unit(scale).build().unwrap();
        for stair in 0..8 {
            let corner = vec2(-20.0 + 30.0 * stair as f32, -4.0 * stair as f32) / scale;
            world.put(block(corner.x, corner.y, 300.0 / scale, 9.0 / scale));
        }
        world.put(block(155.0 / scale, -99.0 / scale, 99.0 / scale, 68.0 / scale));
        let shape = [Shape::rect(10.0 / scale, 10.0 / scale), Shape::circle(5.0 / scale)][shape];
        let body = Body::character(shape).with_mover(Mover::modern_platformer());
        let id = world.put(body.with_position(vec2(0.0, -5.0) / scale));
        world.walk(id, 100.0 / scale, rate, 2.5);
        assert_near_vec2(world.feet(id) * scale, vec2(155.0, -20.0), 1.1);
    }
}

#[test]
fn corner_correction_slips_past_a_ceiling_that_it_clips() {
    for (rate, (clip, reach, passes)) in
        at_every_rate([(1.0, 4.0, true), (4.0, 4.0, true), (5.0, 4.0, false), (1.0, 0.0, false)])
    {
        for side in [-1.0, 1.0] {
            let mut world = World::new();
            let ground = world.put(floor(0.0));
            world.put(level("####").with_position(vec2(side * (38.0 - clip), -50.0)));
            let mover = Mover::platformer().with_corner_correction(reach);
            let id = world.put(character(12.0, 16.0, 0.0, 0.0).with_mover(mover));
            let top = jump(&mut world, id, ground, rate);
            assert_near(top, if passes { -73.7 } else { -26.0 }, 0.2);
            assert_near(world.at(id).x, if passes { -side * clip } else { 0.0 }, 1e-3);
        }
    }
}

#[test]
fn corner_correction_falls_into_a_hole_that_fits_at_any_speed() {
    let cases = [(15.0, 4.0, true), (16.0, 4.0, true), (9.0, 4.0, true), (17.0, 4.0, false)];
    for (rate, (width, reach, falls)) in at_every_rate(cases) {
        for speed in [60.0, 200.0, -333.0, 900.0f32] {
            let mut world = World::new();
            world.put(level(&"####.####\n".repeat(40)).with_top_left(vec2(-72.0, 0.0)));
            let body = character(width, 15.0, -40f32.copysign(speed), 0.0);
            let id = world
                .put(body.with_mover(Mover::modern_platformer().with_corner_correction(reach)));
            world.walk(id, 0.0, rate, 0.1);
            world.walk(id, speed, rate, 70.0 / speed.abs());
            let has_fallen = world.at(id).x.abs() < 8.0 && width <= 16.0;
            world.walk(id, 0.0, rate, 0.5);
            assert_eq!(
                has_fallen && world.at(id).y > 50.0,
                falls,
                "{width} px at {speed}, {rate} Hz: {}",
                world.at(id)
            );
        }
    }
}

#[test]
fn by_default_it_runs_over_a_hole_that_only_just_fits() {
    let mut world = World::new();
    world.put(level("####.####").with_top_left(vec2(-72.0, 0.0)));
    let id = world.put(character(15.0, 15.0, -40.0, 0.0));
    world.walk(id, 200.0, 60.0, 0.4);
    assert_near_vec2(world.feet(id), vec2(40.0, 0.0), 0.01);
}

#[test]
fn corner_correction_steers_a_top_down_character_into_a_door() {
    for (rate, (offset, enters)) in at_every_rate([(4.0, true), (-4.0, true), (7.0, false)]) {
        let mut world = World::new();
        world.put(level("#\n.\n#").with_position(vec2(40.0, 0.0)));
        let mover = Mover::top_down().with_corner_correction(4.0);
        let id = world.put(character(12.0, 12.0, 0.0, 6.0 + offset).with_mover(mover));
        world.walk(id, 100.0, rate, 1.0);
        assert_near_vec2(
            world.at(id),
            if enters { vec2(100.0, offset / 2.0) } else { vec2(26.0, offset) },
            0.01,
        );
    }
}

#[test]
fn without_ceiling_slide_a_jump_comes_straight_down() {
    for (rate, (slides, max_slope)) in at_every_rate([(true, 0.9), (false, 0.9), (false, 0.5)]) {
        let mut world = World::new();
        let ground = world.put(floor(0.0));
        world.put(
            Body::fixed(Shape::slope(200.0, 200.0, Corner::TopLeft))
                .with_position(vec2(0.0, -50.0)),
        );
        let id =
            world.put(character(12.0, 16.0, 0.0, 0.0).with_mover(
                Mover::platformer().with_ceiling_slide(slides).with_max_slope(max_slope),
            ));
        jump(&mut world, id, ground, rate);
        assert!(
            if slides { world.at(id).x > 20.0 } else { world.feet(id).length() < 1e-3 },
            "{}",
            world.at(id)
        );
    }
}

#[test]
fn platform_momentum_makes_a_jump_as_high_from_any_lift() {
    for (rate, (rise, by_default)) in at_every_rate([(0.0, 74.0), (200.0, 20.0), (400.0, 6.0)]) {
        for keeps in [true, false] {
            let mut world = World::new();
            let lift = world.put(moving_block(-50.0, 0.0, 100.0, 10.0, vec2(0.0, -rise)));
            let id = world.put(
                character(12.0, 16.0, 0.0, 0.0)
                    .with_mover(Mover::platformer().with_platform_momentum(keeps)),
            );
            world.play(rate, 0.2, |_| {});
            let height = -jump(&mut world, id, lift, rate);
            assert_near(
                height,
                if keeps { 73.7 } else { by_default },
                if keeps { 0.2 } else { 6.5 },
            );
        }
    }
}

#[test]
fn platform_momentum_lasts_until_a_landing_or_a_wall() {
    for (rate, has_wall) in at_every_rate([false, true]) {
        let mut world = World::new();
        let train = world.put(moving_block(-500.0, 0.0, 1000.0, 10.0, vec2(150.0, 0.0)));
        world.put(block(if has_wall { 86.0 } else { 900.0 }, -200.0, 9.0, 170.0));
        let id = world.put(character(12.0, 16.0, 0.0, 0.0).with_mover(Mover::modern_platformer()));
        world.walk(id, 0.0, rate, 0.2);
        world.set_velocity(id, vec2(0.0, -380.0)).unwrap();
        world.walk(id, 0.0, rate, 1.5);
        let lag = world.at(train).x - world.at(id).x;
        assert_near(
            lag,
            if has_wall { 150.0 * 0.775 - 50.0 } else { 0.0 },
            if has_wall { 5.0 } else { 0.05 },
        );
    }
}

#[test]
fn a_crouch_keeps_the_feet_and_stands_up_only_where_there_is_room() {
    let (standing, crouching) = (Shape::rect(12.0, 24.0), Shape::rect(12.0, 12.0));
    for rate in RATES {
        let mut world = World::new();
        world.put(floor(0.0));
        world.put(block(20.0, -30.0, 40.0, 16.0));
        world.put(block(-20.0, -30.0, 30.0, 16.0).with_one_way(true));
        let id = world.put(character(12.0, 24.0, 0.0, 0.0));
        world.walk(id, 0.0, rate, 0.1);
        for (has_room, x) in [(true, 0.0), (false, 40.0), (true, 80.0)] {
            assert_eq!(world.resize(id, crouching), Ok(true));
            assert!(world.get(id).on_ground());
            world.walk(id, 2.0 * (x - world.at(id).x), rate, 0.5);
            let (before, drawn) =
                (world.full_checksum(), world.get(id).position_at(0.0) - world.at(id));
            assert_eq!(world.resize(id, standing), Ok(has_room));
            assert_eq!(world.full_checksum() != before, has_room);
            assert_near_vec2(world.feet(id), vec2(x, 0.0), 0.01);
            assert_near_vec2(world.get(id).position_at(0.0) - world.at(id), drawn, 1e-4);
        }
    }
}

#[test]
fn a_shape_that_grows_makes_way_for_a_wall_and_a_slope() {
    let mut world = World::new();
    world.put(floor(0.0));
    world.put(block(6.0, -50.0, 1.0, 50.0));
    world.put(
        Body::fixed(Shape::slope(100.0, 100.0, Corner::BottomRight))
            .with_top_left(vec2(100.0, -100.0)),
    );
    let [walled, sloped] =
        [(0.0, 0.0), (144.0, -50.0)].map(|(x, y)| world.put(character(12.0, 24.0, x, y)));
    for (id, feet) in [(walled, vec2(-6.0, 0.0)), (sloped, vec2(144.0, -56.0))] {
        assert_eq!(world.resize(id, Shape::rect(24.0, 8.0)), Ok(true));
        assert_near_vec2(world.feet(id), feet, 1e-3);
    }
    world.put(block(-19.0, -50.0, 1.0, 50.0));
    assert_eq!(world.resize(walled, Shape::rect(30.0, 8.0)), Ok(false));
}

#[test]
fn bad_options_and_sizes_are_refused_by_name() {
    let mut world = World::new();
    let (hero, cargo) = (world.put(character(9.0, 9.0, 0.0, 0.0)), world.put(ball(1.0, 50.0, 0.0)));
    let mut with = |mover| world.add(character(9.0, 9.0, 0.0, 0.0).with_mover(mover)).unwrap_err();
    let errors = [
        (with(Mover::platformer().with_step_up(-1.0)), "step up"),
        (with(Mover::platformer().with_corner_correction(f32::NAN)), "corner correction"),
        (world.resize(hero, Shape::rect(0.0, 9.0)).unwrap_err(), "width"),
        (world.resize(hero, Shape::slope(9.0, 9.0, Corner::TopLeft)).unwrap_err(), "slope"),
        (world.resize(cargo, Shape::circle(2.0)).unwrap_err(), "only a character"),
    ];
    for (error, cause) in errors {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_circle_takes_fine_stairs_at_its_own_speed() {
    for (rate, (radius, stair, speed)) in
        at_every_rate([(8.0, 4.0, 60.0), (8.0, 4.0, 150.0), (8.0, 2.0, 60.0), (6.0, 4.0, 60.0)])
    {
        let mut world = World::new();
        world.put(floor(0.0));
        for n in 1..100 {
            world.put(block(20.0 + stair * n as f32, -stair * n as f32, 900.0, stair));
        }
        let body = Body::character(Shape::circle(radius)).with_position(vec2(0.0, -radius));
        let id = world.put(body.with_mover(Mover::modern_platformer()));
        world.walk(id, 0.0, rate, 0.1);
        world.walk(id, speed, rate, 2.0);
        assert!(
            (world.at(id).x - 2.0 * speed).abs() < 0.5,
            "{radius} {stair} {speed} {rate} Hz: {}",
            world.at(id)
        );
    }
}

#[test]
fn a_slope_down_to_a_wall_is_no_hole() {
    for (rate, speed) in at_every_rate([200.0, 400.0, 600.0]) {
        let mut world = World::new();
        world.put(level("##\\...#\n###\\..#\n####\\.#\n#####\\#\n#######"));
        let id = world.put(character(12.0, 16.0, 8.0, 0.0).with_mover(Mover::modern_platformer()));
        world.walk(id, 0.0, rate, 0.1);
        world.play(rate, 0.5, |world| {
            assert!(world.get(id).on_ground(), "{speed} at {rate} Hz");
            world.set_velocity(id, vec2(speed, 0.0)).unwrap();
        });
    }
}

#[test]
fn a_resize_on_a_slope_stays_on_it() {
    let shapes =
        [Shape::rect(12.0, 24.0), Shape::rect(16.0, 12.0), Shape::circle(12.0), Shape::circle(6.0)];
    for (rate, one_way) in at_every_rate([false, true]) {
        let mut world = World::new();
        world
            .put(Body::fixed(Shape::slope(200.0, 200.0, Corner::BottomLeft)).with_one_way(one_way));
        let id = world.put(character(9.0, 9.0, 0.0, -20.0));
        world.walk(id, 0.0, rate, 0.5);
        for shape in shapes.repeat(2) {
            assert_eq!(world.resize(id, shape), Ok(true));
            let place = world.at(id);
            world.play(rate, 0.1, |world| assert!(world.get(id).on_ground(), "{shape:?}"));
            assert_near_vec2(world.at(id), place, 0.01);
        }
    }
}

#[test]
fn platform_momentum_can_be_read_and_cleared() {
    let mut world = World::new();
    world.put(moving_block(-50.0, 0.0, 100.0, 10.0, vec2(150.0, 0.0)));
    let id = world.put(character(12.0, 16.0, 0.0, 0.0).with_mover(Mover::modern_platformer()));
    world.run(1);
    world.set_velocity(id, vec2(0.0, -380.0)).unwrap();
    world.run(2);
    assert_eq!(world.get(id).platform_momentum(), 150.0);
    world.clear_platform_momentum(id).unwrap();
    world.run(9);
    assert_near(world.at(id).x, 7.5, 1e-3);
}
