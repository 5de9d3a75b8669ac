//! Resolving a paint: applying the canvas's opacity and transform to it.

use glam::{Affine2, DAffine2, DVec2, Vec2};

use crate::draw_list::{
    GradientInterval, ResolvedGradient, ResolvedPaint, SolidPaint, push_indexed,
};
use crate::gradient::GradientKind;
use crate::paint::PaintSource;
use crate::{Blend, Canvas, Gradient, Paint};

/// The shortest interval between two stops, as a fraction of the gradient. Stops at the same offset
/// are treated as this far apart.
const MIN_INTERVAL: f32 = 1e-6;

/// The limit on the coefficients of a gradient's matrix. Below it, the square of the offset is
/// finite at every pixel.
const MAX_COEFFICIENT: f32 = 1e12;

impl Canvas {
    #[inline]
    pub(super) fn resolve_paint(&mut self, paint: &Paint) -> ResolvedPaint {
        let opacity = paint.opacity.clamp(0.0, 1.0) * self.state.opacity;
        let blend = paint.blend;
        match &paint.source {
            PaintSource::Solid(color) => {
                ResolvedPaint::Solid(SolidPaint { color: color.faded(opacity), blend })
            }
            PaintSource::Gradient(gradient) => self.resolve_gradient(gradient, opacity, blend),
        }
    }

    fn resolve_gradient(
        &mut self,
        gradient: &Gradient,
        opacity: f32,
        blend: Blend,
    ) -> ResolvedPaint {
        let (origin, axis, radial) = match gradient.kind {
            GradientKind::Linear { start, end } => {
                (start, end.as_dvec2() - start.as_dvec2(), false)
            }
            GradientKind::Radial { center, radius } => (center, DVec2::X * f64::from(radius), true),
        };
        let from_offset = DAffine2::from_cols(axis, axis.perp(), origin.as_dvec2());
        let from_offset = self.state.transform_f64() * from_offset;
        // A gradient of no length is past its end everywhere.
        let to_offset = (from_offset.matrix2.determinant() != 0.0)
            .then(|| from_offset.inverse().as_affine2())
            .filter(|matrix| {
                matrix.to_cols_array().iter().all(|number| number.abs() < MAX_COEFFICIENT)
            })
            .unwrap_or(Affine2::from_cols(Vec2::ZERO, Vec2::ZERO, Vec2::splat(2.0)));

        let stops = gradient.stops();
        let mut intervals = [GradientInterval::default(); Gradient::MAX_STOPS - 1];
        for (interval, pair) in intervals.iter_mut().zip(stops.windows(2)) {
            let (start, _) = pair[0];
            let (end, color) = pair[1];
            let inverse_length = (end - start).max(MIN_INTERVAL).recip();
            *interval = GradientInterval {
                start,
                inverse_length,
                color: color.faded(opacity).to_premultiplied(),
            };
        }
        let first_color = stops[0].1.faded(opacity).to_premultiplied();
        let resolved = ResolvedGradient {
            to_offset,
            radial,
            first_color,
            intervals,
            interval_count: stops.len() - 1,
            blend,
        };
        ResolvedPaint::Gradient { index: push_indexed(&mut self.list.gradients, resolved) }
    }
}
