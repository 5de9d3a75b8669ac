//! What the tests share.

pub(crate) use evenstep_physics::*;

pub(crate) const DT: f32 = 1.0 / 60.0;

/// The tick rates at which a result must hold.
pub(crate) const RATES: [f32; 6] = [30.0, 60.0, 120.0, 144.0, 240.0, 1000.0];

/// Each tick rate with each of the values.
pub(crate) fn at_every_rate<T: Copy, const N: usize>(
    values: [T; N],
) -> impl Iterator<Item = (f32, T)> {
    RATES.into_iter().flat_map(move |rate| values.map(|value| (rate, value)))
}

pub(crate) fn world(gravity: f32) -> World {
    World::builder().gravity(vec2(0.0, gravity)).build().unwrap()
}

pub(crate) fn world_without_sleep(gravity: f32) -> World {
    World::builder().gravity(vec2(0.0, gravity)).sleep(false).build().unwrap()
}

/// A fixed box, by its top left corner and size.
pub(crate) fn block(x: f32, y: f32, width: f32, height: f32) -> Body {
    Body::fixed(Shape::rect(width, height)).with_top_left(vec2(x, y))
}

/// A wide floor with its top at `y`.
pub(crate) fn floor(y: f32) -> Body {
    block(-2000.0, y, 4000.0, 50.0)
}

pub(crate) fn ball(radius: f32, x: f32, y: f32) -> Body {
    Body::dynamic(Shape::circle(radius)).with_position(vec2(x, y))
}

pub(crate) fn crate_at(side: f32, x: f32, y: f32) -> Body {
    Body::dynamic(Shape::rect(side, side)).with_position(vec2(x, y))
}

/// A box character, by its size and the middle of its feet.
pub(crate) fn character(width: f32, height: f32, x: f32, y: f32) -> Body {
    Body::character(Shape::rect(width, height)).with_position(vec2(x, y - height / 2.0))
}

/// A kinematic box, by its top left corner, size and velocity.
pub(crate) fn moving_block(x: f32, y: f32, width: f32, height: f32, velocity: Vec2) -> Body {
    Body::kinematic(Shape::rect(width, height)).with_top_left(vec2(x, y)).with_velocity(velocity)
}

/// A grid of 16 px tiles.
pub(crate) fn level(map: &str) -> Body {
    let legend = |letter| match letter {
        '#' => Tile::Solid,
        '-' => Tile::OneWay,
        '/' => Tile::Slope(Corner::BottomRight),
        '\\' => Tile::Slope(Corner::BottomLeft),
        _ => Tile::Empty,
    };
    Body::tiles(TileGrid::from_text(Vec2::splat(16.0), map, legend).unwrap())
}

/// Shorthands that unwrap.
pub(crate) trait WorldExt {
    fn put(&mut self, body: Body) -> BodyId;
    fn get(&self, id: BodyId) -> &Body;
    /// Takes some steps and returns all their events.
    fn run(&mut self, steps: usize) -> Vec<Event>;

    /// Steps at `rate` for some seconds, and calls `before_step` ahead of each step.
    fn play(&mut self, rate: f32, seconds: f32, before_step: impl FnMut(&mut World));

    /// Walks a character sideways for some seconds.
    fn walk(&mut self, id: BodyId, speed: f32, rate: f32, seconds: f32) {
        self.play(rate, seconds, |world| {
            world.set_velocity(id, world.velocity(id).with_x(speed)).unwrap()
        });
    }

    /// The middle of the body's underside.
    fn feet(&self, id: BodyId) -> Vec2 {
        self.at(id) + vec2(0.0, self.get(id).shape().size().y / 2.0)
    }

    fn at(&self, id: BodyId) -> Vec2 {
        self.get(id).position()
    }

    fn velocity(&self, id: BodyId) -> Vec2 {
        self.get(id).velocity()
    }
}

impl WorldExt for World {
    fn put(&mut self, body: Body) -> BodyId {
        self.add(body).unwrap()
    }

    fn get(&self, id: BodyId) -> &Body {
        self.body(id).unwrap()
    }

    fn play(&mut self, rate: f32, seconds: f32, mut before_step: impl FnMut(&mut World)) {
        for _ in 0..(rate * seconds).round() as u32 {
            before_step(self);
            self.step(1.0 / rate).unwrap();
        }
    }

    fn run(&mut self, steps: usize) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..steps {
            self.step(DT).unwrap();
            events.extend_from_slice(self.events());
        }
        events
    }
}

/// The kinetic energy of the dynamic bodies, and their potential energy above `floor`.
pub(crate) fn energy(world: &World, floor: f32) -> f32 {
    let dynamic = world.bodies().map(|(_, body)| body).filter(|it| it.kind() == BodyKind::Dynamic);
    let per_mass = |body: &Body| {
        0.5 * body.velocity().length_squared() + world.gravity().y * (floor - body.position().y)
    };
    dynamic.map(|body| body.mass() * per_mass(body)).sum()
}

pub(crate) fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

#[track_caller]
pub(crate) fn assert_near_vec2(value: Vec2, expected: Vec2, tolerance: f32) {
    assert!(value.abs_diff_eq(expected, tolerance), "{value} is not {expected} ± {tolerance}");
}

/// Seeded numbers that are the same on every platform.
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 40) as usize % bound
    }

    pub(crate) fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 16) as f32 / 65536.0)
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(crate) fn point(&mut self, low: f32, high: f32) -> Vec2 {
        vec2(self.range(low, high), self.range(low, high))
    }

    pub(crate) fn shape(&mut self, low: f32, high: f32) -> Shape {
        match self.below(2) {
            0 => Shape::circle(self.range(low, high) / 2.0),
            _ => Shape::rect(self.range(low, high), self.range(low, high)),
        }
    }
}

/// Four walls around the square from the origin to `side`.
pub(crate) fn enclose(world: &mut World, side: f32, thickness: f32) {
    let length = side + 2.0 * thickness;
    for offset in [-thickness, side] {
        world.put(block(-thickness, offset, length, thickness));
        world.put(block(offset, -thickness, thickness, length));
    }
}
