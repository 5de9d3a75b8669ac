//! A platformer on a fixed step. It ticks 60 times a second at any frame rate, and each frame is
//! drawn between the last two ticks.

mod controls;
mod draw;
#[cfg(test)]
mod tests;

use evenstep::physics::{self, Body, BodyId, Shape, World};
use evenstep::prelude::*;

use controls::{DROP, JUMP, LEFT, PAUSE, RIGHT};

const SCENE: Rect = Rect::new(0.0, 0.0, 800.0, 500.0);
const FLOOR: Rect = Rect::new(0.0, 450.0, 800.0, 50.0);
const PLATFORMS: [Rect; 5] = [
    FLOOR,
    Rect::new(200.0, 350.0, 150.0, 20.0),
    Rect::new(450.0, 280.0, 150.0, 20.0),
    Rect::new(100.0, 200.0, 150.0, 20.0),
    Rect::new(550.0, 150.0, 150.0, 20.0),
];
/// Just outside the scene, and taller than any jump.
const WALLS: [Rect; 2] =
    [Rect::new(-50.0, -500.0, 50.0, 1500.0), Rect::new(800.0, -500.0, 50.0, 1500.0)];
const SPAWN: Rect = Rect::new(100.0, 250.0, 40.0, 40.0);

const GRAVITY: f32 = 500.0;
const RUN_SPEED: f32 = 200.0;
const JUMP_SPEED: f32 = 380.0;

#[derive(Clone)]
struct Platformer {
    world: World,
    player: BodyId,
    /// -1 for left, 1 for right.
    facing: f32,
    jumps: u32,
}

impl Platformer {
    fn new(_: &Setup) -> Result<Self, physics::Error> {
        let mut world = World::builder().gravity(vec2(0.0, GRAVITY)).build()?;
        let body = |kind: fn(Shape) -> Body, rect: Rect| {
            kind(Shape::rect(rect.width(), rect.height())).with_position(rect.center())
        };
        for platform in PLATFORMS {
            world.add(body(Body::fixed, platform).with_one_way(true))?;
        }
        for wall in WALLS {
            world.add(body(Body::fixed, wall))?;
        }
        let player = world.add(body(Body::character, SPAWN))?;
        Ok(Self { world, player, facing: 1.0, jumps: 0 })
    }

    fn player(&self) -> &Body {
        self.world.body(self.player).expect("the player is never removed")
    }

    fn try_tick(&mut self, input: &Input, dt: f32) -> Result<(), physics::Error> {
        let run = input.action_axis(LEFT, RIGHT);
        if run != 0.0 {
            self.facing = run.signum();
        }
        let mut velocity_y = self.player().velocity().y;
        let is_on_ledge = self.player().position().y < FLOOR.top() - SPAWN.height();
        if self.player().on_ground() && input.action(JUMP).pressed() {
            velocity_y = -JUMP_SPEED;
            self.jumps += 1;
        } else if is_on_ledge && input.action(DROP).pressed() {
            self.world.drop_through(self.player)?;
        }
        self.world.set_velocity(self.player, vec2(RUN_SPEED * run, velocity_y))?;
        self.world.step(dt)?;

        if input.pressed(Key::KeyR) {
            self.world.teleport(self.player, SPAWN.center())?;
            self.world.set_velocity(self.player, Vec2::ZERO)?;
        }
        Ok(())
    }
}

impl Game for Platformer {
    fn tick(&mut self, tick: &mut Tick) {
        if let Err(error) = self.try_tick(tick.input(), tick.dt()) {
            tick.control().fail(error);
        }
    }

    fn update(&mut self, update: &mut Update) {
        if update.input().action(PAUSE).pressed() {
            update.control().toggle_pause();
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        draw::level(canvas);
        let center = self.player().position_at(frame.alpha());
        draw::player(canvas, Rect::from_center(center, SPAWN.size()), self.facing);
        draw::hud(canvas, frame);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("world").add(self.world.checksum());
        sum.label("player").add((self.facing, self.jumps));
    }

    fn report(&self, fields: &mut Fields) {
        let top_left = self.player().top_left();
        fields.set("x", top_left.x).set("y", top_left.y);
        fields.set("on_ground", self.player().on_ground()).set("jumps", self.jumps);
    }
}

fn app() -> App {
    App::new("Platformer", SCENE.width() as u32, SCENE.height() as u32)
        .with_tick_rate(60)
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_standard_keys()
        .with_bindings(controls::bindings())
        .with_rewind::<Platformer>()
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Platformer::new)
}
