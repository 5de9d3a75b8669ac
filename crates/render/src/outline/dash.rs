//! Cutting lines into dashes, only where they can be seen.

use glam::DVec2;
use tiny_skia::{Path, PathBuilder};

use super::clip::{crossings, push_element};
use super::flatten::FlatElement;
use super::{Outline, PathElement};
use crate::Stroke;
use crate::bounds::Bounds;

/// The most dashes cut from one segment. Dashes are at least a pixel apart, so only a stroke far
/// wider than any canvas, or a nearly singular transform, comes near it.
const MAX_DASHES: f64 = 32_768.0;

/// A stroke's dash pattern.
#[derive(Clone, Copy)]
pub(crate) struct DashPattern {
    dash: f64,
    gap: f64,
    offset: f64,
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
        let points = [from].into_iter().chain(crossings(from, to, view)).chain([to]);
        let mut inside = points.filter(|&at| view.contains(Bounds { min: at, max: at }));
        let Some(start) = inside.next() else { return };
        let end = inside.last().unwrap_or(start);
        let length = start.distance(end);
        let period = self.dash + self.gap;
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
    pub(crate) fn to_dashed_path(&self, dashes: DashPattern, view: Bounds) -> Option<Path> {
        let mut path = DashedPath::default();
        let mut traveled = 0.0;
        self.flatten(view, &mut |element| match element {
            FlatElement::Start(_) | FlatElement::Close => {
                path.end_contour(matches!(element, FlatElement::Close));
                traveled = 0.0;
            }
            FlatElement::Line { from, to, length } => {
                dashes.split(from, to, traveled, view, |start, end| path.add(start, end));
                traveled += length;
            }
        });
        path.end_contour(false);
        path.builder.finish()
    }
}

/// Joins up the pieces of dashes, so that a dash which goes round a corner gets its join.
#[derive(Default)]
struct DashedPath {
    builder: PathBuilder,
    /// The points of the contour's first dash, which are held back because the last dash of a
    /// closed contour may join it.
    first: Vec<DVec2>,
    past_first: bool,
    current_point: Option<DVec2>,
}

impl DashedPath {
    fn add(&mut self, start: DVec2, end: DVec2) {
        match self.current_point.replace(end) {
            None => self.first.push(start),
            Some(current_point) if current_point != start => {
                self.past_first = true;
                push_element(PathElement::Move(start), &mut self.builder);
            }
            Some(_) => {}
        }
        if self.past_first {
            push_element(PathElement::Line(end), &mut self.builder);
        } else {
            self.first.push(end);
        }
    }

    fn end_contour(&mut self, closed: bool) {
        if let [start, ref rest @ ..] = self.first[..] {
            let joins_start = closed && self.current_point == Some(start);
            if !(joins_start && self.past_first) {
                push_element(PathElement::Move(start), &mut self.builder);
            }
            rest.iter()
                .for_each(|&point| push_element(PathElement::Line(point), &mut self.builder));
            if joins_start && !self.past_first && rest.len() > 1 {
                self.builder.close();
            }
        }
        self.first.clear();
        self.past_first = false;
        self.current_point = None;
    }
}
