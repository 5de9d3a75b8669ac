//! How a character moves, and what it ran into.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::body_id::BodyId;
use crate::error::{Error, check};

/// 50 degrees, so that a slope of square tiles is clearly a floor.
const DEFAULT_MAX_SLOPE: f32 = 0.872_664_6;

/// In pixels: enough to follow a bumpy floor, and too little to be seen as a jump.
const DEFAULT_SNAP: f32 = 4.0;

/// In pixels: the step up and the corner correction of [`Mover::modern_platformer`]. A quarter of
/// a usual tile, which players take for their own skill.
const PRESET_REACH: f32 = 4.0;

/// How a [character](crate::Body::character) treats what it runs into. Up is always `-y`.
///
/// ```
/// use evenstep_physics::{Body, Mover, Shape};
///
/// let climber = Mover::platformer().with_max_slope(60f32.to_radians());
/// let hero = Body::character(Shape::rect(12.0, 16.0)).with_mover(Mover::modern_platformer());
/// let goat = Body::character(Shape::rect(24.0, 16.0)).with_mover(climber);
/// let tank = Body::character(Shape::circle(12.0)).with_mover(Mover::top_down());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mover {
    pub(crate) top_down: bool,
    pub(crate) max_slope: f32,
    pub(crate) snap: Option<f32>,
    pub(crate) assists: Assists,
}

/// The options by which a mover helps the player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Assists {
    pub(crate) step_up: Distance,
    pub(crate) corner_correction: Distance,
    pub(crate) ceiling_slide: bool,
    pub(crate) platform_momentum: bool,
}

impl Assists {
    pub(crate) const NONE: Self = Self {
        step_up: Distance::Units(0.0),
        corner_correction: Distance::Units(0.0),
        ceiling_slide: true,
        platform_momentum: false,
    };
}

/// A distance that was given in the world's units, or one of ours that suits any units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Distance {
    Units(f32),
    Pixels(f32),
}

impl Distance {
    /// `pixel` is a pixel's length in the world's units.
    pub(crate) fn in_units(self, pixel: f32) -> f32 {
        match self {
            Self::Units(units) => units,
            Self::Pixels(pixels) => pixels * pixel,
        }
    }
}

impl Mover {
    /// Falls, stands on floors and slopes, and rides what it stands on. This is the default.
    pub const fn platformer() -> Self {
        Self { top_down: false, max_slope: DEFAULT_MAX_SLOPE, snap: None, assists: Assists::NONE }
    }

    /// A [`platformer`](Self::platformer) that forgives near misses: 4 pixels of
    /// [step up](Self::with_step_up) and of [corner correction](Self::with_corner_correction), no
    /// [sliding along ceilings](Self::with_ceiling_slide), and
    /// [a platform's momentum](Self::with_platform_momentum).
    pub const fn modern_platformer() -> Self {
        let assists = Assists {
            step_up: Distance::Pixels(PRESET_REACH),
            corner_correction: Distance::Pixels(PRESET_REACH),
            ceiling_slide: false,
            platform_momentum: true,
        };
        Self { assists, ..Self::platformer() }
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

    /// How high a ledge may be for a character on the ground to walk onto it, without slowing. A
    /// circle may slow on stairs that are as high as its radius. Default: 0.
    pub const fn with_step_up(mut self, height: f32) -> Self {
        self.assists.step_up = Distance::Units(height);
        self
    }

    /// How far a character is moved aside to get past a corner that it clips: that of a ceiling as
    /// it jumps or, if it is [top-down](Self::top_down), that of any wall. Unless this is zero, a
    /// box also falls into every hole in solid ground that it fits, however fast it runs. Default: 0.
    pub const fn with_corner_correction(mut self, distance: f32) -> Self {
        self.assists.corner_correction = Distance::Units(distance);
        self
    }

    /// Whether a jump into a slanted ceiling goes on along it. If not, the jump ends there, as
    /// under a level one. Default: yes.
    pub const fn with_ceiling_slide(mut self, slides: bool) -> Self {
        self.assists.ceiling_slide = slides;
        self
    }

    /// Whether a character keeps the speed of moving ground when it jumps or walks off. Default: no.
    ///
    /// Upward speed is added to its velocity in the step in which it leaves, so a game that sets the
    /// jump's speed again later replaces it. Ground that sinks does not weaken a jump. Sideways speed
    /// is [kept apart](crate::Body::platform_momentum), so that steering does not lose it, until the
    /// character lands, meets a wall, or has it [cleared](crate::World::clear_platform_momentum).
    pub const fn with_platform_momentum(mut self, keeps: bool) -> Self {
        self.assists.platform_momentum = keeps;
        self
    }

    pub(crate) fn snap(&self, pixel: f32) -> f32 {
        self.snap.unwrap_or(DEFAULT_SNAP * pixel)
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        /// About 89 degrees: a floor must not be upright.
        const MAX_SLOPE_LIMIT: f32 = FRAC_PI_2 - 0.017;
        check("max slope in radians", self.max_slope, 0.0..=MAX_SLOPE_LIMIT)?;
        check("step up height", self.assists.step_up.in_units(1.0), 0.0..=1e9)?;
        check("corner correction", self.assists.corner_correction.in_units(1.0), 0.0..=1e9)?;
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
    /// The sideways speed that it kept from the ground that it left. This struct cannot gain a saved
    /// field, so `save::body` stores it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) momentum: f32,
}

impl Character {
    pub(crate) fn new(mover: Mover) -> Self {
        Self { mover, ..Self::default() }
    }
}
