//! The edges of polygons, clipped and sorted into bands.

use std::ops::Range;

use glam::{DVec2, Vec2};

use crate::bounds::Bounds;
use crate::draw_list::BAND_ROWS;
use crate::outline::crossings;
use crate::pixel_rect::PixelRect;

/// What a pixel adds up to inside one turn of an outline.
pub(super) const WINDING: i32 = 1 << 16;

/// A line that is not horizontal, from its top down. Its x counts from the left of the path's area.
///
/// Its ends are at whole 256ths of a row. So its height in any row is a whole number of
/// [`WINDING`]'s units, and the heights around a polygon cancel exactly.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(super) x: f32,
    /// The change in x from one row to the next.
    pub(super) slope: f32,
    pub(super) top: f32,
    pub(super) bottom: f32,
    /// [`WINDING`] for a line that goes down, and its negative for one that goes up.
    pub(super) winding: f32,
    /// The first and the last row that it is in.
    rows: [u16; 2],
}

impl Edge {
    #[inline(always)]
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows[0].into()..usize::from(self.rows[1]) + 1
    }
}

/// Adds the edges of one path to the lists of the bands that they cross.
pub(super) struct EdgeSorter<'a> {
    pub(super) bands: &'a mut [Vec<Edge>],
    pub(super) area: PixelRect,
}

impl EdgeSorter<'_> {
    /// Adds a polygon, whose last point is joined to its first.
    ///
    /// What lies outside the area is clamped onto its border, which changes no winding number
    /// inside. A line is first split where it crosses the border, so that its visible part keeps
    /// its slope.
    ///
    /// ```text
    ///       b
    ///      / \
    /// +---p---q---+      +---p---q---+
    /// |  /     \  |  ->  |  /     \  |
    /// | a       c |      | a       c |
    /// +-----------+      +-----------+
    /// ```
    pub(super) fn polygon(&mut self, points: &[DVec2]) {
        let Some(&(mut from)) = points.last() else { return };
        let view = Bounds::from(self.area);
        let mut pen = place(clamp(from, view), view);
        if points.iter().fold(true, |all, &point| all & view.contains_point(point)) {
            points.iter().for_each(|&to| pen = self.line(pen, place(to, view)));
            return;
        }
        for &to in points {
            if !(view.contains_point(from) && view.contains_point(to)) {
                pen = self.lines_to_border(pen, [from, to], view);
            }
            pen = self.line(pen, place(clamp(to, view), view));
            from = to;
        }
    }

    #[inline(never)]
    fn lines_to_border(&mut self, pen: Vec2, ends: [DVec2; 2], view: Bounds) -> Vec2 {
        if !view.overlaps(Bounds::from_points(ends)) {
            return pen;
        }
        crossings(ends[0], ends[1], view)
            .fold(pen, |pen, point| self.line(pen, place(clamp(point, view), view)))
    }

    /// Returns `to`.
    #[inline(always)]
    fn line(&mut self, from: Vec2, to: Vec2) -> Vec2 {
        let height = to.y - from.y;
        if height != 0.0 {
            let top = if from.y < to.y { from.y } else { to.y };
            let bottom = if from.y > to.y { from.y } else { to.y };
            let edge = Edge {
                x: [from.x, to.x][usize::from(height < 0.0)],
                slope: (to.x - from.x) / height,
                top,
                bottom,
                winding: (WINDING as f32).copysign(height),
                rows: [(subrow(top) >> 8) as u16, ((subrow(bottom) - 1) >> 8) as u16],
            };
            let (first, last) =
                (usize::from(edge.rows[0]) / BAND_ROWS, usize::from(edge.rows[1]) / BAND_ROWS);
            self.bands[first].push(edge);
            for band in first + 1..last + 1 {
                self.bands[band].push(edge);
            }
        }
        to
    }
}

/// Adding 2^15 rounds a row's number to 256ths, and leaves their count in its low 23 bits.
const SUBROW_BIAS: f32 = (1 << 15) as f32;

#[inline(always)]
fn subrow(y: f32) -> u32 {
    (y + SUBROW_BIAS).to_bits() & ((1 << 23) - 1)
}

#[inline(always)]
fn clamp(point: DVec2, view: Bounds) -> DVec2 {
    point.max(view.min).min(view.max)
}

/// Puts a point of the view in the coordinates of an [`Edge`].
#[inline(always)]
fn place(point: DVec2, view: Bounds) -> Vec2 {
    Vec2::new((point.x - view.min.x) as f32, point.y as f32 + SUBROW_BIAS - SUBROW_BIAS)
}
