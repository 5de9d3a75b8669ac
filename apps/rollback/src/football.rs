//! The game: two players, a ball, a heap of crates and two goals. It knows nothing of networks.

use evenstep_physics::{Body, BodyId, Error, Shape, World, vec2};

pub(crate) const TICK_RATE: u32 = 60;
const DT: f32 = 1.0 / TICK_RATE as f32;

/// A player's input is a set of these.
pub(crate) type Buttons = u8;
const LEFT: Buttons = 1;
const RIGHT: Buttons = 2;
const JUMP: Buttons = 4;

const RUN_SPEED: f32 = 220.0;
const JUMP_SPEED: f32 = 420.0;

/// All of the state, so a clone is a snapshot.
#[derive(Clone)]
pub(crate) struct Football {
    world: World,
    players: [BodyId; 2],
    /// The goal that each player attacks.
    goals: [BodyId; 2],
    ball: BodyId,
    pub(crate) score: [u32; 2],
}

impl Football {
    pub(crate) fn new() -> Result<Self, Error> {
        let mut world = World::new();
        for (x, y) in [(-400.0, -200.0), (400.0, -200.0), (0.0, 200.0), (0.0, -600.0)] {
            world.add(Body::fixed(Shape::rect(400.0, 400.0)).with_position(vec2(x, y)))?;
        }
        for index in 0..12 {
            let at = vec2((index % 4) as f32 * 14.0 - 21.0, (index / 4) as f32 * -12.0 - 6.0);
            world.add(Body::dynamic(Shape::rect(12.0, 12.0)).with_position(at).with_mass(0.2))?;
        }
        let player = |x| Body::character(Shape::circle(16.0)).with_position(vec2(x, -16.0));
        let goal = |x| {
            Body::fixed(Shape::rect(20.0, 400.0)).with_position(vec2(x, -200.0)).with_sensor(true)
        };
        let players = [world.add(player(-120.0))?, world.add(player(120.0))?];
        let goals = [world.add(goal(190.0))?, world.add(goal(-190.0))?];
        let ball = world.add(serve(0))?;
        Ok(Self { world, players, goals, ball, score: [0; 2] })
    }

    pub(crate) fn tick(&mut self, inputs: [Buttons; 2]) -> Result<(), Error> {
        for (id, buttons) in self.players.into_iter().zip(inputs) {
            let held = |button| buttons & button != 0;
            let body = self.world.body(id).expect("players are never removed");
            let run = RUN_SPEED * (f32::from(held(RIGHT)) - f32::from(held(LEFT)));
            let velocity_y =
                if held(JUMP) && body.on_ground() { -JUMP_SPEED } else { body.velocity().y };
            self.world.set_velocity(id, vec2(run, velocity_y))?;
        }
        self.world.step(DT)?;

        while let Some(event) = self.world.next_event() {
            let touched = event.other(self.ball).filter(|_| event.is_begin()).map(|it| it.id);
            if let Some(scorer) = self.goals.iter().position(|&goal| Some(goal) == touched) {
                self.score[scorer] += 1;
                self.world.remove(self.ball);
                self.ball = self.world.add(serve(scorer))?;
            }
        }
        Ok(())
    }

    pub(crate) fn checksum(&self) -> u128 {
        let [first, second] = self.score.map(u128::from);
        first << 96 | second << 64 | u128::from(self.world.checksum())
    }
}

/// A new ball, lobbed at this player's end.
fn serve(player: usize) -> Body {
    Body::dynamic(Shape::circle(10.0))
        .with_position(vec2(0.0, -150.0))
        .with_velocity(vec2([-150.0, 150.0][player], -200.0))
        .with_restitution(0.8)
}

/// Stands in for a person: it changes its buttons a few times a second, in a way that the other
/// peer cannot predict.
pub(crate) fn bot(player: usize, tick: i32) -> Buttons {
    let decision = tick as u32 / [23, 17][player] * 2 + player as u32;
    let noise = decision.wrapping_mul(decision).wrapping_mul(0x9e37_79b9) >> 29;
    let (attack, retreat) = [(RIGHT, LEFT), (LEFT, RIGHT)][player];
    [attack, attack, attack | JUMP, retreat, attack, retreat | JUMP, retreat, 0][noise as usize]
}
