//! Polygons, polylines and paths, and any other shape that has no routine of its own.

use std::borrow::Borrow;

use glam::{DAffine2, DVec2, Vec2};

use crate::bounds::Bounds;
use crate::draw_list::{
    MAX_BOX_HALF_SIZE, PathShape, PathStyle, Primitive, StrokeMethod, StrokeStyle, push_indexed,
};
use crate::outline::{DashPattern, Pen};
use crate::pixel_rect::PixelRect;
use crate::{Canvas, FillRule, LineCap, LineJoin, Paint, Path, Stroke};

/// The widest stroke of a path, in physical pixels: many times the largest canvas. A wider one is
/// drawn at this width.
const MAX_STROKE_WIDTH: f64 = 1e6;

/// Up to this width in physical pixels the shape of a join hardly shows, and a polyline's is drawn
/// round. Such lines are graphs and trails, which often run back over themselves.
const MAX_THIN_WIDTH: f32 = 2.0;

/// A line that goes further than this outside the view, in pixels, is cut before it is stroked, to
/// keep the precision of what shows.
const MAX_UNCUT_DISTANCE: f64 = 2048.0;

/// Allows for the rounding error in the width of a line that was made one pixel wide.
const MAX_PIXEL_WIDTH: f64 = 1.001;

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
        self.stroke_points("stroke_polygon", stroke);
    }

    /// Draws one line through some points.
    pub fn polyline(&mut self, points: impl IntoIterator<Item: Borrow<Vec2>>, stroke: Stroke) {
        self.outline.set_points(points, false);
        self.stroke_points("polyline", stroke);
    }

    /// Fills a path, as a [`PathBuilder`](crate::PathBuilder) makes it.
    pub fn path(&mut self, path: &Path, rule: FillRule, paint: impl Into<Paint>) {
        let paint = paint.into();
        // A path can hold a NaN, as tiny-skia misses one among the first points.
        self.outline.set_path(path);
        if self.accepts("path", self.outline.is_finite() && paint.is_valid()) {
            self.fill_outline(rule, &paint);
        }
    }

    /// Outlines a path.
    pub fn stroke_path(&mut self, path: &Path, stroke: Stroke) {
        self.outline.set_path(path);
        if let Some(stroke) = self.resolve_stroke("stroke_path", self.outline.is_finite(), stroke) {
            self.stroke_outline(&stroke, false);
        }
    }

    fn stroke_points(&mut self, call: &'static str, stroke: Stroke) {
        if let Some(stroke) = self.resolve_stroke(call, self.outline.is_finite(), stroke) {
            self.stroke_polyline(&stroke);
        }
    }

    /// Records a stroke of `self.outline`, which has no curves.
    pub(super) fn stroke_polyline(&mut self, stroke: &Stroke) {
        let width = stroke.width * self.state.scale;
        let has_no_joins = self.outline.is_segment();
        let has_round_joins = stroke.join == LineJoin::Round || width <= MAX_THIN_WIDTH;
        // A round join near the end of a dash would stick out past a flat cap.
        let suits_dashes = !stroke.is_dashed() || stroke.cap == LineCap::Round;
        let is_union = (has_no_joins || (has_round_joins && suits_dashes))
            && self.state.has_round_routines()
            && width <= MAX_BOX_HALF_SIZE / 4.0;
        self.stroke_outline(stroke, is_union);
    }

    /// Records a fill of `self.outline`, which is in the caller's coordinates.
    pub(super) fn fill_outline(&mut self, rule: FillRule, paint: &Paint) {
        if let Some((area, index)) = self.add_fill(rule) {
            let paint = self.resolve_paint(paint);
            self.list.push(area, Primitive::Path { index, paint });
        }
    }

    /// Adds the inside of `self.outline`, which is in the caller's coordinates, to the paths.
    pub(super) fn add_fill(&mut self, rule: FillRule) -> Option<(PixelRect, u32)> {
        self.outline.transform(self.state.transform_f64());
        self.add_path(self.outline.bounds(), PathStyle::Fill(rule))
    }

    /// Records a stroke of `self.outline`, which is in the caller's coordinates. With `is_union`, it
    /// is drawn by [`StrokeMethod::Union`].
    pub(super) fn stroke_outline(&mut self, stroke: &Stroke, is_union: bool) {
        let stroke = self.widen_to_one_pixel(stroke);
        let (transform, scale) = (self.state.transform_f64(), f64::from(self.state.scale));
        let width = (f64::from(stroke.width) * scale).min(MAX_STROKE_WIDTH);
        let pen = Pen { radius: width / 2.0, cap: stroke.cap, join: stroke.join };
        let reach = if is_union { Pen { join: LineJoin::Round, ..pen } } else { pen }.reach() + 1.0;

        let (view, method) = if self.state.is_similarity {
            self.outline.transform(transform);
            let is_pixels =
                self.state.hard_edges && width <= MAX_PIXEL_WIDTH && !stroke.is_dashed();
            if is_pixels && self.outline.is_straight() {
                self.outline.snap_to_pixel_centers();
            }
            let method = match (is_pixels, is_union) {
                (true, _) => StrokeMethod::Pixels,
                (_, true) => StrokeMethod::Union,
                _ => StrokeMethod::Outline,
            };
            (Bounds::from(self.state.clip), method)
        } else {
            // The pen is round only before the transform. So that tolerances apply there too,
            // coordinates are scaled to about physical pixels.
            let Some(view) = self.state.local_clip_bounds() else { return };
            let to_pen = DAffine2::from_scale(DVec2::splat(scale))
                * DAffine2::from_translation(-view.center());
            self.outline.transform(to_pen);
            let to_pixel = transform * to_pen.inverse();
            let method =
                if stroke.hairline { StrokeMethod::Hairline } else { StrokeMethod::Skewed };
            (view.transformed(to_pen), method(to_pixel))
        };

        let (view, centerline) = (view.outset(reach), self.outline.bounds());
        let bounds = match method {
            StrokeMethod::Skewed(to_pixel) => centerline.outset(reach).transformed(to_pixel),
            StrokeMethod::Hairline(to_pixel) => centerline.transformed(to_pixel).outset(reach),
            _ => centerline.outset(reach),
        };
        let is_cut = stroke.is_dashed() || !view.outset(MAX_UNCUT_DISTANCE).contains(centerline);
        let dashes = is_cut.then(|| DashPattern::new(&stroke, scale));
        let style = PathStyle::Stroke(StrokeStyle { pen, dashes, view, method });
        if let Some((area, index)) = self.add_path(bounds, style) {
            let paint = self.resolve_paint(&stroke.paint);
            self.list.push(area, Primitive::Path { index, paint });
        }
    }

    /// Adds `self.outline` to the paths, unless it is clipped away. Returns its area and its index.
    fn add_path(&mut self, bounds: Bounds, style: PathStyle) -> Option<(PixelRect, u32)> {
        let area = self.state.clip.touched_by(bounds.min.as_vec2(), bounds.max.as_vec2())?;
        let outline = self.list.outlines.append(&self.outline);
        let path = PathShape { outline, area, style, hard_edges: self.state.hard_edges };
        Some((area, push_indexed(&mut self.list.paths, path)))
    }
}
