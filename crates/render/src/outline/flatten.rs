//! Flattening curves into line segments, finely only where they can be seen.

use glam::DVec2;

use super::{Outline, PathElement};
use crate::bounds::Bounds;

/// How far a segment may deviate from its curve, in pixels.
const TOLERANCE: f64 = 0.05;

/// The tolerance as a fraction of the view's size, used if it is larger. It bounds the work when a
/// very wide stroke makes the view huge.
const RELATIVE_TOLERANCE: f64 = 1e-6;

/// How many times as long as its chord a hidden curve's control polygon may be. The mean of the two
/// is then the curve's length to a few parts in a million, so dashes stay put as the view moves.
const LENGTH_TOLERANCE: f64 = 1.002;

/// After this many subdivisions, a segment is as short as double precision allows.
const MAX_DEPTH: u32 = 52;

/// After this many subdivisions, a hidden curve's length is known well enough, even at a cusp.
const MAX_HIDDEN_DEPTH: u32 = 8;

pub(super) enum FlatElement {
    Start(DVec2),
    /// `length` is the arc length of the curve that the line replaces.
    Line {
        from: DVec2,
        to: DVec2,
        length: f64,
    },
    /// The contour was closed, and its last line has been emitted.
    Close,
}

impl Outline {
    pub(super) fn flatten(&self, view: Bounds, emit: &mut dyn FnMut(FlatElement)) {
        let tolerance = TOLERANCE.max((view.max - view.min).max_element() * RELATIVE_TOLERANCE);
        let mut flattener = Flattener { view, tolerance, emit };
        let mut start = DVec2::ZERO;
        let mut at = DVec2::ZERO;
        for element in self.elements() {
            at = match element {
                PathElement::Move(to) => {
                    (flattener.emit)(FlatElement::Start(to));
                    start = to;
                    to
                }
                PathElement::Line(to) => flattener.line(at, to, at.distance(to)),
                PathElement::Quad([control, to]) => {
                    let handles = [at, to].map(|end| end.lerp(control, 2.0 / 3.0));
                    flattener.cubic([at, handles[0], handles[1], to], 0, 0)
                }
                PathElement::Cubic([a, b, to]) => flattener.cubic([at, a, b, to], 0, 0),
                PathElement::Close => {
                    flattener.line(at, start, at.distance(start));
                    (flattener.emit)(FlatElement::Close);
                    start
                }
            };
        }
    }
}

/// Its methods return the point at which they end.
struct Flattener<'a> {
    view: Bounds,
    tolerance: f64,
    emit: &'a mut dyn FnMut(FlatElement),
}

impl Flattener<'_> {
    fn line(&mut self, from: DVec2, to: DVec2, length: f64) -> DVec2 {
        (self.emit)(FlatElement::Line { from, to, length });
        to
    }

    fn cubic(&mut self, points: [DVec2; 4], depth: u32, hidden_depth: u32) -> DVec2 {
        let [from, a, b, to] = points;
        let (chord, polygon) =
            (from.distance(to), from.distance(a) + a.distance(b) + b.distance(to));
        let visible = self.view.overlaps(Bounds::from_points(points));
        let is_flat = if visible {
            let deviation =
                a.distance(from.lerp(to, 1.0 / 3.0)).max(b.distance(to.lerp(from, 1.0 / 3.0)));
            // Far from the origin, rounding errors alone are this large.
            deviation <= self.tolerance.max(from.abs().max_element() * 16.0 * f64::EPSILON)
        } else {
            polygon <= chord * LENGTH_TOLERANCE || hidden_depth == MAX_HIDDEN_DEPTH
        };
        if is_flat || depth == MAX_DEPTH {
            return self.line(from, to, chord.midpoint(polygon));
        }
        // De Casteljau's subdivision at t = 1/2.
        let (p01, p12, p23) = (from.midpoint(a), a.midpoint(b), b.midpoint(to));
        let (p012, p123) = (p01.midpoint(p12), p12.midpoint(p23));
        let middle = p012.midpoint(p123);
        let hidden_depth = hidden_depth + u32::from(!visible);
        self.cubic([from, p01, p012, middle], depth + 1, hidden_depth);
        self.cubic([middle, p123, p23, to], depth + 1, hidden_depth)
    }
}
