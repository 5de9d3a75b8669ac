//! One busy scene gives one hash: at every SIMD level, and from any kind of copy.

use fearless_simd::Level;

use crate::hash::mix;
use crate::*;

/// A change to the physics that moves these hashes also changes every recorded game.
const PINNED_HASHES: [u64; 2] = [15090217655316295273, 6025233061662106572];

/// Every kind of body, shape and contact, with a pile that is in mid-impact at step 90.
fn scene() -> World {
    let mut world = World::builder().gravity(vec2(0.0, 500.0)).build().unwrap();
    let wall = format!("#{}#\n", ".".repeat(38)).repeat(28);
    let map = format!("{wall}#\\...----...#{}/#\n{}", ".".repeat(25), "#".repeat(40));
    let legend = |letter| match letter {
        '#' => Tile::Solid,
        '-' => Tile::OneWay,
        '/' => Tile::Slope(Corner::BottomRight),
        '\\' => Tile::Slope(Corner::BottomLeft),
        _ => Tile::Empty,
    };
    let mut bodies = vec![
        Body::character(Shape::rect(12.0, 20.0)).with_position(vec2(560.0, 380.0)),
        Body::tiles(TileGrid::from_text(Vec2::splat(16.0), &map, legend).unwrap()),
        Body::fixed(Shape::slope(120.0, 50.0, Corner::BottomLeft)).with_position(vec2(90.0, 300.0)),
        Body::fixed(Shape::circle(40.0)).with_position(vec2(200.0, 380.0)).with_sensor(true),
        Body::fixed(Shape::rect(40.0, 4.0)).with_position(vec2(590.0, 40.0)),
        Body::dynamic(Shape::rect(9.0, 9.0)).with_position(vec2(590.0, 30.0)),
        Body::kinematic(Shape::rect(60.0, 8.0))
            .with_position(vec2(300.0, 400.0))
            .with_velocity(vec2(10.0, -20.0)),
    ];
    bodies.extend((0..300).map(|n: u64| {
        let unit = |salt| (mix(n, salt) % 1024) as f32 / 1024.0;
        let size = 8.0 + 8.0 * unit(0);
        let shape =
            if n.is_multiple_of(3) { Shape::rect(size, 10.0) } else { Shape::circle(size / 2.0) };
        Body::dynamic(shape)
            .with_position(vec2(30.0 + 18.0 * (n % 20) as f32, -60.0 + 18.0 * (n / 20) as f32))
            .with_velocity(vec2(40.0 * unit(1), 0.0))
            .with_mass(0.5 + unit(2))
            .with_damping(0.2 * unit(3))
            .with_restitution(if n.is_multiple_of(4) { 0.6 } else { 0.0 })
    }));
    for body in bodies {
        world.add(body).unwrap();
    }
    world
}

/// What a game might do between steps.
fn apply_edits(world: &mut World, step: u64) {
    let ids: Vec<_> = world.bodies().map(|(id, _)| id).collect();
    let (hero, other) = (ids[0], ids[7 + mix(step, 9) as usize % 290]);
    let fall =
        if step.is_multiple_of(50) { -250.0 } else { world.body(hero).unwrap().velocity().y };
    world.set_velocity(hero, vec2(if step < 200 { -150.0 } else { 90.0 }, fall)).unwrap();
    match step % 30 {
        0 => drop(world.remove(other)),
        10 => world.apply_impulse(other, vec2(900.0, -100.0)).unwrap(),
        20 => {
            let bullet = Body::dynamic(Shape::circle(2.0)).with_position(vec2(500.0, 200.0));
            world.add(bullet.with_velocity(vec2(-5000.0, 3000.0))).unwrap();
        }
        _ => {}
    }
}

/// Runs the steps, and returns a hash of all their states and one of all their events.
fn run(world: &mut World, steps: std::ops::Range<u64>) -> [u64; 2] {
    steps.fold([0, 0], |[states, events], step| {
        world.step(1.0 / 60.0).unwrap();
        let words = world.events().iter().flat_map(|event| {
            let numbers = [event.normal.x, event.normal.y, event.speed];
            let [x, y, speed] = numbers.map(|number| u64::from(number.to_bits()));
            [event.kind as u64, event.a.id.to_bits(), event.b.id.to_bits(), x, y, speed]
        });
        let hashes = [mix(states, world.checksum()), words.fold(events, mix)];
        apply_edits(world, step);
        hashes
    })
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut, reason = "only x86 has more")]
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

#[test]
fn every_simd_level_gives_the_pinned_hashes() {
    for level in levels() {
        let mut world = scene();
        world.pipeline.simd = level;
        assert_eq!(run(&mut world, 0..360), PINNED_HASHES, "{level:?}");
    }
}

/// Copies are taken with edits pending: after a removal, an impulse, an addition, and in sleep.
fn check_copies(copy: impl Fn(&World) -> World) {
    for moment in [0, 90, 91, 101, 111, 300] {
        let mut world = scene();
        run(&mut world, 0..moment);
        let mut copied = copy(&world);
        assert_eq!(copied.events(), world.events());
        assert_eq!(run(&mut copied, moment..360), run(&mut world, moment..360), "step {moment}");
    }
}

#[test]
fn a_clone_continues_identically() {
    check_copies(World::clone);
    check_copies(|world| {
        let mut other = scene();
        run(&mut other, 7..130);
        other.clone_from(world);
        other
    });
}

#[test]
fn rolling_back_every_step_changes_nothing() {
    let (mut straight, mut rolled) = (scene(), scene());
    for step in 0..150 {
        let snapshot = rolled.clone();
        run(&mut rolled, step + 7..step + 9);
        rolled.clone_from(&snapshot);
        assert_eq!(run(&mut rolled, step..step + 1), run(&mut straight, step..step + 1));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_world_continues_identically() {
    check_copies(|world| postcard::from_bytes(&postcard::to_allocvec(world).unwrap()).unwrap());
    check_copies(|world| serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap());
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_save_is_refused_or_runs() {
    let mut world = scene();
    run(&mut world, 0..100);
    let to_remove: Vec<_> = world.bodies().skip(20).map(|(id, _)| id).collect();
    to_remove.into_iter().for_each(|id| drop(world.remove(id)));
    let saved = postcard::to_allocvec(&world).unwrap();
    let mut refused = 0;
    for attempt in 0..1500 {
        let mut bytes = saved.clone();
        // Half of the damage goes to the start, where the bodies are.
        let span = if attempt % 2 == 0 { bytes.len() / 3 } else { bytes.len() };
        bytes[mix(attempt, 1) as usize % span] = mix(attempt, 2) as u8;
        match postcard::from_bytes::<World>(&bytes) {
            Ok(mut world) => (0..3).for_each(|_| world.step(1.0 / 60.0).unwrap()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 100, "{refused}");
}
