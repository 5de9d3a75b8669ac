//! Stopping time for one body.

use crate::support::*;

#[test]
fn a_frozen_body_holds_still_under_any_hit_and_then_goes_on_as_it_was() {
    for kind in [Body::dynamic, Body::character, Body::kinematic] {
        for rate in RATES {
            let mut world = World::new();
            let id = world.put(
                kind(Shape::rect(16.0, 16.0)).with_velocity(vec2(70.0, -90.0)).with_damping(0.5),
            );
            let mut undisturbed = world.clone();
            let hitters = [
                ball(6.0, -30.0, 0.0).with_velocity(vec2(900.0, 0.0)).with_mass(50.0),
                character(9.0, 9.0, 30.0, 4.0).with_velocity(vec2(-300.0, 0.0)),
                moving_block(-9.0, 20.0, 18.0, 4.0, vec2(0.0, -99.0)),
            ];
            let hitters = hitters.map(|body| world.put(body));
            world.set_frozen(id, true).unwrap();
            world.play(rate, 0.1, |world| assert_eq!(world.get(id).position_at(0.5), Vec2::ZERO));
            assert!(world.at(hitters[0]).x < -13.0 && world.at(hitters[1]).x > 12.0);
            world.play(rate, 0.5, |_| {});
            assert!(world.get(id).is_frozen());
            hitters.into_iter().for_each(|it| drop(world.remove(it)));
            world.set_frozen(id, false).unwrap();
            for world in [&mut world, &mut undisturbed] {
                world.play(rate, 0.5, |_| {});
            }
            assert_eq!(world.checksum(), undisturbed.checksum());
        }
    }
}

#[test]
fn freezing_and_thawing_end_no_touch() {
    for (kind, wait) in
        [(Body::dynamic as fn(_) -> _, 5), (Body::dynamic, 90), (Body::character, 5)]
    {
        let mut world = World::new();
        let ground = world.put(floor(8.0));
        let id = world.put(kind(Shape::rect(16.0, 16.0)));
        let hat = world.put(crate_at(8.0, 0.0, -12.0));
        let zone = world.put(block(-4.0, 0.0, 8.0, 4.0).with_sensor(true));
        world.run(wait);
        for frozen in [true, false] {
            world.set_frozen(id, frozen).unwrap();
            assert_eq!(world.get(id).on_ground(), world.get(id).kind() == BodyKind::Character);
            assert_eq!(world.run(90), []);
            assert_eq!(world.touching(id).collect::<Vec<_>>(), [ground, hat, zone]);
        }
    }
}

#[test]
fn a_knock_that_is_given_during_a_freeze_comes_after_it() {
    let mut world = world(0.0);
    let id = world.put(ball(4.0, 0.0, 0.0));
    world.set_frozen(id, true).unwrap();
    world.apply_impulse(id, vec2(60.0, 0.0)).unwrap();
    world.run(10);
    world.set_frozen(id, false).unwrap();
    world.run(10);
    assert_near(world.at(id).x, 10.0, 1e-3);
}

#[test]
fn a_character_thaws_without_the_platform_that_has_left_it() {
    let mut world = World::new();
    world.put(moving_block(-20.0, 0.0, 40.0, 9.0, vec2(300.0, 0.0)));
    let id = world.put(character(12.0, 16.0, 0.0, 0.0));
    world.run(1);
    world.set_frozen(id, true).unwrap();
    world.run(30);
    world.set_frozen(id, false).unwrap();
    assert!(!world.get(id).on_ground());
    world.run(9);
    assert_near(world.at(id).x, 5.0, 1e-3);
}
