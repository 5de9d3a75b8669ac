//! Cutting lines into dashes, only where they can be seen.

use glam::DVec2;
use tiny_skia::{Path, PathBuilder};

use super::confine::{copy, crossings};
use super::flatten::Piece;
use super::{Outline, Step};
use crate::Stroke;
use crate::area::Bounds;

/// The most dashes cut from one straight piece. Dashes are at least a pixel apart, so only a stroke
/// far wider than any canvas, or a transform that is all but flat, comes near it.
const MAX_DASHES: f64 = 32_768.0;

/// A stroke's dash pattern.
#[derive(Clone, Copy)]
pub(crate) struct Dashes {
    dash: f64,
    gap: f64,
    offset: f64,
}

impl Dashes {
    pub(crate) fn of(stroke: &Stroke, scale: f64) -> Self {
        let [dash, gap, offset] =
            [stroke.dash, stroke.gap, stroke.dash_offset].map(|length| f64::from(length) * scale);
        Self { dash, gap, offset }
    }

    /// Gives the ends of each dash within `view`, of a segment that starts `traveled` along its
    /// line. A solid line is one dash.
    pub(crate) fn split(
        self,
        from: DVec2,
        to: DVec2,
        traveled: f64,
        view: Bounds,
        mut emit: impl FnMut(DVec2, DVec2),
    ) {
        let stations = [from].into_iter().chain(crossings(from, to, view)).chain([to]);
        let mut inside = stations.filter(|&at| view.encloses(Bounds { min: at, max: at }));
        let Some(start) = inside.next() else { return };
        let end = inside.last().unwrap_or(start);
        let (length, period) = (start.distance(end), self.dash + self.gap);
        if self.gap <= 0.0 || length > period * MAX_DASHES {
            return emit(start, end);
        }
        let direction = (to - from).normalize_or_zero();
        let at = |distance: f64| {
            if distance < length { start + direction * distance.max(0.0) } else { end }
        };
        let mut distance = -(self.offset + traveled + from.distance(start)).rem_euclid(period);
        while distance < length {
            if distance >= 0.0 || distance + self.dash > 0.0 {
                emit(at(distance), at(distance + self.dash));
            }
            distance += period;
        }
    }
}

impl Outline {
    /// A path with a contour for each dash within `view`.
    pub(crate) fn to_dashed_path(&self, dashes: Dashes, view: Bounds) -> Option<Path> {
        let mut path = PathBuilder::new();
        let (mut traveled, mut pen) = (0.0, None);
        self.flatten(view, &mut |piece| match piece {
            Piece::Start(_) | Piece::Close => (traveled, pen) = (0.0, None),
            Piece::Line { from, to, length } => {
                dashes.split(from, to, traveled, view, |start, end| {
                    // A dash that goes round a corner stays one contour, and so gets its join.
                    if pen != Some(start) {
                        copy(Step::Move(start), &mut path);
                    }
                    copy(Step::Line(end), &mut path);
                    pen = Some(end);
                });
                traveled += length;
            }
        });
        path.finish()
    }
}
