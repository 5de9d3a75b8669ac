//! Rectangles of whole pixels.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2, vec2};

/// How far hard edges are moved right and down, in pixels. An edge at half a pixel runs through
/// pixel centres. Without this bias, rounding errors would decide which side each centre is on.
pub(crate) const TIE_BREAK: f32 = 1.0 / 1024.0;

/// A rectangle of physical pixels, or of an image's texels. Right and bottom are exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PixelRect {
    pub(crate) left: u16,
    pub(crate) top: u16,
    pub(crate) right: u16,
    pub(crate) bottom: u16,
}

impl PixelRect {
    /// All of a canvas or an image, whose sides are at most [`crate::MAX_SIDE`].
    pub(crate) fn from_size(size: UVec2) -> Self {
        Self { left: 0, top: 0, right: size.x as u16, bottom: size.y as u16 }
    }

    #[inline]
    pub(crate) fn from_ranges(columns: Range<usize>, rows: Range<usize>) -> Self {
        Self {
            left: columns.start as u16,
            top: rows.start as u16,
            right: columns.end as u16,
            bottom: rows.end as u16,
        }
    }

    #[inline]
    pub(crate) fn width(self) -> usize {
        usize::from(self.right - self.left)
    }

    #[inline]
    pub(crate) fn height(self) -> usize {
        usize::from(self.bottom - self.top)
    }

    #[inline]
    pub(crate) fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    #[inline]
    pub(crate) fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    /// Its part in some rows, which must overlap it.
    #[inline]
    pub(crate) fn within_rows(self, rows: Range<usize>) -> Self {
        Self {
            top: self.top.max(rows.start as u16),
            bottom: self.bottom.min(rows.end as u16),
            ..self
        }
    }

    #[inline]
    pub(crate) fn size(self) -> IVec2 {
        IVec2::new(self.width() as i32, self.height() as i32)
    }

    #[inline]
    pub(crate) fn min(self) -> Vec2 {
        vec2(self.left.into(), self.top.into())
    }

    #[inline]
    pub(crate) fn max(self) -> Vec2 {
        vec2(self.right.into(), self.bottom.into())
    }

    /// The pixels of this rectangle that a box overlaps.
    #[inline]
    pub(crate) fn touched_by(self, min: Vec2, max: Vec2) -> Option<Self> {
        // This leaves out a sliver too thin to change a pixel.
        const ALMOST_HALF: f32 = 0.498;
        self.with_centers_in(min - ALMOST_HALF, max + ALMOST_HALF)
    }

    /// The pixels of this rectangle whose centres lie in a box.
    #[inline]
    pub(crate) fn with_centers_in(self, min: Vec2, max: Vec2) -> Option<Self> {
        // Adding 2^23 rounds a float to an integer and leaves that in its low bits. Every shape
        // comes through here, and a saturating cast takes several times as long.
        const ROUNDING_BIAS: f32 = (1 << 23) as f32;
        let edges = [min.x, min.y, max.x, max.y];
        let limits = [self.left, self.top, self.right, self.bottom].map(f32::from);
        let [left, top, right, bottom] = std::array::from_fn(|side| {
            let edge = edges[side] + TIE_BREAK;
            let low = limits[side % 2];
            let high = limits[2 + side % 2];
            let edge = if edge > low { edge } else { low };
            (if edge < high { edge } else { high } + ROUNDING_BIAS).to_bits() as u16
        });
        ((left < right) & (top < bottom)).then_some(Self { left, top, right, bottom })
    }

    /// The intersection with a box of whole pixels, unless it is empty.
    #[inline]
    pub(crate) fn intersect(self, min: IVec2, max: IVec2) -> Option<Self> {
        let (left, top) = (min.x.max(self.left.into()), min.y.max(self.top.into()));
        let (right, bottom) = (max.x.min(self.right.into()), max.y.min(self.bottom.into()));
        (left < right && top < bottom).then_some(Self {
            left: left as u16,
            top: top as u16,
            right: right as u16,
            bottom: bottom as u16,
        })
    }
}

/// The cells of a size that a range of pixels touches.
#[inline]
pub(crate) fn cells(pixels: Range<usize>, size: usize) -> Range<usize> {
    pixels.start / size..pixels.end.div_ceil(size)
}
