//! Filled circles and rectangles, and the choice of a routine for each.

use glam::Vec2;

use crate::draw_list::{
    BoxExtent, DrawCommand, MAX_BOX_HALF_SIZE, Primitive, RoundedBox, SolidPaint, push_indexed,
};
use crate::paint::PaintSource;
use crate::raster::MAX_CIRCLE_RADIUS;
use crate::{Blend, Canvas, Color, FillRule, Paint, Rect};

/// A smaller rectangle, in pixels, seldom hides enough to pay for finding out what.
const MIN_OCCLUDER_AREA: usize = 160 * 160;

/// Filled shapes.
impl Canvas {
    /// Fills a circle. The brightness of one that is smaller than a pixel is in proportion to its
    /// area.
    #[inline]
    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        // This is inlined into the caller, where most of a paint is usually constant and these
        // checks fold away.
        let paint = paint.into();
        let is_recorded = match paint.source {
            PaintSource::Solid(color) if paint.opacity.is_finite() => {
                let color = color.faded(paint.opacity.clamp(0.0, 1.0));
                self.push_solid_circle(center, radius, color, paint.blend)
            }
            _ => false,
        };
        if !is_recorded {
            self.fill_general_circle(center, radius, &paint);
        }
    }

    /// Fills a rectangle.
    #[inline]
    pub fn rect(&mut self, rect: Rect, paint: impl Into<Paint>) {
        self.fill_rounded_rect(rect, 0.0, &paint.into());
    }

    /// Fills a rectangle whose corners have a radius, of at most half its shorter side.
    #[inline]
    pub fn rounded_rect(&mut self, rect: Rect, radius: f32, paint: impl Into<Paint>) {
        self.fill_rounded_rect(rect, radius, &paint.into());
    }

    /// Records a circle for the fast circle routine, or returns false if that cannot draw it. Every
    /// particle comes through here, and recording runs on one thread, so this is kept short.
    #[inline]
    fn push_solid_circle(&mut self, center: Vec2, radius: f32, color: Color, blend: Blend) -> bool {
        let state = &self.state;
        let center = state.transform.transform_point2(center);
        let radius = radius * state.scale;
        let is_fast_path = (state.valid & state.has_round_routines() & color.is_finite())
            & (radius > 0.0)
            & (radius <= MAX_CIRCLE_RADIUS)
            & center.element_sum().is_finite();
        if is_fast_path && let Some(area) = state.clip.touched_by(center - radius, center + radius)
        {
            let solid = SolidPaint { color: color.faded(state.opacity), blend };
            self.list.push(area, Primitive::Circle { center, radius, solid });
        }
        is_fast_path
    }

    #[inline(never)]
    fn fill_general_circle(&mut self, center: Vec2, radius: f32, paint: &Paint) {
        let valid = center.is_finite() && radius.is_finite() && paint.is_valid();
        let shape =
            RoundedBox::filled(center, BoxExtent { half_size: Vec2::splat(radius), radius });
        if self.accepts("circle", valid) && radius > 0.0 && !self.push_rounded_box(shape, paint) {
            self.outline.set_circle(center, radius, self.state.scale);
            self.fill_outline(FillRule::Winding, paint);
        }
    }

    fn fill_rounded_rect(&mut self, rect: Rect, radius: f32, paint: &Paint) {
        if !self.accepts("rect", rect.is_finite() && radius.is_finite() && paint.is_valid()) {
            return;
        }
        if self.state.axis_aligned && radius <= 0.0 {
            self.push_axis_aligned_rect(rect, paint);
        } else if !self.push_rounded_box(
            RoundedBox::filled(rect.center(), BoxExtent::from_rect(rect, radius)),
            paint,
        ) {
            self.outline.set_rounded_rect(rect.into(), radius, self.state.scale);
            self.fill_outline(FillRule::Winding, paint);
        }
    }

    /// Records a rectangle under an axis-aligned transform.
    pub(super) fn push_axis_aligned_rect(&mut self, rect: Rect, paint: &Paint) {
        let Self { state, .. } = self;
        let scale = state.transform.matrix2.diagonal().as_dvec2();
        let [a, b] = [rect.min(), rect.max()]
            .map(|at| (at.as_dvec2() * scale + state.translation).as_vec2());
        let (mut min, mut max) = (a.min(b).max(state.clip.min()), a.max(b).min(state.clip.max()));
        if state.hard_edges {
            let whole_pixels = state.clip.with_centers_in(min, max).unwrap_or_default();
            (min, max) = (whole_pixels.min(), whole_pixels.max());
        }
        if let Some(area) = state.clip.touched_by(min, max) {
            let is_occluder = area.width() * area.height() >= MIN_OCCLUDER_AREA
                && state.opacity == 1.0
                && paint.is_opaque();
            let primitive = Primitive::Rect { min, max, paint: self.resolve_paint(paint) };
            if is_occluder {
                self.list.layer.push_occluder(DrawCommand { area, primitive });
            } else {
                self.list.push(area, primitive);
            }
        }
    }

    /// Records a shape given in the caller's coordinates. Returns false, having done nothing, if
    /// the transform or its size means that it must be drawn as a path.
    pub(super) fn push_rounded_box(&mut self, shape: RoundedBox, paint: &Paint) -> bool {
        let Self { state, .. } = self;
        let scaled = |extent: BoxExtent| BoxExtent {
            half_size: extent.half_size * state.scale,
            radius: extent.radius * state.scale,
        };
        let shape = RoundedBox {
            center: state.transform.transform_point2(shape.center),
            axis: state.transform.transform_vector2(shape.axis) / state.scale,
            outer: scaled(shape.outer),
            hole: shape.hole.map(scaled),
        };
        let half_size = shape.outer.half_size;
        if !(state.has_round_routines() && half_size.cmple(Vec2::splat(MAX_BOX_HALF_SIZE)).all()) {
            return false;
        }
        let half_bounds = shape.half_bounds();
        if let Some(area) =
            state.clip.touched_by(shape.center - half_bounds, shape.center + half_bounds)
        {
            let paint = self.resolve_paint(paint);
            let index = push_indexed(&mut self.list.rounded_boxes, shape);
            self.list.push(area, Primitive::RoundedBox { index, paint });
        }
        true
    }
}
