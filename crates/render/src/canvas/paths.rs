//! Polygons, polylines and paths, and the fallback to tiny-skia for any shape with no fast path.

use std::borrow::Borrow;

use glam::{DAffine2, DVec2, Vec2, vec2};

use crate::bounds::Bounds;
use crate::draw_list::{Primitive, push_indexed};
use crate::outline::DashPattern;
use crate::{Canvas, FillRule, Paint, Path, Stroke};

/// The longest mitre, in line widths. It is SVG's default.
const MITER_LIMIT: f32 = 4.0;

/// The widest stroke of a path, in physical pixels: many times the largest canvas, and small enough
/// for tiny-skia's single-precision stroker. A wider one is drawn at this width.
const MAX_STROKE_WIDTH: f64 = 1e6;

/// Up to this far from the origin, in pixels, the stroker can meet its usual tolerance.
const MAX_PRECISE_DISTANCE: f32 = 16_384.0;

/// Shapes of any outline.
impl Canvas {
    /// Fills the polygon through some points, given as a slice or an iterator.
    pub fn polygon(
        &mut self,
        points: impl IntoIterator<Item: Borrow<Vec2>>,
        paint: impl Into<Paint>,
    ) {
        let paint = paint.into();
        self.outline.set_points(points, true);
        if self.accepts("polygon", self.outline.is_finite() && paint.is_valid()) {
            self.fill_outline(FillRule::Winding, &paint);
        }
    }

    /// Outlines the polygon through some points.
    pub fn stroke_polygon(
        &mut self,
        points: impl IntoIterator<Item: Borrow<Vec2>>,
        stroke: Stroke,
    ) {
        self.outline.set_points(points, true);
        self.stroke_points("stroke_polygon", true, stroke);
    }

    /// Draws one line through some points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item: Borrow<Vec2>>, stroke: Stroke) {
        self.outline.set_points(points, false);
        self.stroke_points("polyline", false, stroke);
    }

    /// Fills a tiny-skia path, as a [`PathBuilder`](crate::PathBuilder) makes it.
    pub fn path(&mut self, path: &Path, rule: FillRule, paint: impl Into<Paint>) {
        let paint = paint.into();
        if self.accepts("path", paint.is_valid()) {
            self.outline.set_path(path);
            self.fill_outline(rule, &paint);
        }
    }

    /// Outlines a tiny-skia path.
    pub fn stroke_path(&mut self, path: &Path, stroke: Stroke) {
        if let Some(stroke) = self.resolve_stroke("stroke_path", true, stroke) {
            self.outline.set_path(path);
            self.stroke_outline(&stroke);
        }
    }

    fn stroke_points(&mut self, call: &'static str, closed: bool, stroke: Stroke) {
        if let Some(stroke) = self.resolve_stroke(call, self.outline.is_finite(), stroke)
            && !self.push_polyline(closed, &stroke)
        {
            self.stroke_outline(&stroke);
        }
    }

    /// Records a fill of `self.outline`, which is in the caller's coordinates.
    pub(super) fn fill_outline(&mut self, rule: FillRule, paint: &Paint) {
        self.outline.transform(self.state.transform_f64());
        self.push_outline(rule, paint);
    }

    /// Records a stroke of `self.outline`, which is in the caller's coordinates.
    pub(super) fn stroke_outline(&mut self, stroke: &Stroke) {
        let Some(view) = self.state.local_clip_bounds() else { return };
        let stroke = self.widen_to_one_pixel(stroke);
        // The stroker works in single precision, so its coordinates are scaled to about physical
        // pixels, and centred on the visible area.
        let scale = f64::from(self.state.scale);
        let to_stroker =
            DAffine2::from_scale(DVec2::splat(scale)) * DAffine2::from_translation(-view.center());
        let width = (f64::from(stroke.width) * scale).min(MAX_STROKE_WIDTH);
        let view = view.transformed(to_stroker).outset(width * f64::from(MITER_LIMIT) / 2.0);
        self.outline.transform(to_stroker);
        let mut centerline = if stroke.is_dashed() {
            self.outline.to_dashed_path(DashPattern::new(&stroke, scale), view)
        } else {
            self.outline.to_path(view)
        };
        let mut to_pixel = self.state.transform_f64() * to_stroker.inverse();
        if self.is_distorted_hairline(&stroke)
            && let Some(path) = &centerline
        {
            // A hairline is stroked after the transform, which would otherwise squash its width.
            self.outline.set_path(path);
            self.outline.transform(std::mem::take(&mut to_pixel));
            centerline =
                self.outline.to_path(Bounds::from(self.state.clip).outset(MITER_LIMIT.into()));
        }
        let Some(centerline) = centerline else { return };
        let skia_stroke = tiny_skia::Stroke {
            width: width as f32,
            miter_limit: MITER_LIMIT,
            line_cap: stroke.cap,
            line_join: stroke.join,
            dash: None,
        };
        if let Some(stroked) =
            centerline.stroke(&skia_stroke, resolution(&centerline, skia_stroke.width))
        {
            self.outline.set_path(&stroked);
            self.outline.transform(to_pixel);
            self.push_outline(FillRule::Winding, &stroke.paint);
        }
    }

    /// Records a fill of `self.outline`, which is in physical pixels.
    fn push_outline(&mut self, rule: FillRule, paint: &Paint) {
        self.outline.close_contours();
        let Some(path) = self.outline.to_path(Bounds::from(self.state.clip).outset(1.0)) else {
            return;
        };
        let bounds = path.bounds();
        let (min, max) = (vec2(bounds.left(), bounds.top()), vec2(bounds.right(), bounds.bottom()));
        if let Some(area) = self.state.clip.touched_by(min, max) {
            let paint = self.resolve_paint(paint);
            let index = push_indexed(&mut self.list.paths, path);
            self.list.push(area, Primitive::Path { index, rule, paint });
        }
    }
}

/// The resolution scale for tiny-skia's stroker. If that is finer than single precision can meet,
/// the stroker goes on splitting curves for seconds.
fn resolution(centerline: &Path, width: f32) -> f32 {
    let bounds = centerline.bounds();
    let distance = (-bounds.left()).max(-bounds.top()).max(bounds.right()).max(bounds.bottom());
    (MAX_PRECISE_DISTANCE / (distance + width / 2.0)).min(1.0)
}
