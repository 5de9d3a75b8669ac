//! The scenes, in metres with y down, described independently of any engine.

use std::f32::consts::PI;

use evenstep_physics::{Vec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub(super) const DT: f32 = 1.0 / 60.0;

/// A moving circle or square.
#[derive(Clone, Copy)]
pub(super) struct DynamicBody {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    /// Half its width.
    pub(super) radius: f32,
}

/// A static box.
#[derive(Clone, Copy)]
pub(super) struct StaticBox {
    pub(super) center: Vec2,
    pub(super) half_size: Vec2,
}

#[derive(Default)]
pub(super) struct PhysicsScene {
    pub(super) bodies: Vec<DynamicBody>,
    pub(super) squares: bool,
    pub(super) static_boxes: Vec<StaticBox>,
    /// Bodies belong between the origin and here.
    pub(super) size: Vec2,
    pub(super) gravity: f32,
    pub(super) friction: f32,
    pub(super) restitution: f32,
    pub(super) sleep: bool,
    pub(super) steps: usize,
}

impl PhysicsScene {
    /// Its area: every engine is given a density of 1.
    pub(super) fn mass(&self, body: &DynamicBody) -> f32 {
        body.radius * body.radius * if self.squares { 4.0 } else { PI }
    }

    /// An empty scene inside four walls, each 2 m thick.
    fn walled(size: Vec2) -> Self {
        let (middle, reach) = (size / 2.0, size / 2.0 + 2.0);
        let horizontal = |y| StaticBox { center: vec2(middle.x, y), half_size: vec2(reach.x, 1.0) };
        let vertical = |x| StaticBox { center: vec2(x, middle.y), half_size: vec2(1.0, reach.y) };
        let static_boxes = vec![
            horizontal(-1.0),
            horizontal(size.y + 1.0),
            vertical(-1.0),
            vertical(size.x + 1.0),
        ];
        Self { static_boxes, size, ..Self::default() }
    }
}

pub(super) fn seeded_random() -> impl FnMut(f32, f32) -> f32 {
    let mut rng = Pcg32::seed_from_u64(5);
    move |low, high| rng.random_range(low..high)
}

/// 10,000 elastic circles, 1 m wide, that cover a fifth of a square.
pub(super) fn bounce(multiple: usize) -> PhysicsScene {
    let count = 10_000 * multiple;
    let mut random = seeded_random();
    let side = (count as f32 * PI / 4.0 / 0.2).sqrt();
    let columns = (count as f32).sqrt().ceil() as usize;
    let place = |index: usize| {
        let cell = vec2((index % columns) as f32, (index / columns) as f32) + 0.5;
        let position = cell * side / columns as f32 + vec2(random(-0.4, 0.4), random(-0.4, 0.4));
        DynamicBody {
            position,
            velocity: vec2(random(-10.0, 10.0), random(-10.0, 10.0)),
            radius: 0.5,
        }
    };
    let bodies = (0..count).map(place).collect();
    PhysicsScene { bodies, restitution: 1.0, steps: 600, ..PhysicsScene::walled(Vec2::splat(side)) }
}

/// The same, with one circle 20 m wide in the middle.
pub(super) fn bounce_big(multiple: usize) -> PhysicsScene {
    let mut scene = bounce(multiple);
    let position = scene.size / 2.0;
    scene.bodies.retain(|body| body.position.distance(position) > 11.0);
    scene.bodies.push(DynamicBody { position, velocity: Vec2::ZERO, radius: 10.0 });
    PhysicsScene { steps: 200, ..scene }
}

/// 5,000 circles, 0.8 to 1 m wide, that fall into a pile 50 deep.
pub(super) fn pile(multiple: usize) -> PhysicsScene {
    const PITCH: f32 = 1.1;
    let columns = 100 * multiple;
    let mut random = seeded_random();
    let size = vec2(columns as f32 * PITCH + 0.6, 60.0);
    let place = |index: usize| {
        let (column, row) = (index % columns, index / columns);
        let x = (column as f32 + 0.5 + 0.5 * (row % 2) as f32) * PITCH + random(-0.04, 0.04);
        let position = vec2(x, size.y - (row as f32 + 0.5) * PITCH);
        DynamicBody { position, velocity: vec2(random(-2.0, 2.0), 0.0), radius: random(0.4, 0.5) }
    };
    let bodies = (0..50 * columns).map(place).collect();
    PhysicsScene { bodies, gravity: 10.0, friction: 0.3, steps: 900, ..PhysicsScene::walled(size) }
}

/// 10,000 squares that fall, two deep, across the seams of 25 floors of 200 separate tiles.
pub(super) fn boxes(multiple: usize) -> PhysicsScene {
    let columns = 200 * multiple;
    let mut random = seeded_random();
    let size = vec2(columns as f32 + 1.0, 200.0);
    let mut scene = PhysicsScene {
        squares: true,
        size,
        gravity: 10.0,
        friction: 0.3,
        steps: 240,
        ..PhysicsScene::default()
    };
    for index in 0..25 * columns {
        let center = vec2((index % columns) as f32 + 0.5, 199.5 - 8.0 * (index / columns) as f32);
        scene.static_boxes.push(StaticBox { center, half_size: Vec2::splat(0.5) });
        for height in [2.0, 4.5] {
            let position = center + vec2(0.3 + random(-0.07, 0.07), -height - random(0.0, 1.0));
            scene.bodies.push(DynamicBody { position, velocity: Vec2::ZERO, radius: 0.4 });
        }
    }
    scene
}
