//! Rectangles.

use glam::{Vec2, vec2};

/// An axis-aligned rectangle. Its size is never negative: one that is given a negative width or
/// height extends the other way.
///
/// ```
/// use evenstep_render::{Rect, vec2};
///
/// let button = Rect::new(10.0, 20.0, 100.0, 40.0);
/// assert_eq!(button.center(), vec2(60.0, 40.0));
/// assert!(button.contains(vec2(12.0, 22.0)) && !button.inset(4.0).contains(vec2(12.0, 22.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    min: Vec2,
    max: Vec2,
}

impl Rect {
    /// From its top left corner and its size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::from_corners(vec2(x, y), vec2(x + width, y + height))
    }

    /// From two opposite corners.
    #[inline]
    pub const fn from_corners(a: Vec2, b: Vec2) -> Self {
        // Unlike `min` and `max`, a comparison keeps a NaN, so that drawing can notice it.
        let (left, right) = if b.x < a.x { (b.x, a.x) } else { (a.x, b.x) };
        let (top, bottom) = if b.y < a.y { (b.y, a.y) } else { (a.y, b.y) };
        Self { min: vec2(left, top), max: vec2(right, bottom) }
    }

    /// From its centre and its size.
    #[inline]
    pub const fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y)
    }

    /// The x of the left edge.
    #[inline]
    pub const fn left(self) -> f32 {
        self.min.x
    }

    /// The y of the top edge.
    #[inline]
    pub const fn top(self) -> f32 {
        self.min.y
    }

    /// The x of the right edge.
    #[inline]
    pub const fn right(self) -> f32 {
        self.max.x
    }

    /// The y of the bottom edge.
    #[inline]
    pub const fn bottom(self) -> f32 {
        self.max.y
    }

    /// The distance from left to right.
    #[inline]
    pub const fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The distance from top to bottom.
    #[inline]
    pub const fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// The top left corner.
    #[inline]
    pub const fn min(self) -> Vec2 {
        self.min
    }

    /// The bottom right corner.
    #[inline]
    pub const fn max(self) -> Vec2 {
        self.max
    }

    /// Width and height.
    #[inline]
    pub const fn size(self) -> Vec2 {
        vec2(self.width(), self.height())
    }

    /// The middle.
    #[inline]
    pub const fn center(self) -> Vec2 {
        vec2(self.min.x / 2.0 + self.max.x / 2.0, self.min.y / 2.0 + self.max.y / 2.0)
    }

    /// Whether the point is inside. The left and top edges count, the right and bottom do not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether one reaches inside the other. Edges that only touch do not count.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// This rectangle, moved.
    #[inline]
    #[must_use]
    pub fn translate(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// This rectangle with every edge moved inwards, no further than the centre. A negative margin
    /// grows it.
    #[inline]
    #[must_use]
    pub fn inset(self, margin: f32) -> Self {
        let half = self.size() / 2.0;
        let margin = Vec2::splat(margin);
        let margin = Vec2::select(margin.cmpgt(half), half, margin);
        Self::from_corners(self.min + margin, self.max - margin)
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }
}
