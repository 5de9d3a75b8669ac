//! Four near misses, each played by the default mover and by the one that forgives them.
//!
//!     cargo run -p evenstep-physics --example near_misses

use evenstep_physics::{Body, Error, Mover, Shape, Vec2, World, vec2};

fn block(x: f32, y: f32, width: f32, height: f32) -> Body {
    Body::fixed(Shape::rect(width, height)).with_top_left(vec2(x, y))
}

/// Where a character's feet are, a third of a second after it set off from the origin.
fn play(level: &[Body], mover: Mover, velocity: Vec2) -> Result<Vec2, Error> {
    let mut world = World::new();
    for body in level {
        world.add(body.clone())?;
    }
    let hero = Body::character(Shape::rect(15.0, 16.0)).with_position(vec2(0.0, -8.0));
    let hero = world.add(hero.with_mover(mover))?;
    world.step(1.0 / 60.0)?;
    world.set_velocity(hero, velocity)?;
    for _ in 0..20 {
        world.step(1.0 / 60.0)?;
    }
    Ok(world.body(hero).ok_or(Error::NoSuchBody)?.position() + vec2(0.0, 8.0))
}

fn main() -> Result<(), Error> {
    let (run, jump) = (vec2(200.0, 0.0), vec2(0.0, -380.0));
    let floor = || block(-80.0, 0.0, 100.0, 99.0);
    let lift = Body::kinematic(Shape::rect(40.0, 8.0)).with_position(vec2(0.0, 4.0));
    let cases = [
        ("running into a 1 px lip", vec![floor(), block(20.0, -1.0, 99.0, 99.0)], run),
        ("running over a 16 px hole", vec![floor(), block(36.0, 0.0, 99.0, 99.0)], run),
        ("clipping a ceiling by 1 px", vec![floor(), block(6.5, -50.0, 99.0, 16.0)], jump),
        ("jumping from a rising lift", vec![lift.with_velocity(vec2(0.0, -200.0))], jump),
    ];
    for (name, level, velocity) in cases {
        let plain = play(&level, Mover::platformer(), velocity)?;
        let modern = play(&level, Mover::modern_platformer(), velocity)?;
        println!("{name}: ends at {plain:.0} by default, and at {modern:.0} with the preset");
    }
    Ok(())
}
