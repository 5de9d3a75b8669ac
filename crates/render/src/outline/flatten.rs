//! Flattening curves into line segments, finely only where they can be seen.

use glam::DVec2;

use super::polylines::{Polylines, Vertex};
use super::{OutlineRef, Verb, norm};
use crate::bounds::Bounds;

/// The tolerance as a fraction of the view's size, used if it is larger. It bounds the work when a
/// very wide stroke makes the view huge.
const RELATIVE_TOLERANCE: f64 = 1e-6;

/// A curve that needs more segments than this is halved first, as a half may be hidden or flatter.
const MAX_SEGMENTS: f64 = 32.0;

/// How many times as long as its chord a hidden curve's control polygon may be. The mean of the two
/// is then the curve's length to a few parts in a million, so dashes stay put as the view moves.
const LENGTH_TOLERANCE: f64 = 1.002;

/// After this many subdivisions, a segment is as short as double precision allows.
const MAX_DEPTH: u32 = 52;

/// After this many subdivisions, a hidden curve's length is known well enough, even at a cusp.
const MAX_HIDDEN_DEPTH: u32 = 8;

impl Polylines {
    /// Sets these to lines that are within `tolerance` of an outline, wherever that is in `view`.
    pub(crate) fn set_flattened(&mut self, outline: OutlineRef<'_>, view: Bounds, tolerance: f64) {
        self.clear();
        let tolerance = tolerance.max((view.max - view.min).max_element() * RELATIVE_TOLERANCE);
        let mut flattener = Flattener { view, tolerance, lines: self };
        let mut points = outline.points.iter().copied();
        let mut next = || points.next().expect("each verb was added with its points");
        let mut start = DVec2::ZERO;
        for &verb in outline.verbs {
            let lines = &mut *flattener.lines;
            if verb == Verb::Move {
                lines.end_contour(false);
                start = next();
            }
            let from = lines.pen().unwrap_or_else(|| {
                lines.push(Vertex::corner(start));
                start
            });
            match verb {
                Verb::Move => {}
                Verb::Line => lines.push(Vertex::corner(next())),
                Verb::Quad => {
                    let (control, to) = (next(), next());
                    let [a, b] = [from, to].map(|end| end.lerp(control, 2.0 / 3.0));
                    flattener.cubic([from, a, b, to], true, 0, 0);
                }
                Verb::Cubic => flattener.cubic([from, next(), next(), next()], true, 0, 0),
                Verb::Close => {
                    lines.push(Vertex::corner(start));
                    lines.end_contour(true);
                }
            }
        }
        self.end_contour(false);
    }
}

struct Flattener<'a> {
    view: Bounds,
    tolerance: f64,
    lines: &'a mut Polylines,
}

impl Flattener<'_> {
    /// `is_corner` says whether the curve's end is the end of the whole curve.
    fn cubic(&mut self, points: [DVec2; 4], is_corner: bool, depth: u32, hidden_depth: u32) {
        let [from, a, b, to] = points;
        let is_visible = self.view.overlaps(Bounds::from_points(points));
        if is_visible {
            let segments = self.segments_needed(points);
            if segments < MAX_SEGMENTS || depth == MAX_DEPTH {
                self.push_inner_points(points, segments.min(MAX_SEGMENTS) as i32 + 1);
                return self.lines.push(Vertex { is_corner, ..Vertex::corner(to) });
            }
        } else {
            let chord = norm(to - from);
            let polygon = norm(a - from) + norm(b - a) + norm(to - b);
            let is_flat = polygon <= chord * LENGTH_TOLERANCE || hidden_depth == MAX_HIDDEN_DEPTH;
            if is_flat || depth == MAX_DEPTH {
                let arc_excess = ((polygon - chord) / 2.0).min(f32::MAX.into()) as f32;
                return self.lines.push(Vertex { at: to, arc_excess, is_corner });
            }
        }
        // De Casteljau's subdivision at t = 1/2.
        let (p01, p12, p23) = (from.midpoint(a), a.midpoint(b), b.midpoint(to));
        let (p012, p123) = (p01.midpoint(p12), p12.midpoint(p23));
        let middle = p012.midpoint(p123);
        let hidden_depth = hidden_depth + u32::from(!is_visible);
        self.cubic([from, p01, p012, middle], false, depth + 1, hidden_depth);
        self.cubic([middle, p123, p23, to], is_corner, depth + 1, hidden_depth);
    }

    /// Wang's formula: with equal steps of t, the error is at most
    ///
    /// ```text
    /// 3/4 * (the longer second difference of the control points) / segments²
    /// ```
    fn segments_needed(&self, [from, a, b, to]: [DVec2; 4]) -> f64 {
        let squares = [from - 2.0 * a + b, a - 2.0 * b + to].map(DVec2::length_squared);
        // Far from the origin, rounding errors alone are this large.
        let tolerance = self.tolerance.max(from.abs().max_element() * 16.0 * f64::EPSILON);
        (0.75 * squares[0].max(squares[1]).sqrt() / tolerance).sqrt()
    }

    /// Chords between points of the curve would all lie inside it, and shrink the shape. So each
    /// point is moved outwards by their mean error, `step² / 12` times the second derivative.
    fn push_inner_points(&mut self, [from, a, b, to]: [DVec2; 4], segments: i32) {
        let linear = 3.0 * (a - from);
        let quadratic = 3.0 * (b - a) - linear;
        let cubic = to - from - linear - quadratic;
        let step = f64::from(segments).recip();
        let shift = step * step / 12.0;
        let (constant, linear) = (from - 2.0 * shift * quadratic, linear - 6.0 * shift * cubic);
        self.lines.extend((1..segments).map(|index| {
            let t = f64::from(index) * step;
            let at = ((cubic * t + quadratic) * t + linear) * t + constant;
            Vertex { at, arc_excess: 0.0, is_corner: false }
        }));
    }
}
