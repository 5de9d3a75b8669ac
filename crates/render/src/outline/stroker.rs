//! Stroking: from a centre line to polygons that cover the stroke by the non-zero rule.

use glam::DVec2;

use super::norm;
use super::polylines::{Polylines, Vertex};
use crate::{LineCap, LineJoin};

/// The longest mitre, in line widths. It is SVG's default.
const MITER_LIMIT: f64 = 4.0;

/// How far a round join or cap may be from its circle, in pixels.
const TOLERANCE: f64 = 0.04;

/// The tolerance as a fraction of the radius, used if it is larger. It bounds a huge stroke's work.
const RELATIVE_TOLERANCE: f64 = 1e-5;

/// A shorter segment, in pixels, has no direction to speak of.
const MIN_LENGTH: f64 = 1e-6;

/// The shape that is swept along a line.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    /// Half the line's width.
    pub(crate) radius: f64,
    pub(crate) cap: LineCap,
    pub(crate) join: LineJoin,
}

impl Pen {
    /// How far a stroke can extend from its centre line.
    pub(crate) fn reach(self) -> f64 {
        let factor = match self.join {
            LineJoin::Miter => MITER_LIMIT,
            // The corners of a clipped mitre lie beside the limit.
            LineJoin::MiterClip => MITER_LIMIT + 0.25,
            LineJoin::Round | LineJoin::Bevel => std::f64::consts::SQRT_2,
        };
        self.radius * factor
    }

    fn tolerance(self) -> f64 {
        TOLERANCE.max(self.radius * RELATIVE_TOLERANCE)
    }

    /// Adds the two sides of a join. The sides are at `+normal` and `-normal` from the centre line.
    ///
    /// ```text
    ///  outer  -------------+  <- the mitre: (normal before + normal after) / (1 + cos(turn))
    ///                 |\   |
    ///  before ------->o-\--|
    ///                 |  \ |
    ///  inner  -----+  | after
    ///              |  v    |
    ///              <-->  setback = radius * tan(turn / 2)
    /// ```
    #[inline]
    fn join(self, before: &Segment, after: &Segment, [plus, minus]: &mut [Vec<DVec2>; 2]) {
        let at = after.from;
        let sin = before.direction.perp_dot(after.direction);
        let one_plus_cos = 1.0 + before.direction.dot(after.direction);
        let (outer, inner, radius) =
            if sin > 0.0 { (minus, plus, -self.radius) } else { (plus, minus, self.radius) };
        let normals = [before, after].map(|segment| segment.direction.perp() * radius);
        // A line that doubles back has no mitre, and a very long one will do in its place.
        let miter_scale = one_plus_cos.max(f64::EPSILON).recip();
        let miter = (normals[0] + normals[1]) * miter_scale;
        let setback = self.radius * sin.abs().max(1.0 - one_plus_cos) * miter_scale;

        if 2.0 * setback <= before.length.min(after.length) {
            inner.push(at - miter);
        } else {
            // The sides do not cross within these segments. By way of the centre, both stay whole.
            inner.extend([at - normals[0], at, at - normals[1]]);
        }

        let join = if after.starts_at_corner { self.join } else { LineJoin::Round };
        let is_slight = setback * setback <= 2.0 * self.radius * self.tolerance();
        let is_mitered = matches!(join, LineJoin::Miter | LineJoin::MiterClip)
            && one_plus_cos >= 2.0 / (MITER_LIMIT * MITER_LIMIT);
        if is_slight || is_mitered {
            return outer.push(at + miter);
        }
        outer.push(at + normals[0]);
        let outwards = || (before.direction - after.direction).normalize_or(before.direction);
        match join {
            LineJoin::Round if one_plus_cos > 1.0 => self.arc(at, normals, outer),
            LineJoin::Round => self.wide_arc(at, normals, outwards() * self.radius, outer),
            LineJoin::MiterClip => {
                let outwards = outwards();
                let length = (MITER_LIMIT * self.radius - normals[0].dot(outwards))
                    / before.direction.dot(outwards);
                outer.push(at + normals[0] + before.direction * length);
                outer.push(at + normals[1] - after.direction * length);
            }
            LineJoin::Miter | LineJoin::Bevel => {}
        }
        outer.push(at + normals[1]);
    }

    /// Adds the way round the end of a line, from its plus side to its minus side.
    fn cap(self, at: DVec2, direction: DVec2, points: &mut Vec<DVec2>) {
        let (ahead, normal) = (direction * self.radius, direction.perp() * self.radius);
        let at = if self.cap == LineCap::Square { at + ahead } else { at };
        points.push(at + normal);
        if self.cap == LineCap::Round {
            self.wide_arc(at, [normal, -normal], ahead, points);
        }
        points.push(at - normal);
    }

    /// Adds the points between the ends of an arc of up to a half turn, which passes `middle`.
    fn wide_arc(self, center: DVec2, ends: [DVec2; 2], middle: DVec2, points: &mut Vec<DVec2>) {
        self.arc(center, [ends[0], middle], points);
        points.push(center + middle);
        self.arc(center, [middle, ends[1]], points);
    }

    /// The same for up to a quarter turn. It is halved until it is flat, with no trigonometry.
    fn arc(self, center: DVec2, ends: [DVec2; 2], points: &mut Vec<DVec2>) {
        let chord_middle = ends[0].midpoint(ends[1]);
        let distance = norm(chord_middle);
        if self.radius - distance > self.tolerance() {
            self.wide_arc(center, ends, chord_middle * (self.radius / distance), points);
        }
    }
}

#[derive(Clone, Copy)]
struct Segment {
    from: DVec2,
    direction: DVec2,
    length: f64,
    starts_at_corner: bool,
}

/// The buffers for stroking.
#[derive(Default)]
pub(crate) struct Stroker {
    segments: Vec<Segment>,
    /// Both run in the direction of the centre line.
    sides: [Vec<DVec2>; 2],
}

impl Stroker {
    /// Emits the polygons of a stroke along some lines.
    pub(crate) fn stroke(
        &mut self,
        lines: &Polylines,
        pen: Pen,
        mut emit: impl FnMut(&mut [DVec2]),
    ) {
        for (vertices, is_closed) in lines.contours() {
            let end = self.set_segments(vertices);
            let Self { segments, sides } = self;
            // A line of no length is a dot, if it has caps.
            let dot =
                Segment { from: end, direction: DVec2::X, length: 0.0, starts_at_corner: true };
            let (first, last) = (segments.first().unwrap_or(&dot), segments.last().unwrap_or(&dot));
            let is_closed = is_closed && segments.len() > 1;
            sides.iter_mut().for_each(Vec::clear);
            if is_closed {
                pen.join(last, first, sides);
            } else {
                pen.cap(first.from, -first.direction, &mut sides[0]);
            }
            for pair in segments.windows(2) {
                pen.join(&pair[0], &pair[1], sides);
            }
            let [plus, minus] = sides;
            minus.reverse();
            if is_closed {
                emit(minus);
            } else {
                pen.cap(end, last.direction, plus);
                plus.append(minus);
            }
            emit(plus);
        }
    }

    /// Returns the point at which they end.
    fn set_segments(&mut self, vertices: &[Vertex]) -> DVec2 {
        self.segments.clear();
        let mut from = vertices[0];
        for to in &vertices[1..] {
            let length = norm(to.at - from.at);
            if length > MIN_LENGTH {
                let direction = (to.at - from.at) / length;
                let starts_at_corner = from.is_corner;
                self.segments.push(Segment { from: from.at, direction, length, starts_at_corner });
                from = *to;
            } else {
                from.is_corner |= to.is_corner;
            }
        }
        from.at
    }
}
