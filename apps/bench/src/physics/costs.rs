//! Scenes of ours against itself, for costs that must not grow with the wrong thing.

use std::hint::black_box;

use evenstep_physics::{Body, QueryFilter, Shape, Vec2, World, vec2};

use super::scenes::{DT, seeded_random};
use crate::harness::{Bench, Contender, time_ms};

const ROUNDS: usize = 15;

const LEVEL: u32 = 1;
const ACTOR: u32 = 1 << 1;

/// Sets up a scene of that many bodies, and returns the milliseconds that its work takes.
type Cost = fn(usize) -> f64;

pub(super) fn run(bench: &mut Bench) {
    if bench.wants("snapshot") {
        let mut contenders = [("evenstep", snapshot(5000)), ("evenstep-bare", snapshot(0))];
        bench.race("snapshot", "us", ROUNDS, &mut contenders);
    }
    let costs: [(&str, Cost); 5] = [
        ("characters-masked", |count| bunched_characters(count, LEVEL)),
        ("characters-heap", |count| bunched_characters(count, LEVEL | ACTOR)),
        ("bullets-masked", bullets),
        ("touching", touching),
        ("spawning", spawning),
    ];
    for (name, cost) in costs {
        let is_wanted =
            if name == "characters-heap" { bench.wants_slow(name) } else { bench.wants(name) };
        if is_wanted {
            let mut contenders: [Contender<'_>; 2] = [
                ("evenstep", Box::new(|| cost(1000))),
                ("evenstep-10x", Box::new(|| cost(10_000))),
            ];
            bench.race(name, "ms", ROUNDS, &mut contenders);
        }
    }
}

fn world_of(bodies: impl Iterator<Item = Body>) -> World {
    let mut world = World::new();
    for body in bodies {
        world.add(body).expect("a valid body");
    }
    world
}

/// The floor's top is at zero.
fn world_with_floor(bodies: impl Iterator<Item = Body>) -> World {
    let floor = Body::fixed(Shape::rect(1e6, 32.0)).with_position(vec2(0.0, 16.0));
    world_of(std::iter::once(floor).chain(bodies))
}

/// Takes some steps, and returns the milliseconds of each.
fn step(world: &mut World, steps: u32) -> f64 {
    time_ms(|| (0..steps).for_each(|_| world.step(DT).expect("a valid step"))) / f64::from(steps)
}

/// The microseconds of a `clone_from` of 24 drifting bodies, added among that many fixed ones. A
/// step comes between two copies, as in a game.
fn snapshot(fixed: usize) -> Box<dyn FnMut() -> f64> {
    const MOVING: usize = 24;
    const COPIES: u32 = 1000;
    let bodies = (0..MOVING).flat_map(|index| {
        let ball =
            Body::dynamic(Shape::circle(8.0)).with_gravity_scale(0.0).with_velocity(vec2(5.0, 0.0));
        let blocks = (index..fixed).step_by(MOVING).map(|index| {
            let cell = vec2((index % 100) as f32, (index / 100) as f32 + 4.0);
            Body::fixed(Shape::rect(16.0, 16.0)).with_position(cell * 20.0)
        });
        blocks.chain([ball.with_position(vec2(40.0 * index as f32, -100.0))])
    });
    let mut world = world_of(bodies);
    let mut copy = world.clone();
    Box::new(move || {
        let copy_after_a_step = |_| {
            step(&mut world, 1);
            time_ms(|| black_box(&mut copy).clone_from(&world))
        };
        (0..COPIES).map(copy_after_a_step).sum::<f64>() * 1e3 / f64::from(COPIES)
    })
}

fn character(x: f32, mask: u32) -> Body {
    let body = Body::character(Shape::rect(12.0, 16.0)).with_position(vec2(x, -8.0));
    body.with_layers(ACTOR).with_mask(mask)
}

/// A step of walking characters that are all within 40 pixels.
fn bunched_characters(count: usize, mask: u32) -> f64 {
    let mut random = seeded_random();
    let walker =
        |_| character(random(0.0, 40.0), mask).with_velocity(vec2(random(-30.0, 30.0), 0.0));
    let mut world = world_with_floor((0..count).map(walker));
    step(&mut world, 1);
    step(&mut world, 2)
}

/// A step of sensors that leave one point, and do not sense each other.
fn bullets(count: usize) -> f64 {
    let mut random = seeded_random();
    let bullet = Body::kinematic(Shape::circle(2.0)).with_position(vec2(0.0, -100.0));
    let bullet = bullet.with_sensor(true).with_layers(ACTOR).with_mask(LEVEL);
    let fire = |_| bullet.clone().with_velocity(300.0 * Vec2::from_angle(random(-0.3, 0.3)));
    let mut world = world_with_floor((0..count).map(fire));
    step(&mut world, 1);
    step(&mut world, 2)
}

/// Asking what each of a row of characters touches.
fn touching(count: usize) -> f64 {
    let mut world =
        world_with_floor((0..count).map(|index| character(20.0 * index as f32, u32::MAX)));
    step(&mut world, 2);
    time_ms(|| {
        let touches: usize = world.bodies().map(|(id, _)| world.touching(id).count()).sum();
        assert_eq!(touches, 2 * count);
    })
}

/// Looking whether a random place is free, and adding a body there, with no step between.
fn spawning(count: usize) -> f64 {
    let mut random = seeded_random();
    let (mut world, shape) = (World::new(), Shape::circle(4.0));
    let side = 40.0 * (count as f32).sqrt();
    time_ms(|| {
        for _ in 0..count {
            let place = vec2(random(0.0, side), random(0.0, side));
            black_box(world.overlapping(shape, place, QueryFilter::new()).expect("a valid query"));
            world.add(Body::dynamic(shape).with_position(place)).expect("a valid body");
        }
    })
}
