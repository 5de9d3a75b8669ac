//! The shortcuts that keep crowds cheap give the same answers as a search of everything.

use crate::support::*;

#[test]
fn queries_see_every_edit_with_no_step_between() {
    let (mut world, mut rng) = (world(0.0), Rng(2));
    let mut ids = Vec::new();
    for round in 0..6000 {
        let kind = rng.pick([Body::fixed, Body::kinematic].as_slice());
        let side = rng.pick(&[2.0, 9.0, 150.0]);
        let body =
            kind(Shape::rect(side, rng.range(1.0, side))).with_layers(1 + rng.below(99) as u32);
        let place = rng.point(-300.0, 300.0);
        match rng.below(if ids.len() < 150 { 1 } else { 40 }) {
            0 | 1 => ids.push(world.put(body.with_position(place))),
            2 => drop(world.remove(ids.swap_remove(rng.below(ids.len())))),
            3 if round % 50 == 0 => drop(world.run(1)),
            4 => world = world.clone(),
            _ => world.teleport(rng.pick(&ids), place).unwrap(),
        }
        let (size, mask) = (rng.point(1.0, 80.0), 1 << rng.below(7));
        let overlaps = |body: &Body| {
            let reach = (body.shape().size() + size) / 2.0;
            body.layers() & mask != 0 && (body.position() - place).abs().cmplt(reach).all()
        };
        let expected = world.bodies().filter(|(_, body)| overlaps(body)).map(|(id, _)| id);
        let filter = QueryFilter::new().with_mask(mask);
        let found = world.overlapping(Shape::Rect { size }, place, filter).unwrap();
        assert!(expected.eq(found), "round {round}");
    }
}

#[test]
fn in_a_crowd_of_sensors_exactly_the_matching_pairs_touch() {
    let (mut world, mut rng) = (world(0.0), Rng(4));
    for _ in 0..400 {
        let body = rng.pick([Body::kinematic, Body::fixed].as_slice())(Shape::circle(9.0));
        let (layers, mask) = (1 << rng.below(12), 1 << rng.below(12));
        world.put(body.with_sensor(true).with_layers(layers).with_mask(mask));
    }
    assert!(world.run(1).len() > 100);
    for (id, body) in world.bodies() {
        let senses = |other: &Body| {
            let moves = [body, other].iter().any(|it| it.kind() != BodyKind::Fixed);
            moves && body.layers() == other.mask() && other.layers() == body.mask()
        };
        let expected = world.bodies().filter(|&(other, it)| other != id && senses(it));
        assert!(expected.map(|(other, _)| other).eq(world.touching(id)));
    }
}

#[test]
fn a_crowd_that_ignores_itself_still_meets_everything_else() {
    for kind in [Body::character, Body::dynamic] {
        let (mut world, mut rng) = (world(500.0), Rng(5));
        world.put(floor(0.0).with_friction(0.0));
        world.put(Body::character(Shape::rect(20.0, 20.0)).with_position(vec2(110.0, -10.0)));
        let crowd = [(); 300].map(|()| {
            let body = kind(Shape::rect(10.0, 10.0)).with_layers(2).with_mask(1);
            let place = vec2(rng.range(0.0, 9.0), -5.0);
            world.put(body.with_position(place).with_velocity(vec2(200.0, 0.0)))
        });
        world.run(60);
        crowd.iter().for_each(|&id| assert_near_vec2(world.at(id), vec2(95.0, -5.0), 0.2));
    }
}

#[test]
fn a_heap_of_characters_has_bounded_touches_and_stays_on_the_floor() {
    let (mut world, mut rng) = (world(500.0), Rng(6));
    world.put(block(-500.0, 0.0, 1000.0, 1.0));
    let heap = [(); 1000].map(|()| world.put(character(10.0, 10.0, rng.range(0.0, 9.0), 0.0)));
    assert!(world.run(1).len() <= 65 * heap.len());
    world.run(5);
    assert!(heap.iter().all(|&id| world.feet(id).y < 0.5));
}
