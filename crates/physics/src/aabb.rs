//! Axis-aligned bounding boxes.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aabb {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Aabb {
    /// Overlaps nothing, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    #[inline]
    pub(crate) fn from_center(center: Vec2, half_size: Vec2) -> Self {
        Self { min: center - half_size, max: center + half_size }
    }

    #[inline]
    pub(crate) fn size(self) -> Vec2 {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn expanded(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The bounds of the box's whole path as it moves by `travel`.
    #[inline]
    pub(crate) fn swept(self, travel: Vec2) -> Self {
        Self { min: self.min + travel.min(Vec2::ZERO), max: self.max + travel.max(Vec2::ZERO) }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// How far the box sticks out of `outer`; not positive if it lies inside.
    #[inline]
    pub(crate) fn excess_over(self, outer: Self) -> f32 {
        (outer.min - self.min).max(self.max - outer.max).max_element()
    }
}
