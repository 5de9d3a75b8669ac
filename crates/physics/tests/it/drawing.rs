//! Nothing shakes while the world is not stepped.

use crate::support::*;

fn movers() -> World {
    let mut world = World::new();
    for (n, kind) in [Body::dynamic, Body::kinematic, Body::character].into_iter().enumerate() {
        world.put(
            kind(Shape::circle(4.0))
                .with_position(Vec2::Y * 50.0 * n as f32)
                .with_velocity(Vec2::X * 99.0),
        );
    }
    world
}

fn count_in_motion(world: &World, alpha: f32) -> usize {
    world.bodies().filter(|(_, body)| body.position_at(alpha) != body.position()).count()
}

#[test]
fn a_step_of_zero_settles_every_body_and_changes_no_future() {
    let mut world = movers();
    world.run(1);
    let before = world.full_checksum();
    assert_eq!(count_in_motion(&world, 0.3), 3);
    world.step(0.0).unwrap();
    assert_eq!((count_in_motion(&world, 0.3), world.full_checksum()), (0, before));
}

#[test]
fn only_the_tick_of_the_last_step_is_drawn_in_motion() {
    let mut world = movers();
    assert_eq!(world.alpha_at(None, 0.3), 1.0);
    world.step_in(41, DT).unwrap();
    for world in [&world, &world.clone()] {
        let counts = [41, 42].map(|tick| count_in_motion(world, world.alpha_at(Some(tick), 0.3)));
        assert_eq!(counts, [3, 0]);
    }
}
