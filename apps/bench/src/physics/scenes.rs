//! The scenes, in metres with y down, described apart from any engine.

use std::f32::consts::PI;

use evenstep_physics::{Vec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub(super) const DT: f32 = 1.0 / 60.0;

/// A moving circle or square.
#[derive(Clone, Copy)]
pub(super) struct Mobile {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    /// Half its width.
    pub(super) radius: f32,
}

/// A static box.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) center: Vec2,
    pub(super) half: Vec2,
}

#[derive(Default)]
pub(super) struct Scene {
    pub(super) mobiles: Vec<Mobile>,
    pub(super) squares: bool,
    pub(super) blocks: Vec<Block>,
    /// Bodies belong between the origin and here.
    pub(super) size: Vec2,
    pub(super) gravity: f32,
    pub(super) friction: f32,
    pub(super) restitution: f32,
    pub(super) sleep: bool,
    pub(super) steps: usize,
}

impl Scene {
    /// Its area: every engine is given a density of 1.
    pub(super) fn mass(&self, mobile: &Mobile) -> f32 {
        mobile.radius * mobile.radius * if self.squares { 4.0 } else { PI }
    }

    /// An empty scene inside four walls, each 2 m thick.
    fn walled(size: Vec2) -> Self {
        let (middle, reach) = (size / 2.0, size / 2.0 + 2.0);
        let level = |y| Block { center: vec2(middle.x, y), half: vec2(reach.x, 1.0) };
        let upright = |x| Block { center: vec2(x, middle.y), half: vec2(1.0, reach.y) };
        let blocks = vec![level(-1.0), level(size.y + 1.0), upright(-1.0), upright(size.x + 1.0)];
        Self { blocks, size, ..Self::default() }
    }
}

fn dice() -> impl FnMut(f32, f32) -> f32 {
    let mut rng = Pcg32::seed_from_u64(5);
    move |low, high| rng.random_range(low..high)
}

/// 10,000 elastic circles, 1 m wide, that cover a fifth of a square.
pub(super) fn bounce(multiple: usize) -> Scene {
    let (count, mut roll) = (10_000 * multiple, dice());
    let side = (count as f32 * PI / 4.0 / 0.2).sqrt();
    let columns = (count as f32).sqrt().ceil() as usize;
    let place = |index: usize| {
        let cell = vec2((index % columns) as f32, (index / columns) as f32) + 0.5;
        let position = cell * side / columns as f32 + vec2(roll(-0.4, 0.4), roll(-0.4, 0.4));
        Mobile { position, velocity: vec2(roll(-10.0, 10.0), roll(-10.0, 10.0)), radius: 0.5 }
    };
    let mobiles = (0..count).map(place).collect();
    Scene { mobiles, restitution: 1.0, steps: 600, ..Scene::walled(Vec2::splat(side)) }
}

/// The same, with one circle 20 m wide in the middle.
pub(super) fn bounce_big(multiple: usize) -> Scene {
    let mut scene = bounce(multiple);
    let position = scene.size / 2.0;
    scene.mobiles.retain(|mobile| mobile.position.distance(position) > 11.0);
    scene.mobiles.push(Mobile { position, velocity: Vec2::ZERO, radius: 10.0 });
    Scene { steps: 200, ..scene }
}

/// 5,000 circles, 0.8 to 1 m wide, that fall into a pile 50 deep.
pub(super) fn pile(multiple: usize) -> Scene {
    const PITCH: f32 = 1.1;
    let (columns, mut roll) = (100 * multiple, dice());
    let size = vec2(columns as f32 * PITCH + 0.6, 60.0);
    let place = |index: usize| {
        let (column, row) = (index % columns, index / columns);
        let x = (column as f32 + 0.5 + 0.5 * (row % 2) as f32) * PITCH + roll(-0.04, 0.04);
        let position = vec2(x, size.y - (row as f32 + 0.5) * PITCH);
        Mobile { position, velocity: vec2(roll(-2.0, 2.0), 0.0), radius: roll(0.4, 0.5) }
    };
    let mobiles = (0..50 * columns).map(place).collect();
    Scene { mobiles, gravity: 10.0, friction: 0.3, steps: 900, ..Scene::walled(size) }
}

/// 10,000 squares that fall, two deep, across the seams of 25 floors of 200 separate tiles.
pub(super) fn boxes(multiple: usize) -> Scene {
    let (columns, mut roll) = (200 * multiple, dice());
    let size = vec2(columns as f32 + 1.0, 200.0);
    let mut scene =
        Scene { squares: true, size, gravity: 10.0, friction: 0.3, steps: 240, ..Scene::default() };
    for index in 0..25 * columns {
        let center = vec2((index % columns) as f32 + 0.5, 199.5 - 8.0 * (index / columns) as f32);
        scene.blocks.push(Block { center, half: Vec2::splat(0.5) });
        for height in [2.0, 4.5] {
            let position = center + vec2(0.3 + roll(-0.07, 0.07), -height - roll(0.0, 1.0));
            scene.mobiles.push(Mobile { position, velocity: Vec2::ZERO, radius: 0.4 });
        }
    }
    scene
}
