//! A world's settings, and the tolerances that follow from its units.

use glam::{Vec2, vec2};

use crate::error::{Error, check, check_vec2};
use crate::limits::SPEED_RANGE;

/// Earth's gravity at 100 pixels to the metre.
pub(crate) const DEFAULT_GRAVITY: Vec2 = vec2(0.0, 980.0);

/// What [`WorldBuilder`](crate::WorldBuilder) sets. `pixel` is a pixel's length in world units.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WorldSettings {
    pub(crate) gravity: Vec2,
    pub(crate) pixel: f32,
    pub(crate) sleep: bool,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { gravity: DEFAULT_GRAVITY, pixel: 1.0, sleep: true }
    }
}

impl WorldSettings {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_vec2("gravity", self.gravity, SPEED_RANGE)?;
        check("pixels per unit", 1.0 / self.pixel, 1e-4..=1e4)
    }

    pub(crate) fn tolerances(&self) -> Tolerances {
        Tolerances {
            pixel: self.pixel,
            slop: 0.125 * self.pixel,
            touch_distance: 0.25 * self.pixel,
            contact_margin: 0.5 * self.pixel,
            one_way_depth: self.pixel,
            sleep_distance: self.pixel,
            sleep_speed: 0.01 * self.pixel,
            max_push_speed: 120.0 * self.pixel,
            min_bounce_speed: 0.001 * self.pixel,
            min_shock_speed: 48.0 * self.pixel,
            max_query_margin: 16.0 * self.pixel,
        }
    }
}

/// Lengths and speeds in the world's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerances {
    pub(crate) pixel: f32,
    /// A cast that gets no deeper than this is a miss. It is too small to see, yet larger than the
    /// rounding error of `f32` out to a million pixels.
    pub(crate) slop: f32,
    /// Bodies this close are touching, so that a resting contact does not flicker.
    pub(crate) touch_distance: f32,
    /// Bodies this close get a speculative contact, so that a stack does not lose its contacts.
    pub(crate) contact_margin: f32,
    /// How far into a one-way platform a body may be and still stand on it. This is more than the
    /// solver lets it sink.
    pub(crate) one_way_depth: f32,
    /// A body that stays this close to one spot looks still, and may sleep.
    pub(crate) sleep_distance: f32,
    /// With no gravity or damping, a body that is faster than this stays awake. A slower one would
    /// take minutes to cross a pixel.
    pub(crate) sleep_speed: f32,
    /// Overlapping bodies are pushed apart no faster than this, so that they do not seem to
    /// explode.
    pub(crate) max_push_speed: f32,
    /// An approach slower than this is rounding error, and does not bounce.
    pub(crate) min_bounce_speed: f32,
    /// A hit that is slower than this rebounds by less than a pixel in the soft solver, under the
    /// default gravity.
    pub(crate) min_shock_speed: f32,
    /// The most that queries grow their area by, to find bodies that stick out of their indexed
    /// boxes.
    pub(crate) max_query_margin: f32,
}
