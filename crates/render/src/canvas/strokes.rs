//! Lines, and the outlines of circles and rectangles.

use glam::{DVec2, Vec2, vec2};

use crate::draw_list::{BoxExtent, RoundedBox};
use crate::outline::DashPattern;
use crate::{Canvas, LineCap, LineJoin, Rect, Stroke};

/// Dashes that repeat in fewer physical pixels than this cannot be told apart, and are drawn as a
/// fainter solid line. That also bounds how many there can be.
const MIN_DASH_PERIOD: f32 = 1.0;

/// Dashes are also drawn as a solid line if more than this many fit in the line's width. Every dash
/// within a width of the clip may show, so a huge width would otherwise mean countless dashes.
const MAX_DASHES_PER_WIDTH: f32 = 2048.0;

/// The same for dashes with caps, which then close the gaps, and each of which is as large as the
/// line is wide.
const MAX_CAPPED_DASHES_PER_WIDTH: f32 = 32.0;

/// Lines and outlines.
impl Canvas {
    /// Draws a straight line. A horizontal or vertical one, one pixel wide, is crispest through the
    /// middle of its pixels, as at y = 10.5.
    pub fn line(&mut self, from: Vec2, to: Vec2, stroke: Stroke) {
        let Some(stroke) = self.resolve_stroke("line", from.is_finite() && to.is_finite(), stroke)
        else {
            return;
        };
        // Dashes whose caps may share a pixel must be drawn as one shape, to blend once.
        let caps =
            if stroke.cap == LineCap::Butt { 0.0 } else { stroke.width + self.state.scale.recip() };
        if self.state.hard_edges || (stroke.is_dashed() && stroke.gap < caps) {
            self.outline.set_points([from, to], false);
            return self.stroke_polyline(&stroke);
        }
        let Some(view) = self.state.local_clip_bounds() else { return };
        // Only the part near the clip is drawn, so a line of any length is quick and precise.
        let view = view.outset(stroke.width.into());
        let (from, to) = (from.as_dvec2(), to.as_dvec2());
        let direction = (to - from).try_normalize().unwrap_or(DVec2::X).as_vec2();
        DashPattern::new(&stroke, 1.0).split(from, to, 0.0, view, |start, end| {
            self.draw_segment(start.as_vec2(), end.as_vec2(), direction, &stroke);
        });
    }

    /// Outlines a circle.
    pub fn stroke_circle(&mut self, center: Vec2, radius: f32, stroke: Stroke) {
        let valid = center.is_finite() && radius.is_finite();
        let Some(stroke) = self.resolve_stroke("stroke_circle", valid, stroke) else { return };
        let extent = BoxExtent { half_size: Vec2::splat(radius), radius };
        if radius > 0.0 && !self.push_border(center, extent, &stroke) {
            self.outline.set_circle(center, radius, self.state.scale);
            self.stroke_outline(&stroke, false);
        }
    }

    /// Outlines a rectangle. To keep the line inside it, [`inset`](Rect::inset) it by half the
    /// line's width.
    pub fn stroke_rect(&mut self, rect: Rect, stroke: Stroke) {
        self.stroke_rounded_rect(rect, 0.0, stroke);
    }

    /// Outlines a rectangle whose corners have a radius, of at most half its shorter side.
    pub fn stroke_rounded_rect(&mut self, rect: Rect, radius: f32, stroke: Stroke) {
        let valid = rect.is_finite() && radius.is_finite();
        let Some(stroke) = self.resolve_stroke("stroke_rect", valid, stroke) else { return };
        if !self.push_border(rect.center(), BoxExtent::from_rect(rect, radius), &stroke) {
            self.outline.set_rounded_rect(rect.into(), radius, self.state.scale);
            self.stroke_outline(&stroke, false);
        }
    }

    /// Validates a call, and resolves what depends on the scale: hairlines and very fine dashes.
    /// Returns `None` if there is nothing to draw.
    pub(super) fn resolve_stroke(
        &mut self,
        call: &'static str,
        valid: bool,
        stroke: Stroke,
    ) -> Option<Stroke> {
        let pixel = self.state.scale.recip();
        if !self.accepts(call, valid && stroke.is_valid()) || stroke.width < 0.0 {
            return None;
        }
        let is_one_pixel = stroke.hairline || (self.state.hard_edges && stroke.width < pixel);
        let width = if is_one_pixel { pixel } else { stroke.width };
        let mut stroke = Stroke { width, dash: stroke.dash.max(0.0), ..stroke };
        let period = stroke.dash + stroke.gap;
        let max_dashes = if stroke.cap == LineCap::Butt {
            MAX_DASHES_PER_WIDTH
        } else {
            MAX_CAPPED_DASHES_PER_WIDTH
        };
        if stroke.is_dashed() && period < (MIN_DASH_PERIOD * pixel).max(width / max_dashes) {
            let caps = if stroke.cap == LineCap::Butt { 0.0 } else { width };
            stroke.paint = stroke.paint.faded(((stroke.dash + caps) / period).min(1.0));
            stroke.gap = 0.0;
        }
        pixel.is_finite().then_some(stroke)
    }

    /// Draws one dash, or one whole line, with its caps.
    fn draw_segment(&mut self, start: Vec2, end: Vec2, direction: Vec2, stroke: &Stroke) {
        let half_width = stroke.width / 2.0;
        let cap = if stroke.cap == LineCap::Butt { 0.0 } else { half_width };
        let radius = if stroke.cap == LineCap::Round { half_width } else { 0.0 };
        let is_rect = radius == 0.0 && (direction.x == 0.0 || direction.y == 0.0);
        if self.state.axis_aligned && is_rect && !self.is_distorted_hairline(stroke) {
            let corner = direction * cap + direction.perp() * half_width;
            return self.push_axis_aligned_rect(
                Rect::from_corners(start - corner, end + corner),
                &stroke.paint,
            );
        }
        let stroke = &self.widen_to_one_pixel(stroke);
        let half_size = vec2(start.distance(end) / 2.0 + cap, stroke.width / 2.0);
        let outer = BoxExtent { half_size, radius };
        let shape = RoundedBox { center: start.midpoint(end), axis: direction, outer, hole: None };
        if !self.push_rounded_box(shape, &stroke.paint) {
            self.outline.set_points([start, end], false);
            self.stroke_outline(&stroke.with_dash(0.0, 0.0), false);
        }
    }

    /// Whether the transform would make a hairline thinner than a pixel in some directions.
    fn is_distorted_hairline(&self, stroke: &Stroke) -> bool {
        stroke.hairline && !self.state.is_similarity
    }

    /// Trades width for opacity below one physical pixel, where a slanted line would break up.
    pub(super) fn widen_to_one_pixel(&self, stroke: &Stroke) -> Stroke {
        let coverage = (stroke.width * self.state.scale).min(1.0);
        let width = stroke.width.max(self.state.scale.recip());
        Stroke { width, paint: stroke.paint.faded(coverage), ..*stroke }
    }

    /// Records a shape's outline as a larger shape with a smaller one cut out. Returns false if it
    /// must be drawn as a path.
    fn push_border(&mut self, center: Vec2, extent: BoxExtent, stroke: &Stroke) -> bool {
        let half_width = stroke.width / 2.0;
        let outer_radius = match stroke.join {
            _ if stroke.is_dashed() => return false,
            _ if extent.radius > 0.0 => extent.radius + half_width,
            LineJoin::Round => half_width,
            LineJoin::Miter | LineJoin::MiterClip => 0.0,
            LineJoin::Bevel => return false,
        };
        let outer = BoxExtent { half_size: extent.half_size + half_width, radius: outer_radius };
        let hole = BoxExtent {
            half_size: extent.half_size - half_width,
            radius: (extent.radius - half_width).max(0.0),
        };
        let hole = (hole.half_size.min_element() > 0.0).then_some(hole);
        self.push_rounded_box(
            RoundedBox { hole, ..RoundedBox::filled(center, outer) },
            &stroke.paint,
        )
    }
}
