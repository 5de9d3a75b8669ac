//! Setting up a world.

use glam::Vec2;

use super::World;
use crate::error::Error;
use crate::settings::{DEFAULT_GRAVITY, WorldSettings};

/// Sets up a [`World`]. Made by [`World::builder`].
///
/// ```
/// use evenstep_physics::{World, vec2};
///
/// let top_down = World::builder().gravity(vec2(0.0, 0.0)).build()?;
/// let in_metres = World::builder().pixels_per_unit(100.0).build()?;
/// assert!((in_metres.gravity().y - 9.8).abs() < 1e-5);
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WorldBuilder {
    settings: WorldSettings,
    gravity: Option<Vec2>,
}

impl WorldBuilder {
    /// The acceleration of dynamic bodies and characters. Default: 980 pixels/s², downward.
    pub fn gravity(mut self, gravity: Vec2) -> Self {
        self.gravity = Some(gravity);
        self
    }

    /// How many pixels one unit of length is, for a game in metres or tiles. Every tolerance and
    /// default follows it. Default: 1.
    pub fn pixels_per_unit(mut self, pixels: f32) -> Self {
        self.settings.pixel = 1.0 / pixels;
        self
    }

    /// Whether bodies that have come to rest stop being simulated until disturbed. Default: yes.
    pub fn sleep(mut self, allowed: bool) -> Self {
        self.settings.sleep = allowed;
        self
    }

    /// Makes the world.
    ///
    /// # Errors
    /// If gravity is not finite, or pixels per unit is not from 0.0001 to 10,000.
    pub fn build(self) -> Result<World, Error> {
        self.settings.validate()?;
        let gravity = self.gravity.unwrap_or(DEFAULT_GRAVITY * self.settings.pixel);
        let settings = WorldSettings { gravity, ..self.settings };
        settings.validate()?;
        Ok(World::with_settings(settings))
    }
}
