//! One particle.

use evenstep::Checksummed;
use evenstep::prelude::*;

use crate::SCENE;

const GRAVITY: Vec2 = vec2(0.0, 50.0);
/// The most that each component of a new particle's offset and velocity can be.
const SPREAD: f32 = 50.0;
const MAX_SPEED: f32 = 100.0;

#[derive(Clone)]
pub(crate) struct Particle {
    pub(crate) position: Vec2,
    velocity: Vec2,
    radius: f32,
    color: Color,
    /// From 1 down to 0. It is also the opacity.
    life: f32,
    /// The life lost each second.
    decay: f32,
}

impl Particle {
    pub(crate) fn spawn(rng: &mut Rng) -> Self {
        let mut random_vector =
            |limit: f32| vec2(rng.range(-limit..limit), rng.range(-limit..limit));
        Self {
            position: SCENE.center() + random_vector(SPREAD),
            velocity: random_vector(MAX_SPEED),
            radius: rng.range(2.0..6.0),
            color: Color::hsl(rng.range(200.0..260.0), 0.8, 0.6),
            life: 1.0,
            decay: rng.range(0.3..0.8),
        }
    }

    /// Moving by the step's mean velocity follows the true parabola, whatever the step's length.
    pub(crate) fn advance(&mut self, dt: f32) {
        self.position += (self.velocity + GRAVITY * (dt / 2.0)) * dt;
        self.velocity += GRAVITY * dt;
        self.life -= self.decay * dt;
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.life > 0.0
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.position, self.radius, self.color.with_alpha(self.life));
    }
}

impl Checksummed for Particle {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add((self.position, self.velocity, self.life));
    }
}
