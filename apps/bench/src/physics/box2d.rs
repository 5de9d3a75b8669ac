//! The scenes in Box2D, in metres, with its default settings and rotation locked.
#![expect(unsafe_code, reason = "Box2D is a C library")]

use boxdd_sys::ffi;
use evenstep_physics::{Vec2, vec2};

use super::PhysicsEngine;
use super::scenes::{DT, DynamicBody, PhysicsScene};

/// What Box2D's manual advises.
const SUBSTEPS: i32 = 4;

/// Owns the world, so every id in it is valid until it is dropped.
pub(super) struct Box2d {
    world: ffi::b2WorldId,
    bodies: Vec<ffi::b2BodyId>,
}

fn vector(Vec2 { x, y }: Vec2) -> ffi::b2Vec2 {
    ffi::b2Vec2 { x, y }
}

impl Box2d {
    pub(super) fn new(scene: &PhysicsScene) -> Self {
        // SAFETY: each definition starts from Box2D's default and outlives the call that reads it,
        // and each id was just returned by Box2D.
        unsafe {
            let mut settings = ffi::b2DefaultWorldDef();
            settings.gravity = vector(vec2(0.0, scene.gravity));
            settings.enableSleep = scene.sleep;
            let world = ffi::b2CreateWorld(&settings);

            let mut surface = ffi::b2DefaultShapeDef();
            surface.density = 1.0;
            surface.material.friction = scene.friction;
            surface.material.restitution = scene.restitution;

            let ground = ffi::b2CreateBody(world, &ffi::b2DefaultBodyDef());
            for static_box in &scene.static_boxes {
                let (center, upright) = (vector(static_box.center), ffi::b2Rot { c: 1.0, s: 0.0 });
                let outline = ffi::b2MakeOffsetBox(
                    static_box.half_size.x,
                    static_box.half_size.y,
                    center,
                    upright,
                );
                ffi::b2CreatePolygonShape(ground, &surface, &outline);
            }
            let bodies = scene.bodies.iter().map(|&DynamicBody { position, velocity, radius }| {
                let mut definition = ffi::b2DefaultBodyDef();
                definition.type_ = ffi::b2BodyType_b2_dynamicBody;
                definition.position = vector(position);
                definition.linearVelocity = vector(velocity);
                definition.motionLocks.angularZ = true;
                let body = ffi::b2CreateBody(world, &definition);
                if scene.squares {
                    ffi::b2CreatePolygonShape(body, &surface, &ffi::b2MakeBox(radius, radius));
                } else {
                    let circle = ffi::b2Circle { center: vector(Vec2::ZERO), radius };
                    ffi::b2CreateCircleShape(body, &surface, &circle);
                }
                body
            });
            Self { bodies: bodies.collect(), world }
        }
    }
}

impl PhysicsEngine for Box2d {
    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { ffi::b2World_Step(self.world, DT, SUBSTEPS) }
    }

    fn bodies(&self, scene: &PhysicsScene) -> Vec<DynamicBody> {
        let read = |(&body, initial): (&ffi::b2BodyId, &DynamicBody)| {
            // SAFETY: the body is in the live world.
            let state =
                unsafe { [ffi::b2Body_GetPosition(body), ffi::b2Body_GetLinearVelocity(body)] };
            let [position, velocity] = state.map(|it| vec2(it.x, it.y));
            DynamicBody { position, velocity, ..*initial }
        };
        self.bodies.iter().zip(&scene.bodies).map(read).collect()
    }

    fn is_asleep(&self) -> bool {
        // SAFETY: the world is alive.
        unsafe { ffi::b2World_GetAwakeBodyCount(self.world) == 0 }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is alive, and no id of it is used again.
        unsafe { ffi::b2DestroyWorld(self.world) }
    }
}
