//! How a character moves, and what it ran into.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::body_id::BodyId;
use crate::error::{Error, check};

/// 50 degrees, so that a slope of square tiles is clearly a floor.
const DEFAULT_MAX_SLOPE: f32 = 0.872_664_6;

/// In pixels: enough to follow a bumpy floor, and too little to be seen as a jump.
const DEFAULT_SNAP: f32 = 4.0;

/// How a [character](crate::Body::character) treats what it runs into. Up is always `-y`.
///
/// ```
/// use evenstep_physics::{Body, Mover, Shape};
///
/// let climber = Mover::platformer().with_max_slope(60f32.to_radians());
/// let goat = Body::character(Shape::rect(24.0, 16.0)).with_mover(climber);
/// let tank = Body::character(Shape::circle(12.0)).with_mover(Mover::top_down());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Mover {
    pub(crate) top_down: bool,
    pub(crate) max_slope: f32,
    snap: Option<f32>,
}

impl Mover {
    /// Falls, stands on floors and slopes, and rides what it stands on. This is the default.
    pub const fn platformer() -> Self {
        Self { top_down: false, max_slope: DEFAULT_MAX_SLOPE, snap: None }
    }

    /// Ignores gravity and slides along everything as a wall.
    pub const fn top_down() -> Self {
        Self { top_down: true, ..Self::platformer() }
    }

    /// The steepest floor, in radians from level. Anything steeper is a wall, which the character
    /// slides down and cannot walk up. Default: 50 degrees.
    pub const fn with_max_slope(self, radians: f32) -> Self {
        Self { max_slope: radians, ..self }
    }

    /// How deep a step down may be for a walking character to stay on the ground. Slopes are
    /// followed at any speed, unless this is zero. Default: 4 pixels.
    pub const fn with_snap(self, distance: f32) -> Self {
        Self { snap: Some(distance), ..self }
    }

    pub(crate) fn snap(&self, pixel: f32) -> f32 {
        self.snap.unwrap_or(DEFAULT_SNAP * pixel)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        /// About 89 degrees: a floor must not be upright.
        const MAX_SLOPE_LIMIT: f32 = FRAC_PI_2 - 0.017;
        check("max slope in radians", self.max_slope, 0.0..=MAX_SLOPE_LIMIT)?;
        check("snap distance", self.snap(1.0), 0.0..=1e9)
    }
}

impl Default for Mover {
    fn default() -> Self {
        Self::platformer()
    }
}

/// Something that a character stands on or ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Surface {
    /// The body that it belongs to.
    pub body: BodyId,
    /// The unit vector out of it: `(0, -1)` for level ground, `(-1, 0)` for a wall on the right.
    pub normal: Vec2,
}

/// The state that only a character has.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Character {
    pub(crate) mover: Mover,
    pub(crate) ground: Option<Surface>,
    pub(crate) wall: Option<Surface>,
    pub(crate) ceiling: Option<Surface>,
    /// It leaves the one-way platform under it in the next step.
    pub(crate) dropping: bool,
}

impl Character {
    pub(crate) fn new(mover: Mover) -> Self {
        Self { mover, ..Self::default() }
    }
}
