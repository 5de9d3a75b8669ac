//! A level from Tiled: parallax, animated water, slopes, a one-way ledge and coins. Open `meadow.tmx`
//! in Tiled to change it.
//!
//! The arrow keys run, and Space jumps.

use evenstep::level::{Cell, Level, include_files};
use evenstep::physics::{Body, BodyId, Shape, World};
use evenstep::prelude::*;

const HERO_SIZE: Vec2 = vec2(6.0, 8.0);
const JUMP_SPEED: f32 = 170.0;
const GRAVITY: Vec2 = vec2(0.0, 500.0);

struct Meadow {
    level: Level,
    world: World,
    hero: BodyId,
    speed: f32,
    coins: Vec<(Rect, Cell)>,
}

impl Meadow {
    fn new() -> Result<Self, Box<dyn std::error::Error>> {
        let files = include_files!(".", ["meadow.tmx", "tiles.tsx", "tiles.png", "hills.png"]);
        let level = Level::from_bytes("meadow.tmx", files)?;
        let mut world = World::new();
        world.set_gravity(GRAVITY)?;
        world.add(level.body("ground")?)?;

        let start = level.object("start")?;
        let hero = Body::character(Shape::rect(HERO_SIZE.x, HERO_SIZE.y));
        let hero = world.add(hero.with_position(start.position))?;
        let speed = start.properties.get("speed")?;
        let coins =
            level.objects_of("coin").filter_map(|coin| Some((coin.rect(), coin.cell()?))).collect();
        Ok(Self { level, world, hero, speed, coins })
    }
}

impl Game for Meadow {
    fn tick(&mut self, tick: &mut Tick) {
        let Some(hero) = self.world.body(self.hero) else { return };
        let reach = Rect::from_center(hero.position(), HERO_SIZE);
        self.coins.retain(|(coin, _)| !coin.overlaps(reach));

        let jumps = hero.on_ground() && tick.input().pressed(Key::Space);
        let run = self.speed * tick.input().axis(Key::ArrowLeft, Key::ArrowRight);
        let velocity = vec2(run, if jumps { -JUMP_SPEED } else { hero.velocity().y });
        let moved = self.world.set_velocity(self.hero, velocity);
        if let Err(error) = moved.and_then(|()| self.world.step(tick.dt())) {
            tick.control().fail(error);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let Some(hero) = self.world.body(self.hero) else { return };
        let position = hero.position_at(frame.moment().alpha());
        let camera = Camera::new(position, canvas.size()).confined_to(self.level.bounds());

        canvas.clear(self.level.background().unwrap_or(Color::BLACK));
        self.level.draw(canvas, "hills", camera, frame.time());
        self.level.draw(canvas, "ground", camera, frame.time());
        canvas.camera(camera);
        for &(coin, cell) in &self.coins {
            if let Some(sprite) = self.level.sprite(cell, frame.time()) {
                canvas.image(sprite, coin.min());
            }
        }
        let corner = (position - HERO_SIZE / 2.0).round();
        canvas.rect(Rect::from_corners(corner, corner + HERO_SIZE), Color::hex(0xac3232));
    }
}

fn main() -> ExitCode {
    App::new("Level", 160, 90).with_fit(Fit::LowRes).main(|_setup| Meadow::new())
}
