//! The scenes in evenstep, scaled to pixels, with its default tolerances.

use evenstep_physics::{Body, BodyId, Shape, World, vec2};

use super::Engine;
use super::scenes::{DT, Mobile, Scene};

pub(super) const PIXELS_PER_METRE: f32 = 32.0;

pub(super) struct Ours {
    world: World,
    ids: Vec<BodyId>,
}

impl Ours {
    pub(super) fn new(scene: &Scene, events: bool) -> Self {
        let gravity = vec2(0.0, scene.gravity * PIXELS_PER_METRE);
        let mut world =
            World::builder().gravity(gravity).sleep(scene.sleep).build().expect("valid");
        let mut add = |body: Body| {
            let body = body.with_friction(scene.friction).with_restitution(scene.restitution);
            world.add(body.with_events(events)).expect("a valid body")
        };
        for block in &scene.blocks {
            let size = 2.0 * block.half * PIXELS_PER_METRE;
            add(Body::fixed(Shape::Rect { size }).with_position(block.center * PIXELS_PER_METRE));
        }
        let ids = scene.mobiles.iter().map(|mobile| {
            let width = 2.0 * mobile.radius * PIXELS_PER_METRE;
            let shape =
                if scene.squares { Shape::rect(width, width) } else { Shape::circle(width / 2.0) };
            let body = Body::dynamic(shape).with_position(mobile.position * PIXELS_PER_METRE);
            add(body
                .with_velocity(mobile.velocity * PIXELS_PER_METRE)
                .with_mass(scene.mass(mobile)))
        });
        Self { ids: ids.collect(), world }
    }
}

impl Engine for Ours {
    fn step(&mut self) {
        self.world.step(DT).expect("a valid step");
    }

    fn mobiles(&self, scene: &Scene) -> Vec<Mobile> {
        let bodies = self.ids.iter().filter_map(|&id| self.world.body(id));
        let read = |(body, mobile): (&Body, &Mobile)| Mobile {
            position: body.position() / PIXELS_PER_METRE,
            velocity: body.velocity() / PIXELS_PER_METRE,
            ..*mobile
        };
        bodies.zip(&scene.mobiles).map(read).collect()
    }

    fn is_asleep(&self) -> bool {
        self.world.asleep() == self.ids.len()
    }
}
