//! Cutting lines into dashes, only where they can be seen.

use glam::DVec2;

use super::clip::crossings;
use super::norm;
use super::polylines::{Polylines, Vertex};
use crate::Stroke;
use crate::bounds::Bounds;

/// The most dashes cut from one segment. Dashes are at least a pixel apart, so only a stroke far
/// wider than any canvas, or a nearly singular transform, comes near it.
const MAX_DASHES: f64 = 32_768.0;

/// A stroke's dash pattern.
#[derive(Clone, Copy)]
pub(crate) struct DashPattern {
    pub(crate) dash: f64,
    pub(crate) gap: f64,
    pub(crate) offset: f64,
}

impl DashPattern {
    pub(crate) fn new(stroke: &Stroke, scale: f64) -> Self {
        let [dash, gap, offset] =
            [stroke.dash, stroke.gap, stroke.dash_offset].map(|length| f64::from(length) * scale);
        Self { dash, gap, offset }
    }

    /// Emits the ends of each dash of a segment that lies within `view`. `traveled` is the length
    /// of the contour before the segment. A solid line is one dash.
    pub(crate) fn split(
        self,
        from: DVec2,
        to: DVec2,
        traveled: f64,
        view: Bounds,
        mut emit: impl FnMut(DVec2, DVec2),
    ) {
        let Some((start, end)) = visible_part(from, to, view) else { return };
        let length = norm(end - start);
        let period = self.dash + self.gap;
        if self.gap <= 0.0 || length > period * MAX_DASHES {
            return emit(start, end);
        }
        let direction = (end - start) / length.max(f64::MIN_POSITIVE);
        let at = |distance: f64| {
            if distance < length { start + direction * distance.max(0.0) } else { end }
        };
        let mut distance = -(self.offset + traveled + norm(start - from)).rem_euclid(period);
        while distance < length {
            if distance >= 0.0 || distance + self.dash > 0.0 {
                emit(at(distance), at(distance + self.dash));
            }
            distance += period;
        }
    }
}

fn visible_part(from: DVec2, to: DVec2, view: Bounds) -> Option<(DVec2, DVec2)> {
    if view.contains_point(from) && view.contains_point(to) {
        return Some((from, to));
    }
    let points = [from].into_iter().chain(crossings(from, to, view)).chain([to]);
    let mut inside = points.filter(|&at| view.contains_point(at));
    let start = inside.next()?;
    Some((start, inside.last().unwrap_or(start)))
}

impl Polylines {
    /// Sets these to the dashes of `lines` that lie within `view`. A dash that goes round a corner
    /// stays in one piece, so that it gets its join.
    pub(crate) fn set_dashes(&mut self, lines: &Self, pattern: DashPattern, view: Bounds) {
        self.clear();
        for (vertices, is_closed) in lines.contours() {
            let first_dash = self.contour_count();
            let mut traveled = 0.0;
            for pair in vertices.windows(2) {
                let (from, to) = (pair[0], pair[1]);
                pattern.split(from.at, to.at, traveled, view, |start, end| {
                    if self.pen() != Some(start) {
                        self.end_contour(false);
                        self.push(Vertex::corner(start));
                    }
                    self.push(Vertex { at: end, ..to });
                });
                traveled += norm(to.at - from.at) + f64::from(to.arc_excess);
            }
            if is_closed && self.pen() == Some(vertices[0].at) {
                self.join_to_start_of(first_dash);
            }
            self.end_contour(false);
        }
    }
}
