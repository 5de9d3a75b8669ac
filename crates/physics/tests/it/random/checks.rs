//! Playing a random scene, and checking the promises.

use super::scenes::{SIDE, Scene, Theme};
use crate::support::*;

const SECONDS: f32 = 5.0;
/// In pixels, how far each body of a squeezed stack may be pushed out of the one below it.
const SPRING_BACK: f32 = 0.5;

/// Returns the first promise that is broken.
pub(super) fn play(mut scene: Scene) -> Result<(), String> {
    let start_energy = energy(&scene.world, SIDE);
    // Contacts are springs, which give back what a heavy load has pressed into them.
    let dynamic = scene.world.bodies().filter(|(_, body)| body.kind() == BodyKind::Dynamic);
    let weights: Vec<_> = dynamic.map(|(_, body)| body.mass() * scene.world.gravity().y).collect();
    let allowed_rise =
        0.01 * start_energy + SPRING_BACK * weights.len() as f32 * weights.iter().sum::<f32>();
    let mut least_energy = start_energy;
    for step in 0..(SECONDS * scene.rate) as u32 {
        if step % (scene.rate / 5.0) as u32 == 0 {
            steer(&mut scene);
        }
        scene.world.step(1.0 / scene.rate).unwrap();
        let Scene { theme, rate, world, .. } = &scene;
        let fail = |fault: String| format!("{theme:?} at {rate} Hz, step {step}: {fault}");
        for (id, body) in world.bodies() {
            if matches!(body.kind(), BodyKind::Dynamic | BodyKind::Character) {
                check_body(world, id, *rate).map_err(|fault| {
                    fail(format!(
                        "{:?} {:?} at {} {fault}",
                        body.kind(),
                        body.shape(),
                        body.position()
                    ))
                })?;
            }
        }
        if *theme != Theme::Platforms {
            let now = energy(world, SIDE);
            least_energy = least_energy.min(now);
            if *theme == Theme::Gas && now < 0.99 * start_energy {
                return Err(fail(format!("energy fell from {start_energy} to {now}")));
            }
            if now > 1.01 * start_energy || now - least_energy > allowed_rise {
                return Err(fail(format!("energy rose from {least_energy} to {now}")));
            }
        }
    }
    Ok(())
}

/// Now and then, gives each character and platform a new velocity.
fn steer(Scene { world, rng, .. }: &mut Scene) {
    let ids: Vec<_> = world.bodies().map(|(id, _)| id).collect();
    for id in ids {
        let body = world.get(id);
        let velocity = match body.kind() {
            BodyKind::Character => {
                let jumps = body.on_ground() && rng.below(3) == 0;
                let run = rng.pick(&[0.0, 0.0, 40.0, 200.0, 900.0]) * rng.pick(&[-1.0, 1.0]);
                vec2(run, if jumps { -rng.range(100.0, 700.0) } else { body.velocity().y })
            }
            BodyKind::Kinematic if rng.below(3) == 0 => {
                (rng.point(0.0, SIDE) - body.position()) * rng.range(0.0, 2.0)
            }
            _ => continue,
        };
        world.set_velocity(id, velocity).unwrap();
    }
}

fn check_body(world: &World, id: BodyId, rate: f32) -> Result<(), &'static str> {
    let body = world.get(id);
    let near = |margin: f32| {
        let shape = match body.shape() {
            Shape::Circle { radius } => Shape::circle(radius + margin),
            shape => Shape::Rect { size: shape.size() + 2.0 * margin },
        };
        (shape, world.overlapping(shape, body.position(), QueryFilter::new().without(id)).unwrap())
    };
    if (body.position() - SIDE / 2.0).abs().max_element() >= SIDE / 2.0 {
        return Err("has left the room");
    }

    // A dynamic body may be pressed in by up to half way to its centre.
    let is_character = body.kind() == BodyKind::Character;
    let depth = if is_character { 0.5 } else { body.shape().size().min_element() / 4.0 };
    let (core, overlapped) = near(-depth);
    if overlapped.iter().any(|&other| is_inside_wall(core, body.position(), world.get(other))) {
        return Err("is inside a wall");
    }

    // A character that is the ground of another may move off later in the same step.
    let stands = body.ground().is_some_and(|it| world.get(it.body).kind() != BodyKind::Character);
    // A sleeper wakes in the step after a character has walked out from under it.
    let sleeps_on = || {
        let mut later = world.clone();
        later.step(1.0 / rate).unwrap();
        later.get(id).is_asleep()
    };
    if (stands || body.is_asleep()) && near(1.5).1.is_empty() && (stands || sleeps_on()) {
        return Err("rests on nothing");
    }
    let fall = (body.position().y - body.position_at(0.0).y) * rate;
    if is_character && body.velocity().y > 1500.0 && fall < 1.0 {
        return Err("hangs in the air");
    }
    Ok(())
}

/// Whether a shape that overlaps a body is in a fixed part of it that is not one-way.
fn is_inside_wall(shape: Shape, position: Vec2, other: &Body) -> bool {
    let Some(grid) = other.tile_grid() else { return other.kind() == BodyKind::Fixed };
    let mut solid = grid.clone();
    let [first, last] = [-0.5, 0.5].map(|side| (position + side * shape.size()) / grid.tile_size());
    for row in first.y as u32..=last.y as u32 {
        for column in first.x as u32..=last.x as u32 {
            if grid.tile(column, row) == Some(Tile::OneWay) {
                solid.set_tile(column, row, Tile::Empty).unwrap();
            }
        }
    }
    let mut level = World::new();
    level.put(Body::tiles(solid));
    !level.overlapping(shape, position, QueryFilter::new()).unwrap().is_empty()
}
