//! Outlines, and the geometry that turns them into polygons to fill:
//!
//! ```text
//! Outline --flatten--> Polylines --dash--> Polylines --stroke--> Polylines
//! ```
//!
//! It is all in double precision, and detailed only near the view, so a shape may have any size.

mod clip;
mod dash;
mod flatten;
mod pixel_line;
mod polylines;
mod stroker;
mod untangle;

use std::borrow::Borrow;
use std::f64::consts::FRAC_PI_2;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2, dvec2};
use tiny_skia::{Path, PathSegment, Point};

use crate::bounds::Bounds;
use crate::pixel_rect::TIE_BREAK;
pub(crate) use clip::crossings;
pub(crate) use dash::DashPattern;
pub(crate) use pixel_line::trace_pixels;
pub(crate) use polylines::Polylines;
pub(crate) use stroker::{Pen, Stroker};
pub(crate) use untangle::untangle;

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Move,
    Line,
    Quad,
    Cubic,
    Close,
}

/// Contours of lines and curves. Each `set_` method replaces them, and keeps their memory.
#[derive(Default)]
pub(crate) struct Outline {
    verbs: Vec<Verb>,
    points: Vec<DVec2>,
}

/// Where one outline is among several that were [appended](Outline::append).
#[derive(Clone)]
pub(crate) struct OutlineRange {
    verbs: Range<usize>,
    points: Range<usize>,
}

/// A borrowed outline.
#[derive(Clone, Copy)]
pub(crate) struct OutlineRef<'a> {
    verbs: &'a [Verb],
    points: &'a [DVec2],
}

impl Hash for OutlineRef<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.verbs.iter().for_each(|&verb| hasher.write_u8(verb as u8));
        for point in self.points {
            point.to_array().map(f64::to_bits).hash(hasher);
        }
    }
}

impl Outline {
    pub(crate) fn append(&mut self, other: &Self) -> OutlineRange {
        let (verbs, points) = (self.verbs.len(), self.points.len());
        self.verbs.extend_from_slice(&other.verbs);
        self.points.extend_from_slice(&other.points);
        OutlineRange { verbs: verbs..self.verbs.len(), points: points..self.points.len() }
    }

    #[cfg(feature = "text")]
    pub(crate) fn whole(&self) -> OutlineRange {
        OutlineRange { verbs: 0..self.verbs.len(), points: 0..self.points.len() }
    }

    pub(crate) fn get(&self, range: &OutlineRange) -> OutlineRef<'_> {
        let OutlineRange { verbs, points } = range.clone();
        OutlineRef { verbs: &self.verbs[verbs], points: &self.points[points] }
    }

    pub(crate) fn clear(&mut self) {
        self.verbs.clear();
        self.points.clear();
    }

    fn add<const N: usize>(&mut self, verb: Verb, points: [DVec2; N]) {
        self.verbs.push(verb);
        self.points.extend(points);
    }

    /// Adds a line to a point, or a move if the outline is empty.
    fn move_or_line_to(&mut self, point: DVec2) {
        self.add(if self.verbs.is_empty() { Verb::Move } else { Verb::Line }, [point]);
    }

    pub(crate) fn set_points(
        &mut self,
        points: impl IntoIterator<Item: Borrow<Vec2>>,
        close: bool,
    ) {
        self.clear();
        points.into_iter().for_each(|point| self.move_or_line_to(point.borrow().as_dvec2()));
        if close {
            self.add(Verb::Close, []);
        }
    }

    pub(crate) fn set_path(&mut self, path: &Path) {
        let to_f64 = |point: Point| dvec2(point.x.into(), point.y.into());
        self.clear();
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => self.add(Verb::Move, [to_f64(to)]),
                PathSegment::LineTo(to) => self.add(Verb::Line, [to_f64(to)]),
                PathSegment::QuadTo(a, to) => self.add(Verb::Quad, [a, to].map(to_f64)),
                PathSegment::CubicTo(a, b, to) => self.add(Verb::Cubic, [a, b, to].map(to_f64)),
                PathSegment::Close => self.add(Verb::Close, []),
            }
        }
    }

    /// A circle that will be drawn `scale` times as large, clockwise from its rightmost point.
    pub(crate) fn set_circle(&mut self, center: Vec2, radius: f32, scale: f32) {
        let center = center.as_dvec2();
        let radius = f64::from(radius);
        self.clear();
        self.move_or_line_to(center + DVec2::X * radius);
        for direction in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            self.add_quarter_arc(center, direction * radius, scale);
        }
        self.add(Verb::Close, []);
    }

    /// A rectangle that will be drawn `scale` times as large, clockwise from its top left.
    pub(crate) fn set_rounded_rect(&mut self, rect: Bounds, radius: f32, scale: f32) {
        let radius = f64::from(radius).max(0.0).min((rect.max - rect.min).min_element() / 2.0);
        let centers = rect.outset(-radius).corners();
        self.clear();
        for (center, outwards) in
            centers.into_iter().zip([DVec2::NEG_X, DVec2::NEG_Y, DVec2::X, DVec2::Y])
        {
            self.move_or_line_to(center + outwards * radius);
            if radius > 0.0 {
                self.add_quarter_arc(center, outwards * radius, scale);
            }
        }
        self.add(Verb::Close, []);
    }

    /// Adds a clockwise quarter circle from `center + radial`, in enough cubics to look round.
    fn add_quarter_arc(&mut self, center: DVec2, mut radial: DVec2, scale: f32) {
        // One cubic is off by a fiftieth of a pixel at this radius, and halving its angle divides
        // the error by 64.
        const ONE_CUBIC_RADIUS: f64 = 72.0;
        const MAX_CUBICS: u32 = 64;
        let mut cubics = 1;
        let mut max_radius = ONE_CUBIC_RADIUS;
        while cubics < MAX_CUBICS && max_radius < radial.length() * f64::from(scale) {
            cubics *= 2;
            max_radius *= 64.0;
        }
        let angle = FRAC_PI_2 / f64::from(cubics);
        let rotation = DVec2::from_angle(angle);
        let quarter_angle = DVec2::from_angle(angle / 4.0);
        let handle = 4.0 / 3.0 * quarter_angle.y / quarter_angle.x;
        for _ in 0..cubics {
            let next = rotation.rotate(radial);
            let points = [radial + radial.perp() * handle, next - next.perp() * handle, next];
            self.add(Verb::Cubic, points.map(|point| center + point));
            radial = next;
        }
    }

    /// Moves each point to the centre of its pixel.
    pub(crate) fn snap_to_pixel_centers(&mut self) {
        self.points
            .iter_mut()
            .for_each(|point| *point = (*point + f64::from(TIE_BREAK)).floor() + 0.5);
    }

    pub(crate) fn transform(&mut self, transform: DAffine2) {
        self.points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
    }

    /// Whether it is made of straight lines alone.
    pub(crate) fn is_straight(&self) -> bool {
        !self.verbs.iter().any(|verb| matches!(verb, Verb::Quad | Verb::Cubic))
    }

    /// Whether it is one open line, which has no joins.
    pub(crate) fn is_segment(&self) -> bool {
        self.verbs == [Verb::Move, Verb::Line]
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.points.iter().all(|point| point.is_finite())
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::from_points(self.points.iter().copied())
    }
}

#[cfg(feature = "text")]
impl skrifa::outline::OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(Verb::Move, [dvec2(x.into(), y.into())]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(Verb::Line, [dvec2(x.into(), y.into())]);
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.add(Verb::Quad, [[ax, ay], [x, y]].map(|point| Vec2::from(point).as_dvec2()));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        let points = [[ax, ay], [bx, by], [x, y]];
        self.add(Verb::Cubic, points.map(|point| Vec2::from(point).as_dvec2()));
    }

    fn close(&mut self) {
        self.add(Verb::Close, []);
    }
}

/// A vector's length. glam's calls a square root that is not inlined, and gives the same result.
#[inline]
fn norm(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}
