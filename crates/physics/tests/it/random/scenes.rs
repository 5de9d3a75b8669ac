//! Making random scenes. Each is a closed room, in which no two bodies overlap at first.

use crate::support::*;

/// The room is the square from the origin to here.
pub(super) const SIDE: f32 = 256.0;

const RATES: [f32; 8] = [30.0, 50.0, 60.0, 60.0, 120.0, 144.0, 240.0, 1000.0];
const CORNERS: [Corner; 4] =
    [Corner::BottomLeft, Corner::BottomRight, Corner::TopLeft, Corner::TopRight];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Theme {
    /// Thin bodies of many masses, stacked on a thin floor.
    Planks,
    /// Any dynamic bodies, among obstacles.
    Tumble,
    /// Balls and boxes with a restitution of 1, among obstacles.
    Elastic,
    /// Balls with a restitution of 1, and no gap for them to jam in.
    Gas,
    /// Characters that run and jump at random.
    Runners,
    /// Characters and dynamic bodies, among moving platforms.
    Platforms,
}

pub(super) struct Scene {
    pub(super) theme: Theme,
    pub(super) rate: f32,
    pub(super) world: World,
    pub(super) rng: Rng,
}

pub(super) fn generate(seed: u64) -> Scene {
    let themes = [
        Theme::Planks,
        Theme::Tumble,
        Theme::Elastic,
        Theme::Gas,
        Theme::Runners,
        Theme::Platforms,
    ];
    let theme = themes[seed as usize % themes.len()];
    let mut rng = Rng(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let rate = rng.pick(&RATES);
    let mut world = World::builder().sleep(rng.below(4) > 0).build().unwrap();
    enclose(&mut world, SIDE, rng.pick(&[1.0, 4.0, 32.0]));
    let mut scene = Scene { theme, rate, world, rng };
    match (theme, scene.rng.below(3)) {
        (Theme::Planks | Theme::Gas, _) | (Theme::Tumble | Theme::Elastic, 0) => {}
        (_, 1) => scene.add_obstacles(),
        _ => scene.add_tiles(),
    }
    match theme {
        Theme::Planks => scene.scatter(12, plank),
        Theme::Tumble => scene.scatter(16, tumbler),
        Theme::Elastic => scene.scatter(10, |rng| tumbler(rng).with_restitution(1.0)),
        Theme::Gas => scene.scatter(10, elastic_ball),
        Theme::Runners => scene.scatter(6, runner),
        Theme::Platforms => {
            scene.scatter(3, platform);
            scene.scatter(4, runner);
            scene.scatter(4, tumbler);
        }
    }
    scene
}

impl Scene {
    fn add_tiles(&mut self) {
        let size =
            self.rng.pick(&[vec2(16.0, 16.0), vec2(32.0, 16.0), vec2(16.0, 32.0), vec2(8.0, 8.0)]);
        let [columns, rows] = (SIDE / size).to_array().map(|count| count as u32);
        let mut grid = TileGrid::new(size, columns, rows).unwrap();
        for _ in 0..self.rng.below(70) {
            let slope = Tile::Slope(self.rng.pick(&CORNERS));
            let tile = self.rng.pick(&[Tile::Solid, Tile::Solid, slope, slope, Tile::OneWay]);
            let [column, row] = [columns, rows].map(|count| self.rng.below(count as usize) as u32);
            grid.set_tile(column, row, tile).unwrap();
        }
        self.world.put(Body::tiles(grid));
    }

    fn add_obstacles(&mut self) {
        for _ in 0..12 {
            let Vec2 { x, y } = self.rng.point(8.0, 64.0);
            let slope = Shape::slope(x, y, self.rng.pick(&CORNERS));
            let shapes =
                [slope, slope, Shape::rect(x, y), Shape::rect(x, 2.0), Shape::circle(x / 2.0)];
            let body = Body::fixed(self.rng.pick(&shapes));
            self.world.put(body.with_position(self.rng.point(0.0, SIDE)));
        }
    }

    /// Adds up to `count` bodies, in free places.
    fn scatter(&mut self, count: usize, make: fn(&mut Rng) -> Body) {
        for _ in 0..count {
            let body = make(&mut self.rng);
            let width = if self.theme == Theme::Planks { 30.0 } else { SIDE / 2.0 };
            let mut places = (0..20).map(|_| {
                vec2(SIDE / 2.0 + self.rng.range(-width, width), self.rng.range(0.0, SIDE))
            });
            let is_free = |&place: &Vec2| {
                self.world.overlapping(body.shape(), place, QueryFilter::new()).unwrap().is_empty()
            };
            if let Some(place) = places.find(is_free) {
                self.world.put(body.with_position(place));
            }
        }
    }
}

fn plank(rng: &mut Rng) -> Body {
    let body = Body::dynamic(Shape::rect(rng.range(8.0, 60.0), rng.range(1.0, 8.0)));
    let mass = if rng.below(8) == 0 { 100.0 } else { rng.range(1.0, 13.0) };
    body.with_mass(mass).with_restitution(rng.pick(&[0.0, 0.0, 0.0, 0.4]))
}

fn tumbler(rng: &mut Rng) -> Body {
    let speed = rng.pick(&[0.0, 20.0, 300.0, 900.0]);
    Body::dynamic(rng.shape(4.0, 28.0))
        .with_velocity(rng.point(-speed, speed))
        .with_mass(rng.pick(&[1.0, 1.0, 3.0, 13.0]))
        .with_friction(rng.pick(&[0.0, 0.5, 0.5, 1.0]))
        .with_restitution(rng.pick(&[0.0, 0.0, 0.3, 0.9, 1.0]))
}

fn elastic_ball(rng: &mut Rng) -> Body {
    let speed = rng.pick(&[30.0, 300.0]);
    let body = Body::dynamic(Shape::circle(rng.range(3.0, 12.0))).with_restitution(1.0);
    body.with_velocity(rng.point(-speed, speed)).with_mass(rng.range(1.0, 3.0))
}

fn runner(rng: &mut Rng) -> Body {
    let movers = [Mover::platformer(), Mover::modern_platformer()];
    let mover = rng.pick(&movers).with_max_slope(rng.pick(&[30f32, 50.0, 50.0, 70.0]).to_radians());
    Body::character(rng.shape(6.0, 22.0)).with_mover(mover)
}

fn platform(rng: &mut Rng) -> Body {
    Body::kinematic(rng.shape(6.0, 60.0)).with_one_way(rng.below(4) == 0)
}
