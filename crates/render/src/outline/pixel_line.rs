//! Lines that are a thin chain of whole pixels, as Bresenham's algorithm draws them.

use glam::{DVec2, dvec2};

use super::Polylines;

/// Emits polygons that together hold the centres of those pixels: a diamond as large as a pixel,
/// swept along each segment. So a shallow line has one pixel in each column, and a steep one in each
/// row.
pub(crate) fn trace_pixels(lines: &Polylines, mut emit: impl FnMut(&[DVec2])) {
    for pair in lines.contours().flat_map(|(vertices, _)| vertices.windows(2)) {
        let (from, to) = (pair[0].at, pair[1].at);
        let delta = to - from;
        let ahead = if delta.x.abs() >= delta.y.abs() {
            dvec2(0.5f64.copysign(delta.x), 0.0)
        } else {
            dvec2(0.0, 0.5f64.copysign(delta.y))
        };
        let across = ahead.perp();
        emit(&[from + across, from - ahead, from - across, to - across, to + ahead, to + across]);
    }
}
