//! Begin and end events, sensors and layers.

use std::collections::BTreeSet;

use crate::support::EventKind::{Begin, End};
use crate::support::*;

#[test]
fn a_resting_touch_lasts_through_sleep_and_ends_with_a_removal() {
    let mut world = world(500.0);
    let ground = world.put(floor(0.0).with_user(1));
    let zone = world.put(block(-20.0, -30.0, 40.0, 25.0).with_sensor(true));
    let id = world.put(crate_at(10.0, 0.0, -60.0).with_user(2));
    assert_eq!(kinds(&world.run(200)), [Begin, Begin]);
    assert!(world.get(id).is_asleep());
    assert_eq!(world.touching(id).collect::<Vec<_>>(), [ground, zone]);
    world.apply_impulse(id, vec2(5.0, 0.0)).unwrap();
    assert!(world.run(200).is_empty());
    world.remove(id);
    let events = world.run(5);
    assert_eq!(kinds(&events), [End, End]);
    assert_eq!((events[0].a.user, events[0].b.user), (1, 2));
}

#[test]
fn a_bounce_begins_and_ends() {
    let mut world = world(0.0);
    world.put(floor(0.0));
    world.put(ball(5.0, 0.0, -28.0).with_velocity(vec2(0.0, 300.0)).with_restitution(0.5));
    let events = world.run(30);
    assert_eq!(kinds(&events), [Begin, End]);
    assert_eq!(events[0].speed, 300.0);
}

#[test]
fn a_character_collects_a_coin_at_any_speed() {
    for speed in [100.0, 20_000.0] {
        let mut world = world(500.0);
        world.put(floor(10.0).with_events(false));
        let coin = Body::fixed(Shape::circle(3.0)).with_position(vec2(50.0, 0.0));
        let coin = world.put(coin.with_sensor(true).with_layers(4));
        let hero = Body::character(Shape::rect(20.0, 20.0)).with_layers(2).with_events(false);
        let hero = world.put(hero.with_velocity(vec2(speed, 0.0)));
        let events = world.run(60);
        assert_eq!(kinds(&events), [Begin, End]);
        let (first, second) = events[0].between(2, 4).unwrap();
        assert_eq!((first.id, second.id), (hero, coin));
        assert!(events[0].between(2, 1).is_none());
    }
}

#[test]
fn a_moving_sensor_sees_tiles_sleepers_characters_and_other_sensors() {
    let mut world = world(0.0);
    let square = Shape::rect(8.0, 8.0);
    let targets = [
        level("#"),
        Body::dynamic(square),
        Body::character(square),
        Body::kinematic(square),
        Body::kinematic(square).with_sensor(true),
        Body::fixed(Shape::slope(8.0, 8.0, Corner::BottomLeft)),
    ];
    let place = |(n, body): (usize, Body)| body.with_position(vec2(50.0 + 50.0 * n as f32, 0.0));
    let ids: Vec<_> = targets.into_iter().enumerate().map(place).map(|it| world.put(it)).collect();
    world.run(60);
    for speed in [400.0, 60_000.0] {
        let bullet = Body::kinematic(Shape::circle(1.0)).with_sensor(true);
        let bullet = world.put(bullet.with_velocity(vec2(speed, 0.0)));
        let events = world.run(60);
        let seen = events.iter().filter(|it| it.is_begin()).map(|it| it.other(bullet).unwrap().id);
        assert_eq!(seen.collect::<Vec<_>>(), ids);
        assert_eq!(events.len(), 2 * ids.len());
        assert!(world.get(ids[1]).is_asleep());
        world.remove(bullet);
    }
}

#[test]
fn two_bodies_meet_only_if_each_is_in_the_others_mask() {
    for (floor_mask, ball_mask, meets) in [(2, 1, true), (1, 1, false), (2, 2, false)] {
        let mut world = world(500.0);
        world.put(floor(10.0).with_mask(floor_mask));
        let id = world.put(ball(5.0, 0.0, 0.0).with_layers(2).with_mask(ball_mask));
        assert_eq!(world.run(60).len(), usize::from(meets));
        assert_eq!(world.at(id).y < 10.0, meets);
    }
}

#[test]
fn next_event_gives_each_event_once() {
    let mut world = world(500.0);
    world.put(floor(5.0));
    world.put(ball(5.0, 0.0, 0.0));
    world.put(ball(5.0, 50.0, 0.0));
    let events = world.run(1);
    assert_eq!(std::iter::from_fn(|| world.next_event()).collect::<Vec<_>>(), events);
    assert_eq!(world.events().len(), 2);
}

#[test]
fn under_random_edits_events_are_ordered_and_each_begin_has_one_end() {
    for seed in 0..24 {
        let (mut world, mut rng) = (world(500.0), Rng(seed));
        enclose(&mut world, 200.0, 20.0);
        let (mut ids, mut open) = (Vec::new(), BTreeSet::new());
        for step in 0..=500 {
            let shape = rng.shape(6.0, 24.0);
            let kinds =
                [Body::dynamic, Body::dynamic, Body::fixed, Body::kinematic, Body::character];
            let body = kinds[rng.below(5)](shape).with_position(rng.point(20.0, 180.0));
            let target = ids.get(rng.below(ids.len() + 1)).copied();
            // A refusal is fine here: the body may be gone, or of the wrong kind.
            match (rng.below(14), target) {
                (0, _) => ids.extend(world.add(body.with_restitution(rng.range(0.0, 0.6)))),
                (1, _) => ids.extend(world.add(body.with_sensor(true))),
                (2, Some(id)) => drop(world.remove(id)),
                (3, Some(id)) => drop(world.teleport(id, body.position())),
                (4, Some(id)) => drop(world.set_velocity(id, rng.point(-300.0, 300.0))),
                (5, Some(id)) => drop(world.edit(id, |it| it.with_shape(shape))),
                _ => {}
            }
            if step == 500 {
                ids.iter().for_each(|&id| drop(world.remove(id)));
            }
            for event in world.run(1) {
                let pair = (event.a.id, event.b.id);
                assert!(pair.0 < pair.1);
                assert!(if event.is_begin() { open.insert(pair) } else { open.remove(&pair) });
            }
            assert!(
                world
                    .events()
                    .is_sorted_by_key(|it| (it.a.id.to_bits() as u32, it.b.id.to_bits() as u32))
            );
            for &(a, b) in &open {
                let [a, b] = [a, b].map(|id| world.get(id));
                let apart = (a.position() - b.position()).abs()
                    - (a.shape().size() + b.shape().size()) / 2.0;
                assert!(apart.max_element() < 2.0, "seed {seed}, step {step}: {a:?} {b:?}");
            }
        }
        assert!(open.is_empty());
    }
}

#[test]
fn a_landing_reports_its_speed_from_any_height() {
    for kind in [Body::character, Body::dynamic] {
        for height in (0..200).map(|n| 100.0 + 0.37 * n as f32) {
            let mut world = world(980.0);
            world.put(floor(5.0));
            world.put(kind(Shape::rect(10.0, 10.0)).with_position(vec2(0.0, -height)));
            let [landing] = world.run(60)[..] else { panic!("from {height}") };
            assert_near(landing.speed, (2.0 * 980.0 * height).sqrt(), 980.0 * DT + 1.0);
        }
    }
}

#[test]
fn a_touch_begins_anew_when_a_body_becomes_a_sensor_or_solid() {
    for kind in [Body::character, Body::dynamic] {
        let mut world = world(500.0);
        let trapdoor = world.put(floor(5.0));
        world.put(kind(Shape::rect(10.0, 10.0)));
        world.run(60);
        for sensor in [true, false] {
            world.edit(trapdoor, |body| body.with_sensor(sensor)).unwrap();
            let seen: Vec<_> = world.run(3).iter().map(|it| (it.kind, it.is_sensor)).collect();
            assert_eq!(seen, [(EventKind::End, !sensor), (EventKind::Begin, sensor)]);
        }
    }
}

#[test]
fn a_touch_ends_in_the_step_in_which_a_body_slides_off() {
    for ledge in [block(0.0, 0.0, 64.0, 16.0), level("####....")] {
        let mut world = world(500.0);
        world.put(ledge.with_top_left(vec2(-64.0, 5.0)));
        let slider = crate_at(10.0, -30.0, 0.0).with_friction(0.0).with_velocity(Vec2::X * 600.0);
        let id = world.put(slider);
        assert_eq!(kinds(&world.run(3)), [EventKind::Begin]);
        assert_eq!(kinds(&world.run(1)), [EventKind::End]);
        assert_near(world.at(id).x, 10.0, 0.01);
    }
}

#[test]
fn a_slide_over_many_tiles_is_one_touch() {
    for speed in [30.0, 600.0, 3000.0] {
        let mut world = world(500.0);
        world.put(level(&"#".repeat(200)).with_top_left(vec2(-16.0, 5.0)));
        world.put(crate_at(10.0, 0.0, 0.0).with_friction(0.0).with_velocity(Vec2::X * speed));
        assert_eq!(kinds(&world.run(60)), [EventKind::Begin], "{speed}");
    }
}

#[test]
fn one_walk_through_a_sensor_is_one_visit_at_any_speed() {
    let shapes = [Shape::circle(7.0), Shape::rect(14.0, 14.0)];
    for kind in [Body::character, Body::dynamic, Body::kinematic] {
        for (shape, zone) in shapes.into_iter().flat_map(|a| shapes.map(|b| (a, b))) {
            for speed in (5..200).map(|n| 6.0 * n as f32) {
                let mut world = world(0.0);
                world.put(Body::fixed(zone).with_position(vec2(57.0, 0.0)).with_sensor(true));
                world.put(kind(shape).with_velocity(Vec2::X * speed));
                let events = kinds(&world.run((6000.0 / speed) as usize));
                assert_eq!(events, [EventKind::Begin, EventKind::End], "{shape:?} at {speed}");
            }
        }
    }
}
