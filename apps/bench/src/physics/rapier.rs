//! The scenes in rapier, in metres, with its default settings and rotation locked.

use evenstep_physics::{Vec2, vec2};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};

use super::PhysicsEngine;
use super::scenes::{DT, DynamicBody, PhysicsScene};

pub(super) struct Rapier {
    world: PhysicsWorld,
    handles: Vec<RigidBodyHandle>,
}

fn vector(value: Vec2) -> Vector {
    Vector::new(value.x, value.y)
}

impl Rapier {
    pub(super) fn new(scene: &PhysicsScene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, scene.gravity);
        world.integration_parameters.dt = DT;
        let surface =
            |it: ColliderBuilder| it.friction(scene.friction).restitution(scene.restitution);
        for static_box in &scene.static_boxes {
            let collider = ColliderBuilder::cuboid(static_box.half_size.x, static_box.half_size.y);
            world.insert_collider(surface(collider).translation(vector(static_box.center)), None);
        }
        let handles = scene.bodies.iter().map(|&DynamicBody { position, velocity, radius }| {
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

impl PhysicsEngine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn bodies(&self, scene: &PhysicsScene) -> Vec<DynamicBody> {
        let read = |(&handle, initial): (&RigidBodyHandle, &DynamicBody)| {
            let body = &self.world.bodies[handle];
            let [position, velocity] =
                [body.translation(), body.linvel()].map(|it| vec2(it.x, it.y));
            DynamicBody { position, velocity, ..*initial }
        };
        self.handles.iter().zip(&scene.bodies).map(read).collect()
    }

    fn is_asleep(&self) -> bool {
        self.handles.iter().all(|&handle| self.world.bodies[handle].is_sleeping())
    }
}
