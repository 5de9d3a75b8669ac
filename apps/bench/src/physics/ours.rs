//! The scenes in evenstep, scaled to pixels, with its default tolerances.

use evenstep_physics::{Body, BodyId, Shape, World, vec2};

use super::PhysicsEngine;
use super::scenes::{DT, DynamicBody, PhysicsScene};

pub(super) const PIXELS_PER_METRE: f32 = 32.0;

pub(super) struct Evenstep {
    world: World,
    ids: Vec<BodyId>,
}

impl Evenstep {
    pub(super) fn new(scene: &PhysicsScene, events: bool) -> Self {
        let gravity = vec2(0.0, scene.gravity * PIXELS_PER_METRE);
        let mut world =
            World::builder().gravity(gravity).sleep(scene.sleep).build().expect("valid");
        let mut add = |body: Body| {
            let body = body.with_friction(scene.friction).with_restitution(scene.restitution);
            world.add(body.with_events(events)).expect("a valid body")
        };
        for static_box in &scene.static_boxes {
            let size = 2.0 * static_box.half_size * PIXELS_PER_METRE;
            add(Body::fixed(Shape::Rect { size })
                .with_position(static_box.center * PIXELS_PER_METRE));
        }
        let ids = scene.bodies.iter().map(|initial| {
            let width = 2.0 * initial.radius * PIXELS_PER_METRE;
            let shape =
                if scene.squares { Shape::rect(width, width) } else { Shape::circle(width / 2.0) };
            let body = Body::dynamic(shape).with_position(initial.position * PIXELS_PER_METRE);
            add(body
                .with_velocity(initial.velocity * PIXELS_PER_METRE)
                .with_mass(scene.mass(initial)))
        });
        Self { ids: ids.collect(), world }
    }
}

impl PhysicsEngine for Evenstep {
    fn step(&mut self) {
        self.world.step(DT).expect("a valid step");
    }

    fn bodies(&self, scene: &PhysicsScene) -> Vec<DynamicBody> {
        let bodies = self.ids.iter().filter_map(|&id| self.world.body(id));
        let read = |(body, initial): (&Body, &DynamicBody)| DynamicBody {
            position: body.position() / PIXELS_PER_METRE,
            velocity: body.velocity() / PIXELS_PER_METRE,
            ..*initial
        };
        bodies.zip(&scene.bodies).map(read).collect()
    }

    fn is_asleep(&self) -> bool {
        self.world.asleep() == self.ids.len()
    }
}
