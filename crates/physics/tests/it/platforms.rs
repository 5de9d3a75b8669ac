//! Kinematic bodies that push characters.

use crate::support::*;

#[test]
fn a_moving_wall_pushes_a_whole_row_whichever_was_added_first() {
    for places in [[0.0, 17.0, 34.0], [34.0, 17.0, 0.0], [17.0, 0.0, 60.0]] {
        for (rate, speed) in at_every_rate([50.0, 900.0]) {
            let mut world = World::new();
            world.put(floor(0.0));
            let wall = world.put(moving_block(-25.0, -40.0, 16.0, 40.0, vec2(speed, 0.0)));
            let row = places.map(|x| world.put(character(16.0, 16.0, x, 0.0)));
            world.play(rate, 1.0, |_| {});
            for (id, place) in row.into_iter().zip(places) {
                let behind = places.iter().filter(|&&other| other < place).count() as f32;
                assert_near_vec2(
                    world.feet(id),
                    vec2(world.at(wall).x + 16.0 * (1.0 + behind), 0.0),
                    0.05,
                );
            }
        }
    }
}

#[test]
fn a_pushed_character_pushes_a_crate() {
    for (rate, speed) in at_every_rate([50.0, 300.0]) {
        let mut world = World::new();
        world.put(floor(0.0));
        world.put(moving_block(-25.0, -40.0, 16.0, 40.0, vec2(speed, 0.0)));
        let (hero, cargo) =
            (world.put(character(16.0, 16.0, 0.0, 0.0)), world.put(crate_at(16.0, 17.0, -8.0)));
        world.play(rate, 1.0, |_| {});
        assert_near(world.at(cargo).x - world.at(hero).x, 16.0, 4.0);
    }
}

#[test]
fn a_platform_carries_characters_that_are_stacked_or_side_by_side() {
    for velocity in [vec2(0.0, -200.0), vec2(150.0, 0.0), vec2(-150.0, -90.0), vec2(40.0, 200.0)] {
        for rate in RATES {
            let mut world = World::new();
            let lift = world.put(moving_block(-100.0, 0.0, 200.0, 10.0, Vec2::ZERO));
            let places = [vec2(0.0, 0.0), vec2(0.0, -16.0), vec2(16.0, 0.0), vec2(0.0, -32.0)];
            let riders = places.map(|at| world.put(character(16.0, 16.0, at.x, at.y)));
            world.play(rate, 0.2, |_| {});
            world.set_velocity(lift, velocity).unwrap();
            world.play(rate, 1.0, |_| {});
            for (id, place) in riders.into_iter().zip(places) {
                assert_near_vec2(world.feet(id), place + velocity, 0.1);
            }
        }
    }
}

#[test]
fn a_head_parts_at_once_from_a_sinking_platform() {
    for (rate, gap) in at_every_rate([11.0, 20.0, 27.5]) {
        let mut world = World::new();
        world.put(moving_block(-50.0, -26.0 - gap, 100.0, 10.0, vec2(0.0, 200.0)));
        let id = world.put(character(16.0, 16.0, 0.0, 0.0).with_velocity(vec2(0.0, -380.0)));
        let mut steps_on_ceiling = 0;
        world.play(rate, 0.5, |world| {
            if world.get(id).on_ceiling() {
                steps_on_ceiling += 1;
                assert_eq!(world.velocity(id).y, 200.0);
            }
        });
        assert_eq!(steps_on_ceiling, 1, "{rate} Hz, {gap} px");
    }
}

#[test]
fn characters_that_overlap_do_not_press_each_other_through_a_platform() {
    let mut world = World::new();
    world.put(moving_block(-50.0, 0.0, 100.0, 2.0, Vec2::ZERO));
    let pair = [0.0, -2.0].map(|y| world.put(character(30.0, 10.0, 0.0, y)));
    world.run(10);
    assert_eq!(pair.map(|id| world.feet(id).y), [0.0, -10.0]);
}
