//! Clipping an outline to a view, so that tiny-skia gets no coordinates far outside it.

use glam::DVec2;
use tiny_skia::{Path, PathBuilder};

use super::flatten::FlatElement;
use super::{Outline, PathElement, Verb};
use crate::bounds::Bounds;

/// How far outside the view, in pixels, an outline may extend and still go to tiny-skia unclipped.
const SAFE_MARGIN: f64 = 2048.0;

impl Outline {
    /// A path that fills and strokes like this outline within `view`, or `None` if nothing would
    /// show.
    pub(crate) fn to_path(&self, view: Bounds) -> Option<Path> {
        let bounds = self.bounds();
        if !view.overlaps(bounds) {
            return None;
        }
        let mut path = PathBuilder::with_capacity(self.verbs.len(), self.points.len());
        if view.outset(SAFE_MARGIN).contains(bounds) {
            self.elements().for_each(|element| push_element(element, &mut path));
        } else {
            self.clamp_to_view(view, &mut path);
        }
        path.finish()
    }

    /// Clamps what lies outside the view onto its border, which changes no winding number inside. A
    /// line is first split where it crosses the border, so that its visible part keeps its slope.
    ///
    /// ```text
    ///       b
    ///      / \
    /// +---p---q---+      +---p---q---+
    /// |  /     \  |  ->  |  /     \  |
    /// | a       c |      | a       c |
    /// +-----------+      +-----------+
    /// ```
    fn clamp_to_view(&self, view: Bounds, path: &mut PathBuilder) {
        let clamp = |point: DVec2| point.max(view.min).min(view.max);
        let line = |from: DVec2, to: DVec2, path: &mut PathBuilder| {
            for point in crossings(from, to, view).chain([to]) {
                push_element(PathElement::Line(clamp(point)), path);
            }
        };
        self.flatten(view, &mut |element| match element {
            FlatElement::Start(at) => push_element(PathElement::Move(clamp(at)), path),
            FlatElement::Line { from, to, .. } => line(from, to, path),
            FlatElement::Close => path.close(),
        });
    }

    /// Closes every contour, as filling does. The closing lines must be clipped too.
    pub(crate) fn close_contours(&mut self) {
        let is_open = |contour: &[Verb]| !matches!(contour.last(), Some(Verb::Close));
        let contours = self.verbs.chunk_by(|_, next| !matches!(next, Verb::Move));
        if contours.clone().any(is_open) {
            let closed = contours.flat_map(|contour| {
                contour.iter().copied().chain(is_open(contour).then_some(Verb::Close))
            });
            self.verbs = closed.collect();
        }
    }
}

/// The points, in order, at which a segment crosses the four lines that bound the view.
pub(super) fn crossings(from: DVec2, to: DVec2, view: Bounds) -> impl Iterator<Item = DVec2> {
    let delta = to - from;
    let crossing = |axis: usize, boundary: f64| {
        if (from[axis] < boundary) == (to[axis] < boundary) {
            return None;
        }
        // Measuring from the nearer end keeps the precision when the other is very far away.
        let near =
            if (from[axis] - boundary).abs() < (to[axis] - boundary).abs() { from } else { to };
        let mut point = near + delta * ((boundary - near[axis]) / delta[axis]);
        point[axis] = boundary;
        Some(point)
    };
    let mut points = [
        crossing(0, view.min.x),
        crossing(0, view.max.x),
        crossing(1, view.min.y),
        crossing(1, view.max.y),
    ];
    let progress = |point: &Option<DVec2>| point.map_or(0.0, |point| point.dot(delta));
    points.sort_unstable_by(|a, b| progress(a).total_cmp(&progress(b)));
    points.into_iter().flatten()
}

pub(super) fn push_element(element: PathElement, path: &mut PathBuilder) {
    let to_f32 = |point: DVec2| point.as_vec2();
    match element {
        PathElement::Move(to) => path.move_to(to.x as f32, to.y as f32),
        PathElement::Line(to) => path.line_to(to.x as f32, to.y as f32),
        PathElement::Quad(points) => {
            let [a, to] = points.map(to_f32);
            path.quad_to(a.x, a.y, to.x, to.y);
        }
        PathElement::Cubic(points) => {
            let [a, b, to] = points.map(to_f32);
            path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        PathElement::Close => path.close(),
    }
}
