//! Bounding boxes in double precision.

use glam::{DAffine2, DVec2, dvec2};

use crate::Rect;
use crate::pixel_rect::PixelRect;

/// An axis-aligned box. It is in double precision, so that no product of the caller's `f32` values
/// overflows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Bounds {
    pub(crate) fn from_points(points: impl IntoIterator<Item = DVec2>) -> Self {
        let empty = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        let grow =
            |bounds: Self, point| Self { min: bounds.min.min(point), max: bounds.max.max(point) };
        points.into_iter().fold(empty, grow)
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    /// The bounding box of this one after a transform.
    pub(crate) fn transformed(self, transform: DAffine2) -> Self {
        Self::from_points(self.corners().map(|corner| transform.transform_point2(corner)))
    }

    pub(crate) fn outset(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(crate) fn contains_point(self, point: DVec2) -> bool {
        self.contains(Self { min: point, max: point })
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }
}

impl From<PixelRect> for Bounds {
    fn from(area: PixelRect) -> Self {
        Self { min: area.min().as_dvec2(), max: area.max().as_dvec2() }
    }
}

impl From<Rect> for Bounds {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min().as_dvec2(), max: rect.max().as_dvec2() }
    }
}
