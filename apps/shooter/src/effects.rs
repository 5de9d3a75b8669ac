//! Sparks, explosions and camera shake. None of it affects the rules.

use std::f32::consts::TAU;

use evenstep::pool::{Pool, WhenFull};
use evenstep::prelude::*;

use crate::Result;

/// The fraction of its speed that a spark loses in a second.
const DRAG: f32 = 3.0;

#[derive(Clone)]
pub(crate) struct Spark {
    pub(crate) position: Interpolated<Vec2>,
    pub(crate) velocity: Vec2,
    pub(crate) color: Color,
    /// Seconds left.
    pub(crate) life: f32,
}

/// A flash and a ring, with the points that were won.
#[derive(Clone)]
pub(crate) struct Explosion {
    pub(crate) position: Vec2,
    pub(crate) radius: f32,
    pub(crate) color: Color,
    pub(crate) points: u32,
    pub(crate) growth: Tween<f32>,
}

#[derive(Clone)]
pub(crate) struct Effects {
    pub(crate) sparks: Pool<Spark>,
    pub(crate) explosions: Pool<Explosion>,
    /// How far the camera swings, in pixels.
    pub(crate) shake: Tween<f32>,
    rng: Rng,
}

impl Effects {
    pub(crate) fn new(rng: Rng) -> Result<Self> {
        Ok(Self {
            sparks: Pool::with_capacity(512, WhenFull::ReplaceOldest)?,
            explosions: Pool::with_capacity(16, WhenFull::ReplaceOldest)?,
            shake: Tween::new(0.0, 0.0, Duration::ZERO),
            rng,
        })
    }

    pub(crate) fn emit_sparks(&mut self, at: Vec2, color: Color, count: u32, speed: f32) -> Result {
        for _ in 0..count {
            let heading = Vec2::from_angle(self.rng.range(0.0..TAU));
            let velocity = heading * speed * self.rng.range(0.2..1.0);
            let life = self.rng.range(0.3..0.8);
            self.sparks.insert(Spark { position: at.into(), velocity, color, life })?;
        }
        Ok(())
    }

    pub(crate) fn explode(
        &mut self,
        position: Vec2,
        radius: f32,
        color: Color,
        points: u32,
    ) -> Result {
        let growth = Tween::new(0.0, 1.0, Duration::from_millis(600)).with_easing(Easing::EaseOut);
        self.explosions.insert(Explosion { position, radius, color, points, growth })?;
        self.emit_sparks(position, color, (radius * 1.5) as u32, radius * 7.0)
    }

    pub(crate) fn shake(&mut self, pixels: f32) {
        self.shake = Tween::new(pixels.max(self.shake.value()), 0.0, Duration::from_millis(350));
    }

    pub(crate) fn tick(&mut self, tick: &Tick) {
        self.shake.advance(tick.duration());
        self.explosions.retain(|explosion| explosion.growth.advance(tick.duration()).is_none());
        self.sparks.retain(|spark| {
            spark.velocity *= 1.0 - (DRAG * tick.dt()).min(1.0);
            spark.position.set(tick.number(), spark.position.get() + spark.velocity * tick.dt());
            spark.life -= tick.dt();
            spark.life > 0.0
        });
    }
}
