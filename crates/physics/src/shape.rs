//! The outlines that bodies and queries have.

use glam::{Vec2, vec2};

use crate::error::{Error, check};
use crate::limits::SIZE_RANGE;

/// An outline, centred on its body's position. Shapes never rotate.
///
/// ```
/// use evenstep_physics::{Corner, Shape, vec2};
///
/// assert_eq!(Shape::circle(8.0).size(), vec2(16.0, 16.0));
/// let ramp_up_to_the_right = Shape::slope(64.0, 32.0, Corner::BottomRight);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shape {
    /// A disc.
    Circle {
        /// Half its width.
        radius: f32,
    },
    /// An axis-aligned box.
    Rect {
        /// Its whole width and height.
        size: Vec2,
    },
    /// Half of a box, cut along a diagonal. Only a fixed body can be a slope.
    Slope {
        /// The width and height of the box, whose centre is the body's position.
        size: Vec2,
        /// Where the right angle is.
        corner: Corner,
    },
}

/// Where a slope has its right angle. The two bottom corners make floors, the others ceilings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Corner {
    /// `◣`: a floor that falls to the right.
    BottomLeft,
    /// `◢`: a floor that rises to the right.
    BottomRight,
    /// `◤`
    TopLeft,
    /// `◥`
    TopRight,
}

impl Corner {
    /// The outward normal of the slanted side, in a slope of this size.
    pub(crate) fn slope_normal(self, size: Vec2) -> Vec2 {
        let away = match self {
            Self::BottomLeft => vec2(1.0, -1.0),
            Self::BottomRight => vec2(-1.0, -1.0),
            Self::TopLeft => vec2(1.0, 1.0),
            Self::TopRight => vec2(-1.0, 1.0),
        };
        away * vec2(size.y, size.x) / size.length_squared().sqrt()
    }
}

impl Shape {
    /// A disc.
    pub const fn circle(radius: f32) -> Self {
        Self::Circle { radius }
    }

    /// An axis-aligned box of this whole width and height.
    pub const fn rect(width: f32, height: f32) -> Self {
        Self::Rect { size: vec2(width, height) }
    }

    /// The half of a box that has its right angle at `corner`.
    pub const fn slope(width: f32, height: f32, corner: Corner) -> Self {
        Self::Slope { size: vec2(width, height), corner }
    }

    /// The width and height of the box around the shape.
    #[inline]
    pub fn size(self) -> Vec2 {
        match self {
            Self::Circle { radius } => Vec2::splat(2.0 * radius),
            Self::Rect { size } | Self::Slope { size, .. } => size,
        }
    }

    pub(crate) fn is_slope(self) -> bool {
        matches!(self, Self::Slope { .. })
    }

    pub(crate) fn validate(self) -> Result<(), Error> {
        match self {
            Self::Circle { radius } => check("radius", radius, SIZE_RANGE),
            Self::Rect { size } | Self::Slope { size, .. } => {
                check("width", size.x, SIZE_RANGE)?;
                check("height", size.y, SIZE_RANGE)
            }
        }
    }
}
