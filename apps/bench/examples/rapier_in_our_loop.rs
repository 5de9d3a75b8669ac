//! Rotation and joints, which `evenstep-physics` leaves out, by stepping rapier from our loop.
//!
//! The loop gives rapier a fixed step at any frame rate, and an alpha to draw between steps.
//!
//!     cargo run --release -p bench --features rapier-example --example rapier_in_our_loop

use evenstep_loop::{Error, Loop, Runner};
use rapier2d::prelude::*;

const TICK_RATE: u32 = 60;
const TICKS: u64 = 120;
/// In metres, from the pivot to the middle of the bar.
const ARM: f32 = 1.0;

/// A bar on a hinge, released from horizontal.
struct Pendulum {
    world: PhysicsWorld,
    bar: RigidBodyHandle,
    /// Where the bar was before the last tick.
    before: Pose,
}

impl Pendulum {
    fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, 9.8);
        let pivot = world.insert_body(RigidBodyBuilder::fixed());
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(ARM, 0.0));
        let (bar, _) = world.insert(body, ColliderBuilder::cuboid(ARM, 0.05));
        let hinge = RevoluteJointBuilder::new().local_anchor2(Vector::new(-ARM, 0.0));
        world.insert_impulse_joint(pivot, bar, hinge);
        Self { before: *world.bodies[bar].position(), world, bar }
    }

    fn tick(&mut self, dt: f32) {
        self.before = *self.world.bodies[self.bar].position();
        self.world.integration_parameters.dt = dt;
        self.world.step();
    }

    /// The pose to draw.
    fn at(&self, alpha: f32) -> Pose {
        self.before.lerp(self.world.bodies[self.bar].position(), alpha)
    }
}

fn runner<'a>(fps: u32) -> Result<Runner<'a, Pendulum>, Error> {
    let game_loop = Loop::builder().tick_rate(TICK_RATE).frame_cap(fps).build()?;
    Ok(Runner::new(game_loop).on_tick(|pendulum: &mut Pendulum, step, context| {
        pendulum.tick(step.dt());
        if step.number() + 1 == TICKS {
            context.stop();
        }
    }))
}

fn main() -> Result<(), Error> {
    let draw = |pendulum: &Pendulum, frame: &evenstep_loop::Frame| {
        let pose = pendulum.at(frame.alpha());
        let column = (30.0 + 28.0 * pose.translation.x / ARM) as usize;
        println!("{:4.0}° {:column$}o", pose.rotation.angle().to_degrees(), "");
    };
    runner(25)?.on_render(draw).run(&mut Pendulum::new())?;
    Ok(())
}

#[test]
fn the_bar_swings_on_its_hinge_alike_at_every_frame_rate() {
    let swing = |fps| {
        let (mut pendulum, mut drawn) = (Pendulum::new(), Vec::new());
        let runner = runner(fps).unwrap().on_render(|it, frame| drawn.push(it.at(frame.alpha())));
        runner.run_on(&evenstep_loop::ManualClock::new(), &mut pendulum).unwrap();
        assert!(drawn.iter().all(|pose| (pose.translation.length() - ARM).abs() < 0.01));
        assert!(drawn.iter().any(|pose| pose.rotation.angle() > 2.5));
        (pendulum.at(1.0).translation, drawn)
    };
    let ((slow, _), (fast, drawn)) = (swing(15), swing(240));
    assert_eq!(slow, fast);
    // Four frames to a tick, and yet the bar moves in each.
    assert!(drawn[8..400].windows(2).all(|pair| pair[0].translation != pair[1].translation));
}
