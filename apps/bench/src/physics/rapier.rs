//! The scenes in rapier, in metres, with its default settings and rotation locked.

use evenstep_physics::{Vec2, vec2};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::Engine;
use super::scenes::{DT, Mobile, Scene};

pub(super) struct Rapier {
    world: PhysicsWorld,
    handles: Vec<RigidBodyHandle>,
}

fn vector(value: Vec2) -> Vector {
    Vector::new(value.x, value.y)
}

impl Rapier {
    pub(super) fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, scene.gravity);
        world.integration_parameters.dt = DT;
        let surface =
            |it: ColliderBuilder| it.friction(scene.friction).restitution(scene.restitution);
        for block in &scene.blocks {
            let collider = ColliderBuilder::cuboid(block.half.x, block.half.y);
            world.insert_collider(surface(collider).translation(vector(block.center)), None);
        }
        let handles = scene.mobiles.iter().map(|&Mobile { position, velocity, radius }| {
            let body = RigidBodyBuilder::dynamic().lock_rotations().can_sleep(scene.sleep);
            let body = body.translation(vector(position)).linvel(vector(velocity));
            let collider = match scene.squares {
                true => ColliderBuilder::cuboid(radius, radius),
                false => ColliderBuilder::ball(radius),
            };
            world.insert(body, surface(collider)).0
        });
        Self { handles: handles.collect(), world }
    }
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn mobiles(&self, scene: &Scene) -> Vec<Mobile> {
        let read = |(&handle, mobile): (&RigidBodyHandle, &Mobile)| {
            let body = &self.world.bodies[handle];
            let [position, velocity] =
                [body.translation(), body.linvel()].map(|it| vec2(it.x, it.y));
            Mobile { position, velocity, ..*mobile }
        };
        self.handles.iter().zip(&scene.mobiles).map(read).collect()
    }

    fn is_asleep(&self) -> bool {
        self.handles.iter().all(|&handle| self.world.bodies[handle].is_sleeping())
    }
}
