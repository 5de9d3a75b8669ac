//! The world: its obstacles, the grains that pour over them, and the blast of a click.

use evenstep::physics::{Body, BodyId, BodyKind, Corner, Error, QueryFilter, Shape, World};
use evenstep::prelude::*;

use crate::SCENE;

const GRAVITY: f32 = 420.0;
/// Gives a terminal velocity of 280 px/s, however high a grain starts.
const DAMPING: f32 = 1.5;
/// Grains cannot roll, so with much more friction they stand in towers. With much less, heaps creep
/// for a minute.
const FRICTION: f32 = 0.15;

/// The grains share this area, in square pixels, unless that would make them too large.
const GRAIN_AREA: f32 = 125_000.0;
const MAX_GRAIN_SIZE: f32 = 24.0;
/// The solver's tolerances suit bodies of this size and up, so they are scaled to the grains.
const REFERENCE_BODY_SIZE: f32 = 6.0;

/// The middles of the two streams, and their width.
const STREAMS: [f32; 2] = [110.0, 640.0];
const STREAM_WIDTH: f32 = 96.0;
/// The hues that each stream runs through, from its first grain to its last.
const HUES: [(f32, f32); 2] = [(325.0, 410.0), (265.0, 155.0)];
/// The scene, and the space above it in which the streams start.
const BOUNDS: Rect = Rect::new(0.0, -4000.0, SCENE.width(), 4000.0 + SCENE.height());

const PLATFORM: Rect = Rect::new(300.0, 250.0, 130.0, 10.0);
const PLATFORM_SPEED: f32 = 70.0;
/// How long the platform moves one way.
const TRIP_SECONDS: f32 = 2.5;
/// Then it stops, so that every grain can fall asleep.
const TRIPS: u32 = 4;

pub(crate) const BLAST_RADIUS: f32 = 110.0;
const BLAST_SPEED: f32 = 1100.0;

#[derive(Clone)]
pub(crate) struct Simulation {
    pub(crate) world: World,
    pub(crate) platform: BodyId,
    /// Where the last click was, and how many seconds ago.
    pub(crate) blast: Option<(Vec2, f32)>,
    seconds: f32,
}

fn block(rect: Rect) -> Body {
    Body::fixed(Shape::Rect { size: rect.size() }).with_position(rect.center())
}

fn slope(rect: Rect, corner: Corner) -> Body {
    let shape = Shape::Slope { size: rect.size(), corner };
    Body::fixed(shape).with_position(rect.center()).with_friction(0.05)
}

fn obstacles() -> impl Iterator<Item = Body> {
    let sides = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
    let walls = sides.map(|side| block(BOUNDS.translate(side * BOUNDS.size())));
    let pegs = [(640.0, 70.0), (596.0, 112.0), (684.0, 112.0)]
        .map(|(x, y)| Body::fixed(Shape::circle(13.0)).with_position(vec2(x, y)));
    let rest = [
        slope(Rect::new(0.0, 70.0, 230.0, 105.0), Corner::BottomLeft),
        block(Rect::new(520.0, 185.0, 130.0, 10.0)),
        block(Rect::new(700.0, 240.0, 100.0, 10.0)),
        block(Rect::new(190.0, 300.0, 100.0, 10.0)),
    ];
    walls.into_iter().chain(pegs).chain(rest)
}

/// A grain's colour, packed to be its user value. `progress` is how late in the pour it comes.
fn grain_color(stream: usize, progress: f32, shade: f32) -> u64 {
    let (first, last) = HUES[stream];
    let color = Color::hsl(first + (last - first) * progress, 0.85, 0.52 + 0.16 * shade);
    u64::from(u32::from_be_bytes(color.to_rgba()) >> 8)
}

impl Simulation {
    pub(crate) fn new(count: usize, rng: &mut Rng) -> Result<Self, Error> {
        let size = (GRAIN_AREA / count as f32).sqrt().min(MAX_GRAIN_SIZE);
        let settings = World::builder().gravity(vec2(0.0, GRAVITY));
        let mut world = settings.pixels_per_unit(REFERENCE_BODY_SIZE / size).build()?;
        for body in obstacles() {
            world.add(body.with_events(false))?;
        }
        let platform = Body::kinematic(Shape::Rect { size: PLATFORM.size() });
        let platform = world.add(platform.with_position(PLATFORM.center()).with_events(false))?;

        let pitch = size * vec2(1.4, 2.0);
        let columns = (STREAM_WIDTH / pitch.x) as usize;
        for index in 0..count {
            let (stream, place) = (index % STREAMS.len(), index / STREAMS.len());
            let cell = vec2((place % columns) as f32 + 0.5, -1.0 - (place / columns) as f32);
            let jitter = vec2(rng.range(-0.1..0.1), rng.range(-0.4..0.4)) * size;
            let position = vec2(STREAMS[stream] - STREAM_WIDTH / 2.0, 0.0) + cell * pitch + jitter;
            let width = size * rng.range(0.8..1.2);
            let is_box = rng.chance(0.2);
            let shape = if is_box {
                Shape::rect(0.9 * width, 0.9 * width)
            } else {
                Shape::circle(width / 2.0)
            };
            // Its colour follows the order of the pour, so that the pile shows its layers.
            let color = grain_color(stream, index as f32 / count as f32, rng.fraction());
            let grain = Body::dynamic(shape).with_position(position).with_user(color);
            world.add(grain.with_damping(DAMPING).with_friction(FRICTION).with_events(false))?;
        }
        Ok(Self { world, platform, blast: None, seconds: 0.0 })
    }

    pub(crate) fn advance(&mut self, dt: f32, click: Option<Vec2>) -> Result<(), Error> {
        let speed = match (self.seconds / TRIP_SECONDS) as u32 {
            TRIPS.. => 0.0,
            trip if trip % 2 == 0 => PLATFORM_SPEED,
            _ => -PLATFORM_SPEED,
        };
        self.world.set_velocity(self.platform, vec2(speed, 0.0))?;
        self.seconds += dt;
        self.blast = self.blast.map(|(center, age)| (center, age + dt));
        if let Some(center) = click {
            self.push_away_from(center)?;
        }
        self.world.step(dt)
    }

    fn push_away_from(&mut self, center: Vec2) -> Result<(), Error> {
        self.blast = Some((center, 0.0));
        for id in self.world.overlapping(Shape::circle(BLAST_RADIUS), center, QueryFilter::new())? {
            if let Some(body) = self.world.body(id).filter(|it| it.kind() == BodyKind::Dynamic) {
                let offset = body.position() - center;
                let falloff = (1.0 - offset.length() / BLAST_RADIUS).max(0.0);
                let direction = offset.normalize_or_zero() + 0.5 * Vec2::NEG_Y;
                self.world.apply_impulse(id, direction * BLAST_SPEED * falloff.sqrt())?;
            }
        }
        Ok(())
    }

    pub(crate) fn grains(&self) -> impl Iterator<Item = &Body> {
        self.world.bodies().map(|(_, body)| body).filter(|body| body.kind() == BodyKind::Dynamic)
    }

    pub(crate) fn escaped(&self) -> usize {
        self.grains().filter(|grain| !BOUNDS.contains(grain.position())).count()
    }
}
