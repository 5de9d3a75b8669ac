//! Sliding over the joins between tiles and between separate bodies.

use crate::support::*;

const SHAPES: [Shape; 2] = [Shape::rect(14.0, 14.0), Shape::circle(7.0)];

/// Worlds with a line of 16 px tiles from the origin: as separate bodies, and as a grid.
fn tiled(gravity: Vec2, along: Vec2, count: usize) -> [World; 2] {
    let mut worlds = [0, 1].map(|_| World::builder().gravity(gravity).build().unwrap());
    for n in 0..count {
        let corner = along * 16.0 * n as f32;
        worlds[0].put(block(corner.x, corner.y, 16.0, 16.0));
    }
    worlds[1].put(level(&if along == Vec2::X { "#" } else { "#\n" }.repeat(count)));
    worlds
}

#[test]
fn a_body_slides_over_tiles_at_a_constant_height() {
    for shape in SHAPES {
        for mut world in tiled(vec2(0.0, 500.0), Vec2::X, 90) {
            let body = Body::dynamic(shape).with_position(vec2(20.0, -7.0)).with_friction(0.0);
            let body = world.put(body.with_velocity(vec2(120.0, 0.0)));
            for _ in 0..600 {
                world.run(1);
                assert_near(world.at(body).y, -7.0, 0.01);
            }
            assert_near(world.at(body).x, 1220.0, 0.01);
            assert_eq!(world.velocity(body).x, 120.0);
        }
    }
}

#[test]
fn a_body_that_lands_on_tiles_keeps_its_speed() {
    let mut rng = Rng(2);
    for run in 0..120 {
        let speed = if run % 4 == 0 { rng.range(500.0, 4000.0) } else { rng.range(10.0, 500.0) };
        let body = Body::dynamic(SHAPES[rng.below(2)]).with_friction(0.0);
        let body = body.with_position(vec2(rng.range(20.0, 36.0), rng.range(-60.0, -7.0)));
        let body = body.with_restitution([0.0, 0.0, 0.4, 1.0][rng.below(4)]);
        for mut world in tiled(vec2(0.0, 980.0), Vec2::X, 400) {
            let id = world.put(body.clone().with_velocity(vec2(speed, 0.0)));
            world.run(90);
            assert_eq!(world.velocity(id).x, speed, "run {run}: {body:?}");
        }
    }
}

#[test]
fn a_body_pressed_against_a_tiled_wall_falls_freely() {
    for shape in SHAPES {
        for press in [0.0, 300.0] {
            for mut world in tiled(vec2(press, 500.0), Vec2::Y, 90) {
                let body = Body::dynamic(shape).with_position(vec2(-7.0, 10.0)).with_friction(0.0);
                let body = world.put(body);
                world.run(120);
                assert_near_vec2(world.at(body), vec2(-7.0, 1010.0), 0.02);
            }
        }
    }
}

#[test]
fn a_heavy_load_does_not_catch_the_body_under_it() {
    for mut world in tiled(vec2(0.0, 980.0), Vec2::X, 90) {
        let slide = |body: Body| body.with_friction(0.0).with_velocity(vec2(200.0, 0.0));
        let sledge = world.put(slide(crate_at(14.0, 20.0, -7.0)));
        world.put(slide(crate_at(14.0, 20.0, -21.0)).with_mass(100.0));
        world.run(300);
        assert_eq!(world.velocity(sledge).x, 200.0);
    }
}

#[test]
fn a_character_runs_over_tiles_and_falls_along_them() {
    for shape in SHAPES {
        for mut world in tiled(vec2(0.0, 500.0), Vec2::X, 90) {
            let hero = world.put(Body::character(shape).with_position(vec2(20.0, -7.0)));
            world.set_velocity(hero, vec2(120.0, 0.0)).unwrap();
            for _ in 0..600 {
                world.run(1);
                assert_near(world.at(hero).y, -7.0, 1e-4);
                assert!(world.get(hero).on_ground() && !world.get(hero).on_wall());
            }
            assert_near(world.at(hero).x, 1220.0, 0.01);
        }
        for mut world in tiled(vec2(0.0, 500.0), Vec2::Y, 90) {
            let hero = world.put(Body::character(shape).with_position(vec2(-7.0, 10.0)));
            for _ in 0..120 {
                world.set_velocity(hero, world.velocity(hero).with_x(200.0)).unwrap();
                world.run(1);
                assert!(world.get(hero).on_wall() && !world.get(hero).on_ground());
            }
            assert_near_vec2(world.at(hero), vec2(-7.0, 1010.0), 0.02);
        }
    }
}

#[test]
fn a_body_slides_down_a_slope_of_tiles_as_down_one_slope() {
    let rows = (0..30).map(|row| "#".repeat(row) + "\\\n");
    let slope = Body::fixed(Shape::slope(480.0, 480.0, Corner::BottomLeft));
    let grounds = [level(&rows.collect::<String>()), slope.with_top_left(Vec2::ZERO)];
    for shape in SHAPES {
        let [tiled, whole] = grounds.clone().map(|ground| {
            let mut world = world(500.0);
            world.put(ground);
            let id =
                world.put(Body::dynamic(shape).with_position(vec2(40.0, 20.0)).with_friction(0.0));
            world.run(90);
            world.velocity(id)
        });
        assert_near_vec2(whole, Vec2::splat(375.0), 0.5);
        assert_near_vec2(tiled, whole, 0.5);
    }
}
